//! Why a move is not to be called illegal if it is: it may have been misread.

use super::Replay;
use crate::read::item::{Claim, Trust};
use crate::read::outcome::{Place, Refusal};
use crate::read::tokens::Label;

impl Replay<'_, '_> {
    pub(super) fn refusal(&self, claim: &Claim, place: &Place, text: &[u8]) -> Option<Refusal> {
        let unlike_last = self.last.filter(|(last, _)| last.shape.key != claim.shape.key);
        let follows_first_prose = self.prose_inside == 0
            && self.interlude.as_ref().is_some_and(|between| between.prose_lines > 0);
        let is_set_apart =
            follows_first_prose || unlike_last.is_some_and(|(_, line)| place.line > line + 1);
        let is_unsure = claim.disk.is_none() && self.last.is_none() || unlike_last.is_some();
        let may_go_on = match claim.pegs {
            [_, Label::Number(_)] => {
                !claim.shape.is_directed && is_unsure || self.puzzle.rule().peg_count() >= 10
            }
            // `from Left to M`, `from Peg A to P`
            [from, to @ Label::Letter(_)] => {
                !matches!(from, Label::Letter(_))
                    || unlike_last.is_some() && self.numbering.peg(to).is_none()
            }
            // `to des` of `to destino`
            [_, to] => to.is_role() && self.numbering.peg(to).is_none(),
        };
        let board = &self.reading.board;
        let moved_disk = |last| board.top(self.numbering.attempt(&last, board).to?);
        let restates = unlike_last.is_some_and(|(last, line)| {
            (line < place.line || last.disk != claim.disk)
                && (0..2).all(|end| self.numbering.same_peg(last.pegs[end], claim.pegs[end]))
                && claim.disk.is_none_or(|disk| Some(self.numbering.disk(disk)) == moved_disk(last))
        });
        Some(match claim.shape.trust {
            Trust::OutOfPlace => Refusal::OutOfPlace,
            Trust::MayBeCall => Refusal::Calls,
            Trust::Guessed => Refusal::Ambiguous,
            _ if place.may_be_cut && may_go_on && !matches!(text, [.., b']' | b')']) => {
                Refusal::CutOff
            }
            _ if restates => Refusal::Restated,
            _ if is_set_apart && self.is_solved() => Refusal::Remark,
            _ => return None,
        })
    }
}
