//! Tables, whose columns are found by the names in their header.

use std::ops::Range;

use super::{Given, sentence};
use crate::read::item::{Doubt, Item};
use crate::read::tokens::Class::{self, *};
use crate::read::tokens::{Label, Token, says};

/// The last two stand for columns lined up with spaces.
const SEPARATORS: [&str; 7] = ["\t", "|", "│", ";", ",", "  ", " "];

pub struct Table {
    separator: &'static str,
    columns: usize,
    /// A data frame's index has no title, so only its first row shows it.
    has_index: Option<bool>,
    disk: Option<usize>,
    pegs: [usize; 2],
}

impl Table {
    /// The table that this line is the header of.
    pub fn with_header(text: &[u8], line: &Range<usize>, tokens: &[Token]) -> Option<Table> {
        tokens.iter().find(|token| token.class == From || token.label == Some(Label::Source))?;
        // An unknown word after `to` is the next title here, not a peg.
        let class = |token: &Token| {
            if let Some(Label::Word(_)) = token.label { Word } else { token.class }
        };
        let words: Vec<Class> = tokens.iter().map(class).collect();
        // Not code, nor a move: with a number or a peg of its own, or between pegs named by their roles.
        if says!(
            words,
            "(^|comma) word+ paren | (from|to|(source|target) colon) hole | from comma hole comma to | disk comma? number | ^(hole|comma)*$ | ^number"
        ) {
            return None;
        }
        SEPARATORS.into_iter().find_map(|separator| {
            let titles = cells(text, line, tokens, separator);
            let column = |class, role| titles.iter().position(|title| is_title(title, class, role));
            let pegs = [column(From, Some(Label::Source))?, column(To, Some(Label::Target))?];
            let is_sentence =
                separator == " " && (titles.len() > 5 || says!(words, "word|arrow|colon|open"));
            (!is_sentence).then(|| Table {
                separator,
                columns: titles.len(),
                has_index: None,
                disk: column(Disk, None),
                pegs,
            })
        })
    }

    /// The move in a row, or a doubt if only part of it is there. None for any other line.
    pub fn row(&mut self, text: &[u8], line: &Range<usize>, tokens: &[Token]) -> Option<Given> {
        // A row may line up its columns with fewer spaces than the header did.
        let is_aligned = self.separator.starts_with(' ');
        let cells = cells(text, line, tokens, if is_aligned { " " } else { self.separator });
        let values: Vec<Option<&Token>> = cells
            .into_iter()
            .filter(|cell| !is_aligned || !says!(cell, "^(peg|disk)$"))
            .map(value)
            .collect();
        let holes = values.iter().flatten().filter(|token| token.is_hole()).count();
        self.has_index = self.has_index.or((holes > 1).then_some(holes == self.columns + 1));
        let has_index = self.has_index == Some(true) || values.len() == self.columns + 1;
        let index = usize::from(is_aligned && has_index);
        let at = |column: usize| values.get(index + column).copied().flatten();
        let disk = self.disk.and_then(at).filter(|token| token.class == Number);
        match self.pegs.map(at) {
            [Some(from), Some(to)]
                if disk.is_some() == self.disk.is_some()
                    && (from.is_hole() && to.is_hole() || !is_aligned && holes > 0) =>
            {
                Some(Ok(sentence(disk.cloned(), Some(from.clone()), to.clone())))
            }
            // With spaces for separators, any sentence has cells.
            _ if is_aligned && holes < values.len() || says!(tokens, "^comma* (total|moves)") => {
                None
            }
            _ => (holes >= 2 || disk.is_some() && values.len() == self.columns)
                .then_some(Err(Item::Doubt(Doubt::BROKEN))),
        }
    }
}

/// `from`, `From Peg`, `source_rod`, `Disk # (1 is smallest)`
fn is_title(title: &[Token], class: Class, role: Option<Label>) -> bool {
    let plain = title.iter().take_while(|token| token.class != Paren);
    let telling: Vec<_> =
        plain.filter(|token| !matches!(token.class, Peg | Filler | Verb | Stop | Dash)).collect();
    matches!(telling[..], [token] if token.class == class || role.is_some() && token.label == role)
}

/// The one number or word in a cell such as `2`, `"Peg A"` or `disk 3`.
fn value(cell: &[Token]) -> Option<&Token> {
    let mut tokens = cell.iter().filter(|token| !matches!(token.class, Peg | Disk | Stop));
    tokens.next().filter(|token| token.label.is_some() && tokens.next().is_none())
}

/// Splits at the separator, except inside double quotes or brackets.
fn cells<'a>(
    text: &[u8],
    line: &Range<usize>,
    mut tokens: &'a [Token],
    separator: &str,
) -> Vec<&'a [Token]> {
    let (mut cells, mut is_quoted, mut depth) = (Vec::new(), false, 0);
    for at in line.clone() {
        is_quoted ^= text[at] == b'"';
        depth += i32::from(text[at] == b'[') - i32::from(text[at] == b']');
        if !is_quoted && depth <= 0 && text[at..].starts_with(separator.as_bytes()) {
            let before = |end: usize| tokens.partition_point(|token| token.span.start < end);
            cells.push(&tokens[..before(at)]);
            tokens = &tokens[before(at + separator.len())..];
        }
    }
    cells.push(tokens);
    cells.retain(|cell| !cell.is_empty() || !separator.starts_with(' '));
    cells
}
