//! What stands between two moves, or after the last.

use crate::read::item::{Claim, Count, Doubt, Item};
use crate::read::list::Numbering;
use crate::read::outcome::{Note, Place, Quote};

const MOST_DOUBTS: usize = 8;
const MOST_FIGURES: usize = 4;

#[derive(Clone, Default)]
pub struct Interlude {
    pub doubts: Vec<(Doubt, Quote)>,
    /// The first one.
    pub count: Option<(Count, Quote)>,
    /// Numbers in its first lines of prose, with their lines.
    figures: Vec<(u64, u64)>,
    pub prose_lines: u64,
    last_line: u64,
    pub bytes: usize,
}

impl Interlude {
    pub fn add(
        &mut self,
        item: Item,
        place: &Place,
        text: &[u8],
        last: &Claim,
        numbering: &Numbering,
    ) {
        self.bytes += place.span.len();
        match item {
            Item::Doubt(doubt) if !numbering.restates(&doubt, last) => {
                self.doubts.truncate(MOST_DOUBTS - 1);
                self.doubts.push((doubt, place.quote(text)));
            }
            Item::Count(count) if self.count.is_none() => {
                self.count = Some((count, place.quote(text)))
            }
            Item::Prose(_) | Item::Outline | Item::Doubt(_) => {
                self.prose_lines += u64::from(self.last_line != place.line);
                self.last_line = place.line;
                if let Item::Prose(Some(number)) = item
                    && self.figures.len() < MOST_FIGURES
                {
                    self.figures.push((number, place.line));
                }
            }
            _ => {}
        }
    }

    /// What may be a move that is lost before `next`. A lone number is too like a broken one.
    pub fn lost_before(self, next: &Claim, numbering: &Numbering) -> Option<Quote> {
        let doubt = self.doubts.into_iter().find(|(doubt, _)| !numbering.restates(doubt, next));
        let count = self.count.filter(|(count, _)| count.is_bare);
        doubt.map(|(_, quote)| quote).or(count.map(|(_, quote)| quote))
    }

    /// A closing number in unknown words can't be checked, but it can be pointed out.
    pub fn may_be_total(&self, moves: u64) -> Option<Note> {
        let is_open =
            self.count.is_none() && self.figures.iter().all(|&(number, _)| number != moves);
        let &(number, line) = self.figures.first().filter(|_| is_open)?;
        Some(Note::MayBeTotal { line, number })
    }
}
