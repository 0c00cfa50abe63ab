//! Pegs and sets of pegs.

pub const MIN_PEGS: usize = 3;
pub const MAX_PEGS: usize = 26;

/// A peg, counted from 0 on the left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Peg(u8);

impl Peg {
    /// The peg at `index`, if there is one among `pegs` pegs.
    pub fn at(index: usize, pegs: usize) -> Option<Peg> {
        (index < pegs.min(MAX_PEGS)).then_some(Peg(index as u8))
    }

    pub const FIRST: Peg = Peg(0);

    pub fn last(pegs: usize) -> Peg {
        Peg(pegs as u8 - 1)
    }

    pub fn index(self) -> usize {
        usize::from(self.0)
    }
}

/// A set of pegs, one bit each. It iterates from left to right.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct PegSet(u32);

impl PegSet {
    pub fn all(pegs: usize) -> PegSet {
        PegSet((1 << pegs) - 1)
    }

    pub fn has(self, peg: Peg) -> bool {
        self.0 & (1 << peg.0) != 0
    }

    pub fn with(self, peg: Peg) -> PegSet {
        PegSet(self.0 | (1 << peg.0))
    }

    pub fn without(self, peg: Peg) -> PegSet {
        PegSet(self.0 & !(1 << peg.0))
    }

    pub fn minus(self, other: PegSet) -> PegSet {
        PegSet(self.0 & !other.0)
    }

    pub fn size(self) -> usize {
        self.0.count_ones() as usize
    }

    pub fn leftmost(self) -> Option<Peg> {
        (self.0 != 0).then(|| Peg(self.0.trailing_zeros() as u8))
    }

    pub fn iter(mut self) -> impl Iterator<Item = Peg> {
        std::iter::from_fn(move || self.leftmost().inspect(|_| self.0 &= self.0 - 1))
    }
}

impl FromIterator<Peg> for PegSet {
    fn from_iter<I: IntoIterator<Item = Peg>>(pegs: I) -> PegSet {
        pegs.into_iter().fold(PegSet::default(), PegSet::with)
    }
}
