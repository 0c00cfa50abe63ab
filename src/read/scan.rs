//! Cuts bytes into lines and hands on their items.

use std::borrow::Cow;
use std::ops::ControlFlow;
use std::rc::Rc;

use memchr::{memchr_iter, memchr2};

use super::item::{Doubt, Found, Item};
use super::line::LineReader;
use super::memo::{self, Memo, Run};
use crate::notation::names::Names;

/// A longer line is read in pieces of this size.
const PIECE_BYTES: usize = 32 << 10;
/// The most that one move takes, also when it is spread over lines.
const MOVE_BYTES: usize = 1 << 10;

/// Where an item stands.
#[derive(Clone, Copy)]
pub struct Place<'a> {
    pub line: u64,
    /// Of the line, in bytes from where scanning began.
    pub offset: u64,
    /// The whole line, or the item alone if there are several moves on it.
    pub text: &'a [u8],
}

pub trait Visitor {
    fn visit(&mut self, item: &Item, place: Place) -> ControlFlow<()>;

    /// A shortcut for lines that hold one move each; `place` is that of the first. Returns how many
    /// it took. The others are then visited one by one.
    fn take_run(&mut self, run: &mut Run, place: Place) -> ControlFlow<(), usize>;
}

/// What a whole list shows about how to take its lines.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Habits {
    /// The number before each move counts the moves, and is no disk.
    pub leads_are_steps: bool,
    /// Lines of bare numbers are boards, printed between the moves.
    pub prints_boards: bool,
}

pub struct Scanner {
    reader: LineReader,
    memo: Memo,
    /// The brackets that can hold a move; a round one may be part of a name instead.
    openers: &'static [u8],
    habits: Habits,
    line: u64,
    offset: u64,
    /// How many square brackets are open, if a closing one can end the list.
    depth: Option<u64>,
    /// The rest of a very long line is prose.
    is_muted: bool,
}

impl Scanner {
    pub fn new(names: &Names) -> Scanner {
        Scanner {
            reader: LineReader::new(names),
            memo: Memo::default(),
            openers: if names.iter().any(|name| name.contains('(')) { b"[{" } else { b"[{(" },
            habits: Habits::default(),
            line: 1,
            offset: 0,
            depth: None,
            is_muted: false,
        }
    }

    /// Starts on a list, just inside its opening bracket if it has one.
    pub fn start(&mut self, line: u64, is_bracketed: bool, habits: Habits) {
        if self.reader.table.take().is_some() || self.habits != habits {
            self.memo = Memo::default();
        }
        (self.line, self.offset, self.is_muted) = (line, 0, false);
        (self.depth, self.habits) = (is_bracketed.then_some(0), habits);
    }

    /// Breaks at the end of the list. Otherwise returns how many bytes it took, which is all of
    /// them if `is_last`.
    pub fn scan(
        &mut self,
        bytes: &[u8],
        is_last: bool,
        visitor: &mut impl Visitor,
    ) -> ControlFlow<(), usize> {
        let mut at = 0;
        while at < bytes.len() {
            if !self.is_muted {
                at += self.known_lines(&bytes[at..], visitor)?;
            }
            let rest = &bytes[at..];
            if rest.is_empty()
                || !is_last
                    && rest.len() < PIECE_BYTES + MOVE_BYTES
                    && line_size(rest).is_none_or(|size| rest.len() < size + MOVE_BYTES)
            {
                break;
            }
            let size = self.new_line(rest, visitor)?;
            self.offset += size as u64;
            at += size;
        }
        ControlFlow::Continue(at)
    }

