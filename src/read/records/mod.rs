//! Cuts a text into lines, and these into records: stretches that hold at most one move.

pub mod boards;
mod split;
mod table;
mod template;

use std::ops::Range;

use memchr::{memchr2, memchr2_iter};

use self::boards::Boards;
use self::table::Table;
use self::template::GivenLines;
pub use self::template::LineTemplate;
use super::Reader;
use super::item::Item;
use super::outcome::Place;
use super::tokens::Class::*;
use super::tokens::{Label, Token, Tokenizer};

/// A longer line is read in pieces of this size.
const PIECE_BYTES: usize = 64 << 10;
/// The most that a move takes when it is spread over lines.
const WRAPPED_BYTES: usize = 512;
/// The most that a board takes, with a line for each peg.
const BOARD_BYTES: usize = 1 << 10;

#[derive(Default)]
pub struct Record {
    pub tokens: Vec<Token>,
    /// Its meaning, if a layout has settled that it is no move.
    pub given: Option<Item>,
    /// Its bytes, with what separates it from the next record.
    pub span: Range<usize>,
    /// What to quote: its whole line, unless it shares that with other moves.
    pub place: Place,
    /// It goes on from the record before, on the same line.
    pub continues: bool,
}

/// What a table or a template makes of a line: a move in a sentence of ours, or something else.
pub type Given = Result<Vec<Token>, Item>;

pub struct Cutter {
    pub at: usize,
    pub line: u64,
    pub is_mid_line: bool,
    /// A closing bracket or tag has ended the list.
    pub has_ended: bool,
    pub tokenizer: Tokenizer,
    /// How many square brackets are open, if closing them ends the list.
    pub brackets: Option<usize>,
    pub boards: Boards,
    given_lines: GivenLines,
    table: Option<Table>,
}

impl Cutter {
    pub fn new(at: usize, line: u64, brackets: Option<usize>, reader: Reader) -> Cutter {
        let (tokenizer, given_lines) = (Tokenizer::new(reader.names), GivenLines::new(reader));
        Cutter {
            at,
            line,
            is_mid_line: false,
            has_ended: false,
            tokenizer,
            brackets,
            given_lines,
            table: None,
            boards: Boards::new(reader),
        }
    }

    /// The records of the next line, or piece of one. None at the end, or if more text may matter.
    pub fn next_line(&mut self, text: &[u8], is_last: bool) -> Option<Vec<Record>> {
        let (start, rest) = (self.at, text.len() - self.at);
        if self.has_ended || rest == 0 || !is_last && rest <= PIECE_BYTES {
            return None;
        }
        let piece = &text[..text.len().min(start + PIECE_BYTES)];
        let mut records = match self.given_lines.read(piece, start) {
            Some((given, end)) => vec![Record::given(given, start..line_end(piece, end))],
            None => self.cut(text, start..self.wrapped_end(piece, start)),
        };
        let line = start..records[records.len() - 1].span.end;
        let is_shared = self.is_mid_line
            || records.iter().filter(|record| may_be_move(&record.tokens)).count() > 1;
        records[0].continues = self.is_mid_line;
        for Record { tokens, span, place, .. } in &mut records {
            let own = tokens.first().zip(tokens.last()).filter(|_| is_shared);
            let quoted = own.map_or(line.clone(), |(first, last)| {
                first.span.start.min(last.span.start)..last.span.end
            });
            let may_be_cut =
                is_last && span.end == text.len() && !ends_line(text) && !self.has_ended;
            *place = Place { line: self.line, span: quoted, may_be_cut };
            self.line += line_ends(&text[span.start..], span.len());
        }
        (self.at, self.is_mid_line) = (line.end, !ends_line(&text[line]));
        Some(records)
    }

