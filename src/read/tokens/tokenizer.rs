//! Cuts a line into tokens. Quotes, bullets, emphasis, tags, comments and colour codes leave no trace.

use std::hash::BuildHasher;
use std::ops::Range;

use logos::Logos;
use rustc_hash::FxBuildHasher;

use super::Class::{self, *};
use super::signs::Sign;
use super::{Label, Token, look_up};
use crate::core;
use crate::notation::names::Names;
use crate::notation::number::is_digits;

const UNDECODABLE: char = char::REPLACEMENT_CHARACTER;

pub struct Tokenizer {
    pub pegs: usize,
    /// The names given with `--names`, unless they are numbers.
    chosen: Vec<(core::Peg, String)>,
}

impl Tokenizer {
    pub fn new(names: &Names) -> Tokenizer {
        let chosen = names.pegs().filter(|(_, name)| names.are_chosen() && !is_digits(name));
        Tokenizer {
            pegs: names.count(),
            chosen: chosen.map(|(peg, name)| (peg, decode(name.as_bytes()).0)).collect(),
        }
    }

    pub fn tokens(&self, bytes: &[u8], span: Range<usize>) -> Vec<Token> {
        let (text, offsets) = decode(&bytes[span.clone()]);
        let (mut tokens, mut signs) = (Vec::with_capacity(16), Sign::lexer(&text));
        while let Some(first) = signs.remainder().chars().next() {
            let (before, rest) = text.split_at(signs.span().end);
            let word = self.name(before, rest).or_else(|| {
                (first.is_alphabetic() || first == UNDECODABLE).then(|| self.word(before, rest))
            });
            let (class, label) = match word {
                Some((class, label, size)) => {
                    signs.bump(size);
                    (class, label)
                }
                None => match signs.next() {
                    Some(Ok(Sign::Class(Dash)))
                        if signs.remainder().starts_with(|c: char| c.is_ascii_digit())
                            && before.ends_with(' ') =>
                    {
                        (Junk, None)
                    }
                    Some(Ok(Sign::Class(class))) => (class, None),
                    Some(Ok(Sign::Number(number))) => (Number, Some(Label::Number(number))),
                    Some(Ok(Sign::Comment(_))) if before.is_empty() && signs.slice() == "#" => {
                        (Step, None)
                    }
                    Some(Ok(Sign::Comment(true))) => (Comment, None),
                    _ => continue,
                },
            };
            let [start, end] = [before.len(), signs.span().end].map(|at| span.start + offsets[at]);
            tokens.push(Token { class, label, span: start..end, is_spelled: word.is_some() });
        }
        name_pegs(&mut tokens);
        tokens
    }

    /// The one longest chosen name that `text` starts with, in any case and not as part of a word.
    fn name(&self, before: &str, text: &str) -> Option<(Class, Option<Label>, usize)> {
        let is_same = |(ours, theirs): (char, char)| {
            ours.to_lowercase().eq(theirs.to_lowercase())
                || theirs == UNDECODABLE && !ours.is_ascii()
        };
        let found = self.chosen.iter().filter_map(|(peg, name)| {
            let size = text
                .char_indices()
                .map(|(at, c)| at + c.len_utf8())
                .nth(name.chars().count() - 1)?;
            let is_whole =
                !continues_word(before, text) && !continues_word(&text[..size], &text[size..]);
            (name.chars().zip(text.chars()).all(is_same) && is_whole).then_some((*peg, size))
        });
        let (peg, size) = found.clone().max_by_key(|&(_, size)| size)?;
        let class = if size == 1 { letter_class(text) } else { Name };
        (found.filter(|other| other.1 == size).count() == 1).then_some((
            class,
            Some(Label::Peg(peg)),
            size,
        ))
    }

    fn word(&self, before: &str, text: &str) -> (Class, Option<Label>, usize) {
        let word = first_word(before, text);
        let (lower, is_numbered) = (
            word.to_ascii_lowercase(),
            text[word.len()..].starts_with(|c: char| c.is_ascii_digit()),
        );
        let side = |class| [Left, Mid, Right].iter().position(|&side| side == class);
        let unknown = (Word, Some(Label::Word(FxBuildHasher.hash_one(&lower))));
        let (class, label) = match (lower.as_bytes(), look_up(&lower)) {
            (_, Some((Number, value))) => (Number, Some(Label::Number(value))),
            (_, Some((Void, _))) => (Word, Some(Label::NONE)),
            (_, Some((class, _))) => match side(class).and_then(|index| core::Peg::at(index, 3)) {
                Some(peg) if self.pegs == 3 && self.chosen.is_empty() => {
                    (Name, Some(Label::Peg(peg)))
                }
                Some(_) => unknown,
                None => (class, None),
            },
            (b"d", _) if is_numbered => (Disk, None),
            (b"p" | b"t", _) if is_numbered => (Peg, None),
            (&[letter], _) => {
                return self.name("", word).unwrap_or((
                    letter_class(word),
                    Some(Label::Letter(letter - b'a')),
                    1,
                ));
            }
            _ => unknown,
        };
        (class, label, word.len())
    }
}

