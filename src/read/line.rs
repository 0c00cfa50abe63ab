//! What one line holds: moves with whatever stands around them, or something else.

use super::item::{Doubt, Found, Item, Label, Said, Style};
use super::table::Table;
use super::token::{Kind, Token, Tokenizer};
use super::words::Word;
use super::{doubt, sequence, tidy};
use crate::notation::format::{Format, MoveLine};
use crate::notation::names::Names;

pub struct LineReader {
    tokenizer: Tokenizer,
    /// Chosen names may be words of the grammar, like `from,via,to`, so our own formats are also
    /// matched to the letter.
    own_lines: Vec<MoveLine>,
    pub table: Option<Table>,
}

impl LineReader {
    pub fn new(names: &Names) -> LineReader {
        let is_plain = |name: &str| name.len() == 1 && name.starts_with(char::is_alphanumeric);
        let formats = [Format::Text, Format::Pairs, Format::Csv, Format::Jsonl];
        let needed =
            formats.into_iter().filter(|_| names.are_chosen() && !names.iter().all(is_plain));
        LineReader {
            tokenizer: Tokenizer::new(names),
            own_lines: needed.map(|format| format.move_line(names)).collect(),
            table: None,
        }
    }

    /// The items of a line in order; there is always at least one. `is_whole` is false for a piece
    /// of a very long line.
    pub fn read(&mut self, text: &str, is_whole: bool) -> Vec<Found> {
        let whole = |item| vec![(item, 0..text.len())];
        let own = self.own_lines.iter().find_map(|line| line.read(text.trim()));
        let row = self.table.and_then(|table| table.row(text, &self.tokenizer));
        if let Some((disk, from, to)) = own.filter(|_| !matches!(row, Some(Item::Move(_)))) {
            return whole(Item::Move(Said::from_fields(disk, Label::Peg(from), Label::Peg(to))));
        }

        if let Some(moves) = Format::read_footer(text.trim()) {
            return whole(Item::Count { moves, bare: false });
        }

        let mut tokens = self.tokenizer.tokens(text);
        let mut found = signs(&tokens, is_whole);
        // Nothing after an ellipsis or the closing tag is read.
        let cut = tokens.iter().position(|token| matches!(token.kind, Kind::Ellipsis | Kind::End));
        let is_elided = cut.is_some_and(|at| tokens[at].kind == Kind::Ellipsis);
        let end = cut.map_or(text.len(), |at| tokens[at].start);
        tokens.truncate(cut.unwrap_or(tokens.len()));

        let mut content =
            match row.or_else(|| self.table?.row(&text[..cut.map(|_| end)?], &self.tokenizer)) {
                Some(row) => vec![(row, 0..end)],
                None => self.content(&text[..end], tokens),
            };
        content.retain(|(item, _)| !(is_elided && matches!(item, Item::Doubt(_))));
        found.extend(content);
        found.sort_by_key(|(_, span)| span.start);
        if found.is_empty() { whole(Item::Blank) } else { found }
    }

    fn content(&mut self, text: &str, mut tokens: Vec<Token>) -> Vec<Found> {
        let whole = |item| vec![(item, 0..text.len())];
        let is_picture = tokens.iter().any(|token| token.kind == Kind::Drawing);
        if is_picture
            || is_position(&tokens, self.tokenizer.names.count())
            || text.trim_start().starts_with("```") && tokens.len() < 2
        {
            return whole(Item::Prose);
        }
        if let Some(count) = doubt::count(&tokens) {
            return whole(count);
        }
        tidy::drop_other_keys(&mut tokens);
        tidy::learn_peg_noun(&mut tokens);

        let found = sequence::moves(&tokens, text);
        // `Moves (A to C):` is a title.
        let last = tokens.last().map(|token| token.kind);
        if let ([(Item::Move(said), _)], Some(Kind::Colon)) = (&found[..], last)
            && said.disk.is_none()
        {
            return whole(Item::Prose);
        }
        if let [(Item::Move(said), _)] = found[..]
            && self.table.is_some()
            && said.style != Style::Marked
            && !text.contains(['[', '('])
        {
            // A row with cells missing must not pass for a move of another shape.
            return whole(Item::Doubt(Doubt::BROKEN));
        }
        if !found.is_empty() {
            return found;
        }
        let has_origin = tokens.iter().any(|token| {
            matches!(token.kind, Kind::Word(Word::From | Word::Source) | Kind::Name(_))
        });
        if has_origin && let Some(table) = Table::with_header(text, &self.tokenizer) {
            self.table = Some(table);
            return whole(Item::Prose);
        }
        if is_stack(&tokens, text) {
            let is_like_move = tokens[0].kind == Kind::Open('[') && tokens.len() > 2;
            return whole(Item::Stack { is_like_move });
        }
        whole(doubt::classify(&tokens[sequence::separators(&tokens)..]))
    }
}

/// The marks that end a list or change its depth.
fn signs(tokens: &[Token], is_whole: bool) -> Vec<Found> {
    let depth = tokens.iter().try_fold(0usize, |depth, token| match token.kind {
        Kind::Open('[') => Some(depth + 1),
        Kind::Close('[') => depth.checked_sub(1),
        _ => Some(depth),
    });
    let is_balanced = is_whole && depth == Some(0);
    let sign = |token: &Token| match token.kind {
        Kind::Open('[') if !is_balanced => Some(Item::Open),
        Kind::Close('[') if !is_balanced => Some(Item::Close),
        Kind::Ellipsis => Some(Item::Ellipsis),
        Kind::End => Some(Item::End),
        _ => None,
    };
    tokens.iter().filter_map(|token| Some((sign(token)?, token.start..token.end))).collect()
}

/// `[[3,2],[1],[]]`: a list of numbers for each peg, and no number twice.
fn is_position(tokens: &[Token], pegs: usize) -> bool {
    let lists = tokens.windows(2).filter(|pair| {
        pair[0].kind == Kind::Open('[') && matches!(pair[1].kind, Kind::Number(..) | Kind::Close(_))
    });
    if lists.count() != pegs
        || tokens
            .iter()
            .any(|token| matches!(token.kind, Kind::Name(_) | Kind::Arrow | Kind::Word(Word::To)))
    {
        return false;
    }
    let mut seen = rustc_hash::FxHashSet::default();
    tokens.iter().all(|token| match token.kind {
        Kind::Number(value, _) => seen.insert(value),
        _ => true,
    })
}

/// `[1]`, `[]`, `2:` or `|  |  |`: one row of a printed board.
fn is_stack(tokens: &[Token], text: &str) -> bool {
    let kinds: Vec<Kind> = tokens.iter().map(|token| token.kind).collect();
    let disks = match kinds[..] {
        [Kind::Open('['), ref disks @ .., Kind::Close('[')]
        | [Kind::Number(..), Kind::Colon, ref disks @ ..] => disks,
        _ => return kinds.len() >= 3 && text.chars().all(|c| c == '|' || c.is_whitespace()),
    };
    disks.iter().all(|kind| matches!(kind, Kind::Number(..) | Kind::Comma))
}
