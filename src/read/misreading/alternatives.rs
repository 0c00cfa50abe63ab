//! Other ways to read a list that is illegal as it was read.

use crate::core::{Board, Puzzle};
use crate::read::item::{Claim, Item, Shape, Trust};
use crate::read::list::{List, Numbering};
use crate::read::outcome::Refusal;
use crate::read::tokens::Label;

/// No number of legal moves is enough: the other reading has to solve the puzzle.
const WHOLE: usize = usize::MAX;

/// The first that works. For another column or for printed calls, a few legal moves are enough.
pub fn refusal(list: &List) -> Option<Refusal> {
    let (puzzle, is_bracketed) = (list.reader.puzzle, list.cutter.brackets.is_some());
    let claims: Vec<Claim> = list.claims().copied().collect();
    let end = |claims: &[Claim]| {
        let numbering = Numbering::learn(claims, is_bracketed, list.reader);
        board_after(claims, puzzle.start.clone(), &numbering, puzzle)
    };
    let is_goal = |board: Board| board == puzzle.goal || !list.is_sampled_whole;
    let works = |enough: usize, change: &dyn Fn(Claim) -> Option<Claim>| {
        let changed: Vec<Claim> = claims.iter().copied().filter_map(change).collect();
        let size = changed.len();
        changed != claims
            && end(&changed).is_some_and(|board| size >= enough || size > 1 && is_goal(board))
    };

    let reversed = |one: Claim| match one.shape.is_directed {
        true => Some(one),
        false => Some(Claim { pegs: [one.pegs[1], one.pegs[0]], ..one }),
    };
    let largest = u64::from(puzzle.disks()) + list.numbering.first_disk;
    let from_largest =
        |one: Claim| Some(Claim { disk: one.disk.map(|disk| largest.saturating_sub(disk)), ..one });
    // Three numbers are taken for disk, source and target, but the disk may be either peg.
    let with_disk_at = |at: usize, one: Claim| match (one.disk, one.pegs[at]) {
        (Some(first), Label::Number(disk)) if !one.shape.is_directed => {
            Some(Claim { disk: Some(disk), pegs: [Label::Number(first), one.pegs[1 - at]], ..one })
        }
        _ => Some(one),
    };
    let without_source = |one: Claim| match (one.disk, one.pegs[0]) {
        (None, Label::Number(disk)) => {
            Some(Claim { disk: Some(disk), pegs: [Label::Under(disk), one.pegs[1]], ..one })
        }
        _ => Some(one),
    };
    let works_without =
        |enough, shape: &Shape| works(enough, &|one| (one.shape.key != shape.key).then_some(one));
    let mut unknown = list.shapes.common.iter().filter(|(shape, _)| shape.trust < Trust::Known);
    // Printed calls come first, and don't take turns with the moves as two wordings of these do.
    let runs = claims.chunk_by(|one, next| one.shape.key == next.shape.key);
    let calls = match runs.take(3).collect::<Vec<_>>()[..] {
        [[call, _, ..], _] | [[call, _, ..], [_, _, ..], _] => Some(call.shape),
        _ => None,
    };

    if works(WHOLE, &reversed) {
        Some(Refusal::Reversed)
    } else if works(WHOLE, &from_largest) {
        Some(Refusal::DisksFromLargest)
    } else if works(WHOLE, &without_source) {
        Some(Refusal::DiskAndTarget)
    } else if (0..2).any(|at| works(3, &|one| with_disk_at(at, one))) {
        Some(Refusal::Ambiguous)
    } else if unknown.any(|(shape, _)| works_without(WHOLE, shape)) {
        Some(Refusal::SeveralWordings)
    } else if calls
        .is_some_and(|call| works_without(1 + usize::from(call.trust == Trust::Known), &call))
    {
        Some(Refusal::Calls)
    } else if !is_bracketed && list.is_sampled_whole {
        new_starts(list).find_map(|(line, before)| {
            let (old, new) = claims.split_at(before);
            let is_same = |(old, new): (&Claim, &Claim)| old.pegs == new.pegs;
            match end(new).map(is_goal)? {
                true => Some(Refusal::SeveralLists { line }),
                false => (before > 1 && old.len() == new.len() && old.iter().zip(new).all(is_same))
                    .then_some(Refusal::GivenTwice { line }),
            }
        })
    } else {
        None
    }
}

/// Whether the list is a solution with the wordings that were taken for no moves.
pub fn lacks_a_wording(list: &List) -> bool {
    let (all, puzzle) = (&list.shapes.all_claims, list.reader.puzzle);
    let is_read = |claim: &Claim| list.shapes.is_believed(claim.shape.key);
    let is_solution = |claims: &[Claim]| {
        let numbering = Numbering::learn(claims, list.cutter.brackets.is_some(), list.reader);
        board_after(claims, puzzle.start.clone(), &numbering, puzzle)
            .is_some_and(|board| board == puzzle.goal || !list.is_sampled_whole)
    };
    // A title or code around the list may have two pegs as well.
    let (first, last) = (all.iter().position(is_read), all.iter().rposition(is_read));
    let inside = first.zip(last).map_or(&[][..], |(first, last)| &all[first..=last]);
    !inside.iter().all(is_read) && (is_solution(inside) || is_solution(all))
}

/// None if one of the moves is illegal.
pub fn board_after<'a>(
    claims: impl IntoIterator<Item = &'a Claim>,
    mut board: Board,
    numbering: &Numbering,
    puzzle: &Puzzle,
) -> Option<Board> {
    for claim in claims {
        board.apply(puzzle.rule(), numbering.attempt(claim, &board)).ok()?;
    }
    Some(board)
}

/// Where the real list may begin, as a line and the number of moves before it: at the last
/// interruption, or after a glued first move, which may be the end of a title.
fn new_starts(list: &List) -> impl Iterator<Item = (u64, usize)> {
    let moves =
        list.sample.iter().enumerate().filter(|(_, (item, _))| matches!(item, Item::Move(_)));
    let moves: Vec<(usize, u64)> = moves.map(|(index, (_, place))| (index, place.line)).collect();
    let is_apart =
        |&at: &usize| moves[at].0 > moves[at - 1].0 + 1 || moves[at].1 > moves[at - 1].1 + 1;
    let starts =
        [(1..moves.len()).rfind(is_apart), (list.is_glued && moves.len() > 1).then_some(1)];
    starts.into_iter().flatten().map(move |at| (moves[at - 1].1 + 1, at))
}
