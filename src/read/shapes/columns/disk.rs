//! Which column is the disk, and not a step or some other number.

use super::Columns;
use crate::read::item::{Shape, Trust};
use crate::read::outcome::Note;
use crate::read::shapes::grammar::{Cue, Hole};
use crate::read::tokens::Class::*;
use crate::read::tokens::says;

impl Columns<'_> {
    /// The column that a word names as the disk, or else the nearest that can be one.
    pub(super) fn disk(&self, others: &[&Hole], last_peg: usize, is_known: bool) -> Option<usize> {
        let (first, rows, disks) =
            (self.rows[0], self.rows.len(), u64::from(self.reader.puzzle.disks()));
        let count = |at, test: &dyn Fn(u64) -> bool| {
            self.numbers(at).filter(|&number| test(number)).count()
        };
        let named = others.iter().find(|hole| hole.cue == Some(Cue::Disk)).map(|hole| hole.at);
        let smallest = first[..last_peg].iter().position(|token| token.class == Smallest);
        let is_free = |hole: &&&Hole| {
            hole.is_number && hole.cue.is_none_or(|cue| cue == Cue::To && hole.at < last_peg)
        };
        let (before, after): (Vec<usize>, Vec<usize>) =
            others.iter().filter(is_free).map(|hole| hole.at).partition(|&at| at < last_peg);
        let ranges = |&at: &usize| {
            self.varies(at)
                && count(at, &|number| number > disks) <= (rows + 1) / 4
                && !self.counts_moves(at)
        };
        let is_next_to_pegs = |&at: &usize| match self.varies(at) {
            true => !self.counts_moves(at),
            // `Move 1 disk` and `Move one` say how many, not which.
            false if first[at].number() == Some(1) => {
                first[at + 1].class != Disk && !first[at].is_spelled
            }
            false => rows < 3 || first[at].number() <= Some(disks),
        };
        // After the pegs a number can mean anything, but the smallest disk moves most.
        let trails = |at: &usize| {
            rows >= 3
                && count(*at, &|number| number == 0) <= 1
                && ranges(at)
                && count(*at, &|number| number == 1)
                    >= rows.div_ceil(self.reader.names.count()).max(2)
        };
        let is_own = |at: &usize| {
            *at < last_peg
                || !says!(first[last_peg..*at], "word|to|on|top|stop|aside")
                || trails(at)
        };
        let placed = before.last().copied().filter(|at| is_known && is_next_to_pegs(at));
        // In some languages `2.` is "second", and may be the disk.
        let ordinal = others.first().filter(|hole| hole.at == 0 && !is_known).map(|hole| hole.at);
        let guessed = || {
            let nearest = before.iter().copied().rfind(ranges);
            nearest.or_else(|| after.iter().copied().take(2).chain(ordinal).find(trails))
        };
        named.filter(is_own).or(smallest).or(placed).or_else(guessed)
    }

    /// What became of a number that a reader might take for the disk.
    pub fn note(&self, shape: &Shape) -> Option<Note> {
        let first = Some(self.rows[0]).filter(|_| shape.disk.is_none())?;
        if says!(first, "^number colon? hole") && self.counts_moves(0) {
            return Some(Note::StepNumbers);
        }
        let is_open = shape.trust < Trust::Known && self.rows.len() > 2;
        let mut fixed =
            (0..first.len()).filter(|&at| is_open && !shape.pegs.contains(&at) && !self.varies(at));
        let is_disk = |number: &u64| (1..=self.reader.puzzle.disks().into()).contains(number);
        fixed
            .find_map(|at| first[at].number().filter(is_disk))
            .map(|number| Note::FixedNumber { number })
    }

    /// Disks can't keep rising for longer than there are disks, or pegs to put them on.
    fn counts_moves(&self, at: usize) -> bool {
        let numbers: Vec<u64> = self.numbers(at).collect();
        let (disks, rows) = (u64::from(self.reader.puzzle.disks()), numbers.len());
        let rises = numbers.windows(2).filter(|pair| pair[0] < pair[1]).count();
        let is_long = rows > self.reader.names.count().min(disks as usize)
            || rows > 2 && numbers[rows - 1] > disks;
        let is_listed = at > 0 && matches!(self.rows[0][at - 1].class, Square | Paren | Verb);
        let is_exact = rows > 2
            && !is_listed
            && numbers[0] <= 1
            && numbers.windows(2).all(|pair| pair[1].wrapping_sub(pair[0]) == 1);
        is_exact || is_long && rows > 1 && 4 * rises >= 3 * (rows - 1)
    }

    fn numbers(&self, at: usize) -> impl Iterator<Item = u64> {
        self.rows.iter().filter_map(move |row| row[at].number())
    }
}
