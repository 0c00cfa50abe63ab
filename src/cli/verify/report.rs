//! The result for a person.

use super::grade::Grade;
use crate::core::{Fault, Verdict};
use crate::notation::number::abridged;
use crate::notation::text::counted;
use crate::notation::{illegal, position};

const MOST_DISKS_LISTED: usize = 20;

pub fn full(grade: &Grade, must_be_shortest: bool) -> String {
    let (reading, verdict) = (&grade.reading, grade.judgement.verdict);
    let mut report = format!("{}: {}\n", grade.verdict(), headline(grade));
    if let Some(quote) = &reading.quote {
        report += &format!("  line {}: {}\n", quote.line, quote.text);
    }
    if verdict == Verdict::Solved && !grade.passes(must_be_shortest) {
        report += "rejected, since --shortest allows no extra moves\n";
    }
    if matches!(verdict, Verdict::Unfinished | Verdict::Faulty(Fault::Illegal(_))) {
        report +=
            &format!("the board after {}, from the bottom up:\n", counted(reading.moves, "move"));
        for line in position::listing(&reading.board, &grade.names, MOST_DISKS_LISTED).lines() {
            report += &format!("  {line}\n");
        }
    }
    // The headline has already given an unreadable list's last note.
    let told = usize::from(reading.fault == Some(Fault::Unreadable));
    for note in &reading.notes[..reading.notes.len() - told] {
        report += &format!("note: {note}\n");
    }
    report
}

/// The verdict's reason, in one sentence.
pub fn headline(grade: &Grade) -> String {
    let Grade { puzzle, names, reading, judgement } = grade;
    let moves = counted(reading.moves, "move");
    match judgement.verdict {
        Verdict::Optimal => format!("solved in {moves}, the fewest possible"),
        Verdict::Solved => match (&judgement.shortest, &judgement.excess) {
            (None, _) => format!("{moves}, all legal; the shortest length is unknown"),
            (Some(best), Some(excess)) => {
                let best_is = if best.proved { "the shortest" } else { "the best known" };
                format!("{moves}, {excess} too many; {best_is} takes {}", best.length)
            }
            (Some(best), None) => format!(
                "{moves}; the best known takes {}, which is not proved shortest",
                best.length
            ),
        },
        Verdict::Unfinished => {
            let towers = reading.board.tower_peg().zip(puzzle.goal.tower_peg());
            let place = match towers.filter(|_| reading.board != puzzle.start) {
                Some((at, goal)) => format!(
                    "the tower stands on the wrong peg, {} instead of {} (see --to)",
                    names.of(at),
                    names.of(goal)
                ),
                None => "the goal is not reached".into(),
            };
            let rest = match &judgement.remaining {
                Some(remaining) => format!("{} to go", counted(abridged(remaining), "more move")),
                None => "how many more it takes is unknown".into(),
            };
            format!("after {} {place}; {rest}", counted(reading.moves, "legal move"))
        }
        Verdict::Faulty(Fault::Illegal(why)) => {
            format!("move {}: {}", reading.moves + 1, illegal::sentence(why, names, &reading.board))
        }
        Verdict::Faulty(Fault::Miscounted { claimed }) => {
            format!("solved in {moves}, but its count line says {claimed}")
        }
        Verdict::Faulty(Fault::Unreadable) => {
            let why = reading.notes.last().map_or("", String::as_str);
            match reading.moves {
                0 => why.to_owned(),
                _ => format!("after {moves}, {why}"),
            }
        }
    }
}
