//! Finds the move in one wording. Its records are rows, and their holes form columns: one that never
//! changes is wording, one that counts up is the step, and two that range over the pegs are the pegs.

mod disk;
mod pegs;

use crate::read::Reader;
use crate::read::tokens::Class::Capital;
use crate::read::tokens::{Label, Token};

/// More tell no more about which columns are the pegs.
pub const MOST_ROWS: usize = 64;

pub struct Columns<'a> {
    /// There is at least one, and all have the same wording.
    pub rows: &'a [&'a [Token]],
    pub reader: Reader<'a>,
}

impl Columns<'_> {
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

    /// One bad row doesn't make a column of the wording vary.
    fn varies(&self, at: usize) -> bool {
        let rows = &self.rows[..self.rows.len().min(MOST_ROWS)];
        let others =
            |model: &[Token]| rows.iter().filter(|row| row[at].label != model[at].label).count();
        rows.iter().take(2).all(|model| others(model) > usize::from(rows.len() > 5))
    }
}
