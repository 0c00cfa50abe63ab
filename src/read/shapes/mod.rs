//! Decides which wordings are moves: of the `groups` whose `columns` hold two pegs, those that are
//! no `lookalikes` and have a fair share of the list. `meaning` then tells what each record is.

mod columns;
mod grammar;
mod groups;
mod likeness;
mod lookalikes;
mod meaning;
mod prose;

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use self::columns::Columns;
use self::grammar::MOST_TOKENS;
use self::groups::Group;
use self::lookalikes::Lookalikes;
use super::Reader;
use super::item::{Claim, Shape, Trust};
use super::outcome::Note;
use super::records::{Record, boards, may_be_move};
use super::tokens::Class::Number;
use super::tokens::{Token, key, says};

#[derive(Default)]
pub struct Shapes {
    /// None for a wording that is like a move, but known to be something else.
    by_key: FxHashMap<u64, Option<Shape>>,
    /// The shapes that most moves have, each with a record of it.
    pub common: Vec<(Shape, Vec<Token>)>,
    /// The moves if every wording with two pegs were one, where there are several wordings.
    pub all_claims: Vec<Claim>,
    /// A record of each of the first few wordings that were dismissed.
    others: Vec<Vec<Token>>,
    /// On a number in the moves that was not taken for their disk.
    pub note: Option<Note>,
    pub has_boards: bool,
    pause: Option<u64>,
    /// The line so far is prose, so the moves on it are only spoken of.
    is_in_prose: bool,
}

impl Shapes {
    pub fn learn(records: &[Record], has_positions: bool, reader: Reader) -> Shapes {
        let (mut shapes, mut groups) = (Shapes::default(), groups::of(records, reader));
        let all_claims = groups::claims(records, &groups);
        let is_short = records.iter().filter(|record| record.given.is_none()).nth(2).is_none();
        groups.retain(|group| group.0.trust == Trust::Known || groups::repeats(group, is_short));
        let lookalikes = Lookalikes::new(records, &groups, &all_claims, has_positions, reader);
        shapes.has_boards = shapes.dismiss(&mut groups, |group| lookalikes.is_board(group));
        for is_other in [
            Lookalikes::is_stump,
            Lookalikes::is_caption,
            Lookalikes::is_stack,
            Lookalikes::is_table,
            Lookalikes::is_echo,
            Lookalikes::is_call,
        ] {
            shapes.dismiss(&mut groups, |group| is_other(&lookalikes, group));
        }
        // Where nothing else is like a move, boards or calls may be all that there is.
        for group in &mut groups {
            if lookalikes.is_board(group) {
                group.0.trust = Trust::Guessed;
            } else if lookalikes.may_be_call(group) {
                group.0.trust = Trust::MayBeCall;
            }
        }
        shapes.pause = pause(records, groups.iter().map(|(_, rows)| rows.len()).sum());
        shapes.believe(groups, reader);
        Shapes { all_claims, ..shapes }
    }

    /// Takes some groups for no moves, unless that leaves none. Tells whether it took any.
    fn dismiss(&mut self, groups: &mut Vec<Group>, is_other: impl Fn(&Group) -> bool) -> bool {
        let leaves_some = !groups.iter().all(&is_other);
        let others: Vec<Group> =
            groups.extract_if(.., |group| leaves_some && is_other(group)).collect();
        self.by_key.extend(others.iter().map(|(shape, _)| (shape.key, None)));
        self.others.extend(others.iter().take(4).map(|(_, rows)| rows[0].to_vec()));
        !others.is_empty()
    }

    /// Unknown wording needs a fair share of the list, and its kind of pegs. Otherwise it is in doubt.
    fn believe(&mut self, mut groups: Vec<Group>, reader: Reader) {
        let is_numbered = |(shape, rows): &Group| rows[0][shape.pegs[0]].class == Number;
        let known: usize = groups
            .iter()
            .filter(|(shape, _)| shape.trust == Trust::Known)
            .map(|(_, rows)| rows.len())
            .sum();
        groups.sort_by_key(|group| {
            Reverse((!is_numbered(group) && group.1.len() > 2, group.1.len()))
        });
        let Some((main, most, has_numbers)) =
            groups.first().map(|main| (main.0, main.1.len(), is_numbered(main)))
        else {
            return;
        };
        for group in &groups {
            let (mut shape, rows) = (group.0, &group.1[..]);
            let has_share = 4 * rows.len() >= most.max(known)
                && (rows.len() > 2 || shape == main && known <= rows.len());
            if shape.trust < Trust::Known && !(has_share && is_numbered(group) == has_numbers) {
                continue;
            } else if shape.is_bare
                && shape != main
                && (!main.is_bare || main.disk.is_some() != shape.disk.is_some())
            {
                shape.trust = Trust::OutOfPlace;
            }
            if self.common.len() < 4
                && 4 * rows.len() >= most
                && (rows.len() > 1 || groups.len() <= 2)
            {
                self.common.push((shape, rows[0].iter().take(MOST_TOKENS).cloned().collect()));
            }
            self.note = self.note.take().or_else(|| Columns { rows, reader }.note(&shape));
            self.by_key.insert(shape.key, Some(shape));
        }
    }

    /// The move in a record. A wording that the sample didn't hold is left to the grammar.
    pub fn claim(&self, tokens: &[Token], reader: Reader) -> Option<Claim> {
        let key = may_be_move(tokens).then(|| key(tokens))?;
        let is_known =
            |shape: &Shape| shape.trust == Trust::Known && !(self.has_boards && shape.is_bare);
        let shape = self
            .by_key
            .get(&key)
            .copied()
            .unwrap_or_else(|| Columns { rows: &[tokens], reader }.shape(key).filter(is_known));
        Some(shape?.claim(tokens))
    }

    pub fn is_believed(&self, key: u64) -> bool {
        matches!(self.by_key.get(&key), Some(Some(_)))
    }

    pub fn is_empty(&self) -> bool {
        self.by_key.is_empty()
    }

    /// Whether these tokens are known to be no move, however much they look like one.
    pub fn is_other(&self, tokens: &[Token]) -> bool {
        self.by_key.get(&key(tokens)) == Some(&None) || self.has_boards && boards::is_bare(tokens)
    }
}

/// A wording like `Press Enter to continue...`, which stands as often as the moves and leaves none out.
fn pause(records: &[Record], moves: usize) -> Option<u64> {
    let rows = records.iter().map(|record| &record.tokens);
    let keys: Vec<u64> =
        rows.filter(|row| says!(row, "^[^dots]* word [^dots]* dots$")).map(key).collect();
    let middle = *keys.get(keys.len() / 2)?;
    (keys.iter().filter(|&&key| key == middle).count() + 1 >= moves.max(4)).then_some(middle)
}
