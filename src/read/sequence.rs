//! The moves on one line, and what may stand before, between and after them.

use super::item::{Doubt, Found, Item, Said, Style};
use super::token::{Kind, Token};
use super::words::Word;
use super::{doubt, phrase};

/// The moves of a line, followed by a doubt or a count if one is there. Empty if it has no move.
pub fn moves(tokens: &[Token], text: &str) -> Vec<Found> {
    let found = from_start(tokens);
    if found.is_empty() { after_prompt(tokens, text) } else { found }
}

/// How many tokens at the start only stand between moves.
pub fn separators(tokens: &[Token]) -> usize {
    let is_open = |at: usize| matches!(tokens.get(at).map(|token| token.kind), Some(Kind::Open(_)));
    let is_separator = |&at: &usize| match tokens[at].kind {
        Kind::Comma | Kind::Stop | Kind::Dash | Kind::Colon | Kind::Close(_) => true,
        _ => is_open(at) && is_open(at + 1),
    };
    (0..tokens.len()).take_while(is_separator).count()
}

fn from_start(mut tokens: &[Token]) -> Vec<Found> {
    // An arrow can be a bullet.
    while tokens.first().is_some_and(|token| token.kind == Kind::Arrow) {
        tokens = &tokens[1..];
    }
    let mut found: Vec<Found> = Vec::new();
    let (mut last, mut last_in_parentheses): (Option<Said>, bool) = (None, false);
    loop {
        let gap = separators(tokens);
        let is_remark = gap > 0 && matches!(tokens[gap - 1].kind, Kind::Dash | Kind::Colon);
        tokens = &tokens[gap..];
        let Some(first) = tokens.first() else { return found };
        let in_parentheses = first.kind == Kind::Open('(');
        if last.is_some() && in_parentheses && !last_in_parentheses {
            let close = tokens.iter().position(|token| token.kind == Kind::Close('('));
            tokens = &tokens[close.unwrap_or(tokens.len())..];
            continue;
        }

        let parsed = phrase::parse(tokens).filter(|&(said, size)| ends_well(said, &tokens[size..]));
        let continues = |&(said, _): &(Said, usize)| {
            last.is_none_or(|last| last.style == said.style && !(is_remark && said.restates(&last)))
        };
        let Some((said, size)) = parsed.filter(continues) else {
            let tail = last.and_then(|last| tail(last, tokens, parsed.map(|(said, _)| said)));
            let tail = tail.filter(|item| !(is_remark && matches!(item, Item::Doubt(_))));
            found.extend(tail.map(|item| (item, first.start..tokens[tokens.len() - 1].end)));
            return found;
        };
        let closer = tokens.get(size).filter(|token| matches!(token.kind, Kind::Close(_)));
        found.push((Item::Move(said), first.start..closer.unwrap_or(&tokens[size - 1]).end));
        (last, last_in_parentheses, tokens) = (Some(said), in_parentheses, &tokens[size..]);
    }
}

/// What the rest of a line means after the move `last`. None for a comment.
fn tail(last: Said, tokens: &[Token], parsed: Option<Said>) -> Option<Item> {
    let any = |test: fn(Kind) -> bool| tokens.iter().any(|token| test(token.kind));
    let has_text = any(|kind| kind.is_word() || matches!(kind, Kind::Name(_) | Kind::Arrow));
    let shows_board = tokens.iter().filter(|token| token.kind == Kind::Open('[')).count() >= 3
        && !tokens[1..]
            .iter()
            .any(|token| matches!(token.kind, Kind::Arrow | Kind::Word(Word::To)));
    match parsed {
        // The same move, spelled out.
        Some(said) if said.style == Style::Marked => None,
        _ if last.style == Style::Marked && (shows_board || !has_text) => None,
        Some(_) => Some(Item::Doubt(Doubt::BROKEN)),
        None => match doubt::count(tokens) {
            Some(count @ Item::Count { bare: false, .. })
                if any(|kind| kind == Kind::Word(Word::Total)) =>
            {
                Some(count)
            }
            _ => Some(doubt::classify(tokens)).filter(|item| matches!(item, Item::Doubt(_))),
        },
    }
}

/// False if the text runs on into a sentence about the move, as in `A to C is not allowed`.
fn ends_well(said: Said, after: &[Token]) -> bool {
    let mut kinds = after.iter().map(|token| token.kind);
    match kinds.find(|kind| !matches!(kind, Kind::Close(_))) {
        Some(Kind::Word(Word::Aside | Word::Order)) => true,
        Some(Kind::Word(Word::Is | Word::Tally | Word::Several | Word::Moves | Word::Steps)) => {
            false
        }
        Some(Kind::Unknown(_)) => false,
        Some(Kind::Word(_)) => said.style == Style::Marked,
        Some(Kind::Junk | Kind::Decimal | Kind::Arrow) => {
            said.style == Style::Marked && said.disk.is_some()
        }
        _ => true,
    }
}

/// The moves after `Enter the number of disks:` or `The solution is`.
fn after_prompt(tokens: &[Token], text: &str) -> Vec<Found> {
    let places =
        |ends: fn(Kind) -> bool| (1..tokens.len().min(24)).filter(move |&at| ends(tokens[at].kind));
    let signs = places(|kind| matches!(kind, Kind::Colon | Kind::Junk | Kind::Arrow));
    for end in signs.chain(places(|kind| matches!(kind, Kind::Word(Word::Several | Word::Is)))) {
        let lead = &tokens[..=end];
        let any = |test: &dyn Fn(Kind) -> bool| lead.iter().any(|token| test(token.kind));
        let has = |word| any(&|kind| kind == Kind::Word(word));
        let is_prompt =
            has(Word::Prompt) || text[..tokens[end].start].trim().eq_ignore_ascii_case("n");
        let asks_for_disks = has(Word::Several)
            && !has(Word::Verb)
            && !any(&Kind::is_number)
            && !tokens[end].kind.is_word();
        let announces = has(Word::List) || has(Word::Moves) || has(Word::Steps);
        if !(is_prompt || asks_for_disks || announces) {
            continue;
        }
        let found = from_start(&tokens[end + 1..]);
        let Some((Item::Move(said), _)) = found.first() else { continue };
        let is_plain = !any(&|kind| matches!(kind, Kind::Unknown(_) | Kind::Number(..)));
        let is_clear =
            is_plain || found.len() >= 3 || said.style == Style::Marked && said.disk.is_some();
        if is_prompt || (asks_for_disks && !said.is_bare_numbers()) || (announces && is_clear) {
            return found;
        }
    }
    Vec::new()
}
