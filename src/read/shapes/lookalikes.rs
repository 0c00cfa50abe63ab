//! Wordings that seem to have two pegs, and yet are no moves.

use std::cmp::{Reverse, min_by_key};

use rustc_hash::{FxHashMap, FxHashSet};

use super::columns::{Columns, MOST_ROWS};
use super::groups::Group;
use super::likeness::common_start;
use crate::read::Reader;
use crate::read::item::{Claim, Trust};
use crate::read::records::{Record, boards};
use crate::read::tokens::Class::{Comma, Number, Picture};
use crate::read::tokens::{Token, key, says};

/// What the whole sample shows about them.
pub struct Lookalikes<'a> {
    reader: Reader<'a>,
    /// How often a wording has the pegs of a likelier move beside it, and how often disk 1 as well.
    echoes: FxHashMap<u64, (usize, usize)>,
    most_rows: usize,
    stems_of_stacks: FxHashSet<u64>,
    /// Bare numbers take turns with other moves.
    has_bare_boards: bool,
    has_positions: bool,
    /// The wording of a last line that is only the start of a board or other text.
    stump: Option<u64>,
}

impl<'a> Lookalikes<'a> {
    pub fn new(
        records: &[Record],
        groups: &[Group],
        claims: &[Claim],
        has_positions: bool,
        reader: Reader<'a>,
    ) -> Self {
        let keys: FxHashSet<u64> = groups.iter().map(|(shape, _)| shape.key).collect();
        let claims: Vec<&Claim> =
            claims.iter().filter(|one| keys.contains(&one.shape.key)).collect();
        let turns =
            claims.windows(2).filter(|pair| pair[0].shape.is_bare != pair[1].shape.is_bare).count();
        let has_pictures =
            records.iter().flat_map(|record| &record.tokens).any(|token| token.class == Picture);
        let has_positions = has_positions || has_pictures;
        let is_stump = |Record { tokens, place, .. }: &&Record| {
            let mut others = records.iter().map(|record| &record.tokens);
            let goes_on = |other: &Vec<Token>| {
                common_start(tokens, other) == tokens.len() && !keys.contains(&key(other))
            };
            place.may_be_cut && (has_positions && boards::is_bare(tokens) || others.any(goes_on))
        };
        Lookalikes {
            reader,
            stump: records.last().filter(is_stump).map(|record| key(&record.tokens)),
            most_rows: groups.iter().map(|(_, rows)| rows.len()).max().unwrap_or(0),
            stems_of_stacks: stems_of_stacks(records),
            has_bare_boards: turns >= 3.max(claims.len() / 16) || turns > 1 && has_pictures,
            has_positions,
            echoes: echoes(&claims),
        }
    }

    pub fn is_board(&self, (shape, rows): &Group) -> bool {
        self.stems_of_stacks.contains(&stem(rows[0])) && !shape.is_directed
            || shape.is_bare && self.has_bare_boards
    }

    /// Part of a position that is drawn or cut short.
    pub fn is_stack(&self, (shape, rows): &Group) -> bool {
        self.has_positions
            && shape.is_bare
            && rows.len() < self.most_rows
            && rows.iter().all(|row| boards::is_stack(row))
    }

    pub fn is_stump(&self, (shape, rows): &Group) -> bool {
        self.stump == Some(shape.key) && rows.len() == 1 && !shape.is_directed
    }

    /// The names under a drawing never change.
    pub fn is_caption(&self, (shape, rows): &Group) -> bool {
        let is_same =
            |row: &&[Token]| row.iter().zip(rows[0]).all(|(one, old)| one.label == old.label);
        rows.len() > 1
            && !shape.is_directed
            && says!(rows[0], "(hole _*){3}")
            && rows.iter().all(is_same)
    }

    /// A table of other numbers, or a drawing that is filled up with zeros.
    pub fn is_table(&self, (shape, rows): &Group) -> bool {
        let misfits =
            || Columns { rows, reader: self.reader }.misfits(shape.pegs[0], shape.pegs[1]);
        shape.is_bare && rows.len() > 2 && 2 * misfits() > rows.len().min(MOST_ROWS)
    }

    /// It announces each move, or says it again. In a trace, only the calls for one disk do.
    pub fn is_echo(&self, (shape, rows): &Group) -> bool {
        let (echoes, calls) = self.echoes.get(&shape.key).copied().unwrap_or_default();
        let is_heading = self.most_rows > 1 && says!(rows[0], "^step");
        (rows.len() > 1 || is_heading)
            && (4 * echoes >= 3 * rows.len() || calls > 1 && 3 * calls >= rows.len())
    }

    /// It starts with the whole tower, as a trace does that is cut off before its calls repeat moves.
    pub fn may_be_call(&self, (shape, rows): &Group) -> bool {
        let disks = u64::from(self.reader.puzzle.disks());
        disks > 1
            && rows[0][..shape.pegs[0]].iter().any(|token| token.number() == Some(disks))
            && says!(
                rows[0],
                "^(word|capital|letter)+ paren (letter colon)? number | (aside|spare) colon? hole"
            )
            && !says!(rows[0], "verb | ^disk")
    }

    /// `hanoi(2, A, C, B)`
    pub fn is_call(&self, (shape, rows): &Group) -> bool {
        shape.trust < Trust::Known
            && Columns { rows, reader: self.reader }.has_third_peg(shape.pegs)
    }
}

fn echoes(claims: &[&Claim]) -> FxHashMap<u64, (usize, usize)> {
    let weight = |Claim { shape, .. }: &&Claim| {
        (shape.trust, shape.disk.is_some(), shape.is_directed, Reverse(shape.end()))
    };
    let mut counts: FxHashMap<u64, (usize, usize)> = FxHashMap::default();
    for (&one, &next) in claims.iter().zip(claims.iter().skip(1)) {
        if one.shape.key != next.shape.key && one.pegs == next.pegs {
            let (echoes, calls) =
                counts.entry(min_by_key(one, next, weight).shape.key).or_default();
            *echoes += 1;
            *calls += usize::from(one.disk == Some(1) && next.disk == Some(1));
        }
    }
    counts
}

/// The pegs of a printed board have one wording, with ever different counts of numbers.
fn stems_of_stacks(records: &[Record]) -> FxHashSet<u64> {
    let mut sizes: FxHashMap<u64, Vec<usize>> = FxHashMap::default();
    for Record { tokens, .. } in records.iter().filter(|record| !record.tokens.is_empty()) {
        sizes.entry(stem(tokens)).or_default().push(tokens.len());
    }
    sizes.retain(|_, sizes| {
        sizes.sort_unstable();
        let alike = sizes.chunk_by(usize::eq).map(<[usize]>::len);
        alike.clone().count() >= 3 && alike.max() <= Some(2 * sizes.len() / 3)
    });
    sizes.into_keys().collect()
}

fn stem(tokens: &[Token]) -> u64 {
    key(tokens.iter().filter(|token| !matches!(token.class, Number | Comma)))
}
