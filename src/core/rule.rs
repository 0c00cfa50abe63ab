//! Which peg may send a disk to which.

use super::{Peg, PegSet};

/// A one-way graph on the pegs in which every peg can reach every other.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Rule {
    targets: Vec<PegSet>,
}

/// No chain of allowed moves leads from one peg to the other.
#[derive(Debug)]
pub struct Unreachable {
    pub from: Peg,
    pub to: Peg,
}

impl Rule {
    pub fn classic(pegs: usize) -> Rule {
        Rule::build(pegs, |_, _| true)
    }

    pub fn restricted(pegs: usize) -> Rule {
        Rule::build(pegs, |a, b| a.index().abs_diff(b.index()) == 1)
    }

    pub fn cyclic(pegs: usize) -> Rule {
        Rule::build(pegs, |a, b| (a.index() + 1) % pegs == b.index())
    }

    pub fn only(pegs: usize, moves: &[(Peg, Peg)]) -> Result<Rule, Unreachable> {
        let rule = Rule::build(pegs, |a, b| moves.contains(&(a, b)));
        for from in rule.pegs().iter() {
            if let Some(to) = rule.pegs().minus(rule.reach(from)).leftmost() {
                return Err(Unreachable { from, to });
            }
        }
        Ok(rule)
    }

    /// The same rule with every arrow turned round: it allows the moves that undo ours.
    pub fn reversed(&self) -> Rule {
        Rule::build(self.peg_count(), |a, b| self.allows(b, a))
    }

    pub fn peg_count(&self) -> usize {
        self.targets.len()
    }

    pub fn pegs(&self) -> PegSet {
        PegSet::all(self.peg_count())
    }

    pub fn targets(&self, from: Peg) -> PegSet {
        self.targets[from.index()]
    }

    pub fn allows(&self, from: Peg, to: Peg) -> bool {
        self.targets(from).has(to)
    }

    /// Every allowed move, as the peg it leaves and the peg it reaches.
    pub fn moves(&self) -> impl Iterator<Item = (Peg, Peg)> {
        let moves_from = |from| self.targets(from).iter().map(move |to| (from, to));
        self.pegs().iter().flat_map(moves_from)
    }

    pub fn is_classic(&self) -> bool {
        let others = self.peg_count() - 1;
        self.targets.iter().all(|targets| targets.size() == others)
    }

    fn build(pegs: usize, allows: impl Fn(Peg, Peg) -> bool) -> Rule {
        let all = PegSet::all(pegs);
        let targets_of = |a| all.without(a).iter().filter(|&b| allows(a, b)).collect();
        Rule { targets: all.iter().map(targets_of).collect() }
    }

    fn reach(&self, from: Peg) -> PegSet {
        let mut reached = PegSet::default().with(from);
        for _ in 0..self.peg_count() {
            let next = reached.iter().flat_map(|peg| self.targets(peg).iter());
            reached = next.fold(reached, PegSet::with);
        }
        reached
    }
}
