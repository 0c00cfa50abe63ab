//! A list as a sample of its records shows it: their meanings, where the moves begin, and how they
//! are numbered.

mod glued;
mod lead;
mod numbering;

pub use self::lead::Lead;
pub use self::numbering::Numbering;
use super::Reader;
use super::item::{Claim, Doubt, Item};
use super::outcome::{Note, Place};
use super::records::{Cutter, Record};
use super::shapes::Shapes;

/// A text up to this size is its own sample. A longer one is sampled in parts until moves appear.
const WHOLE_BYTES: usize = 256 << 10;
const PART_BYTES: usize = 32 << 10;
const ENOUGH_MOVES: usize = 200;
/// Of a part without moves, this much at the end may still be the start of the list.
const KEPT_BYTES: usize = 1 << 10;

pub struct List<'a> {
    pub reader: Reader<'a>,
    /// It stands after the sample.
    pub cutter: Cutter,
    pub shapes: Shapes,
    pub sample: Vec<(Item, Place)>,
    pub is_sampled_whole: bool,
    /// The first move stands at the end of other text.
    pub is_glued: bool,
    pub lead: Lead,
    pub numbering: Numbering,
    pub notes: Vec<Note>,
}

impl<'a> List<'a> {
    pub fn learn(text: &[u8], mut cutter: Cutter, reader: Reader<'a>) -> List<'a> {
        let part = if text.len() - cutter.at <= WHOLE_BYTES { WHOLE_BYTES } else { PART_BYTES };
        let (mut records, mut is_glued, mut had_moves) = (Vec::<Record>::new(), false, false);
        let (shapes, mut sample, is_sampled_whole) = loop {
            let end = cutter.at + part;
            while cutter.at < end
                && let Some(line) = cutter.next_line(text, true)
            {
                records.extend(line);
            }
            let is_whole = cutter.has_ended || cutter.at == text.len();
            let learn =
                |records: &[Record]| Shapes::learn(records, cutter.boards.last.is_some(), reader);
            let mut shapes = learn(&records);
            if !is_glued
                && let Some((index, start)) = glued::first_move(&records, text, &shapes, reader)
            {
                records[index].tokens.drain(..start);
                (shapes, is_glued) = (learn(&records), true);
            }
            // Sorting prose takes time, and is of use only near moves or at the end.
            let sorted = if shapes.is_empty() && !is_whole { &[] } else { &records[..] };
            let sample: Vec<(Item, Place)> = sorted
                .iter()
                .flat_map(|record| {
                    shapes.items(record, reader).map(|item| (item, record.place.clone()))
                })
                .collect();
            if is_whole || had_moves || claims(&sample).count() > ENOUGH_MOVES {
                break (shapes, sample, is_whole);
            }
            had_moves = claims(&sample).next().is_some();
            records.retain(|record| had_moves || record.span.start + KEPT_BYTES > cutter.at);
        };

        let outline = lead::skip_outline(&mut sample);
        let numbering = match reader.template {
            Some(_) => Numbering::standard(reader),
            None => Numbering::learn(
                &claims(&sample).copied().collect::<Vec<_>>(),
                cutter.brackets.is_some(),
                reader,
            ),
        };
        let lead = Lead::of(&sample, text, reader.puzzle.disks().into(), &numbering);
        let mut notes: Vec<Note> = outline.into_iter().chain(numbering.notes.clone()).collect();
        notes.extend(shapes.note.clone());
        notes.extend((shapes.has_boards || cutter.boards.has_bare_rows).then_some(Note::Boards));
        List { reader, cutter, shapes, sample, is_sampled_whole, is_glued, lead, numbering, notes }
    }

    pub fn claims(&self) -> impl Iterator<Item = &Claim> {
        claims(&self.sample)
    }

    pub fn has_moves(&self) -> bool {
        self.claims().next().is_some()
    }

    /// Whether something goes to a peg, in words that can't be read.
    pub fn speaks_of_moves(&self) -> bool {
        self.sample
            .iter()
            .any(|(item, _)| matches!(item, Item::Doubt(Doubt { pegs: [_, Some(_)], .. })))
    }
}

fn claims(sample: &[(Item, Place)]) -> impl Iterator<Item = &Claim> {
    sample.iter().filter_map(|(item, _)| item.claim())
}
