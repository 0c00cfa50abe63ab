//! Why a move is illegal, as a code for programs and as a sentence for people.

use super::names::Names;
use super::text::counted;
use crate::core::{Board, Illegal};

pub fn code(illegal: Illegal) -> &'static str {
    match illegal {
        Illegal::NoSuchPeg => "no-such-peg",
        Illegal::NoSuchDisk => "no-such-disk",
        Illegal::SamePeg(_) => "same-peg",
        Illegal::NotAllowed { .. } => "not-allowed",
        Illegal::EmptyPeg(_) => "empty-peg",
        Illegal::NotOnTop { .. } => "not-on-top",
        Illegal::LargerOnSmaller { .. } => "larger-on-smaller",
    }
}

pub fn sentence(illegal: Illegal, names: &Names, board: &Board) -> String {
    match illegal {
        Illegal::NoSuchPeg => format!(
            "there is no such peg; the pegs are {} (see --pegs and --names)",
            names.listed()
        ),
        Illegal::NoSuchDisk => {
            format!("there is no such disk; the puzzle has {}", counted(board.disks(), "disk"))
        }
        Illegal::SamePeg(peg) => format!("it starts and ends on {}", names.of(peg)),
        Illegal::NotAllowed { from, to } => {
            format!("the rule allows no move from {} to {}", names.of(from), names.of(to))
        }
        Illegal::EmptyPeg(peg) => format!("there is no disk on {}", names.of(peg)),
        Illegal::NotOnTop { disk, from, top } => match board.places()[usize::from(disk) - 1] {
            at if at == from => format!("disk {disk} lies under disk {top} on {}", names.of(from)),
            at => format!("disk {disk} is on {}, not on {}", names.of(at), names.of(from)),
        },
        Illegal::LargerOnSmaller { disk, to, top } => {
            format!("disk {disk} can't go on the smaller disk {top} on {}", names.of(to))
        }
    }
}