/// Words can run together, as in `PegA`, `fromAtoC`, `CMove`, `AB` and all Chinese. In a script without
/// case each letter is a word, and after an undecodable byte so is what may be the rest of its character.
fn first_word<'a>(before: &str, text: &'a str) -> &'a str {
    let is_known = |word: &&str| look_up(&word.to_ascii_lowercase()).is_some();
    let starts = || text.char_indices().take(3).map(|(at, c)| &text[..at + c.len_utf8()]);
    let word =
        &text[..text.chars().take(32).take_while(|&c| is_cased(c)).map(char::len_utf8).sum()];
    if word.is_empty() {
        return starts().filter(is_known).last().or(starts().next()).unwrap_or(text);
    }
    let is_capital = |at: usize| word.as_bytes().get(at).map(u8::is_ascii_uppercase);
    let is_hump = |&at: &usize| {
        is_capital(at) == Some(true) && [at - 1, at + 1].map(is_capital).contains(&Some(false))
    };
    let head = &word[..(1..word.len()).find(is_hump).unwrap_or(word.len())];
    let starts_with_letter = before.ends_with(UNDECODABLE)
        || is_capital(0) == Some(true)
            && (before.ends_with(|c: char| c.is_ascii_lowercase()) || &head[1..] == "to")
        || matches!(word.as_bytes(), [b'A'..=b'F', b'A'..=b'F'] | [b'A'..=b'Z', 0x80..=0xFF, _]);
    [word, head].into_iter().find(is_known).unwrap_or(if starts_with_letter {
        &word[..text.chars().next().map_or(0, char::len_utf8)]
    } else {
        head
    })
}

pub fn is_cased(c: char) -> bool {
    c.is_lowercase() || c.is_uppercase()
}

fn letter_class(text: &str) -> Class {
    if text.starts_with(char::is_lowercase) { Letter } else { Capital }
}

/// `source A` marks a peg, but `source` alone is one, and so is the last word of `from A to nowhere`.
fn name_pegs(tokens: &mut [Token]) {
    // `Start` and `Finish.` are headings.
    if let [_] | [_, Token { class: Stop, .. }] = tokens {
        return;
    }
    for at in 0..tokens.len() {
        let class = |at: usize| tokens.get(at).map_or(Stop, |token| token.class);
        let next = (at + 1..).find(|&at| !matches!(class(at), Colon | Peg | Filler)).unwrap_or(at);
        let is_no_value = |value: &Token| value.is_void() || matches!(value.class, Comma | Unbrace);
        let label = match (class(at.wrapping_sub(1)), class(at), class(at + 1)) {
            (From | To, Word, To | Stop | Comma) => tokens[at].label,
            _ if tokens.get(next).is_some_and(Token::is_hole) => continue,
            (Brace | Comma, _, Colon) if tokens.get(next).is_some_and(is_no_value) => continue,
            (_, Source, _) => Some(Label::Source),
            (_, Spare, _) => Some(Label::Spare),
            (_, Target, _) => Some(Label::Target),
            _ => continue,
        };
        (tokens[at].class, tokens[at].label) = (Name, label);
    }
}

/// The text with `\u` escapes and full-width letters undone, and where each of its bytes came from.
fn decode(bytes: &[u8]) -> (String, Vec<usize>) {
    let unit = |at: usize| {
        u16::from_str_radix(str::from_utf8(bytes.get(at..at + 6)?.strip_prefix(b"\\u")?).ok()?, 16)
            .ok()
    };
    let escape =
        |at: usize| char::decode_utf16([unit(at)?].into_iter().chain(unit(at + 6))).next()?.ok();
    let (mut text, mut offsets, mut at) = (String::new(), Vec::with_capacity(bytes.len() + 1), 0);
    while at < bytes.len() {
        let (c, size) = escape(at)
            .map_or_else(|| bstr::decode_utf8(&bytes[at..]), |c| (Some(c), 6 * c.len_utf16()));
        text.push(match c.unwrap_or(UNDECODABLE) {
            c @ '\u{ff01}'..='\u{ff5e}' => char::from((u32::from(c) - 0xfee0) as u8),
            c => c,
        });
        offsets.resize(text.len(), at);
        at += size;
    }
    offsets.push(at);
    (text, offsets)
}

/// Whether two texts meet inside a word. A script without case may have no spaces either.
fn continues_word(before: &str, after: &str) -> bool {
    let both = |left: fn(char) -> bool, right: fn(char) -> bool| {
        before.ends_with(left) && after.starts_with(right)
    };
    both(char::is_lowercase, char::is_lowercase) || both(char::is_uppercase, is_cased)
}
