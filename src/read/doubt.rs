//! What text is when it isn't a move: a count, prose, or something too like a move to pass over.

use super::item::{Doubt, Item, Label};
use super::phrase::numbering;
use super::token::{Kind, Token, clamp};
use super::words::Word;

/// `7`, `Total moves: 1,023`, `It will move 7 steps.`
pub fn count(tokens: &[Token]) -> Option<Item> {
    // `Moves: 9 (the best is 7)`
    let remark = tokens.iter().skip(2).position(|token| token.kind == Kind::Open('('));
    let tokens = &tokens[..remark.map_or(tokens.len(), |at| at + 2)];
    let first = tokens.iter().position(|token| token.kind.is_number())?;
    let Kind::Number(mut moves, _) = tokens[first].kind else {
        return None;
    };
    let mut end = first + 1;
    while let [comma, group, ..] = tokens[end..]
        && let (Kind::Comma, Kind::Number(value, _)) = (comma.kind, group.kind)
        && group.end - tokens[end - 1].end == ",000".len()
        && group.start == comma.end
    {
        moves = moves.saturating_mul(1000).saturating_add(value);
        end += 2;
    }

    let (mut bare, mut says_so) = (true, false);
    for (at, token) in tokens.iter().enumerate().filter(|(at, _)| !(first..end).contains(at)) {
        match token.kind {
            Kind::Word(Word::Moves | Word::Steps | Word::Total) => says_so = true,
            Kind::Word(Word::Step | Word::Verb) => says_so |= at == end,
            Kind::Word(Word::Filler | Word::Tally | Word::Is) => {}
            Kind::Colon | Kind::Stop | Kind::Dash | Kind::Open('(') | Kind::Close('(') => {}
            Kind::Comma => continue,
            _ => return None,
        }
        bare = false;
    }
    (bare && remark.is_none() || says_so).then_some(Item::Count { moves, bare })
}

