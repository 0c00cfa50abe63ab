//! Groups records by their wording, and decides which of these shapes are moves.

mod columns;
mod grammar;
mod likeness;
mod meaning;
mod prose;

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use self::columns::{Columns, MOST_ROWS};
use self::grammar::MOST_TOKENS;
use super::Reader;
use super::item::{Claim, Shape, Trust};
use super::records::{Record, boards, may_be_move};
use super::tokens::Class::*;
use super::tokens::{Label, Token, key, says};

#[derive(Default)]
pub struct Shapes {
    /// None for a wording that is like a move, but known to be something else.
    by_key: FxHashMap<u64, Option<Shape>>,
    /// The shapes that most moves have, each with a record of it.
    pub common: Vec<(Shape, Vec<Token>)>,
    /// A record of each of the first few that are not.
    others: Vec<Vec<Token>>,
    pub has_step_numbers: bool,
    pub has_boards: bool,
    /// A wording like `Press Enter to continue...`, which follows every move and leaves none out.
    pause: Option<u64>,
    /// The line so far is prose, so the moves on it are only spoken of.
    is_in_prose: bool,
}

/// A shape that may be moves, with its records.
type Group<'a> = (Shape, Vec<&'a [Token]>);

impl Shapes {
    pub fn learn(records: &[Record], has_positions: bool, reader: Reader) -> Shapes {
        let (mut shapes, mut groups) = (Shapes::default(), groups(records, reader));
        let by_key: FxHashMap<u64, Shape> =
            groups.iter().map(|(shape, _)| (shape.key, *shape)).collect();
        let rows = records
            .iter()
            .map(|record| &record.tokens)
            .filter(|tokens| groups.len() > 1 && may_be_move(tokens));
        let claims: Vec<Claim> =
            rows.filter_map(|tokens| Some(by_key.get(&key(tokens))?.claim(tokens))).collect();
        let most = groups.iter().map(|(_, rows)| rows.len()).max().unwrap_or(0);
        let mut dismiss = |is_other: &dyn Fn(&Group) -> bool| {
            let leaves_some = !groups.iter().all(is_other);
            let others: Vec<Group> =
                groups.extract_if(.., |group| leaves_some && is_other(group)).collect();
            shapes.by_key.extend(others.iter().map(|(shape, _)| (shape.key, None)));
            shapes.others.extend(others.iter().take(4).map(|(_, rows)| rows[0].to_vec()));
            !others.is_empty()
        };

        // The pegs of a printed board have one wording, with ever different counts of numbers.
        let mut sizes: FxHashMap<u64, Vec<usize>> = FxHashMap::default();
        for Record { tokens, .. } in records.iter().filter(|record| !record.tokens.is_empty()) {
            sizes.entry(stem(tokens)).or_default().push(tokens.len());
        }
        sizes.retain(|_, sizes| {
            sizes.sort_unstable();
            let alike = sizes.chunk_by(usize::eq).map(<[usize]>::len);
            alike.clone().count() >= 3 && alike.max() <= Some(2 * sizes.len() / 3)
        });
        let changes =
            claims.windows(2).filter(|pair| pair[0].shape.is_bare != pair[1].shape.is_bare).count();
        let has_pictures =
            records.iter().flat_map(|record| &record.tokens).any(|token| token.class == Picture);
        let has_boards = changes >= 3.max(claims.len() / 16) || changes > 1 && has_pictures;
        let is_board = |(shape, rows): &Group| {
            sizes.contains_key(&stem(rows[0])) && !shape.is_directed || shape.is_bare && has_boards
        };
        shapes.has_boards = dismiss(&is_board);
        // Part of a position that is drawn or cut short.
        dismiss(&|(shape, rows)| {
            (has_positions || has_pictures)
                && shape.is_bare
                && rows.len() < most
                && rows.iter().all(|row| boards::is_stack(row))
        });

        // A table of other things, or a drawing filled up with zeros.
        dismiss(&|(shape, rows)| {
            let misfits = Columns { rows, reader }.misfits(shape.pegs[0], shape.pegs[1]);
            shape.is_bare && rows.len() > 2 && 2 * misfits > rows.len().min(MOST_ROWS)
        });

        // A line may announce each move, or say it again. Of printed calls, only the last before
        // a move agrees with it, but down to the disk.
        let mut echoes: FxHashMap<u64, usize> = FxHashMap::default();
        for pair in claims
            .windows(2)
            .filter(|pair| pair[0].shape.key != pair[1].shape.key && pair[0].pegs == pair[1].pegs)
        {
            let weight = |Claim { shape, .. }: &&Claim| {
                (shape.trust, shape.disk.is_some(), shape.is_directed, Reverse(shape.end()))
            };
            let echo = std::cmp::min_by_key(&pair[0], &pair[1], weight).shape.key;
            let has_same_disk = pair[0].disk.is_some() && pair[0].disk == pair[1].disk;
            *echoes.entry(echo).or_default() += 1 + usize::from(has_same_disk);
        }
        dismiss(&|(shape, rows)| {
            rows.len() > 1
                && echoes.get(&shape.key).is_some_and(|echoes| 4 * echoes >= 3 * rows.len())
        });
        // `hanoi(2, A, C, B)`
        dismiss(&|(shape, rows)| {
            shape.trust < Trust::Known && Columns { rows, reader }.has_third_peg(shape.pegs)
        });
        // Where nothing else is like a move, boards may be all that there is.
        groups
            .iter_mut()
            .filter(|group| is_board(group))
            .for_each(|(shape, _)| shape.trust = Trust::Guessed);
        let moves = groups.iter().map(|(_, rows)| rows.len()).sum::<usize>();
        let pauses = records
            .iter()
            .map(|record| &record.tokens)
            .filter(|tokens| says!(tokens, "^[^dots]* word [^dots]* dots$"));
        shapes.pause = pauses.clone().next_back().map(key).filter(|&last| {
            pauses.filter(|&tokens| key(tokens) == last).count() >= moves.max(3) - 1
        });
        shapes.believe(groups, reader);
        shapes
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
                self.common.push((shape, rows[0].to_vec()));
            }
            self.has_step_numbers |= shape.disk.is_none()
                && says!(rows[0], "^number colon? hole")
                && Columns { rows, reader }.counts_moves(0);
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

