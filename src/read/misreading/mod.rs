//! Asks whether a rejection may be a misreading. Legality never picks a reading: another one that
//! solves the puzzle can only turn `illegal` into `unreadable`.

mod names;

use rustc_hash::FxHashSet;

use super::item::{Claim, Item, Shape, Trust};
use super::list::{List, Numbering};
use super::outcome::{Fault, Note, Reading, Refusal};
use super::tokens::Class::{Source, Spare, Target};
use super::tokens::{Label, look_up};
use crate::core::{Attempt, Board, Illegal, Puzzle};

/// `text` is that of the list.
pub fn reconsider(mut reading: Reading, list: &List, text: &[u8]) -> Reading {
    if let Some((_, quote)) = list.lead.doubt.as_ref().filter(|_| lacks_first_move(&reading, list))
    {
        reading.notes.retain(|note| !matches!(note, Note::TookForProse { .. }));
        (reading.fault, reading.quote) =
            (Some(Fault::Unreadable(Refusal::LikeAMove)), Some(quote.clone()));
    }
    let (names, has_template) = (list.reader.names, list.reader.template.is_some());
    let is_role =
        |name: &str| matches!(look_up(&name.to_lowercase()), Some((Source | Spare | Target, _)));
    let is_known = |name: &String| names.parse(name).is_ok() || is_role(name);
    let found = || names::guess(text, names.count()).filter(|found| !found.iter().all(is_known));
    let has_own_letters =
        list.notes.iter().any(|note| matches!(note, Note::LettersFrom { first: ..'X', .. }));
    let refusal = match reading.fault {
        Some(Fault::Unreadable(Refusal::NoMoves)) if has_template => Some(Refusal::NoLineMatches),
        Some(Fault::Illegal(Illegal::NoSuchPeg)) if has_other_names(list) => {
            Some(Refusal::other_names(found()))
        }
        _ if has_template => None,
        Some(Fault::Unreadable(Refusal::NoMoves | Refusal::LikeAMove)) if reading.moves <= 1 => {
            found().map(|found| Refusal::other_names(Some(found)))
        }
        // The letters are consecutive, but not in the order of the pegs.
        Some(Fault::Illegal(Illegal::EmptyPeg(_))) if reading.moves == 0 && has_own_letters => {
            Some(Refusal::other_names(found()))
        }
        Some(Fault::Illegal(_)) => other_reading(list),
        _ => None,
    };
    reading.fault = refusal.map(Fault::Unreadable).or(reading.fault);
    reading
}

/// Whether the list would get well past its illegal move after one more at the start.
fn lacks_first_move(reading: &Reading, list: &List) -> bool {
    let (puzzle, moves) = (list.reader.puzzle, reading.moves as usize);
    let gets_past = |(from, to)| {
        let mut board = puzzle.start.clone();
        board.apply(puzzle.rule(), Attempt { disk: None, from: Some(from), to: Some(to) }).is_ok()
            && board_after(list.claims().take(moves + 4), board, &list.numbering, puzzle).is_some()
    };
    // A missing first move shows within three.
    matches!(reading.fault, Some(Fault::Illegal(_)))
        && moves < 3
        && (list.lead.has_more_doubts || puzzle.rule().moves().any(gets_past))
}

/// Whether the list seems to have names of its own for the pegs, rather than one wrong peg.
fn has_other_names(list: &List) -> bool {
    let labels = list
        .claims()
        .flat_map(|claim| claim.pegs)
        .filter(|label| !matches!(label, Label::Under(_)));
    let (known, strangers): (Vec<_>, Vec<_>) =
        labels.partition(|&label| list.numbering.peg(label).is_some());
    let known: FxHashSet<_> = known.into_iter().map(|label| list.numbering.peg(label)).collect();
    let are_names = strangers
        .iter()
        .all(|label| !matches!(label, Label::Number(_)) || list.reader.names.are_chosen());
    are_names
        && known.len() < list.reader.names.count()
        && (strangers.len() > 1 || known.is_empty())
}

