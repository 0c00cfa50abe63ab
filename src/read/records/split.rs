//! Splits a line's tokens into records: at breaks, after whole moves, and where the line repeats.

use std::ops::Range;

use super::Record;
use crate::read::tokens::Class::{self, *};
use crate::read::tokens::{Token, key, says};

/// The most holes in a record that repeats along a line, and in what precedes the first.
const MOST_HOLES: usize = 12;
const MOST_HOLES_BEFORE: usize = 4;

/// There is always at least one record, and together they cover `span`.
pub fn records(tokens: Vec<Token>, span: Range<usize>) -> Vec<Record> {
    let tokens = without_asides(tokens);
    let mut cuts = vec![0, tokens.len()];
    for cuts_in in [at_breaks, after_routes, at_repeats] {
        let inside = |ends: &[usize]| {
            cuts_in(&tokens[ends[0]..ends[1]])
                .iter()
                .map(|at| ends[0] + at)
                .chain([ends[1]])
                .collect::<Vec<_>>()
        };
        cuts = [0].into_iter().chain(cuts.windows(2).flat_map(inside)).collect();
    }
    let byte = |at: usize| tokens.get(at).map_or(span.end, |token| token.span.start);
    let record = |ends: &[usize]| Record {
        tokens: trimmed(&tokens[ends[0]..ends[1]], ends[1] < tokens.len()).to_vec(),
        span: if ends[0] == 0 { span.start } else { byte(ends[0]) }..byte(ends[1]),
        continues: ends[0] > 0 && tokens[ends[0] - 1].class != Break,
        ..Record::default()
    };
    cuts.windows(2).map(record).collect()
}

/// Empties the parentheses of `A -> C (so that B can go to A)`, whose route is no move.
fn without_asides(tokens: Vec<Token>) -> Vec<Token> {
    let mut kept: Vec<Token> = Vec::with_capacity(tokens.len());
    for stretch in tokens.split_inclusive(|token| matches!(token.class, Paren | Unparen)) {
        let is_aside = kept.last().is_some_and(|token| token.class == Paren)
            && says!(kept[kept.len().saturating_sub(4)..], "(to|arrow) peg? hole paren$")
            && says!(stretch, "^(aside|about|word|filler|took) _* (to|arrow) _* [^paren]$");
        kept.extend(stretch.iter().filter(|token| !is_aside || token.class == Unparen).cloned());
    }
    kept
}

fn at_breaks(tokens: &[Token]) -> Vec<usize> {
    let classes: Vec<Class> = tokens.iter().map(|token| token.class).collect();
    let is_cut = |&at: &usize| match classes.split_at(at) {
        ([.., Break | Comment], _) | (_, [Comment, ..]) | ([.., Comma], [Dots, ..]) => true,
        ([.., Unbrace] | [.., Unbrace, Comma], [Brace, ..]) => true,
        ([.., Capital | Letter | Name], [Total, ..]) => true,
        // Between bracketed groups, but not in `[1] [A] [C]` or `[12:00] [INFO]`.
        ([group @ .., Unsquare] | [group @ .., Unsquare, Comma], [Square, next, ..])
        | ([group @ .., Unparen] | [group @ .., Unparen, Comma], [Paren, next, ..]) => {
            let open = group.iter().rev().take(64).position(|&class| class == classes[at]);
            open.is_some_and(|size| {
                size > 1 && (classes[at - 1] == Comma || group[group.len() - size] == *next)
            })
        }
        _ => false,
    };
    (1..tokens.len()).filter(is_cut).collect()
}

/// `A to C, then B to C`, `Take it from A and put it on C. Move …`
fn after_routes(tokens: &[Token]) -> Vec<usize> {
    let marks: Vec<usize> = (0..tokens.len())
        .filter(|&at| matches!(tokens[at].class, From | To | Arrow | On))
        .collect();
    let is_route = |&index: &usize| match tokens[marks[index]].class {
        On => index > 0 && says!(tokens[marks[index - 1]..marks[index]], "^from [^disk]*$"),
        class => class != From,
    };
    let routes: Vec<usize> = (0..marks.len()).filter(is_route).map(|index| marks[index]).collect();
    let cut = |pair: &[usize]| {
        let target = (pair[0]..pair[1]).take(4).find(|&at| tokens[at].is_hole())?;
        let next = (target + 1..pair[1]).find(|&at| tokens[at].class != Peg)?;
        let is_in_brackets = tokens[target - 1].class == Square;
        (matches!(tokens[next].class, Comma | Stop) && !is_in_brackets).then_some(next + 1)
    };
    routes.windows(2).filter_map(cut).collect()
}

