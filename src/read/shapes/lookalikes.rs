//! Wordings that seem to have two pegs, and yet are no moves.

use std::cmp::{Reverse, min_by_key};

use rustc_hash::{FxHashMap, FxHashSet};

use super::Group;
use super::columns::{Columns, MOST_ROWS};
use crate::read::Reader;
use crate::read::item::{Claim, Shape, Trust};
use crate::read::records::{Record, boards, may_be_move};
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
}

impl<'a> Lookalikes<'a> {
    pub fn new(
        records: &[Record],
        groups: &[Group],
        has_positions: bool,
        reader: Reader<'a>,
    ) -> Self {
        let shapes: FxHashMap<u64, Shape> =
            groups.iter().map(|(shape, _)| (shape.key, *shape)).collect();
        let rows = records.iter().map(|record| &record.tokens);
        let claims: Vec<Claim> = rows
            .clone()
            .filter(|tokens| groups.len() > 1 && may_be_move(tokens))
            .filter_map(|tokens| Some(shapes.get(&key(tokens))?.claim(tokens)))
            .collect();
        let turns =
            claims.windows(2).filter(|pair| pair[0].shape.is_bare != pair[1].shape.is_bare).count();
        let has_pictures = rows.flatten().any(|token| token.class == Picture);
        Lookalikes {
            reader,
            most_rows: groups.iter().map(|(_, rows)| rows.len()).max().unwrap_or(0),
            stems_of_stacks: stems_of_stacks(records),
            has_bare_boards: turns >= 3.max(claims.len() / 16) || turns > 1 && has_pictures,
            has_positions: has_positions || has_pictures,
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

    /// `hanoi(2, A, C, B)`
    pub fn is_call(&self, (shape, rows): &Group) -> bool {
        shape.trust < Trust::Known
            && Columns { rows, reader: self.reader }.has_third_peg(shape.pegs)
    }
}

fn echoes(claims: &[Claim]) -> FxHashMap<u64, (usize, usize)> {
    let weight = |Claim { shape, .. }: &&Claim| {
        (shape.trust, shape.disk.is_some(), shape.is_directed, Reverse(shape.end()))
    };
    let mut counts: FxHashMap<u64, (usize, usize)> = FxHashMap::default();
    for (one, next) in claims.iter().zip(claims.iter().skip(1)) {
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
