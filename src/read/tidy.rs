//! Rewrites of a line's tokens that keep the grammar small.

use super::token::{Kind, Token};
use super::words::Word;

/// Drops the members of a JSON object that say nothing about the move, like `"step": 4`.
pub fn drop_other_keys(tokens: &mut Vec<Token>) {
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
pub fn learn_peg_noun(tokens: &mut [Token]) {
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
