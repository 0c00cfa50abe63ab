//! A record is literal text with holes for its numbers, so a long list needs tokens only for a new text.

use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::read::item::{Claim, Count, Item};
use crate::read::records::{Record, brackets_after, ends_line, line_ends};
use crate::read::tokens::Tokenizer;

const MOST_RECORD_BYTES: usize = 1 << 10;
const MOST_KEPT_BYTES: usize = 12 << 20;
/// A text that can be read in two ways has shown both within this many moves.
const TRIAL_MOVES: usize = 128;

#[derive(Default)]
pub struct Patterns {
    /// None for a text that has been read in two ways, as `1: 3 2` can be a move or a peg's disks.
    by_literal: FxHashMap<Vec<u8>, Option<Pattern>>,
    /// Those that a record can end with.
    last_bytes: Vec<u8>,
    kept_bytes: usize,
    moves_seen: usize,
}

/// With the move that the slow path has read, for each filling of the telling holes.
type Pattern = (Layout, FxHashMap<Vec<u8>, Claim>);

/// What all the records of a pattern have in common.
#[derive(Clone, Default, PartialEq)]
pub struct Layout {
    pub lines: u64,
    pub is_prose: bool,
    /// How many bytes at each end a quote leaves out.
    pub margins: (usize, usize),
    /// The hole that is the disk's number, so that a new disk needs no learning.
    disk: Option<usize>,
    /// The holes that are part of a peg, or of a disk that is spelled otherwise.
    telling: Vec<usize>,
}

/// A record that fits a pattern: a move, or a line that makes no difference between two moves.
pub struct Found<'a> {
    pub claim: Option<Claim>,
    pub span: Range<usize>,
    pub layout: &'a Layout,
}

/// A record taken apart.
#[derive(Default)]
pub struct Parts {
    /// With a 0 for each hole.
    literal: Vec<u8>,
    holes: Vec<Range<usize>>,
    /// What stands in the telling holes.
    filling: Vec<u8>,
    /// The other holes, of all the records so far.
    pub other_numbers: Vec<Range<usize>>,
}

impl Patterns {
    /// Learns from the records of a line, with what the slow path has made of them.
    pub fn learn(&mut self, line: &[(Record, Vec<Item>)], text: &[u8], tokenizer: &Tokenizer) {
        let mut items = line.iter().flat_map(|(_, items)| items);
        let is_prose = |item: &Item| matches!(item, Item::Prose(_) | Item::Outline);
        let is_idle = |item: &Item| {
            is_prose(item)
                || matches!(item, Item::Blank | Item::Count(Count { is_bare: false, .. }))
        };
        let span = line[0].0.span.start..line[line.len() - 1].0.span.end;
        if items.clone().all(is_idle) && ends_line(&text[span.clone()]) {
            let layout = Layout { is_prose: items.any(is_prose), ..Layout::default() };
            self.add(&Record { span, ..Record::default() }, None, layout, text, tokenizer);
        }
        for (record @ Record { span, place, .. }, items) in line {
            if let [Item::Move(claim)] = items[..]
                && let Some(before) = text.get(span.start..place.span.start)
                && let Some(after) = text.get(place.span.end..span.end)
                && !after.iter().chain(before).any(u8::is_ascii_digit)
            {
                let layout = Layout { margins: (before.len(), after.len()), ..Layout::default() };
                self.add(record, Some(claim), layout, text, tokenizer);
                self.moves_seen += 1;
            }
        }
    }

