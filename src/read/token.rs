//! Cuts a line into tokens. Quotes, bullets, emphasis, tags and colour codes leave no trace.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::item::Label;
use super::words::{Word, classify};
use crate::core::{Peg, PegSet};
use crate::notation::names::Names;
use crate::notation::number::is_digits;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// Its value, and what it means as a peg.
    Number(u64, Label),
    /// A peg's name, or a single letter.
    Name(Label),
    Word(Word),
    /// A hash of a word outside the vocabulary.
    Unknown(u32),
    Arrow,
    Ellipsis,
    /// A bracket, by its opening character.
    Open(char),
    Close(char),
    /// `:` or `=`
    Colon,
    /// `,`, `;`, `|` or `&`
    Comma,
    Stop,
    Dash,
    /// `#` before a number.
    Hash,
    /// `1.5`
    Decimal,
    /// A sign that no move holds, such as `?`, `^` or the minus of `-1`.
    Junk,
    /// Part of a picture.
    Drawing,
    /// `</answer>`
    End,
}

#[derive(Clone, Copy, Debug)]
pub struct Token {
    pub kind: Kind,
    pub start: usize,
    pub end: usize,
}

impl Kind {
    /// What an operand means as a peg.
    pub fn label(self) -> Option<Label> {
        match self {
            Kind::Number(_, label) | Kind::Name(label) => Some(label),
            _ => None,
        }
    }

    pub fn is_number(self) -> bool {
        matches!(self, Kind::Number(..))
    }

    pub fn is_word(self) -> bool {
        matches!(self, Kind::Word(_) | Kind::Unknown(_))
    }
}

const LONG_SIGNS: [(&str, Kind); 11] = [
    ("->", Kind::Arrow),
    ("-->", Kind::Arrow),
    ("--->", Kind::Arrow),
    ("=>", Kind::Arrow),
    ("==>", Kind::Arrow),
    ("-&gt;", Kind::Arrow),
    ("...", Kind::Ellipsis),
    (". . .", Kind::Ellipsis),
    ("\\dots", Kind::Ellipsis),
    ("\\ldots", Kind::Ellipsis),
    ("\\vdots", Kind::Ellipsis),
];

pub struct Tokenizer {
    pub names: Names,
    /// Every spelling of a name in lower case, longest first.
    spellings: Vec<(String, Peg)>,
}

impl Tokenizer {
    pub fn new(names: &Names) -> Tokenizer {
        let mut spellings = Vec::new();
        for peg in PegSet::all(names.count()).iter() {
            let name = names.of(peg);
            if names.are_chosen() || name.len() > 1 {
                spellings.push((name.to_lowercase(), peg));
            }
            if !name.is_ascii() {
                spellings.push((json_escaped(name).to_lowercase(), peg));
            }
            if name == "mid" && !names.are_chosen() {
                spellings.extend(["middle", "centre", "center"].map(|other| (other.into(), peg)));
            }
        }
        spellings.sort_by_key(|(spelling, _)| std::cmp::Reverse(spelling.len()));
        let names = names.clone();
        Tokenizer { names, spellings }
    }

    pub fn tokens(&self, text: &str) -> Vec<Token> {
        let mut tokens: Vec<Token> = Vec::with_capacity(16);
        let mut start = 0;
        while let Some(first) = text[start..].chars().next() {
            if first == ' ' {
                start += 1;
                continue;
            }
            let (before, rest) = text.split_at(start);
            let (kind, size) = match self.name(rest) {
                Some((peg, size)) => (Some(Kind::Name(Label::Peg(peg))), size),
                None if narrow(first).is_ascii_digit() => self.number(rest),
                None if is_han(first) => self.han_word(rest),
                None if first.is_alphabetic() => self.word(rest),
                None => sign(before, rest, tokens.last().map(|token| token.kind)),
            };
            let end = start + size;
            tokens.extend(kind.map(|kind| Token { kind, start, end }));
            start = end;
        }
        tokens
    }

    /// The name that `text` starts with, as a whole word and in any case.
    fn name(&self, text: &str) -> Option<(Peg, usize)> {
        let in_word = |c: char| c.is_alphanumeric() && !is_han(c);
        let first = text.chars().next().filter(|c| self.names.are_chosen() || c.is_alphabetic())?;
        let first = first.to_lowercase().next()?;
        let mut likely = self.spellings.iter().filter(|(name, _)| name.starts_with(first));
        likely.find_map(|(name, peg)| {
            let size =
                text.char_indices().nth(name.chars().count()).map_or(text.len(), |(at, _)| at);
            let (start, after) = text.split_at(size);
            let is_cut = start.ends_with(in_word) && after.starts_with(in_word);
            (!is_cut && !is_digits(name) && start.to_lowercase() == *name).then_some((*peg, size))
        })
    }

