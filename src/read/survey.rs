//! A first look at a list, for what no single line can tell: how it numbers pegs, disks and moves.

use std::ops::ControlFlow;

use super::item::{Item, Label, Said, Style};
use super::memo::Run;
use super::scan::{Habits, Place, Scanner, Visitor};
use crate::core::{Attempt, Disk, Peg, PegSet, Puzzle};

#[derive(Default)]
pub struct Survey {
    pegs: usize,
    disks: u32,
    pub moves: u64,
    /// Lines that send something to a peg, but can't be read.
    pub doubts: u64,
    /// Where the list starts, if an outline with one move in it comes first.
    pub skipped_bytes: usize,
    first_follows_outline: bool,
    after_outline: bool,
    /// Where the last interruption between two moves begins.
    pub last_part: usize,
    /// Where the text since the latest move begins.
    gap: Option<usize>,
    styles: [u64; 3],
    stacks: u64,
    prints_boards: bool,
    named_pegs: PegSet,
    /// Which of the numbers 0 to 31 stand for a peg.
    numbered_pegs: u32,
    /// The first two labels that are no peg.
    strangers: Vec<Label>,
    /// Whether disk 0 and disk N appear: in moves that are sure of their disk, and in the others.
    end_disks: [[bool; 2]; 2],
    leads: u64,
    rising_leads: u64,
    last_lead: u32,
}

/// How a list's numbers are to be read.
#[derive(Clone, Copy)]
pub struct Numbering {
    pub first_peg: u32,
    pub first_disk: u32,
    pub habits: Habits,
    pegs: usize,
}

impl Survey {
    pub fn of(text: &[u8], is_bracketed: bool, scanner: &mut Scanner, puzzle: &Puzzle) -> Survey {
        let mut look = |prints_boards| {
            let (pegs, disks) = (puzzle.rule().peg_count(), puzzle.disks().into());
            let mut survey = Survey { pegs, disks, prints_boards, ..Survey::default() };
            scanner.start(1, is_bracketed, Habits { prints_boards, ..Habits::default() });
            let _ = scanner.scan(text, true, &mut survey);
            survey
        };
        let survey = look(false);
        // A board has at most a line for each peg, and as many again for a picture of them.
        let marked = survey.styles[Style::Marked as usize];
        let has_boards =
            survey.stacks > 0 && marked > 0 && survey.moves <= marked * 2 * survey.pegs as u64;
        if has_boards { look(true) } else { survey }
    }

    pub fn numbering(&self, is_bracketed: bool) -> Numbering {
        let uses_peg = |number: usize| self.numbered_pegs >> number & 1 == 1;
        // Disks can't keep rising for longer than there are disks, or pegs to put them on.
        let leads_are_steps = self.leads > u64::from(self.disks).min(self.pegs as u64)
            && 4 * self.rising_leads >= 3 * (self.leads - 1);
        let [sure, leading] = self.end_disks;
        let uses_disk = |end: usize| sure[end] || leading[end] && !leads_are_steps;
        Numbering {
            first_peg: u32::from(uses_peg(self.pegs) || !(uses_peg(0) || is_bracketed)),
            first_disk: u32::from(uses_disk(1) || !uses_disk(0)),
            habits: Habits { leads_are_steps, prints_boards: self.prints_boards },
            pegs: self.pegs,
        }
    }

    pub fn numbers_its_pegs(&self) -> bool {
        self.numbered_pegs != 0
    }

    /// Whether the list seems to have names of its own for the pegs, rather than one wrong peg.
    pub fn has_other_names(&self) -> bool {
        let known = self.named_pegs.size() + self.numbered_pegs.count_ones() as usize;
        match self.strangers[..] {
            [] => false,
            [Label::Word(_)] => known < self.pegs && self.moves >= 3,
            [_] => known == 0,
            _ => known < self.pegs,
        }
    }

    /// Whether these are bare numbers in a list that spells its moves otherwise.
    pub fn is_out_of_place(&self, said: &Said) -> bool {
        said.is_bare_numbers()
            && self.styles.iter().any(|&count| count > self.styles[said.style as usize])
    }

    fn count(&mut self, said: &Said) {
        if self.moves == 0 {
            self.first_follows_outline = self.after_outline && said.disk > Some(1);
        }
        if let Some(start) = self.gap.take().filter(|_| self.moves > 0) {
            self.last_part = start;
        }
        self.moves += 1;
        self.styles[said.style as usize] += 1;
        for label in [said.from, said.to] {
            match label {
                Label::Peg(peg) => self.named_pegs = self.named_pegs.with(peg),
                Label::Number(number) => self.numbered_pegs |= 1 << number.min(31),
                _ if self.strangers.len() == 2 || self.strangers.contains(&label) => {}
                _ => self.strangers.push(label),
            }
        }
        let Some(disk) = said.disk else { return };
        let ends = &mut self.end_disks[usize::from(said.leads)];
        *ends = [ends[0] || disk == 0, ends[1] || disk == self.disks];
        if said.leads {
            self.rising_leads += u64::from(self.leads > 0 && disk > self.last_lead);
            (self.leads, self.last_lead) = (self.leads + 1, disk);
        }
    }
}

impl Visitor for Survey {
    #[inline]
    fn visit(&mut self, item: &Item, place: Place) -> ControlFlow<()> {
        if !matches!(item, Item::Move(_) | Item::Open | Item::Close) {
            self.gap.get_or_insert(place.offset as usize);
        }
        match item {
            Item::Move(said) => self.count(said),
            Item::Doubt(doubt) => self.doubts += u64::from(doubt.to.is_some()),
            Item::Stack { .. } => self.stacks += 1,
            Item::Ellipsis if self.moves > 0 => return ControlFlow::Break(()),
            // "Move 2 disks aside. Move disk 3 from A to C. Move 2 disks back." is not the list.
            Item::Outline if self.moves == 1 && self.first_follows_outline => {
                *self = Survey {
                    pegs: self.pegs,
                    disks: self.disks,
                    prints_boards: self.prints_boards,
                    skipped_bytes: place.offset as usize,
                    ..Survey::default()
                };
            }
            Item::Blank => return ControlFlow::Continue(()),
            _ => {}
        }
        self.after_outline = matches!(item, Item::Outline);
        ControlFlow::Continue(())
    }

    fn take_run(&mut self, run: &mut Run, _: Place) -> ControlFlow<(), usize> {
        run.moves.iter().for_each(|said| self.count(said));
        ControlFlow::Continue(run.moves.len())
    }
}

impl Numbering {
    #[inline]
    pub fn attempt(self, said: &Said) -> Attempt {
        let peg = |label| match label {
            Label::Peg(peg) => Some(peg),
            Label::Number(number) => {
                Peg::at(number.checked_sub(self.first_peg)? as usize, self.pegs)
            }
            Label::Stray(_) | Label::Word(_) => None,
        };
        let disk = |number: u32| {
            Disk::try_from(number.saturating_add(1 - self.first_disk)).unwrap_or(Disk::MAX)
        };
        Attempt { disk: said.disk.map(disk), from: peg(said.from), to: peg(said.to) }
    }
}
