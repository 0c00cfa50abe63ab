//! Which two columns are the pegs, and how sure that is.

use std::cell::LazyCell;
use std::cmp::Reverse;

use super::{Columns, MOST_ROWS};
use crate::read::item::{Shape, Trust};
use crate::read::shapes::grammar::{self, Cue, Hole};
use crate::read::tokens::Class::*;
use crate::read::tokens::{Token, says};

const MOST_COLUMNS: usize = 24;

/// The reasons to take two columns for the pegs, by weight.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    cues: usize,
    range_over_pegs: bool,
    varying_names: usize,
    share_a_noun: bool,
    are_capitals: bool,
    /// In words, the disk may stand between numbered pegs.
    are_flawless: bool,
    distance: Reverse<usize>,
    /// A disk or a step comes before the pegs, and a spare peg after them.
    place: isize,
}

impl Columns<'_> {
    /// The likeliest move, if there is one. Whether it is believed is up to the whole list.
    pub fn shape(&self, key: u64) -> Option<Shape> {
        let holes = grammar::holes(self.rows[0]);
        let worded = self.shape_with(&holes, key);
        if worded.is_some() || self.rows.len() <= 2 {
            return worded;
        }
        // Words can mislead, as in `Move disk 1 to 3`. Then columns without a flaw decide alone.
        let plain: Vec<Hole> = holes.iter().map(|&hole| Hole { cue: None, ..hole }).collect();
        let shape = self.shape_with(&plain, key)?;
        (self.misfits(shape.pegs[0], shape.pegs[1]) == 0)
            .then_some(Shape { trust: Trust::Guessed, ..shape })
    }

    fn shape_with(&self, holes: &[Hole], key: u64) -> Option<Shape> {
        let first = self.rows[0];
        let is_bare = says!(first, "^(number|colon|comma|stop|dash|dots|open|close)*$");
        if let [.., disk, from, to] = holes[..]
            && grammar::is_planned(first)
        {
            return Some(Shape {
                key,
                disk: Some(disk.at),
                pegs: [from.at, to.at],
                trust: Trust::Known,
                is_directed: true,
                is_bare,
            });
        }
        let free: Vec<&Hole> = holes
            .iter()
            .filter(|hole| !matches!(hole.cue, Some(Cue::Disk | Cue::Step)))
            .take(MOST_COLUMNS)
            .collect();
        let pairs =
            (0..free.len()).flat_map(|second| (0..second).map(move |first| (first, second)));
        // The `a` of `1 a 3` doesn't part two numbers.
        let distance = |one: usize, other| {
            free[one..other]
                .iter()
                .filter(|hole| !free[one].is_number || self.rows[0][hole.at].class != Letter)
                .count()
        };
        let ranked = pairs
            .filter_map(|(one, other)| self.rank(free[one], free[other], distance(one, other)));
        let (rank, pegs) = ranked.max_by_key(|&(rank, _)| rank)?;

        let others: Vec<&Hole> = holes.iter().filter(|hole| !pegs.contains(&hole.at)).collect();
        let is_marked = holes.iter().any(|hole| hole.at == pegs[1] && hole.cue == Some(Cue::To));
        let is_known = self
            .rows
            .iter()
            .take(2)
            .any(|row| grammar::knows(row, pegs) && grammar::is_move(row, pegs, is_marked));
        let disk = self.disk(&others, pegs[0].max(pegs[1]), is_known && first[0].class != Brace);
        // `Move 2 disks` and `Move the large disk` don't say which disk moves.
        let is_vague =
            says!(first, "hole disks | about | picture") || disk.is_none() && says!(first, "size");
        let has_rival = self.has_third_peg(pegs)
            || first[pegs[0]].class == Number
                && self.rows.len() < 4
                && others.iter().any(|hole| hole.is_number);
        let disks = u64::from(self.reader.puzzle.disks());
        let adds_up = |row: &&[Token]| {
            row.len() > 2
                && row.iter().filter_map(Token::number).fold(0, u64::saturating_add) == disks
        };
        let trust = match rank.cues {
            // `3 0 0`, `2 0 1`: how many disks each peg holds.
            _ if is_bare
                && self.rows.len() > 3
                && self.varies(pegs[1])
                && self.rows.iter().all(adds_up) =>
            {
                Trust::Guessed
            }
            _ if is_known => Trust::Known,
            // Several sentences on a line.
            _ if others.iter().filter(|hole| !hole.is_number && self.varies(hole.at)).count()
                > 3 =>
            {
                return None;
            }
            _ if is_vague || !rank.range_over_pegs => return None,
            _ if self.rows.len() == 1 => Trust::Guessed,
            0 | 1 if has_rival => Trust::Guessed,
            _ => Trust::Repeated,
        };
        Some(Shape { key, disk, pegs, trust, is_directed: rank.cues > 0, is_bare })
    }

    fn rank(&self, one: &Hole, other: &Hole, distance: usize) -> Option<(Rank, [usize; 2])> {
        let (first, rows) = (self.rows[0], self.rows.len().min(MOST_ROWS));
        let is_reversed = (one.cue, other.cue) == (Some(Cue::To), Some(Cue::From));
        let [from, to] = if is_reversed { [other, one] } else { [one, other] };
        let cues = usize::from(from.cue == Some(Cue::From)) + usize::from(to.cue == Some(Cue::To));
        // `Move 2 to C` names a disk, not a peg.
        (cues == 2 || one.is_number == other.is_number).then_some(())?;
        let varying = [one, other].iter().filter(|hole| self.varies(hole.at)).count();
        // One peg can stay the source until there are no more empty ones.
        let varies_enough = varying
            >= if rows > self.reader.names.count() {
                2
            } else {
                usize::from(rows > 1 && !one.is_number)
            };
        let noun = |hole: &Hole| {
            first[..hole.at]
                .last()
                .filter(|token| matches!(token.class, Word | Peg))
                .map(|token| token.label)
        };
        let misfits = LazyCell::new(|| self.misfits(one.at, other.at));
        let rank = Rank {
            cues,
            range_over_pegs: varies_enough
                && first[one.at].class == first[other.at].class
                && *misfits <= (rows / 4).max(usize::from(rows > 1 || one.is_number)),
            varying_names: if one.is_number { 0 } else { 1 + varying },
            share_a_noun: noun(one).is_some() && noun(one) == noun(other),
            are_capitals: first[one.at].class != Letter,
            are_flawless: one.is_number && rows > 3 && *misfits == 0 && says!(first, "word"),
            distance: Reverse(distance),
            place: if one.is_number { one.at as isize } else { -(one.at as isize) },
        };
        Some((rank, [from.at, to.at]))
    }
}