    fn number(&self, text: &str) -> (Option<Kind>, usize) {
        let mut size = run(text, |c| narrow(c).is_ascii_digit());
        let digits = &text[..size];
        if let Some(rest) = text[size..].strip_prefix('.')
            && let fraction @ 1.. = run(rest, |c| c.is_ascii_digit())
        {
            size += 1 + fraction;
            // A spreadsheet writes 2 as `2.0`.
            if run(rest, |c| c == '0') < fraction {
                return (Some(Kind::Decimal), size);
            }
        }
        let value = digits.chars().fold(0u64, |value, c| {
            value.saturating_mul(10).saturating_add(u64::from(narrow(c) as u8 - b'0'))
        });
        let label = match self.spellings.iter().find(|(name, _)| name == digits) {
            Some(&(_, peg)) => Label::Peg(peg),
            None if self.names.are_chosen() => Label::Stray(clamp(value)),
            None => Label::Number(clamp(value)),
        };
        (Some(Kind::Number(value, label)), size)
    }

    /// Chinese has no spaces, so take the longest word that the vocabulary knows.
    fn han_word(&self, text: &str) -> (Option<Kind>, usize) {
        let ends: Vec<usize> =
            text.char_indices().take(3).map(|(at, c)| at + c.len_utf8()).collect();
        match ends.iter().rev().find_map(|&end| Some((classify(&text[..end])?, end))) {
            Some((class, size)) => (Some(self.known(class)), size),
            None => (Some(Kind::Unknown(FxBuildHasher.hash_one(&text[..ends[0]]) as u32)), ends[0]),
        }
    }

    fn known(&self, class: Word) -> Kind {
        match class {
            Word::Numeral(value) => self.number(&value.to_string()).0.unwrap_or(Kind::Junk),
            _ => Kind::Word(class),
        }
    }

    fn word(&self, text: &str) -> (Option<Kind>, usize) {
        let size = run(text, |c| c.is_alphabetic() && !is_han(c));
        let word: String = text[..size].chars().map(narrow).flat_map(char::to_lowercase).collect();
        let before_digit = text[size..].starts_with(|c: char| c.is_ascii_digit());
        let kind = match (word.as_bytes(), classify(&word)) {
            (_, Some(class)) => self.known(class),
            ([b'd'], _) if before_digit => Kind::Word(Word::Disk),
            ([b'p' | b't'], _) if before_digit => Kind::Word(Word::Peg),
            (&[letter], _) => match Peg::at(usize::from(letter - b'a'), self.names.count()) {
                Some(peg) if !self.names.are_chosen() => Kind::Name(Label::Peg(peg)),
                _ if letter == b'i' => Kind::Word(Word::Filler),
                _ => Kind::Name(Label::Stray(letter.into())),
            },
            // `AB`; with more pegs, too many words would be moves.
            ([_, _], _)
                if self.names.count() <= 6
                    && text[..size].chars().all(|c| {
                        self.names.parse(&c.to_string()).is_ok() && c.is_ascii_uppercase()
                    }) =>
            {
                let peg = self.names.parse(&text[..1]).ok();
                return (peg.map(|peg| Kind::Name(Label::Peg(peg))), 1);
            }
            _ => {
                // `PegA`, `fromRod`
                let mut humps =
                    text[..size].char_indices().skip(1).filter(|(_, c)| c.is_uppercase());
                let head = humps.next().map(|(at, _)| (classify(&text[..at].to_lowercase()), at));
                if let Some((Some(class), size)) = head {
                    return (Some(self.known(class)), size);
                }
                Kind::Unknown(FxBuildHasher.hash_one(&word) as u32)
            }
        };
        (Some(kind), size)
    }
}

/// A number too large to hold is still too large to be a disk or a peg.
pub fn clamp(number: u64) -> u32 {
    u32::try_from(number).unwrap_or(u32::MAX)
}