    fn add(
        &mut self,
        Record { span, tokens, .. }: &Record,
        claim: Option<Claim>,
        mut layout: Layout,
        text: &[u8],
        tokenizer: &Tokenizer,
    ) -> Option<()> {
        (span.len() < MOST_RECORD_BYTES && self.kept_bytes < MOST_KEPT_BYTES).then_some(())?;
        let mut parts = Parts::default();
        parts.extend(&text[..span.end], span.start, &[]);
        if let Some(Claim { disk, shape, .. }) = claim {
            let holes = &parts.holes;
            let holes_in = |token: usize| {
                let Range { start, end } = tokens[token].span;
                (0..holes.len()).filter(move |&at| start < holes[at].end && holes[at].start < end)
            };
            let of_disk = shape.disk.into_iter().flat_map(holes_in);
            layout.disk = of_disk.clone().find(|&hole| parts.number(hole, text) == disk);
            let of_disk = of_disk.filter(|&hole| Some(hole) != layout.disk);
            layout.telling = shape.pegs.into_iter().flat_map(holes_in).chain(of_disk).collect();
        }
        layout.lines = line_ends(&text[span.start..], span.len());
        parts.fill(&layout, text);

        let last = *parts.literal.last()?;
        self.last_bytes.extend(Some(last).filter(|last| !self.last_bytes.contains(last)));
        let known = self.by_literal.entry(parts.literal).or_insert_with(|| {
            self.kept_bytes += span.len() + 4 * size_of::<Pattern>();
            // A bracket that stays open or closes another may end the list.
            let open = tokenizer.tokens(text, span.clone()).iter().fold(span.len(), brackets_after);
            (open == span.len()).then(|| (layout.clone(), FxHashMap::default()))
        });
        known.take_if(|(old, _)| *old != layout);
        let is_new = known.as_mut()?.1.insert(parts.filling, claim?).is_none();
        self.kept_bytes += usize::from(is_new) * 6 * size_of::<Claim>();
        Some(())
    }

    /// The records that a text starts with, as far as they fit.
    pub fn records(&self, text: &[u8], parts: &mut Parts) -> impl Iterator<Item = Found<'_>> {
        let mut at = 0;
        parts.other_numbers.clear();
        std::iter::from_fn(move || self.read(text, at, parts).inspect(|found| at = found.span.end))
    }

    fn read(&self, text: &[u8], start: usize, parts: &mut Parts) -> Option<Found<'_>> {
        (self.moves_seen >= TRIAL_MOVES).then_some(())?;
        let (text, mut end) = (&text[..text.len().min(start + MOST_RECORD_BYTES)], start);
        parts.literal.clear();
        parts.holes.clear();
        let (layout, claims) = loop {
            end = parts.extend(text, end, &self.last_bytes)?;
            // Empty lines belong to the record before them.
            if !b"\r\n".contains(text.get(end)?)
                && let Some(pattern) = self.by_literal.get(&parts.literal)
            {
                break pattern.as_ref()?;
            }
        };
        parts.fill(layout, text);
        let mut claim = if claims.is_empty() { None } else { Some(*claims.get(&parts.filling)?) };
        if let Some((claim, hole)) = claim.as_mut().zip(layout.disk) {
            claim.disk = Some(parts.number(hole, text)?);
        }
        Some(Found { claim, span: start..end, layout })
    }
}

impl Parts {
    /// Takes the text up to one of some bytes, and tells where that ends.
    fn extend(&mut self, text: &[u8], mut at: usize, last_bytes: &[u8]) -> Option<usize> {
        loop {
            let (mut byte, start) = (*text.get(at)?, at);
            at += 1;
            if byte.is_ascii_digit() {
                at += text[at..].iter().take_while(|byte| byte.is_ascii_digit()).count();
                self.holes.push(start..at);
                byte = b'0';
            }
            self.literal.push(byte);
            if last_bytes.contains(&byte) {
                return Some(at);
            }
        }
    }

    fn number(&self, hole: usize, text: &[u8]) -> Option<u64> {
        str::from_utf8(&text[self.holes[hole].clone()]).ok()?.parse().ok()
    }

    fn fill(&mut self, layout: &Layout, text: &[u8]) {
        // Never empty, since glibc takes long to compare what has no memory.
        self.filling.clear();
        self.filling.push(b' ');
        for (index, hole) in self.holes.iter().cloned().enumerate() {
            if layout.telling.contains(&index) {
                self.filling.extend(text[hole].iter().chain(b" "));
            } else if layout.disk != Some(index) {
                self.other_numbers.push(hole);
            }
        }
    }
}