fn other_reading(list: &List) -> Option<Refusal> {
    let (claims, puzzle, is_bracketed) = (
        list.claims().copied().collect::<Vec<_>>(),
        list.reader.puzzle,
        list.cutter.brackets.is_some(),
    );
    let end = |claims: &[Claim]| {
        let numbering = Numbering::learn(claims, is_bracketed, list.reader);
        board_after(claims, puzzle.start.clone(), &numbering, puzzle)
    };
    let solves = |claims: &[Claim]| {
        end(claims).is_some_and(|board| board == puzzle.goal || !list.is_sampled_whole)
    };
    let changed = |change: &dyn Fn(Claim) -> Option<Claim>| {
        Some(claims.iter().copied().filter_map(change).collect())
            .filter(|changed| *changed != claims)
    };
    let solves_as = |change: &dyn Fn(Claim) -> Option<Claim>| {
        changed(change).is_some_and(|new: Vec<_>| new.len() > 1 && solves(&new))
    };
    // Where our own choice of the columns or the lines is a guess, less is enough to doubt it.
    let is_legal_as = |least: usize, change: &dyn Fn(Claim) -> Option<Claim>| {
        solves_as(change)
            || changed(change).is_some_and(|new| new.len() >= least && end(&new).is_some())
    };
    let largest = u64::from(puzzle.disks()) + list.numbering.first_disk;
    let reversed = |one: Claim| match one.shape.is_directed {
        true => Some(one),
        false => Some(Claim { pegs: [one.pegs[1], one.pegs[0]], ..one }),
    };
    let from_largest =
        |one: Claim| Some(Claim { disk: one.disk.map(|disk| largest.saturating_sub(disk)), ..one });
    // Three bare numbers are taken for disk, source and target, but the disk may be either peg.
    let with_disk_at = |at: usize, one: Claim| match (one.disk, one.pegs[at]) {
        (Some(first), Label::Number(disk)) if !one.shape.is_directed => {
            Some(Claim { disk: Some(disk), pegs: [Label::Number(first), one.pegs[1 - at]], ..one })
        }
        _ => Some(one),
    };
    let mut common = list.shapes.common.iter().map(|(shape, _)| shape);
    let is_needless = |shape: &Shape| {
        let without = |one: Claim| (one.shape.key != shape.key).then_some(one);
        // Printed calls come first, and several at once.
        let is_trace = claims.iter().take(2).all(|one| without(*one).is_none());
        match (shape.trust == Trust::Known, is_trace) {
            (is_known, true) => is_legal_as(1 + usize::from(is_known), &without),
            (is_known, false) => !is_known && solves_as(&without),
        }
    };

    if solves_as(&reversed) {
        Some(Refusal::Reversed)
    } else if solves_as(&from_largest) {
        Some(Refusal::DisksFromLargest)
    } else if (0..2).any(|at| is_legal_as(3, &|one| with_disk_at(at, one))) {
        Some(Refusal::Ambiguous)
    } else if common.any(is_needless) {
        Some(Refusal::SeveralWordings)
    } else {
        let (line, before) = last_part(list).filter(|_| !is_bracketed && list.is_sampled_whole)?;
        solves(&claims[before..]).then_some(Refusal::SeveralLists { line })
    }
}

/// None if one of the moves is illegal.
fn board_after<'a>(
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

/// Where the last interruption between two moves begins, and how many moves come before it.
fn last_part(list: &List) -> Option<(u64, usize)> {
    let moves =
        list.sample.iter().enumerate().filter(|(_, (item, _))| matches!(item, Item::Move(_)));
    let moves: Vec<(usize, u64)> = moves.map(|(index, (_, place))| (index, place.line)).collect();
    let is_apart = |&at: &usize| {
        moves[at].0 > moves[at - 1].0 + 1
            || moves[at].1 > moves[at - 1].1 + 1
            || at == 1 && list.is_glued
    };
    (1..moves.len()).rfind(is_apart).map(|at| (moves[at - 1].1 + 1, at))
}
