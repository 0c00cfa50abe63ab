//! A record compiles to literal text and holes, so that a long list needs no tokens.

use std::cmp::Reverse;
use std::ops::Range;

use crate::core::{Attempt, Disk, Peg};
use crate::read::item::Claim;
use crate::read::list::List;
use crate::read::records::{Record, brackets_after, ends_line, line_ends};
use crate::read::tokens::Label;

const MOST_PATTERNS: usize = 8;
const MOST_SPELLINGS: usize = 64;
const MOST_RECORD_BYTES: usize = 1 << 10;

#[derive(Default)]
pub struct Patterns(Vec<Pattern>);

struct Pattern {
    /// The text up to each hole, and then up to the end.
    wording: Vec<(Vec<u8>, Hole)>,
    /// How the list spells its pegs, longest first.
    spellings: Vec<(Vec<u8>, Peg)>,
    layout: Layout,
}

#[derive(Clone, Copy, PartialEq)]
enum Hole {
    /// With what to add to its number.
    Disk(Disk),
    Source,
    Target,
    OtherNumber,
    End,
}

/// What all the records of a pattern have in common.
#[derive(Clone, Copy, Default)]
pub struct Layout {
    pub shape: u64,
    pub lines: u64,
    pub ends_line: bool,
    /// How many bytes at each end a quote leaves out.
    pub margins: (usize, usize),
}

/// A record that fits a pattern.
pub struct Found<'a> {
    pub attempt: Attempt,
    pub end: usize,
    pub layout: &'a Layout,
}

impl Patterns {
    /// Learns from a record that the slow path has read as this move and nothing more.
    pub fn learn(&mut self, record: &Record, claim: &Claim, text: &[u8], list: &List) {
        let Some(mut new) = Pattern::of(record, claim, text, list) else { return };
        let has_room = self.0.len() < MOST_PATTERNS;
        match self.0.iter_mut().find(|pattern| pattern.wording == new.wording) {
            Some(Pattern { spellings, .. }) => {
                new.spellings.retain(|spelling| !spellings.contains(spelling));
                spellings.extend(new.spellings);
                spellings.sort_by_key(|(name, _)| Reverse(name.len()));
                spellings.truncate(MOST_SPELLINGS);
            }
            None => self.0.extend(has_room.then_some(new)),
        }
    }

    /// The record at an offset. Adds to `other_numbers` those that make no difference to its move.
    pub fn read(
        &self,
        text: &[u8],
        at: usize,
        other_numbers: &mut Vec<Range<usize>>,
    ) -> Option<Found<'_>> {
        let before = other_numbers.len();
        self.0.iter().find_map(|pattern| {
            other_numbers.truncate(before);
            pattern.read(text, at, other_numbers)
        })
    }
}

impl Pattern {
    fn of(record: &Record, claim: &Claim, text: &[u8], list: &List) -> Option<Pattern> {
        let (span, quoted) = (record.span.clone(), &record.place.span);
        let bytes = Some(&text[span.clone()]).filter(|bytes| bytes.len() <= MOST_RECORD_BYTES)?;
        let tokens = list.cutter.tokenizer.tokens(text, span.clone());
        // A bracket that stays open or closes another may end the list.
        if tokens.iter().fold(span.len(), brackets_after) != span.len() {
            return None;
        }

        let digits = |span: &Range<usize>| str::from_utf8(&text[span.clone()]).ok()?.parse().ok();
        let (mut holes, mut spellings) = (vec![(span.end..span.end, Hole::End)], Vec::new());
        if let (Some(at), Some(disk)) = (claim.shape.disk, claim.disk) {
            let span = record.tokens[at].span.clone();
            let offset = u64::from(list.numbering.disk(disk)).checked_sub(digits(&span)?)?;
            holes.push((span, Hole::Disk(offset as Disk)));
        }
        let lacks_source = Some(claim.pegs[0]) == claim.disk.map(Label::Under);
        for (end, hole) in [(0, Hole::Source), (1, Hole::Target)].split_at(lacks_source.into()).1 {
            let span = record.tokens[claim.shape.pegs[*end]].span.clone();
            spellings.push((text[span.clone()].to_vec(), list.numbering.peg(claim.pegs[*end])?));
            holes.push((span, *hole));
        }
        let is_digit = |at: usize| text[at].is_ascii_digit();
        for token in tokens.iter().map(|token| &token.span).filter(|span| is_digit(span.start)) {
            if holes.iter().all(|(span, _)| span.end <= token.start || token.end <= span.start) {
                // A time is one token with several numbers.
                let places: Vec<usize> = token.clone().filter(|&at| is_digit(at)).collect();
                let runs = places.chunk_by(|at, next| at + 1 == *next);
                holes.extend(runs.map(|run| (run[0]..run[0] + run.len(), Hole::OtherNumber)));
            }
        }

        holes.sort_by_key(|(span, _)| span.start);
        spellings.sort_by_key(|(name, _)| Reverse(name.len()));
        let mut at = span.start;
        let up_to = |(span, hole): (Range<usize>, Hole)| {
            (text[std::mem::replace(&mut at, span.end)..span.start].to_vec(), hole)
        };
        let layout = Layout {
            shape: claim.shape.key,
            lines: line_ends(bytes, bytes.len()),
            ends_line: ends_line(bytes),
            margins: (quoted.start.checked_sub(span.start)?, span.end.checked_sub(quoted.end)?),
        };
        Some(Pattern { wording: holes.into_iter().map(up_to).collect(), spellings, layout })
    }

    fn read(
        &self,
        text: &[u8],
        mut at: usize,
        others: &mut Vec<Range<usize>>,
    ) -> Option<Found<'_>> {
        let mut attempt = Attempt { disk: None, from: None, to: None };
        for (literal, hole) in &self.wording {
            at += starts(&text[at..], literal).then_some(literal.len())?;
            let rest = &text[at..];
            let peg = || self.spellings.iter().find(|(name, _)| starts(rest, name));
            at += match hole {
                Hole::Source => peg().inspect(|(_, peg)| attempt.from = Some(*peg))?.0.len(),
                Hole::Target => peg().inspect(|(_, peg)| attempt.to = Some(*peg))?.0.len(),
                Hole::Disk(offset) => {
                    let (digits, value) = leading_number(rest)?;
                    attempt.disk = Some(value.saturating_add(*offset));
                    digits
                }
                Hole::OtherNumber => {
                    let (digits, _) = leading_number(rest)?;
                    others.push(at..at + digits);
                    digits
                }
                Hole::End => 0,
            };
        }
        Some(Found { attempt, end: at, layout: &self.layout })
    }
}

/// These pieces are too short to be worth a call of `memcmp`.
fn starts(text: &[u8], piece: &[u8]) -> bool {
    text.len() >= piece.len() && text.iter().zip(piece).all(|(ours, theirs)| ours == theirs)
}

/// Its count of digits, and its value if that can be a disk.
fn leading_number(text: &[u8]) -> Option<(usize, Disk)> {
    let digits = &text[..text.iter().take_while(|byte| byte.is_ascii_digit()).count()];
    let add =
        |value: Disk, digit: &u8| value.saturating_mul(10).saturating_add((digit - b'0').into());
    (!digits.is_empty()).then(|| (digits.len(), digits.iter().fold(0, add)))
}
