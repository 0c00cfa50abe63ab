//! What has been parsed before. A long list has few distinct lines, and few distinct runs of lines.

use std::array::from_fn;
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
/// A number with this many digits is likely to count the moves.
const LONG_NUMBER: usize = 4;

type ByText<T> = FxHashMap<Box<[u8]>, T>;

#[derive(Default)]
pub struct Memo {
    /// Any short text, with all that it holds.
    parsed: ByText<Rc<[Found]>>,
    /// Whole lines that hold exactly one item, whatever follows them.
    lines: ByText<Item>,
    /// Lines that count their move, by what follows that number, with what precedes it.
    numbered: ByText<(Box<[u8]>, Item)>,
    /// By their text. Once a line counts its move, long numbers are zeroed, or no run would repeat.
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
        self.numbered_line(line).map(|(item, _)| item).or_else(|| self.lines.get(line))
    }

    /// The item of a line that counts its move, and the text after that number.
    #[inline]
    fn numbered_line<'a>(&self, line: &'a [u8]) -> Option<(&Item, &'a [u8])> {
        let (before, after) = around_number(line).filter(|_| !self.numbered.is_empty())?;
        let (start, item) = self.numbered.get(after)?;
        start.iter().eq(before).then_some((item, after))
    }

    pub fn run(&mut self, run: &[u8]) -> Option<&mut Run> {
        if self.numbered.is_empty() {
            self.runs.get_mut(run)
        } else {
            self.runs.get_mut(&zero_long_numbers(run)[..run.len()])
        }
    }

    /// `is_numbered` says that the line's first number makes no difference to its item.
    pub fn learn_line(&mut self, line: &[u8], item: Item, is_numbered: bool) {
        if self.lines.len() + self.numbered.len() >= MOST_LINES {
            *self = Memo::default();
        }
        match around_number(line).filter(|_| is_numbered) {
            Some((before, after)) => {
                if self.numbered.is_empty() {
                    // Their keys aren't zeroed.
                    self.runs.clear();
                }
                self.numbered.insert(after.into(), (before.into(), item));
            }
            None => drop(self.lines.insert(line.into(), item)),
        }
    }

    /// Learns a run if all its lines are known moves, and there is room.
    pub fn learn_run(&mut self, run: &[u8]) {
        if self.runs.len() == MOST_RUNS || self.run(run).is_some() {
            return;
        }
        let is_numbered = !self.numbered.is_empty();
        let said = |line| {
            let (item, rest) =
                self.numbered_line(line).or_else(|| Some((self.lines.get(line)?, line)))?;
            // Any other long number, such as that of disk 1000, would be missing from the key.
            let is_lossy = is_numbered && rest.windows(LONG_NUMBER).any(is_digits);
            match item {
                Item::Move(said) if !is_lossy => Some(*said),
                _ => None,
            }
        };
        let Some(moves) = lines(run).map(said).collect() else { return };
        let key = if is_numbered { &zero_long_numbers(run)[..run.len()] } else { run };
        self.runs.insert(key.into(), Run { moves, shortcuts: Vec::new() });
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

/// What stands before and after a line's first number, if that is a long one.
#[inline]
pub fn around_number(line: &[u8]) -> Option<(&[u8], &[u8])> {
    let (before, rest) = line.split_at(line.iter().position(u8::is_ascii_digit)?);
    let digits = rest.iter().position(|byte| !byte.is_ascii_digit())?;
    (digits >= LONG_NUMBER).then(|| (before, &rest[digits..]))
}

/// The run with zeros for the digits of each long number, then padding. The arrays have fixed sizes
/// and nothing branches, so that the loops are vectorised.
fn zero_long_numbers(run: &[u8]) -> [u8; MOST_BYTES] {
    const PAD: usize = LONG_NUMBER - 1;
    let mut text = [0; PAD + MOST_BYTES + PAD];
    text[PAD..PAD + run.len()].copy_from_slice(run);
    let starts: [bool; PAD + MOST_BYTES] = from_fn(|at| is_digits(&text[at..at + LONG_NUMBER]));
    from_fn(|at| {
        let is_inside = starts[at..at + LONG_NUMBER].iter().fold(false, |any, &one| any | one);
        if is_inside { b'0' } else { text[PAD + at] }
    })
}

#[inline]
fn is_digits(text: &[u8]) -> bool {
    text.iter().fold(true, |all, byte| all & byte.is_ascii_digit())
}
