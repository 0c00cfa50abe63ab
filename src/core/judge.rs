//! The verdict on a list of moves that has been replayed.

use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use super::{Board, Illegal, Puzzle, Rule, Solution};

const MOST_REMEMBERED: usize = 256;

/// What is wrong with a list, apart from where it ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    Illegal(Illegal),
    Unreadable,
    Miscounted { claimed: u64 },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Optimal,
    Solved,
    Unfinished,
    Faulty(Fault),
}

/// The best known length of a puzzle.
#[derive(Clone)]
pub struct Shortest {
    pub length: BigUint,
    pub proved: bool,
}

pub struct Judgement {
    pub verdict: Verdict,
    pub shortest: Option<Shortest>,
    /// The fewest moves from where the list ends to the goal, if that is known at once.
    pub remaining: Option<BigUint>,
    /// By how many moves a solution is longer than the best known.
    pub excess: Option<BigUint>,
}

/// Remembers long searches, since many answers in a batch share their puzzle.
#[derive(Default)]
pub struct Judge {
    searched: FxHashMap<(Rule, Board, Board), Shortest>,
}

impl Judge {
    /// `board` is where `moves` legal moves led. `progress` hears of a long search.
    pub fn judge(
        &mut self,
        puzzle: &Puzzle,
        (moves, board): (u64, &Board),
        fault: Option<Fault>,
        progress: &mut dyn FnMut(u64),
    ) -> Judgement {
        let (moves, is_solved) = (BigUint::from(moves), *board == puzzle.goal);
        let mut shortest = puzzle.solve_at_once().map(Shortest::from);
        // Only a solution's verdict depends on the shortest length, so only that is worth a wait.
        if shortest.is_none() && is_solved && fault.is_none() {
            shortest = self.search(puzzle, progress);
        }
        let is_optimal = shortest.as_ref().is_some_and(|best| best.proved && best.length == moves);
        let rest = puzzle.starting_at(board).solve_at_once();
        Judgement {
            verdict: match fault {
                Some(fault) => Verdict::Faulty(fault),
                None if !is_solved => Verdict::Unfinished,
                None if is_optimal => Verdict::Optimal,
                None => Verdict::Solved,
            },
            remaining: rest.filter(|rest| rest.proved).map(|rest| rest.plan.length()),
            excess: shortest
                .as_ref()
                .filter(|best| is_solved && best.length < moves)
                .map(|best| &moves - &best.length),
            shortest,
        }
    }

    fn search(&mut self, puzzle: &Puzzle, progress: &mut dyn FnMut(u64)) -> Option<Shortest> {
        let key = (puzzle.rule().clone(), puzzle.start.clone(), puzzle.goal.clone());
        if let Some(known) = self.searched.get(&key) {
            return Some(known.clone());
        }
        let shortest = Shortest::from(puzzle.solve(progress).ok()?);
        if self.searched.len() < MOST_REMEMBERED {
            self.searched.insert(key, shortest.clone());
        }
        Some(shortest)
    }
}

impl From<Solution> for Shortest {
    fn from(solution: Solution) -> Shortest {
        Shortest { length: solution.plan.length(), proved: solution.proved }
    }
}
