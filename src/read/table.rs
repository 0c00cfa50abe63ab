//! Tables, whose columns are found by the names in their header.

use super::item::{Doubt, Item, Label, Said};
use super::token::{Kind, Tokenizer, clamp};
use super::words::Word;

/// The last two stand for columns lined up with spaces.
const SEPARATORS: [&str; 7] = ["\t", "|", "│", ";", ",", "  ", " "];

#[derive(Clone, Copy, PartialEq)]
pub struct Table {
    separator: &'static str,
    disk: Option<usize>,
    from: usize,
    to: usize,
}

impl Table {
    /// The table that this line is the header of.
    pub fn with_header(line: &str, tokenizer: &Tokenizer) -> Option<Table> {
        let mut present = SEPARATORS.into_iter().filter(|separator| line.contains(separator));
        present.find_map(|separator| {
            let cells = cells(line, separator);
            let kinds =
                |cell: &&str| tokenizer.tokens(cell).iter().map(|token| token.kind).collect();
            let titles: Vec<Vec<Kind>> = cells.iter().map(kinds).collect();
            // Not code such as `f(n, source, target)`, nor a sentence with these words in it.
            let is_balanced = |cell: &&str| {
                cell.matches(['(', '[', '{']).count() == cell.matches([')', ']', '}']).count()
            };
            let is_sentence = separator == " "
                && (titles.len() > 5
                    || titles.iter().flatten().any(|kind| !matches!(kind, Kind::Word(_))));
            let column = |words: &[Word]| titles.iter().position(|title| is_title(title, words));
            let table = Table {
                separator,
                disk: column(&[Word::Disk]),
                from: column(&[Word::From]).or_else(|| column(&[Word::Source]))?,
                to: column(&[Word::To]).or_else(|| column(&[Word::Target]))?,
            };
            (cells.iter().all(is_balanced) && !is_sentence).then_some(table)
        })
    }

    /// The move in a row, or a doubt if only part of it is there. None for any other line.
    pub fn row(self, line: &str, tokenizer: &Tokenizer) -> Option<Item> {
        // A row may line up its columns with fewer spaces than the header did.
        let closer = || (self.separator == "  ").then(|| self.cut_at(" ", line, tokenizer))?;
        self.cut_at(self.separator, line, tokenizer).or_else(closer)
    }

    fn cut_at(self, separator: &str, line: &str, tokenizer: &Tokenizer) -> Option<Item> {
        let cells = cells(line, separator);
        let operand = |column: usize| operand(cells.get(column)?, tokenizer);
        let peg = |column| match operand(column)? {
            Kind::Unknown(hash) => Some(Label::Word(hash)),
            kind => kind.label(),
        };
        let disk = match self.disk.map(operand) {
            Some(Some(Kind::Number(disk, _))) => Some(clamp(disk)),
            _ => None,
        };
        let pegs = [peg(self.from), peg(self.to)];
        let known_pegs =
            pegs.iter().filter(|peg| !matches!(peg, None | Some(Label::Word(_)))).count();
        if let [Some(from), Some(to)] = pegs
            && known_pegs > 0
            && disk.is_some() == self.disk.is_some()
        {
            return Some(Item::Move(Said::from_fields(disk, from, to)));
        }
        let is_filled =
            |column: usize| cells.get(column).is_some_and(|cell| !cell.trim().is_empty());
        // With spaces for separators, any sentence has cells.
        let is_row = known_pegs + usize::from(disk.is_some()) >= 2
            || disk.is_some() && [self.from, self.to].into_iter().all(is_filled);
        (is_row && !separator.starts_with(' ')).then_some(Item::Doubt(Doubt::BROKEN))
    }
}

/// `from`, `From Peg`, `source_rod`, `Disk # (1 is smallest)`
fn is_title(title: &[Kind], words: &[Word]) -> bool {
    let plain = title.iter().take_while(|kind| !matches!(kind, Kind::Open(_)));
    let mut telling = plain.filter(|kind| {
        !matches!(kind, Kind::Word(Word::Peg | Word::Filler | Word::Verb) | Kind::Stop | Kind::Dash)
    });
    matches!((telling.next(), telling.next()), (Some(Kind::Word(word)), None) if words.contains(word))
}

/// The one number or name in a cell such as `2`, `"Peg A"` or `disk 3`.
fn operand(cell: &str, tokenizer: &Tokenizer) -> Option<Kind> {
    let tokens = tokenizer.tokens(cell);
    let mut kinds = tokens
        .iter()
        .map(|token| token.kind)
        .filter(|kind| !matches!(kind, Kind::Word(Word::Peg | Word::Disk)));
    kinds.next().filter(|_| kinds.next().is_none())
}

/// Splits at the separator, except inside double quotes or brackets.
fn cells<'a>(line: &'a str, separator: &str) -> Vec<&'a str> {
    let (mut cells, mut start, mut quoted, mut depth) = (Vec::new(), 0, false, 0);
    for (at, c) in line.char_indices() {
        match c {
            '"' => quoted = !quoted,
            '[' => depth += 1,
            ']' => depth -= 1,
            _ if !quoted && depth <= 0 && at >= start && line[at..].starts_with(separator) => {
                cells.push(&line[start..at]);
                start = at + separator.len();
            }
            _ => {}
        }
    }
    cells.push(&line[start..]);
    if separator.starts_with(' ') {
        cells.retain(|cell| !cell.trim().is_empty());
    }
    cells
}
