//! Asks whether a rejection may be a misreading. Legality never picks a reading: another one that
//! solves the puzzle can only turn `illegal` into `unreadable`.

mod alternatives;
mod names;

use rustc_hash::FxHashSet;

use self::alternatives::{board_after, lacks_a_wording};
use super::list::List;
use super::outcome::{Fault, Note, Reading, Refusal};
use super::tokens::Class::{Source, Spare, Target};
use super::tokens::{Label, look_up};
use crate::core::{Attempt, Illegal};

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
        None | Some(Fault::Illegal(_))
            if reading.board != list.reader.puzzle.goal && lacks_a_wording(list) =>
        {
            Some(Refusal::PassedOver)
        }
        Some(Fault::Illegal(_)) => alternatives::refusal(list),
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
