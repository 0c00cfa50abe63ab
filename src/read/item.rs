//! What a record can mean.

use super::tokens::Class::{Arrow, Disk, To};
use super::tokens::{Label, Token};

/// A move as the text gives it.
#[derive(Clone, Copy, PartialEq)]
pub struct Claim {
    pub disk: Option<u64>,
    pub pegs: [Label; 2],
    pub shape: Shape,
}

/// A wording that is a move, and which of its tokens say what.
#[derive(Clone, Copy, PartialEq)]
pub struct Shape {
    pub key: u64,
    pub disk: Option<usize>,
    pub pegs: [usize; 2],
    pub trust: Trust,
    /// A word or an arrow shows the direction. Otherwise the first peg is taken for the source.
    pub is_directed: bool,
    /// It is nothing but numbers, which a line can hold for many other reasons.
    pub is_bare: bool,
}

/// Why a wording is taken for a move, from the weakest reason to the strongest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Trust {
    /// It is bare numbers, in a list that mostly spells its moves otherwise.
    OutOfPlace,
    /// It is written like a call for the whole tower.
    MayBeCall,
    /// It repeats, but other holes could be the pegs as well.
    Guessed,
    Repeated,
    /// The grammar knows it.
    Known,
}

/// Text that is like a move, but can't be read as one.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Doubt {
    /// It can hardly be anything but a broken move. Otherwise it may be prose about one.
    pub is_broken: bool,
    pub disk: Option<u64>,
    pub pegs: [Option<Label>; 2],
}

/// The number of moves, as the text gives it.
#[derive(Clone, Copy, PartialEq)]
pub struct Count {
    pub moves: u64,
    /// It is alone on its line.
    pub is_bare: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Item {
    Move(Claim),
    Doubt(Doubt),
    Count(Count),
    /// Moves are left out here.
    Ellipsis,
    /// An ellipsis in a comment or after other text, which may leave nothing out.
    TrailingDots,
    /// Prose about moving several disks, as in an outline of the method.
    Outline,
    /// With a number that may be the total, if it closes the list. N is none.
    Prose(Option<u64>),
    Blank,
}

impl Doubt {
    pub const BROKEN: Doubt = Doubt { is_broken: true, disk: None, pegs: [None; 2] };

    /// A move that may only be spoken of.
    pub fn about(claim: &Claim) -> Doubt {
        Doubt { is_broken: false, disk: claim.disk, pegs: claim.pegs.map(Some) }
    }
}

impl Count {
    pub fn bare(moves: u64) -> Count {
        Count { moves, is_bare: true }
    }
}

impl Item {
    pub fn claim(&self) -> Option<&Claim> {
        if let Item::Move(claim) = self { Some(claim) } else { None }
    }
}

impl Shape {
    /// The move in a record of this wording.
    pub fn claim(self, tokens: &[Token]) -> Claim {
        let label = |at: usize| match (tokens[..at].last(), tokens[at].label) {
            (Some(Token { class: Disk, .. }), Some(Label::Number(disk)))
                if self.disk < Some(at)
                    && self.is_directed
                    && !tokens.iter().any(|token| matches!(token.class, To | Arrow)) =>
            {
                Label::Under(disk)
            }
            (_, label) => label.unwrap_or(Label::Word(0)),
        };
        // The only word that names a disk is `smallest`.
        Claim {
            disk: self.disk.map(|at| tokens[at].number().unwrap_or(1)),
            pegs: self.pegs.map(label),
            shape: self,
        }
    }

    /// How many tokens it takes to tell the move.
    pub fn end(&self) -> usize {
        1 + self.pegs[0].max(self.pegs[1]).max(self.disk.unwrap_or(0))
    }
}
