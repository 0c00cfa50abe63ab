//! What each record means, once the shapes are known.

use super::likeness::Flaw;
use super::{Shapes, prose};
use crate::read::Reader;
use crate::read::item::{Claim, Doubt, Item};
use crate::read::records::{Record, may_be_move};
use crate::read::tokens::Class::{Comment, Dots, Letter, Stop};
use crate::read::tokens::{Label, Token, key, says};

impl Shapes {
    /// What the next record means, and the ellipsis in it if there is one.
    pub fn items(&mut self, record: &Record, reader: Reader) -> impl Iterator<Item = Item> + use<> {
        let tokens = &record.tokens[..];
        let dots = tokens.iter().position(|token| matches!(token.class, Dots | Comment));
        let claim = self.claim(tokens, reader).filter(|claim| {
            dots.is_none_or(|at| at > claim.shape.pegs[1] || self.is_common(tokens))
        });
        self.is_in_prose &= record.continues;
        let item = record.given.unwrap_or_else(|| match claim {
            Some(claim) if self.is_in_prose => Item::Doubt(Doubt::about(&claim)),
            Some(claim) if self.is_broken(record, &claim) => Item::Doubt(Doubt::BROKEN),
            Some(claim) => Item::Move(claim),
            None if self.is_other(tokens) => Item::Prose(None),
            None => self.sort(record, &tokens[..dots.unwrap_or(tokens.len())], reader),
        });
        self.is_in_prose |= matches!(item, Item::Prose(_) | Item::Outline | Item::Doubt(_));

        let is_wording =
            || self.common.len() == 1 && self.is_common(tokens) || self.pause == Some(key(tokens));
        let dots = dots.filter(|_| !is_wording()).map(|at| match (item, &tokens[at..]) {
            (_, [Token { class: Comment, .. }]) | (Item::Move(_), [_]) => Item::TrailingDots,
            (Item::Prose(_) | Item::Outline, rest) if !may_be_move(rest) => Item::TrailingDots,
            _ => Item::Ellipsis,
        });
        Some(item)
            .filter(|item| dots.is_none() || !matches!(item, Item::Doubt(_)))
            .into_iter()
            .chain(dots)
    }

    /// What a record is that holds no move, by its tokens up to any ellipsis.
    fn sort(&self, record: &Record, start: &[Token], reader: Reader) -> Item {
        match (prose::sort(start, self, reader.puzzle.disks().into()), self.flaw(&record.tokens)) {
            (count @ Item::Count(_), _) => count,
            // At the end of the input, an empty hole shows only that the list is unfinished.
            (item, Some(Flaw::NoPeg | Flaw::Slight)) if record.place.may_be_cut => item,
            (_, Some(_)) => Item::Doubt(Doubt::BROKEN),
            // `That frees the large one. Then move disk 3 from A to C.`
            (item @ (Item::Prose(_) | Item::Outline), None) => {
                let last = start
                    .rsplit(|token| token.class == Stop)
                    .next()
                    .filter(|last| last.len() < start.len());
                let claim = last
                    .and_then(|last| self.claim(last, reader))
                    .filter(|claim| claim.disk.is_some() && claim.shape.is_directed);
                claim.map_or(item, |claim| Item::Doubt(Doubt::about(&claim)))
            }
            (item, None) => item,
        }
    }

    /// Whether it passes for a move only because a part of it is missing.
    fn is_broken(&self, Record { tokens, place, .. }: &Record, claim: &Claim) -> bool {
        matches!(self.flaw(tokens), Some(Flaw::Void | Flaw::NoPeg))
            || place.may_be_cut && self.is_cut(tokens, claim)
    }

    /// Whether the input's last move is only the start of one: `1 0` of `1 0 2`, or `to c` of `to centre`.
    fn is_cut(&self, tokens: &[Token], claim: &Claim) -> bool {
        let [from, to] = claim.shape.pegs.map(|at| &tokens[at]);
        let is_stump = to.class == Letter && from.class != Letter
            || says!(tokens, "source hole to name")
            || matches!(to.label, Some(Label::Word(_)));
        self.stops_short(tokens) || is_stump && claim.shape.pegs[1] == tokens.len() - 1
    }
}
