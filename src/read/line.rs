//! What one line holds: moves with whatever stands around them, or something else.

use std::ops::Range;

use super::item::{Doubt, Item, Label, Said, Style};
use super::table::Table;
use super::token::{Kind, Token, Tokenizer};
use super::words::Word;
use super::{doubt, phrase};
use crate::notation::format::{Format, MoveLine};
use crate::notation::names::Names;

/// An item, and the bytes of the line that it stands for.
pub type Found = (Item, Range<usize>);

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
            let (from, to) = (Label::Peg(from), Label::Peg(to));
            return whole(Item::Move(Said { disk, leads: false, from, to, style: Style::Marked }));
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
        drop_other_keys(&mut tokens);
        learn_peg_noun(&mut tokens);

        let mut found = moves(&tokens);
        if found.is_empty() {
            found = after_prompt(&tokens, text);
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
        whole(doubt::classify(&tokens[separators(&tokens, false)..]))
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

/// How many tokens at the start only stand between moves.
fn separators(tokens: &[Token], after_move: bool) -> usize {
    let is_separator = |at: &usize| match tokens[*at].kind {
        Kind::Comma | Kind::Stop | Kind::Dash | Kind::Colon | Kind::Close(_) => true,
        Kind::Arrow => !after_move,
        Kind::Open(_) => matches!(tokens.get(at + 1).map(|next| next.kind), Some(Kind::Open(_))),
        _ => false,
    };
    (0..tokens.len()).take_while(is_separator).count()
}

/// The moves from the start of the tokens on, and a doubt if more seem to follow.
fn moves(mut tokens: &[Token]) -> Vec<Found> {
    let mut found: Vec<Found> = Vec::new();
    let (mut last, mut last_in_parentheses): (Option<Said>, bool) = (None, false);
    loop {
        let gap = separators(tokens, last.is_some());
        let is_remark = gap > 0 && matches!(tokens[gap - 1].kind, Kind::Dash | Kind::Colon);
        tokens = &tokens[gap..];
        let Some(first) = tokens.first() else {
            return found;
        };
        let rest = first.start..tokens[tokens.len() - 1].end;
        let in_parentheses = first.kind == Kind::Open('(');
        if last.is_some() && in_parentheses && !last_in_parentheses {
            let close = tokens.iter().position(|token| token.kind == Kind::Close('('));
            tokens = &tokens[close.unwrap_or(tokens.len())..];
            continue;
        }

        let parsed = phrase::parse(tokens).filter(|&(said, size)| ends_well(said, &tokens[size..]));
        let item = match (parsed, last) {
            (Some((said, size)), _) if last.is_none_or(|last| last.style == said.style) => {
                let closer = tokens.get(size).filter(|token| matches!(token.kind, Kind::Close(_)));
                found
                    .push((Item::Move(said), first.start..closer.unwrap_or(&tokens[size - 1]).end));
                (last, last_in_parentheses, tokens) = (Some(said), in_parentheses, &tokens[size..]);
                continue;
            }
            (_, None) => return found,
            // A bare move spelled out again, or the board after a move.
            (Some((said, _)), Some(_)) if said.style == Style::Marked => return found,
            (_, Some(last))
                if last.style == Style::Marked
                    && tokens.iter().all(|token| {
                        !token.kind.is_word() && !matches!(token.kind, Kind::Name(_) | Kind::Arrow)
                    }) =>
            {
                return found;
            }
            (Some(_), _) => Item::Doubt(Doubt::BROKEN),
            (None, _) => doubt::count(tokens)
                .filter(|count| !matches!(count, Item::Count { bare: true, .. }))
                .unwrap_or_else(|| doubt::classify(tokens)),
        };
        if !is_remark && matches!(item, Item::Doubt(_)) {
            found.push((item, rest));
        }
        return found;
    }
}

/// False if the text runs on into a sentence about the move, as in `A to C is not allowed`.
fn ends_well(said: Said, after: &[Token]) -> bool {
    let mut kinds = after.iter().map(|token| token.kind);
    match kinds.find(|kind| !matches!(kind, Kind::Close(_))) {
        Some(Kind::Word(Word::Aside | Word::Order)) => true,
        Some(
            Kind::Word(Word::Is | Word::Tally | Word::Several | Word::Moves | Word::Steps)
            | Kind::Unknown(_),
        ) => false,
        Some(Kind::Word(_)) => said.style == Style::Marked,
        Some(Kind::Junk | Kind::Decimal | Kind::Arrow) => {
            said.style == Style::Marked && said.disk.is_some()
        }
        _ => true,
    }
}

/// The moves after `Enter the number of disks:` or `The solution is:`.
fn after_prompt(tokens: &[Token], text: &str) -> Vec<Found> {
    let ends = |at: &usize| matches!(tokens[*at].kind, Kind::Colon | Kind::Junk | Kind::Arrow);
    for end in (1..tokens.len().min(24)).filter(ends) {
        let lead = &tokens[..end];
        let any = |test: &dyn Fn(Kind) -> bool| lead.iter().any(|token| test(token.kind));
        let has = |word| any(&|kind| kind == Kind::Word(word));
        let is_prompt =
            has(Word::Prompt) || text[..tokens[end].start].trim().eq_ignore_ascii_case("n");
        let asks_for_disks = has(Word::Several) && !has(Word::Verb) && !any(&Kind::is_number);
        let announces = has(Word::List) || has(Word::Moves) || has(Word::Steps);
        let is_plain = !any(&|kind| matches!(kind, Kind::Unknown(_) | Kind::Number(..)));
        if !(is_prompt || asks_for_disks || announces) {
            continue;
        }
        let found = moves(&tokens[end + 1..]);
        let is_sure = match found.first() {
            Some((Item::Move(said), _)) => {
                is_prompt
                    || (asks_for_disks && !said.is_bare_numbers())
                    || (announces
                        && (is_plain
                            || found.len() >= 3
                            || said.style == Style::Marked && said.disk.is_some()))
            }
            _ => false,
        };
        if is_sure {
            return found;
        }
    }
    Vec::new()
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

/// Drops the members of a JSON object that say nothing about the move, like `"step": 4`.
fn drop_other_keys(tokens: &mut Vec<Token>) {
    let (mut kept, mut at, mut in_object) = (Vec::with_capacity(tokens.len()), 0, false);
    while let Some(&token) = tokens.get(at) {
        kept.push(token);
        at += 1;
        in_object = token.kind == Kind::Open('{') || in_object && token.kind != Kind::Close('{');
        if !in_object || !matches!(token.kind, Kind::Open('{') | Kind::Comma) {
            continue;
        }
        let key = &tokens[at..][..tokens[at..]
            .iter()
            .take_while(|token| token.kind.is_word() || matches!(token.kind, Kind::Name(_)))
            .count()];
        let tells = |token: &Token| {
            use Word::{Disk, From, List, Moves, Source, Target, To};
            matches!(token.kind, Kind::Word(Disk | From | To | Source | Target | Moves | List))
        };
        let kind = |ahead: usize| tokens.get(at + key.len() + ahead).map(|token| token.kind);
        let holds_move = matches!(key, [Token { kind: Kind::Word(Word::Verb), .. }])
            && kind(2) != Some(Kind::Comma);
        if kind(0) == Some(Kind::Colon) && !key.iter().any(tells) && !holds_move {
            let mut depth = 0;
            let in_value = |token: &&Token| {
                match token.kind {
                    Kind::Open(_) => depth += 1,
                    Kind::Close(_) | Kind::Comma if depth == 0 => return false,
                    Kind::Close(_) => depth -= 1,
                    _ => {}
                }
                true
            };
            at += tokens[at..].iter().take_while(in_value).count();
        }
    }
    *tokens = kept;
}

/// An unknown word beside both pegs is what the writer calls a peg: `from spike A to spike C`.
fn learn_peg_noun(tokens: &mut [Token]) {
    let kind = |at: usize| tokens.get(at).map(|token| token.kind);
    let is_label = |at| kind(at).is_some_and(|kind| kind.label().is_some());
    let places = (2..tokens.len().min(24))
        .filter(|&at| matches!(kind(at), Some(Kind::Word(Word::To) | Kind::Arrow)))
        .find_map(|at| {
            let fillers = tokens[at + 1..]
                .iter()
                .take_while(|token| token.kind == Kind::Word(Word::Filler))
                .count();
            let next = at + 1 + fillers;
            [(at - 2, next, at - 1, next + 1), (at - 1, next + 1, at - 2, next)].into_iter().find(
                |&(one, other, from, to)| {
                    matches!(kind(one), Some(Kind::Unknown(_)))
                        && kind(one) == kind(other)
                        && is_label(from)
                        && is_label(to)
                },
            )
        });
    if let Some((one, other, ..)) = places {
        tokens[one].kind = Kind::Word(Word::Peg);
        tokens[other].kind = Kind::Word(Word::Peg);
    }
}
