//! A solution as a stack of steps, opened only as far as a question needs.

use num_bigint::BigUint;

use super::{Board, Lengths, Move, Rule, Step};

/// Moves still to be made. Its size follows the number of disks, not the number of moves.
#[derive(Clone)]
pub struct Plan {
    lengths: Lengths,
    /// The next step is the last one here.
    stack: Vec<Step>,
}

impl Plan {
    pub fn new(lengths: &Lengths, mut steps: Vec<Step>) -> Plan {
        steps.reverse();
        Plan { lengths: lengths.clone(), stack: steps }
    }

    pub fn rule(&self) -> &Rule {
        self.lengths.rule()
    }

    pub fn length(&self) -> BigUint {
        self.lengths.sum(&self.stack)
    }

    /// Removes the first `count` moves, or all if there are fewer, and returns them as a plan.
    /// Only the towers that straddle the cut are opened: at most one for each disk.
    pub fn cut(&mut self, count: &BigUint) -> Plan {
        let (mut wanted, mut taken) = (count.clone(), Vec::new());
        while wanted != BigUint::ZERO
            && let Some(step) = self.stack.pop()
        {
            let length = self.lengths.of(step);
            if *length <= wanted {
                wanted -= &*length;
                taken.push(step);
            } else {
                self.open(step);
            }
        }
        Plan::new(&self.lengths, taken)
    }

    /// Removes the next step that has 1 to `most` moves, and returns it with its length.
    pub fn next_step(&mut self, most: u64) -> Option<(Step, u64)> {
        loop {
            let step = self.stack.pop()?;
            match self.lengths.small(step) {
                Some(0) => {}
                Some(length) if length <= most.max(1) => return Some((step, length)),
                _ => self.open(step),
            }
        }
    }

    /// Where the disks end up. Each tower jumps there whole.
    pub fn board_after(&self, start: &Board) -> Board {
        let mut places = start.places();
        for step in self.stack.iter().rev() {
            let (above, disks, to) = match *step {
                Step::Move(one) => (one.disk - 1, 1, one.to),
                Step::Tower(tower) => (tower.above, tower.disks, tower.to),
            };
            places[usize::from(above)..usize::from(above + disks)].fill(to);
        }
        Board::from_places(start.peg_count(), &places)
    }

    fn open(&mut self, step: Step) {
        if let Step::Tower(tower) = step {
            let parts = tower.split(self.lengths.rule());
            self.stack.extend(parts.into_iter().rev());
        }
    }
}

impl Iterator for Plan {
    type Item = Move;

    fn next(&mut self) -> Option<Move> {
        loop {
            match self.stack.pop()? {
                Step::Move(next) => return Some(next),
                tower => self.open(tower),
            }
        }
    }
}
