//! Which pegs and disks a list's labels mean. The majority decides, so one wrong label changes no other.

use crate::core::{Attempt, Board, Disk, Peg};
use crate::read::Reader;
use crate::read::item::{Claim, Doubt};
use crate::read::outcome::Note;
use crate::read::tokens::Label;

#[derive(Clone)]
pub struct Numbering {
    pegs: Vec<(Label, Peg)>,
    pub first_disk: u64,
    pub notes: Vec<Note>,
}

impl Numbering {
    /// Only the names that were given, if they are numbers.
    pub fn standard(reader: Reader) -> Numbering {
        let pegs = reader
            .names
            .pegs()
            .filter_map(|(peg, name)| Some((Label::Number(name.parse().ok()?), peg)));
        Numbering { pegs: pegs.collect(), first_disk: 1, notes: Vec::new() }
    }

    pub fn learn(claims: &[Claim], is_bracketed: bool, reader: Reader) -> Numbering {
        let mut numbering = Numbering::standard(reader);
        if !reader.names.are_chosen() {
            numbering.learn_pegs(
                &claims.iter().flat_map(|claim| claim.pegs).collect::<Vec<_>>(),
                is_bracketed,
                reader,
            );
        }
        let disk = |number: u64| claims.iter().filter(|claim| claim.disk == Some(number)).count();
        if disk(0) > disk(reader.puzzle.disks().into()) && 2 * disk(0) >= disk(1) {
            numbering.first_disk = 0;
            numbering.notes.push(Note::DisksCountFromZero);
        }
        numbering
    }

    fn learn_pegs(
        &mut self,
        labels: &[Label],
        is_bracketed: bool,
        Reader { puzzle, names, .. }: Reader,
    ) {
        let (pegs, name) = (names.count(), |peg| names.of(peg).to_owned());
        let count = |wanted| labels.iter().filter(|&&label| label == wanted).count();
        let (zeros, lasts) = (count(Label::Number(0)), count(Label::Number(pegs as u64)));
        let on_a_tie = if zeros == 0 { is_bracketed } else { labels[0] == Label::Number(0) };
        let first = u64::from(zeros < lasts || zeros == lasts && !on_a_tie);
        self.pegs.extend((first..).map(Label::Number).zip(puzzle.rule().pegs().iter()));
        if labels.iter().any(|label| matches!(label, Label::Number(_))) {
            self.notes.push(Note::PegsCountFrom { first, name: name(Peg::FIRST) });
        }

        let letters: Vec<usize> = (0..26).map(|letter| count(Label::Letter(letter))).collect();
        let covered = |first: usize| letters[first..first + pegs].iter().sum::<usize>();
        let is_clear = |&best: &usize| {
            covered(best) >= covered(0) + 2 && covered(best) + 1 >= letters.iter().sum()
        };
        let first =
            (0..=26 - pegs).max_by_key(|&first| covered(first)).filter(is_clear).unwrap_or(0) as u8;
        self.pegs.extend((first..).map(Label::Letter).zip(puzzle.rule().pegs().iter()));
        if first > 0 {
            self.notes.push(Note::LettersFrom {
                first: char::from(b'A' + first),
                name: name(Peg::FIRST),
            });
        }

        let ends =
            puzzle.start.tower_peg().zip(puzzle.goal.tower_peg()).filter(|(from, to)| from != to);
        let (source, target) = ends.unwrap_or((Peg::FIRST, Peg::last(pegs)));
        let spare =
            puzzle.rule().pegs().without(source).without(target).leftmost().filter(|_| pegs == 3);
        self.pegs.extend(
            [(Label::Source, source), (Label::Target, target)]
                .into_iter()
                .chain(spare.map(|peg| (Label::Spare, peg))),
        );
        if count(Label::Source) > 0 {
            self.notes.push(Note::Roles { source: name(source), target: name(target) });
        }
    }

    /// None for no peg, or one that only the board can tell.
    pub fn peg(&self, label: Label) -> Option<Peg> {
        match label {
            Label::Peg(peg) => Some(peg),
            _ => self.pegs.iter().find(|(own, _)| *own == label).map(|&(_, peg)| peg),
        }
    }

    /// Whether two labels mean one peg, as `A` and `left` do.
    pub fn same_peg(&self, one: Label, other: Label) -> bool {
        one == other || self.peg(one).is_some_and(|peg| self.peg(other) == Some(peg))
    }

    pub fn disk(&self, number: u64) -> Disk {
        Disk::try_from(number.saturating_add(1 - self.first_disk)).unwrap_or(Disk::MAX)
    }

    /// Whether a doubt only speaks of the move beside it. No legal list makes one move twice in a row.
    pub fn restates(&self, doubt: &Doubt, claim: &Claim) -> bool {
        let [from, to] = [0, 1].map(|end| Some(self.same_peg(doubt.pegs[end]?, claim.pegs[end])));
        let others = [doubt.disk.zip(claim.disk).map(|(ours, theirs)| ours == theirs), from];
        let agrees = others.contains(&Some(true)) && !others.contains(&Some(false));
        !doubt.is_broken && to == Some(true) && agrees
    }

    pub fn attempt(&self, claim: &Claim, board: &Board) -> Attempt {
        let [from, to] = claim.pegs.map(|label| match label {
            // If the moving disk doesn't exist, that is the better reason to refuse.
            Label::Under(disk) => {
                board.peg_of(self.disk(disk)).or((claim.disk == Some(disk)).then_some(Peg::FIRST))
            }
            _ => self.peg(label),
        });
        Attempt { disk: claim.disk.map(|number| self.disk(number)), from, to }
    }
}