/// Sorts text from which no move could be read.
pub fn classify(tokens: &[Token]) -> Item {
    use Word::{Disk, Filler, Order, Several, Size, Verb};

    let tokens = &tokens[numbering(tokens)..];
    let kinds: Vec<Kind> = tokens.iter().map(|token| token.kind).collect();
    let has = |word| kinds.contains(&Kind::Word(word));
    if kinds.iter().all(|kind| !kind.is_word() && kind.label().is_none()) {
        return Item::Blank;
    }
    // `Phase 2: B → C`, `Goal: A to C`
    if let [Kind::Unknown(_), Kind::Number(..), Kind::Colon, ..]
    | [Kind::Unknown(_), Kind::Colon, ..] = kinds[..]
        && !has(Disk)
        && !has(Verb)
        && kinds.len() <= 6
    {
        return Item::Prose;
    }
    // The first noun tells what the text is about.
    let subject = (0..kinds.len()).find_map(|at| match kinds[at..] {
        [Kind::Word(Disk), ..]
        | [Kind::Word(Verb), Kind::Number(..), Kind::Word(Word::From), ..] => Some(Disk),
        [Kind::Word(Several), ..] | [Kind::Word(Word::Top), Kind::Number(..), ..] => Some(Several),
        [Kind::Number(2.., _), Kind::Word(Filler), Kind::Word(Disk), ..]
            if at == 0 || kinds[at - 1] != Kind::Word(Word::Nth) =>
        {
            Some(Several)
        }
        [Kind::Word(Word::Moves | Word::Steps), ..] if at == 0 || kinds[at - 1].is_number() => {
            Some(Several)
        }
        [Kind::Word(Word::Peg), next, ..]
            if next.is_word() && (at == 0 || kinds[at - 1].label().is_none()) =>
        {
            Some(Several)
        }
        _ => None,
    });
    if subject == Some(Several) {
        return if has(Verb) { Item::Outline } else { Item::Prose };
    }

    let mut doubt = slots(&kinds);
    let unknown = kinds.iter().filter(|kind| matches!(kind, Kind::Unknown(_))).count();
    let start = kinds
        .iter()
        .position(|kind| !matches!(kind, Kind::Word(Filler | Order) | Kind::Comma))
        .unwrap_or(0);
    let has_route = doubt.from.is_some() || doubt.to.is_some();
    let is_vague = has(Size) && doubt.disk.is_none() || has(Word::Source) || has(Word::Target);
    let is_terse =
        kinds.len() <= 8 && kinds.iter().all(|kind| !matches!(kind, Kind::Word(_) | Kind::Colon));
    let shows_disks = matches!(kinds[start..], [Kind::Name(_), ref rest @ ..]
        if rest.iter().any(|kind| matches!(kind, Kind::Number(..) | Kind::Open(_)))
            && rest.iter().filter(|kind| **kind == Kind::Arrow).count() < 2);
    let (opens_as_move, is_broken) = match kinds[start..] {
        [Kind::Word(Verb), Kind::Number(..)] => (false, false),
        [Kind::Word(Verb), Kind::Number(..), ..] => (true, unknown <= 2 && !has(Word::Is)),
        [Kind::Word(Verb), ..] => (doubt.disk.is_some() || has_route, unknown <= 2),
        [Kind::Word(Disk), ..] => (
            has_route || has(Word::From) || kinds.contains(&Kind::Arrow),
            unknown == 0 && !has(Word::Is),
        ),
        [Kind::Open('{'), ..] => (has(Disk) || has(Word::From) || has(Word::To), true),
        [Kind::Open(_), ..] => (
            kinds.iter().any(|kind| kind.label().is_some()) && unknown <= 1 && !has(Disk),
            unknown == 0,
        ),
        [Kind::Word(Word::From), ..] => (doubt.from.is_some() && unknown <= 1, unknown == 0),
        _ if shows_disks || is_heading(&kinds) => (false, false),
        _ if kinds.contains(&Kind::Arrow) => (is_terse || has_route && unknown == 0, unknown == 0),
        [Kind::Name(_), Kind::Word(Word::To), ..] => (true, unknown == 0),
        [Kind::Number(..), Kind::Unknown(_)] => (false, false),
        [Kind::Name(_) | Kind::Number(..) | Kind::Junk, ..] => (is_terse && unknown <= 1, false),
        _ => (false, false),
    };
    doubt.is_broken = opens_as_move && is_broken && !is_vague;
    let speaks_of_move = doubt.to.is_some() && (doubt.disk.is_some() || doubt.from.is_some());
    if opens_as_move || speaks_of_move { Item::Doubt(doubt) } else { Item::Prose }
}

/// `A B C` under a picture of the pegs.
fn is_heading(kinds: &[Kind]) -> bool {
    kinds.len() >= 3
        && kinds.iter().all(|kind| matches!(kind, Kind::Name(Label::Peg(_))))
        && (1..kinds.len()).all(|at| !kinds[..at].contains(&kinds[at]))
}

/// Whatever of a move can be picked out from anywhere in the text.
fn slots(kinds: &[Kind]) -> Doubt {
    let peg_after = |at: usize| {
        let leads_up =
            |kind: &&Kind| matches!(kind, Kind::Colon | Kind::Word(Word::Peg | Word::Filler));
        kinds[at + 1..].iter().take(4).find(|kind| !leads_up(kind))?.label()
    };
    let mut doubt = Doubt::default();
    for (at, kind) in kinds.iter().enumerate() {
        match (kind, kinds.get(at + 1)) {
            (Kind::Word(Word::Disk), Some(&Kind::Number(disk, _))) => {
                doubt.disk = doubt.disk.or(Some(clamp(disk)));
            }
            (Kind::Word(Word::From), _) => doubt.from = doubt.from.or(peg_after(at)),
            (Kind::Word(Word::To) | Kind::Arrow, _) if doubt.to.is_none() => {
                doubt.to = peg_after(at);
                let before = at
                    .checked_sub(1)
                    .filter(|&at| at == 0 || kinds[at - 1] != Kind::Word(Word::Disk));
                doubt.from = doubt.from.or(before.and_then(|at| doubt.to.and(kinds[at].label())));
            }
            _ => {}
        }
    }
    doubt
}