    /// The fast path: takes lines for as long as they have been seen before.
    fn known_lines(&mut self, bytes: &[u8], visitor: &mut impl Visitor) -> ControlFlow<(), usize> {
        let mut at = 0;
        while let Some(run) = memo::first_run(&bytes[at..]) {
            let mut taken = 0;
            let place = self.place(run);
            if let Some(known) = self.memo.run(run) {
                taken = visitor.take_run(known, place)?;
                self.line += taken as u64;
                if taken == known.moves.len() {
                    self.offset += run.len() as u64;
                    at += run.len();
                    continue;
                }
            }
            for (index, text) in memo::lines(run).enumerate() {
                if index >= taken {
                    let Some(item) = self.memo.line(text) else {
                        return ControlFlow::Continue(at);
                    };
                    visitor.visit(item, self.place(text))?;
                    self.line += 1;
                }
                self.offset += text.len() as u64;
                at += text.len();
            }
            self.memo.learn_run(run);
        }
        ControlFlow::Continue(at)
    }

    fn place<'a>(&self, text: &'a [u8]) -> Place<'a> {
        let (line, offset) = (self.line, self.offset);
        Place { line, offset, text }
    }

    /// Parses the line, or the piece of one, that `bytes` start with. Returns its size.
    fn new_line(&mut self, bytes: &[u8], visitor: &mut impl Visitor) -> ControlFlow<(), usize> {
        let whole = line_size(bytes).or((bytes.len() <= PIECE_BYTES).then_some(bytes.len()));
        if self.is_muted {
            // Moves this far into prose can't be trusted, but mustn't vanish without a trace.
            let size = whole.unwrap_or(PIECE_BYTES);
            visitor.visit(&Item::Doubt(Doubt::default()), self.place(&bytes[..size]))?;
            self.is_muted = whole.is_none();
            self.line += u64::from(whole.is_some());
            return ControlFlow::Continue(size);
        }
        let Some(first_size) = whole else {
            return self.new_piece(bytes, visitor);
        };
        let size = self.with_wrapped_move(bytes, first_size);
        let (text, table) = (decode(&bytes[..size]), self.reader.table);
        let found = self.read(&text, true);
        if table != self.reader.table {
            self.memo = Memo::default();
        } else if size == first_size
            && let [(item, _)] = found[..]
        {
            self.remember(&bytes[..size], item);
        }
        self.hand_on(&found, &text, visitor)?;
        self.line += newlines(&text).max(1);
        ControlFlow::Continue(size)
    }

    /// Takes a very long line up to its last move that can't have been cut short by the piece's end.
    fn new_piece(&mut self, bytes: &[u8], visitor: &mut impl Visitor) -> ControlFlow<(), usize> {
        let is_inside_char = |&&byte: &&u8| byte & 0xC0 == 0x80;
        let mut size = PIECE_BYTES
            - bytes[..=PIECE_BYTES].iter().rev().take(3).take_while(is_inside_char).count();
        let text = decode(&bytes[..size]);
        let mut found = self.read(&text, false).to_vec();
        let safe = 1..text.len() - MOVE_BYTES;
        let last = found.iter().rfind(|one| is_move(one) && safe.contains(&one.1.start));
        if let Some(start) = last.map(|(_, span)| span.start) {
            found.retain(|(_, span)| span.start < start);
            size = match text {
                Cow::Borrowed(_) => start,
                // Each character was one byte of the code page.
                Cow::Owned(_) => text[..start].chars().count(),
            };
        } else {
            self.is_muted = true;
        }
        self.hand_on(&found, &text, visitor)?;
        ControlFlow::Continue(size)
    }

    fn hand_on(
        &mut self,
        found: &[Found],
        text: &str,
        visitor: &mut impl Visitor,
    ) -> ControlFlow<()> {
        let is_crowded = found.iter().filter(|one| is_move(one)).count() > 1;
        let is_wrapped = text.trim_end().contains('\n');
        for (item, span) in found {
            match (item, &mut self.depth) {
                (Item::End, _) | (Item::Close, Some(0)) => return ControlFlow::Break(()),
                (Item::Open, Some(depth)) => *depth += 1,
                (Item::Close, Some(depth)) => *depth -= 1,
                _ => {}
            }
            let mut place =
                self.place(if is_crowded { &text[span.clone()] } else { text }.as_bytes());
            place.line += if is_wrapped { newlines(&text[..span.start]) } else { 0 };
            visitor.visit(item, place)?;
        }
        ControlFlow::Continue(())
    }

    fn read(&mut self, text: &str, is_whole: bool) -> Rc<[Found]> {
        if let Some(found) = self.memo.parsed(text) {
            return found;
        }
        let mut found = self.reader.read(text, is_whole);
        let Habits { leads_are_steps, prints_boards } = self.habits;
        for (item, _) in &mut found {
            match item {
                Item::Move(said) if prints_boards && said.is_bare_numbers() => *item = Item::Prose,
                Item::Stack { .. } | Item::Count { bare: true, .. } if prints_boards => {
                    *item = Item::Prose
                }
                Item::Move(said) if leads_are_steps && said.leads => said.disk = None,
                _ => {}
            }
        }
        self.memo.learn_parsed(text, found)
    }

    /// Extends a line over the following ones while it ends inside the brackets of a move, as in
    /// indented JSON.
    fn with_wrapped_move(&mut self, bytes: &[u8], mut size: usize) -> usize {
        let mut searched = 0;
        while let Some(open) = self.open_bracket(&bytes[searched..size]).map(|at| searched + at)
            && let Some(close) =
                bytes[size..].iter().take(MOVE_BYTES / 2).position(is_bracket).map(|at| size + at)
            && b"]})".contains(&bytes[close])
            && let [(Item::Move(_), _)] = self.read(&decode(&bytes[open..=close]), true)[..]
            && let Some(end) = line_size(&bytes[close..])
                .or((bytes.len() - close < MOVE_BYTES).then_some(bytes.len() - close))
            && close + end <= PIECE_BYTES
        {
            (searched, size) = (close, close + end);
        }
        size
    }

    /// Where the text's last bracket is, if that one may open a move.
    fn open_bracket(&self, text: &[u8]) -> Option<usize> {
        text.iter().rposition(is_bracket).filter(|&at| self.openers.contains(&text[at]))
    }

    fn remember(&mut self, line: &[u8], item: Item) {
        // What an unclosed bracket means depends on the lines after it.
        let is_open = self.open_bracket(line).is_some();
        if line.len() > memo::MOST_BYTES || is_open || matches!(item, Item::Close | Item::End) {
            return;
        }
        // If another number makes the same move, that number only counts the moves.
        let is_numbered = memo::around_number(line).is_some_and(|(before, after)| {
            let other = [before, b"987654321", after].concat();
            matches!(item, Item::Move(_))
                && other != line
                && matches!(self.read(&decode(&other), true)[..], [(same, _)] if same == item)
        });
        self.memo.learn_line(line, item, is_numbered);
    }
}

fn is_bracket(byte: &u8) -> bool {
    b"[]{}()".contains(byte)
}

fn is_move((item, _): &Found) -> bool {
    matches!(item, Item::Move(_))
}

fn newlines(text: &str) -> u64 {
    memchr_iter(b'\n', text.as_bytes()).count() as u64
}

/// The size of the first line with its ending, unless that is longer than a piece or unfinished.
fn line_size(bytes: &[u8]) -> Option<usize> {
    let end = memchr2(b'\n', b'\r', &bytes[..bytes.len().min(PIECE_BYTES)])?;
    let returns = bytes[end..].iter().take(2).take_while(|&&byte| byte == b'\r').count();
    Some(end + if bytes.get(end + returns) == Some(&b'\n') { returns + 1 } else { 1 })
}

/// Text that isn't UTF-8 is most likely in the Western Windows code page.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    match std::str::from_utf8(bytes) {
        Ok(text) => Cow::Borrowed(text),
        Err(_) => encoding_rs::WINDOWS_1252.decode_without_bom_handling(bytes).0,
    }
}
