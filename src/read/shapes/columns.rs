//! Finds the move in one wording. Its records are rows, and their holes form columns: one that never
//! changes is wording, one that counts up is the step, and two that range over the pegs are the pegs.

use std::cell::LazyCell;
use std::cmp::Reverse;

use super::grammar::{self, Cue, Hole};
use crate::read::Reader;
use crate::read::item::{Shape, Trust};
use crate::read::outcome::Note;
use crate::read::tokens::Class::*;
use crate::read::tokens::{Label, Token, says};

/// More tell no more about which columns are the pegs.
pub const MOST_ROWS: usize = 64;
const MOST_COLUMNS: usize = 24;

pub struct Columns<'a> {
    /// There is at least one, and all have the same wording.
    pub rows: &'a [&'a [Token]],
    pub reader: Reader<'a>,
}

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
            .any(|row| grammar::knows(row, pegs) && is_move(row, pegs, is_marked));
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

    /// The column that a word names as the disk, or else the nearest that can be one.
    fn disk(&self, others: &[&Hole], last_peg: usize, is_known: bool) -> Option<usize> {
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

    /// Whether another column always holds a peg that is neither of these, as in a printed call.
    pub fn has_third_peg(&self, pegs: [usize; 2]) -> bool {
        let (first, is_long) = (self.rows[0], self.rows.len() > 2);
        let is_apart = |at: usize, peg: usize| {
            first[at].class == first[peg].class
                && self.misfits(at, peg) <= usize::from(self.rows.len() > 3)
        };
        let is_beside = |at: usize| pegs.iter().any(|peg| peg.abs_diff(at) <= 2);
        let may_be_peg =
            |at: usize| first[at].class == Capital && is_beside(at) || is_long && self.varies(at);
        (0..first.len()).any(|at| pegs.iter().all(|&peg| is_apart(at, peg)) && may_be_peg(at))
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

    /// In how many rows the two columns are not two different pegs.
    pub fn misfits(&self, one: usize, other: usize) -> usize {
        let names = self.reader.names;
        let is_peg = |token: &Token, first: u64| match token.label {
            Some(Label::Number(number)) if names.are_chosen() => {
                names.iter().any(|name| name.parse() == Ok(number))
            }
            Some(Label::Number(number)) => (first..first + names.count() as u64).contains(&number),
            Some(Label::Peg(_)) => true,
            Some(Label::Word(_)) => false,
            _ => !names.are_chosen(),
        };
        let fits = |row: &[Token], first| {
            row[one].label != row[other].label
                && is_peg(&row[one], first)
                && is_peg(&row[other], first)
        };
        let count =
            |first| self.rows.iter().take(MOST_ROWS).filter(|row| !fits(row, first)).count();
        count(0).min(count(1))
    }

    fn numbers(&self, at: usize) -> impl Iterator<Item = u64> {
        self.rows.iter().filter_map(move |row| row[at].number())
    }

    /// One bad row doesn't make a column of the wording vary.
    fn varies(&self, at: usize) -> bool {
        let rows = &self.rows[..self.rows.len().min(MOST_ROWS)];
        let others =
            |model: &[Token]| rows.iter().filter(|row| row[at].label != model[at].label).count();
        rows.iter().take(2).all(|model| others(model) > usize::from(rows.len() > 5))
    }
}

/// Not `1: 3`, `A = left`, `from here to there`, or code like `[1, source, target]`.
fn is_move(row: &[Token], pegs: [usize; 2], is_marked: bool) -> bool {
    let [from, to] = pegs.map(|at| &row[at]);
    let is_stranger = |token: &Token| matches!(token.label, Some(Label::Word(_)));
    let is_role = from.label.is_some_and(Label::is_role);
    let is_legend = pegs[1] == pegs[0] + 2
        && row[pegs[0] + 1].class == Colon
        && (from.class == Number || from.span.end + 1 < to.span.start);
    match is_marked {
        true => {
            !is_stranger(from) && !is_stranger(to)
                || (0..row.len()).any(|at| row[at].class == Number && !pegs.contains(&at))
                    && !(is_stranger(from) && is_stranger(to))
        }
        false => from.class == to.class && !is_role && !is_legend,
    }
}