    fn cut(&mut self, text: &[u8], span: Range<usize>) -> Vec<Record> {
        let (mut tokens, mut open) = (self.tokenizer.tokens(text, span.clone()), self.brackets);
        let is_end = |token: &Token| {
            open = open.map(|open| brackets_after(open, token));
            token.class == End || open == Some(0)
        };
        if let Some(end) = tokens.iter().position(is_end) {
            tokens.truncate(end + usize::from(tokens[end].class != End));
            self.has_ended = true;
        }
        if tokens.len() >= 3 && text[span.clone()].iter().all(|byte| b"| \r\n".contains(byte)) {
            tokens[0].class = Picture;
        }
        let is_torn = span.end == text.len() && !ends_line(text);
        let rows = || {
            let piece = &text[..text.len().min(span.start + BOARD_BYTES)];
            let end = (0..self.tokenizer.pegs).fold(span.start, |at, _| line_end(piece, at));
            self.tokenizer.tokens(text, span.start..end)
        };
        let row = match self.boards.is_row(&tokens, text, rows) {
            true => Some(Err(Item::Prose(None))),
            false => self.table.as_mut().and_then(|table| table.row(text, &span, &tokens)),
        };
        let header = || {
            self.table = Some(Table::with_header(text, &span, &tokens)?);
            Some(Err(Item::Prose(None)))
        };
        let mut records = match row.or_else(header) {
            Some(given) => vec![Record::given(given, span.clone())],
            None => split::records(self.boards.fold(&tokens, text, is_torn), span.clone()),
        };
        // The end of a piece may have torn its last record, and the one before may run into that.
        if span.end < text.len() && !ends_line(&text[span]) && !self.has_ended && records.len() > 2
        {
            records.truncate(records.len() - 2);
        }
        let taken =
            tokens.iter().filter(|token| token.span.start < records[records.len() - 1].span.end);
        self.brackets = self.brackets.map(|open| taken.fold(open, brackets_after));
        records
    }

    /// A line goes on while it breaks inside the brackets of a move, as indented JSON does.
    fn wrapped_end(&self, text: &[u8], start: usize) -> usize {
        let is_bracket = |byte: &u8| b"[]{}()".contains(byte);
        let (mut from, mut end) = (start, line_end(text, start));
        while let Some(b'[' | b'{' | b'(' | b',') = text[from..end].trim_ascii_end().last()
            && let Some(open) = text[from..end].iter().rposition(is_bracket).map(|at| from + at)
            && let Some(size) = text[end..].iter().take(WRAPPED_BYTES).position(is_bracket)
            && let (b'[' | b'{' | b'(', b']' | b'}' | b')') = (text[open], text[end + size])
            && let holes =
                self.tokenizer.tokens(text, open..end + size).into_iter().filter(Token::is_hole)
            && (holes.count() <= 3 || text[open] == b'{' && text[open..end + size].contains(&b':'))
        {
            (from, end) = (end + size, line_end(text, end + size));
        }
        end
    }
}

impl Record {
    fn given(given: Given, span: Range<usize>) -> Record {
        Record {
            given: given.as_ref().err().copied(),
            tokens: given.unwrap_or_default(),
            span,
            ..Record::default()
        }
    }
}

pub fn may_be_move(tokens: &[Token]) -> bool {
    tokens.iter().filter(|token| token.is_hole()).nth(1).is_some()
}

pub fn brackets_after(open: usize, token: &Token) -> usize {
    (open + usize::from(token.class == Square)).saturating_sub((token.class == Unsquare).into())
}

pub fn ends_line(text: &[u8]) -> bool {
    matches!(text.last(), Some(b'\n' | b'\r'))
}

/// Where the line that holds `at` ends, with the empty lines after it.
fn line_end(text: &[u8], at: usize) -> usize {
    let end = memchr2(b'\n', b'\r', &text[at..]).map_or(text.len(), |size| at + size);
    end + text[end..].iter().take_while(|byte| b"\r\n".contains(byte)).count()
}

/// How many lines end in the first `size` bytes. CR LF ends one line, and so does CR CR LF.
pub fn line_ends(text: &[u8], size: usize) -> u64 {
    let ends = |&at: &usize| !matches!(text[at..], [b'\r', b'\n', ..] | [b'\r', b'\r', b'\n', ..]);
    memchr2_iter(b'\n', b'\r', &text[..size]).filter(ends).count() as u64
}

/// A move whose parts are known by their place, as the tokens of `disk 1 from A to C`.
fn sentence(disk: Option<Token>, from: Option<Token>, to: Token) -> Vec<Token> {
    let under = |disk: Token| Token { label: disk.number().map(Label::Under), ..disk };
    let from = from.or(disk.clone().map(under));
    let part = |(word, token): (_, Option<Token>)| {
        let mut token = token?;
        token.class = if token.class == Word { Name } else { token.class };
        Some([Token::new(word, None, token.span.start..token.span.start), token])
    };
    [(Disk, disk), (From, from), (To, Some(to))].into_iter().filter_map(part).flatten().collect()
}
