//! What a line of somebody's text can hold.

use std::ops::Range;

use crate::core::Peg;

/// A peg as the text names it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Label {
    Peg(Peg),
    /// Only the whole list shows whether these count from 0 or 1.
    Number(u32),
    /// A letter that is no peg's, or a number when the pegs have chosen names.
    Stray(u32),
    /// A hash of any other word.
    Word(u32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    /// With words, keys, an arrow or a table's header.
    Marked,
    /// Two bare operands.
    Pair,
    /// Three or four.
    Triple,
}

/// A move as the text gives it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Said {
    pub disk: Option<u32>,
    /// The disk is a bare number at the start, so it might be the move's number.
    pub leads: bool,
    pub from: Label,
    pub to: Label,
    pub style: Style,
    /// A hash of how it is worded, apart from its numbers and names.
    pub shape: u16,
}

impl Said {
    /// A move whose parts are known by their place in a table or a format, not by its wording.
    pub fn from_fields(disk: Option<u32>, from: Label, to: Label) -> Said {
        Said { disk, leads: false, from, to, style: Style::Marked, shape: 0 }
    }

    /// Whether this may be the move `other` again in different words.
    pub fn restates(&self, other: &Said) -> bool {
        (self.from, self.to) == (other.from, other.to) && self.shape != other.shape
    }

    /// Nothing but numbers, which a line can hold for many other reasons.
    pub fn is_bare_numbers(&self) -> bool {
        self.style != Style::Marked && !matches!(self.from, Label::Peg(_))
    }
}

/// Text that is like a move, but can't be read as one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Doubt {
    /// It can hardly be anything but a broken move. Otherwise it may be prose about one.
    pub is_broken: bool,
    pub disk: Option<u32>,
    pub from: Option<Label>,
    pub to: Option<Label>,
}

impl Doubt {
    pub const BROKEN: Doubt = Doubt { is_broken: true, disk: None, from: None, to: None };

    /// Whether it only speaks of the move beside it. No legal list makes one move twice in a row.
    pub fn restates(&self, said: &Said) -> bool {
        let same_disk = self.disk.zip(said.disk).map(|(ours, theirs)| ours == theirs);
        let same_from = self.from.map(|from| from == said.from);
        let others = [same_disk, same_from];
        let agrees = others.contains(&Some(true)) && !others.contains(&Some(false));
        !self.is_broken && self.to == Some(said.to) && agrees
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Item {
    Move(Said),
    Doubt(Doubt),
    /// A line that gives the number of moves; `bare` if that is all it holds.
    Count {
        moves: u64,
        bare: bool,
    },
    Ellipsis,
    Prose,
    /// Prose about moving several disks, as in an outline of the method.
    Outline,
    /// Perhaps a row of a printed board; only the whole list can tell.
    Stack {
        is_like_move: bool,
    },
    Blank,
    /// A square bracket on a line where they don't pair up.
    Open,
    Close,
    /// `</answer>`
    End,
}

/// An item, and the bytes of the line that it stands for.
pub type Found = (Item, Range<usize>);
