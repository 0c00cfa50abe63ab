//! Sorts records into groups with the same wording.

use rustc_hash::FxHashMap;

use super::columns::Columns;
use super::grammar::MOST_TOKENS;
use crate::read::Reader;
use crate::read::item::{Claim, Shape};
use crate::read::records::{Record, may_be_move};
use crate::read::tokens::{Token, key, says};

/// A shape that may be moves, with its records.
pub type Group<'a> = (Shape, Vec<&'a [Token]>);

/// The wordings that have two pegs, in the order in which they appear.
pub fn of<'a>(records: &'a [Record], reader: Reader) -> Vec<Group<'a>> {
    let (mut groups, mut index_of) = (Vec::<Vec<&[Token]>>::new(), FxHashMap::default());
    for Record { tokens, .. } in records.iter().filter(|record| may_be_move(&record.tokens)) {
        let index = *index_of.entry(key(tokens)).or_insert(groups.len());
        groups.resize_with(groups.len().max(index + 1), Vec::new);
        groups[index].push(tokens);
    }
    let group =
        |rows: Vec<&'a [Token]>| Some((Columns { rows: &rows, reader }.shape(key(rows[0]))?, rows));
    groups.into_iter().filter_map(group).collect()
}

/// Their moves in the order of the text, if there are several wordings.
pub fn claims(records: &[Record], groups: &[Group]) -> Vec<Claim> {
    let shapes: FxHashMap<u64, Shape> =
        groups.iter().map(|(shape, _)| (shape.key, *shape)).collect();
    let rows = records.iter().map(|record| &record.tokens).filter(|_| groups.len() > 1);
    rows.filter_map(|tokens| Some(shapes.get(&key(tokens))?.claim(tokens))).collect()
}

/// The first line of a list that is cut short has nothing to repeat yet, and counts if it is plain.
pub fn repeats((shape, rows): &Group, is_short: bool) -> bool {
    let is_plain = || {
        !says!(
            rows[0],
            "is | disks | open | peg from | (hole _*){7} | ^(hole|colon|comma|stop|dash|junk|arrow)*$"
        ) && (shape.disk.is_some() || !says!(rows[0], "from|to|filler"))
    };
    rows[0].len() <= MOST_TOKENS && (rows.len() > 1 || is_short && is_plain())
}