    pub fn is_empty(&self) -> bool {
        self.by_key.is_empty()
    }

    /// Whether these tokens are known to be no move, however much they look like one.
    pub fn is_other(&self, tokens: &[Token]) -> bool {
        self.by_key.get(&key(tokens)) == Some(&None) || self.has_boards && boards::is_bare(tokens)
    }
}

impl Shape {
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
}

/// The wordings that have two pegs, in the order in which they appear.
fn groups<'a>(records: &'a [Record], reader: Reader) -> Vec<Group<'a>> {
    let (mut groups, mut index_of) = (Vec::<Vec<&[Token]>>::new(), FxHashMap::default());
    for Record { tokens, .. } in records.iter().filter(|record| may_be_move(&record.tokens)) {
        let index = *index_of.entry(key(tokens)).or_insert(groups.len());
        groups.resize_with(groups.len().max(index + 1), Vec::new);
        groups[index].push(tokens);
    }
    let group = |rows: Vec<&'a [Token]>| {
        let shape = Columns { rows: &rows, reader }.shape(key(rows[0]))?;
        // The first line of a list that is cut short has nothing to repeat yet.
        let is_first = || {
            records.iter().filter(|record| record.given.is_none()).nth(2).is_none()
                && !says!(
                    rows[0],
                    "is | disks | open | peg from | ^(hole|colon|comma|stop|dash|junk|arrow)*$"
                )
                && (shape.disk.is_some() || !says!(rows[0], "from|to|filler"))
        };
        let repeats = rows[0].len() <= MOST_TOKENS && (rows.len() > 1 || is_first());
        (shape.trust == Trust::Known || repeats).then_some((shape, rows))
    };
    groups.into_iter().filter_map(group).collect()
}

fn stem(tokens: &[Token]) -> u64 {
    key(tokens.iter().filter(|token| !matches!(token.class, Number | Comma)))
}
