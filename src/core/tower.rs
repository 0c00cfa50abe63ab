//! The recursion: how moving a tower splits into smaller towers and single moves.
//! Counting, seeking, printing and drawing all walk these splits.

use super::{Disk, Move, Peg, PegSet, Rule, stewart};

impl Tower {
    /// The steps that move this tower from peg `a` to peg `b`. On three pegs they are the one
    /// shortest way, under any rule.
    pub fn split(self, rule: &Rule) -> Vec<Step> {
        if self.disks == 0 {
            return Vec::new();
        }
        if self.disks > 1 && self.spare.size() > 1 {
            return stewart::split(self);
        }
        let (a, b, c) = (self.from, self.to, self.spare_peg());
        if rule.allows(a, b) {
            // Classic: clear the way, move the largest disk, rebuild on top of it.
            vec![self.smaller_disks(a, c), self.largest_disk(a, b), self.smaller_disks(c, b)]
        } else {
            // Restricted: the largest disk stops at `c`, and the rest dodge it each time.
            vec![
                self.smaller_disks(a, b),
                self.largest_disk(a, c),
                self.smaller_disks(b, a),
                self.largest_disk(c, b),
                self.smaller_disks(a, b),
            ]
        }
    }

    /// All but the largest disk move from one peg to another.
    pub(super) fn smaller_disks(self, from: Peg, to: Peg) -> Step {
        let pegs = self.spare.with(self.from).with(self.to);
        Step::Tower(Tower {
            disks: self.disks - 1,
            from,
            to,
            spare: pegs.without(from).without(to),
            ..self
        })
    }

    pub(super) fn largest_disk(self, from: Peg, to: Peg) -> Step {
        let disk = self.above + self.disks;
        Step::Move(Move { disk, from, to })
    }

    pub(super) fn spare_peg(self) -> Peg {
        self.spare.leftmost().expect("there are at least 3 pegs")
    }

    /// Disks 1 to `disks`, free to use every peg.
    pub(super) fn whole(rule: &Rule, disks: Disk, from: Peg, to: Peg) -> Tower {
        Tower { above: 0, disks, from, to, spare: rule.pegs().without(from).without(to) }
    }
}

/// The task of moving a run of consecutive disks, all on one peg, to another peg.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Tower {
    /// How many smaller disks are parked out of the way. Always 0 on three pegs.
    pub(super) above: Disk,
    pub(super) disks: Disk,
    pub(super) from: Peg,
    pub(super) to: Peg,
    /// The other pegs that it may use.
    pub(super) spare: PegSet,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Step {
    Move(Move),
    Tower(Tower),
}