/// The punctuation that `text` starts with.
fn sign(before: &str, text: &str, previous: Option<Kind>) -> (Option<Kind>, usize) {
    let first = text.chars().next().expect("the text is not empty");
    let after = &text[first.len_utf8()..];
    let digit = |c: char| c.is_ascii_digit();
    if let Some((sign, kind)) = LONG_SIGNS
        .iter()
        .find(|(sign, _)| sign.as_bytes()[0] == text.as_bytes()[0] && text.starts_with(sign))
    {
        return (Some(*kind), sign.len());
    }
    if let Some(tag) = tag(text) {
        return (tag.eq_ignore_ascii_case("</answer>").then_some(Kind::End), tag.len());
    }
    // A comment is dropped, but an ellipsis in it still tells that moves are left out.
    let comment = |size: usize| {
        let has_ellipsis = text[..size].contains("...") || text[..size].contains('…');
        (has_ellipsis.then_some(Kind::Ellipsis), size)
    };
    let line_comment = || {
        let line = &text[..run(text, |c| c != '\n')];
        comment(line.find("</").unwrap_or(line.len()))
    };

    let kind = match narrow(first) {
        ',' | ';' | '|' | '&' | '│' | '、' => Kind::Comma,
        c @ ('[' | '(' | '{') => Kind::Open(c),
        ']' => Kind::Close('['),
        ')' => Kind::Close('('),
        '}' => Kind::Close('{'),
        '>' | '→' | '⇒' | '⟶' | '⟹' | '↦' | '⇨' | '⭢' | '➔' | '➜' | '➝' | '➞' | '➡' | '➤' => {
            Kind::Arrow
        }
        '…' | '⋯' | '⋮' => Kind::Ellipsis,
        ':' | '=' => Kind::Colon,
        '.' | '!' | '。' => Kind::Stop,
        '-' | '−' if after.starts_with(digit) && !before.ends_with(char::is_alphanumeric) => {
            Kind::Junk
        }
        '-' | '−' | '–' | '—' => Kind::Dash,
        '#' if previous.is_none() && after.starts_with('#') => {
            return (None, run(text, |c| c == '#'));
        }
        '#' if after.trim_start_matches(' ').starts_with(digit)
            && matches!(previous, None | Some(Kind::Word(_))) =>
        {
            Kind::Hash
        }
        // A table's `Move #`.
        '#' if after.trim_start().starts_with(['|', ',', ';', '"']) => return (None, 1),
        '#' => return line_comment(),
        '\'' | '’' if before.ends_with(char::is_alphabetic) && after.starts_with("s ") => {
            return (None, first.len_utf8() + 1);
        }
        // A LaTeX command means nothing, unless it is a word like `\to`.
        '\\' => {
            let size = run(after, |c| c.is_ascii_lowercase());
            return (None, 1 + if classify(&after[..size]) == Some(Word::To) { 0 } else { size });
        }
        '/' if after.starts_with('/') => return line_comment(),
        '/' if after.starts_with('*') => {
            return comment(text.find("*/").map_or(text.len(), |at| at + 2));
        }
        '\x1b' if after.starts_with('[') => {
            let size = 2 + run(&after[1..], |c| digit(c) || c == ';');
            return (
                None,
                size + usize::from(text[size..].starts_with(|c: char| c.is_ascii_alphabetic())),
            );
        }
        '*' if before.ends_with(digit) && after.trim_start_matches('*').starts_with(digit) => {
            Kind::Junk
        }
        '+' if previous.is_none() => return (None, 1),
        '?' | '+' | '^' | '/' | '%' | '@' | '<' | '~' | '×' | '←' | '↔' | '⇄' | '\0'
        | '\u{fffd}' => Kind::Junk,
        '━' | '┃' | '\u{2580}'..='\u{259f}' => Kind::Drawing,
        _ => return (None, first.len_utf8()),
    };
    (Some(kind), first.len_utf8())
}

/// The tag, such as `<li>`, that the text starts with.
fn tag(text: &str) -> Option<&str> {
    let name = text.strip_prefix('<')?;
    let size = run(name, |c| c.is_ascii_alphabetic() || c == '/' || c == '_');
    (size > 1 && name[size..].starts_with('>')).then(|| &text[..size + 2])
}

/// The size in bytes of the characters at the start that all pass the test.
fn run(text: &str, test: impl Fn(char) -> bool) -> usize {
    text.find(|c| !test(c)).unwrap_or(text.len())
}

fn is_han(c: char) -> bool {
    matches!(c, '\u{3400}'..='\u{9fff}')
}

/// The ASCII character for a full-width one.
fn narrow(c: char) -> char {
    match c {
        '\u{ff01}'..='\u{ff5e}' => char::from((u32::from(c) - 0xfee0) as u8),
        _ => c,
    }
}

/// A name as Python's `json.dumps` writes it.
fn json_escaped(name: &str) -> String {
    let unit = |unit: u16| match u8::try_from(unit) {
        Ok(byte) if byte.is_ascii() => char::from(byte).to_string(),
        _ => format!("\\u{unit:04x}"),
    };
    name.encode_utf16().map(unit).collect()
}
