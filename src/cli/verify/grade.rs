//! One list, read and judged.

use std::io::{self, Read};
use std::ops::ControlFlow;

use crate::cli::progress::Progress;
use crate::core::{Fault, Judge, Judgement, Puzzle, Verdict};
use crate::notation::names::Names;
use crate::read::{self, Reading};

pub struct Grade {
    pub puzzle: Puzzle,
    pub names: Names,
    pub reading: Reading,
    pub judgement: Judgement,
}

impl Grade {
    pub fn of(
        list: impl Read,
        puzzle: Puzzle,
        names: Names,
        judge: &mut Judge,
    ) -> io::Result<Grade> {
        let reading = read::replay(list, &puzzle, &names, |_| ControlFlow::Continue(()))?;
        Ok(Grade::from_reading(reading, puzzle, names, judge))
    }

    pub fn from_reading(
        reading: Reading,
        puzzle: Puzzle,
        names: Names,
        judge: &mut Judge,
    ) -> Grade {
        let mut progress = Progress::searching();
        let advance = &mut |positions| progress.advance(positions);
        let judgement =
            judge.judge(&puzzle, (reading.moves, &reading.board), reading.fault, advance);
        Grade { puzzle, names, reading, judgement }
    }

    pub fn passes(&self, must_be_shortest: bool) -> bool {
        matches!(self.judgement.verdict, Verdict::Optimal | Verdict::Solved)
            && !(must_be_shortest && self.judgement.excess.is_some())
    }

    pub fn verdict(&self) -> &'static str {
        match self.judgement.verdict {
            Verdict::Optimal => "optimal",
            Verdict::Solved => "solved",
            Verdict::Unfinished => "unfinished",
            Verdict::Faulty(Fault::Illegal(_)) => "illegal",
            Verdict::Faulty(Fault::Miscounted { .. }) => "miscounted",
            Verdict::Faulty(Fault::Unreadable) => "unreadable",
        }
    }
}
