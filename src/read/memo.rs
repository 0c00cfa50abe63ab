//! What has been parsed before. A long list has few distinct lines, and few distinct runs of lines.

use std::rc::Rc;

use memchr::{memchr_iter, memrchr};
use rustc_hash::FxHashMap;

use super::item::{Found, Item, Said};
use crate::core::Shortcut;

/// The longest line, or run of lines, that is remembered.
pub const MOST_BYTES: usize = 256;
const MOST_TEXTS: usize = 1024;
const MOST_LINES: usize = 8192;
const MOST_RUNS: usize = 8192;

type ByText<T> = FxHashMap<Box<[u8]>, T>;

#[derive(Default)]
pub struct Memo {
    /// Any short text, with all that it holds.
    parsed: ByText<Rc<[Found]>>,
    /// Whole lines that hold exactly one item, whatever follows them.
    lines: ByText<Item>,
    /// Lines that count their move, by what follows that number, with what precedes it.
    numbered: ByText<(Box<[u8]>, Item)>,
    runs: ByText<Run>,
}

/// Consecutive lines with one move each.
pub struct Run {
    pub moves: Box<[Said]>,
    /// What they have done to the board before. Without disk numbers, that can differ each time.
    pub shortcuts: Vec<Shortcut>,
}

impl Memo {
    pub fn parsed(&self, text: &str) -> Option<Rc<[Found]>> {
        self.parsed.get(text.as_bytes()).cloned()
    }

    pub fn learn_parsed(&mut self, text: &str, found: Vec<Found>) -> Rc<[Found]> {
        let found = Rc::from(found);
        if text.len() <= MOST_BYTES {
            if self.parsed.len() == MOST_TEXTS {
                self.parsed.clear();
            }
            self.parsed.insert(text.as_bytes().into(), Rc::clone(&found));
        }
        found
    }

    #[inline]
    pub fn line(&self, line: &[u8]) -> Option<&Item> {
        let numbered = || {
            let (before, after) = around_number(line).filter(|_| !self.numbered.is_empty())?;
            let (start, item) = self.numbered.get(after)?;
            start.iter().eq(before).then_some(item)
        };
        numbered().or_else(|| self.lines.get(line))
    }

    pub fn run(&mut self, run: &[u8]) -> Option<&mut Run> {
        self.has_runs().then(|| self.runs.get_mut(run))?
    }

    /// In a list that numbers its moves, no run comes twice.
    fn has_runs(&self) -> bool {
        self.numbered.is_empty()
    }

    /// `is_numbered` says that the line's first number makes no difference to its item.
    pub fn learn_line(&mut self, line: &[u8], item: Item, is_numbered: bool) {
        if self.lines.len() + self.numbered.len() >= MOST_LINES {
            *self = Memo::default();
        }
        match around_number(line).filter(|_| is_numbered) {
            Some((before, after)) => {
                drop(self.numbered.insert(after.into(), (before.into(), item)))
            }
            None => drop(self.lines.insert(line.into(), item)),
        }
    }

    /// Learns a run if all its lines are known moves, and there is room.
    pub fn learn_run(&mut self, run: &[u8]) {
        if !self.has_runs() || self.runs.len() == MOST_RUNS || self.runs.contains_key(run) {
            return;
        }
        let said = |line| match self.lines.get(line) {
            Some(Item::Move(said)) => Some(*said),
            _ => None,
        };
        if let Some(moves) = lines(run).map(said).collect() {
            let shortcuts = Vec::new();
            self.runs.insert(run.into(), Run { moves, shortcuts });
        }
    }
}

/// As many whole lines from the start as are remembered together.
pub fn first_run(bytes: &[u8]) -> Option<&[u8]> {
    memrchr(b'\n', &bytes[..bytes.len().min(MOST_BYTES)]).map(|end| &bytes[..=end])
}

pub fn lines(run: &[u8]) -> impl Iterator<Item = &[u8]> {
    let mut start = 0;
    memchr_iter(b'\n', run).map(move |end| &run[std::mem::replace(&mut start, end + 1)..=end])
}

/// What stands before and after a line's first number, if that has four digits or more.
#[inline]
pub fn around_number(line: &[u8]) -> Option<(&[u8], &[u8])> {
    let (before, rest) = line.split_at(line.iter().position(u8::is_ascii_digit)?);
    let digits = rest.iter().position(|byte| !byte.is_ascii_digit())?;
    (digits >= 4).then(|| (before, &rest[digits..]))
}