fn at_repeats(tokens: &[Token]) -> Vec<usize> {
    let holes: Vec<usize> = (0..tokens.len()).filter(|&at| tokens[at].is_hole()).collect();
    if holes.len() < 4 {
        return Vec::new();
    }
    // A hole is known by its class and by what leads up to it.
    let lead = |index: usize| {
        &tokens[index.checked_sub(1).map_or(0, |last| holes[last] + 1)..holes[index]]
    };
    let is_glued = |at: usize| {
        at > 0 && tokens[at - 1].is_hole() && tokens[at - 1].span.end == tokens[at].span.start
    };
    let sign = |index: usize| {
        (tokens[holes[index]].class == Number, key(lead(index)), is_glued(holes[index]))
    };
    let signs: Vec<_> = (0..holes.len()).map(sign).collect();
    // The last hole may be the stump of a word.
    let whole = &signs[..signs.len() - usize::from(says!(tokens, "(capital|letter|name) colon?$"))];
    let is_period = |&(first, size): &(usize, usize)| {
        let Some((one, next)) = signs.get(first..first + 2 * size).map(|two| two.split_at(size))
        else {
            return false;
        };
        let leads_on = || says!(lead(first + size), "(arrow|back|to) (peg|filler|word|open)*$");
        // After a move, what repeats may be the stacks of a board.
        let has_route = |holes: Range<usize>| holes.map(lead).any(|lead| says!(lead, "to|arrow"));
        (one[0].0, &one[1..]) == (next[0].0, &next[1..])
            && (signs.len() > first + 2 * size
                || lead(first + size).iter().all(|token| token.class != Word))
            && (!has_route(1..first + size) || has_route(first + size..first + 2 * size))
            && (size > 2 || one[0].0 == one[1].0)
            && next.iter().any(|sign| sign != &next[0])
            && (!leads_on() || one[0] == next[0] && lead(first).len() > 1)
            && whole.iter().skip(first + 2 * size).zip(next).all(|(third, second)| third == second)
    };
    let mut periods =
        (0..=MOST_HOLES_BEFORE).flat_map(|first| (2..=MOST_HOLES).map(move |size| (first, size)));
    let Some((first, size)) = periods.find(is_period) else { return Vec::new() };
    let repeats = signs[first + size..]
        .chunks(size)
        .take_while(|next| *next == &signs[first + size..][..size])
        .count();

    // A record begins after a separator, or else as the first one does.
    let start = |index: usize| {
        let pairs = lead(index).iter().rev().zip(lead(first).iter().rev());
        let alike = pairs
            .take_while(|(one, other)| (one.class, one.label) == (other.class, other.label))
            .count();
        let separator = lead(index).iter().position(|token| matches!(token.class, Comma | Stop));
        holes[index] - separator.map_or(alike, |at| alike.max(lead(index).len() - at - 1))
    };
    (first + size..holes.len()).step_by(size).take(repeats + 1).map(start).collect()
}

/// Without the separators, and the brackets of a list around it.
fn trimmed(mut tokens: &[Token], is_followed: bool) -> &[Token] {
    let depth = |token: &Token| match token.class {
        Paren | Square | Brace => 1,
        Unparen | Unsquare | Unbrace => -1,
        _ => 0,
    };
    // The parenthesis of `1)` closes nothing.
    let is_numbered =
        matches!(tokens, [Token { class: Number, .. }, Token { class: Unparen, .. }, ..]);
    let mut open = tokens.iter().map(depth).sum::<isize>() + isize::from(is_numbered);
    while let [first, rest @ ..] = tokens
        && match depth(first) {
            1 => open > 0 && (is_followed || rest.first().is_none_or(|next| depth(next) > 0)),
            0 => {
                matches!(first.class, Comma | Stop | Dash | Colon)
                    || first.class == Arrow && rest.len() > 1
            }
            _ => true,
        }
    {
        (tokens, open) = (rest, open - depth(first));
    }
    while let [rest @ .., last] = tokens
        && (matches!(last.class, Comma | Stop | Break) || open < 0 && depth(last) < 0)
    {
        (tokens, open) = (rest, open - depth(last));
    }
    tokens
}
