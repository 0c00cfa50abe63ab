//! How a record that is no move compares with the records that most moves are like.

use super::Shapes;
use super::grammar::MOST_TOKENS;
use crate::read::item::Shape;
use crate::read::tokens::Class::{Arrow, Peg, Source, Target};
use crate::read::tokens::{Label, Token, key, says};

/// What is wrong with a hole of a record that is otherwise a move.
#[derive(Clone, Copy)]
pub enum Flaw {
    /// `A -> ??`, `[1, None, 2]`, `[, 0, 2]`
    Void,
    /// `3: A =>`, `from source  to C`
    NoPeg,
    /// No disk or step, or a stray word: `P1 -> Pnull`.
    Slight,
}

impl Shapes {
    pub fn flaw(&self, tokens: &[Token]) -> Option<Flaw> {
        let own = key(tokens);
        // Most records have the commonest wording, and so nothing to be compared with.
        let mut commoner = self.common.iter().take_while(|(shape, _)| shape.key != own).peekable();
        commoner.peek()?;
        let runs = tokens.chunk_by(|one, next| one.is_void() && next.is_void());
        let tokens: Vec<Token> = runs.take(MOST_TOKENS).map(|run| run[0].clone()).collect();
        commoner.find_map(|(shape, model)| flaw(&tokens, shape, model))
    }

    /// Whether it is the start of a move in unknown words.
    pub fn is_stump(&self, tokens: &[Token]) -> bool {
        let start = &tokens[..tokens.len() - usize::from(says!(tokens, "junk$"))];
        let is_start = |(_, model): &(Shape, Vec<Token>)| {
            says!(model, "word") && common_start(start, model) == start.len()
        };
        says!(tokens, "hole") && self.common.iter().any(is_start)
    }

    /// Whether it stops before a move is told, as `1 0` of `1 0 2` and `to P` of `to Peg 3` do.
    pub fn stops_short(&self, tokens: &[Token]) -> bool {
        self.common.iter().any(|(shape, model)| {
            let alike = common_start(tokens, model);
            let may_be_half = |last: &Token| last.number().is_none();
            alike < shape.end()
                && (alike == tokens.len()
                    || matches!(&tokens[alike..], [last] if may_be_half(last)))
        }) || self.common.first().is_some_and(|(main, _)| main.key != key(tokens))
            && self.others.iter().any(|other| common_start(tokens, other) == tokens.len())
    }

    /// Whether it starts with a whole move, or has most of one in unknown words and little else.
    pub fn resembles(&self, tokens: &[Token]) -> bool {
        self.common.iter().any(|(shape, model)| {
            let mut missing: Vec<&Token> = model.iter().collect();
            for token in tokens {
                missing
                    .iter()
                    .position(|wanted| is_like(token, wanted))
                    .map(|at| missing.swap_remove(at));
            }
            let has_most = 3 * (model.len() - missing.len()) >= 2 * model.len().max(tokens.len());
            common_start(tokens, model) >= shape.end() || has_most && says!(model, "word")
        })
    }

    pub fn is_common(&self, tokens: &[Token]) -> bool {
        let key = key(tokens);
        self.common.iter().any(|(shape, _)| shape.key == key)
    }
}

/// Only the move and the token after it are compared, since a remark may repeat the flaw.
fn flaw(tokens: &[Token], shape: &Shape, model: &[Token]) -> Option<Flaw> {
    let end = model.len().min(shape.end() + 1);
    let fits = |rest: &[Token], wanted: &[Token]| {
        let fills = |(token, wanted): (&Token, &Token)| {
            is_like(token, wanted) || wanted.is_hole() && token.is_void()
        };
        (rest.len() == wanted.len() || rest.len() > wanted.len() && end < model.len())
            && rest.iter().zip(wanted).all(fills)
    };
    let alike = common_start(tokens, &model[..end]);
    if fits(tokens, &model[..end]) {
        return (alike < end && says!(tokens, "hole")).then_some(Flaw::Void);
    }
    let is_long = model.len() > 3;
    let is_empty = |&at: &usize| {
        // A record loses the arrow that it starts with.
        let arrow = usize::from(at == 0 && is_long && model[1].class == Arrow);
        model[at].is_hole() && fits(&tokens[at..], &model[at + 1 + arrow..end])
    };
    let is_stray = |at: usize| {
        let hole = at + usize::from(model[at].class == Peg && at + 1 < end);
        matches!(tokens.get(at), Some(Token { label: Some(Label::Word(_)), .. }))
            && model[hole].is_hole()
            && fits(&tokens[at + 1..], &model[hole + 1..end])
    };
    let mut places = 0..end.min(alike + 1);
    match places.clone().find(is_empty) {
        Some(_) if says!(tokens, "(open|comma) comma _* close | comma close") => Some(Flaw::Void),
        Some(at) => Some(if shape.pegs.contains(&at) { Flaw::NoPeg } else { Flaw::Slight }),
        None => (is_long && places.any(is_stray)).then_some(Flaw::Slight),
    }
}

/// Whether they are the same word or sign, or the same kind of hole. Where its peg is missing, the
/// `source` of `source A` has passed for a name.
fn is_like(token: &Token, wanted: &Token) -> bool {
    token.class == wanted.class && (token.is_hole() || token.label == wanted.label)
        || matches!(
            (token.label, wanted.class),
            (Some(Label::Source), Source) | (Some(Label::Target), Target)
        )
}

pub fn common_start(tokens: &[Token], model: &[Token]) -> usize {
    tokens.iter().zip(model).take_while(|(ours, theirs)| is_like(ours, theirs)).count()
}
