//! Makes the moves of a list, up to the first that is illegal or in doubt.

use std::ops::ControlFlow::{self, Break, Continue};

use super::item::{Doubt, Item, Said};
use super::memo::Run;
use super::reading::{Quote, Reading};
use super::scan::{Place, Visitor};
use super::survey::{Numbering, Survey};
use crate::core::{Fault, Illegal, Move, Puzzle, Shortcut};
use crate::notation::text::counted;

/// So that endless input ends, a list may not run on for longer than this without a move.
const MOST_IDLE_BYTES: u64 = 1 << 20;
const MOST_SHORTCUTS: usize = 8192;
const MOST_SHORTCUTS_PER_RUN: usize = 16;
const MOST_PENDING_DOUBTS: usize = 8;

/// What stands between the last move and the next.
#[derive(Default)]
struct Gap {
    doubts: Vec<(Doubt, Quote)>,
    /// The number of moves that a line claims, and whether that is all the line holds.
    count: Option<(u64, bool, Quote)>,
    prose_lines: u64,
    is_too_long: bool,
}

pub struct Replay<'a, F> {
    puzzle: &'a Puzzle,
    survey: &'a Survey,
    numbering: Numbering,
    on_move: F,
    reading: Reading,
    /// The list may go on past the window.
    is_endless: bool,
    last: Option<Said>,
    last_line: u64,
    last_offset: u64,
    /// None while moves follow each other directly.
    gap: Option<Box<Gap>>,
    /// What stood before the first move.
    lead: Gap,
    prose_inside: u64,
    /// Counts between the moves are running totals, and make the others meaningless too.
    counts_inside: bool,
    shortcuts: usize,
}

impl<F: FnMut(Move) -> ControlFlow<()>> Visitor for Replay<'_, F> {
    #[inline(always)]
    fn visit(&mut self, item: &Item, place: Place) -> ControlFlow<()> {
        let Item::Move(said) = item else {
            return self.between_moves(item, place);
        };
        if self.gap.is_some() {
            self.close_gap(said, place)?;
        }
        match self.reading.board.apply(self.puzzle.rule(), self.numbering.attempt(said)) {
            Ok(made) => {
                self.reading.moves += 1;
                (self.last, self.last_line, self.last_offset) =
                    (Some(*said), place.line, place.offset);
                (self.on_move)(made)
            }
            Err(illegal) => self.refuse(illegal, said, place),
        }
    }

    fn take_run(&mut self, run: &mut Run, place: Place) -> ControlFlow<(), usize> {
        if self.gap.is_some() {
            return Continue(0);
        }
        let (board, rule) = (&mut self.reading.board, self.puzzle.rule());
        let mut taken = run.moves.len();
        if let Some(shortcut) = run.shortcuts.iter().find(|shortcut| board.take(shortcut)) {
            shortcut.moves.iter().copied().try_for_each(&mut self.on_move)?;
        } else {
            let legal = |said| board.apply(rule, self.numbering.attempt(said)).ok();
            let made: Vec<Move> = run.moves.iter().map_while(legal).collect();
            made.iter().copied().try_for_each(&mut self.on_move)?;
            taken = made.len();
            let has_room =
                self.shortcuts < MOST_SHORTCUTS && run.shortcuts.len() < MOST_SHORTCUTS_PER_RUN;
            if has_room && taken == run.moves.len() {
                run.shortcuts.push(Shortcut::of(made));
                self.shortcuts += 1;
            }
        }
        if let Some(said) = run.moves[..taken].last() {
            self.reading.moves += taken as u64;
            (self.last, self.last_line) = (Some(*said), place.line + taken as u64 - 1);
            self.last_offset = place.offset;
        }
        Continue(taken)
    }
}

impl<'a, F> Replay<'a, F> {
    pub fn new(
        puzzle: &'a Puzzle,
        survey: &'a Survey,
        numbering: Numbering,
        is_endless: bool,
        on_move: F,
    ) -> Self {
        Replay {
            puzzle,
            survey,
            numbering,
            on_move,
            reading: Reading::at(&puzzle.start),
            is_endless,
            last: None,
            last_line: 0,
            last_offset: 0,
            gap: Some(Box::default()),
            lead: Gap::default(),
            prose_inside: 0,
            counts_inside: false,
            shortcuts: 0,
        }
    }

    #[cold]
    fn between_moves(&mut self, item: &Item, place: Place) -> ControlFlow<()> {
        let has_begun = self.last.is_some();
        let gap = self.gap.get_or_insert_default();
        let item = match *item {
            Item::Stack { is_like_move: true } => Item::Doubt(Doubt::BROKEN),
            item => item,
        };
        match item {
            Item::Ellipsis if has_begun => {
                self.reading
                    .notes
                    .push(format!("the ellipsis on line {} ends the list", place.line));
                return Break(());
            }
            // Moves right after a lone ellipsis are the end of a list, not a whole one.
            Item::Ellipsis if !place.text.iter().any(u8::is_ascii_alphabetic) => {
                gap.doubts = vec![(Doubt::BROKEN, place.into())];
            }
            Item::Doubt(doubt) if !self.last.is_some_and(|last| doubt.restates(&last)) => {
                if gap.doubts.len() == MOST_PENDING_DOUBTS {
                    gap.doubts.pop();
                }
                gap.doubts.push((doubt, place.into()));
            }
            // A prompt's echo of N.
            Item::Count { moves, bare: true }
                if !has_begun && gap.prose_lines > 0 && moves == u64::from(self.puzzle.disks()) => {
            }
            Item::Count { moves, bare } if !has_begun || gap.count.is_none() => {
                gap.count = Some((moves, bare, place.into()))
            }
            Item::Prose | Item::Outline | Item::Doubt(_) => {
                gap.prose_lines += 1;
                if !has_begun && self.survey.moves > 0 {
                    gap.doubts.clear();
                }
            }
            _ => {}
        }
        gap.is_too_long |= has_begun && place.offset - self.last_offset > MOST_IDLE_BYTES;
        if gap.is_too_long && self.is_endless {
            return self.too_long(place);
        }
        Continue(())
    }

    /// Decides whether `said` continues the list, given what stood before it.
    #[cold]
    fn close_gap(&mut self, said: &Said, place: Place) -> ControlFlow<()> {
        let mut gap = *self.gap.take().unwrap_or_default();
        gap.doubts.retain(|(doubt, _)| !doubt.restates(said));
        if self.last.is_none() {
            self.lead = gap;
            return match self.lead.doubts.last() {
                Some((doubt, quote)) if doubt.is_broken && place.line - quote.line <= 1 => {
                    let quote = quote.clone();
                    self.lead.doubts.clear();
                    self.cannot_read(quote)
                }
                _ => Continue(()),
            };
        }
        if let Some((_, quote)) = gap.doubts.into_iter().next() {
            return self.cannot_read(quote);
        }
        if gap.is_too_long {
            return self.too_long(place);
        }
        match gap.count {
            Some((_, true, quote)) => return self.cannot_read(quote),
            Some(_) => self.counts_inside = true,
            None => {}
        }
        self.prose_inside += gap.prose_lines;
        Continue(())
    }

    /// Calls a move illegal, unless it may have been misread.
    #[cold]
    fn refuse(&mut self, illegal: Illegal, said: &Said, place: Place) -> ControlFlow<()> {
        if illegal == Illegal::NoSuchPeg && self.survey.has_other_names() {
            let why = "the list has other names for the pegs; give them in order with --names";
            return self.unreadable(Some(place.into()), why);
        }
        if self.survey.is_out_of_place(said) {
            return self.unreadable(
                Some(place.into()),
                "these numbers are spelled unlike the other moves, and are no legal move",
            );
        }
        if self.last.is_some_and(|last| said.restates(&last)) {
            return self.unreadable(
                Some(place.into()),
                "this seems to be the move before, in other words; give each move once",
            );
        }
        let stands_apart = place.line > self.last_line + 1
            && self.last.is_some_and(|last| last.shape != said.shape);
        if stands_apart && self.reading.board == self.puzzle.goal {
            return self.unreadable(
                Some(place.into()),
                "this may be a remark on the solution; put the list that counts in <answer> tags",
            );
        }
        // A missing first move shows within three.
        if self.reading.moves < 3
            && let Some((_, quote)) = self.lead.doubts.pop()
        {
            return self.cannot_read(quote);
        }
        (self.reading.fault, self.reading.quote) =
            (Some(Fault::Illegal(illegal)), Some(place.into()));
        Break(())
    }

    fn too_long(&mut self, place: Place) -> ControlFlow<()> {
        self.unreadable(Some(place.into()), "the list runs on for over 1 MiB without a move")
    }

    fn cannot_read(&mut self, quote: Quote) -> ControlFlow<()> {
        let why = "this looks like a move but can't be read as one; spell it like `Move 1 from A to C`, or give other peg names with --names";
        self.unreadable(Some(quote), why)
    }

    fn unreadable(&mut self, quote: Option<Quote>, why: &str) -> ControlFlow<()> {
        self.reading.give_up(quote, why);
        Break(())
    }

    pub fn finish(mut self) -> Reading {
        let tail = *self.gap.take().unwrap_or_default();
        let skipped = [
            (self.prose_inside > 0).then(|| {
                format!(
                    "read the moves as one list, skipping {} of other text between them",
                    counted(self.prose_inside, "line")
                )
            }),
            self.lead
                .doubts
                .last()
                .map(|(_, quote)| format!("took line {} for prose, not a move", quote.line)),
        ];
        self.reading.notes.splice(0..0, skipped.into_iter().flatten());
        if self.reading.fault.is_none() {
            let _ = self.judge_ending(tail);
        }
        self.reading
    }

    fn judge_ending(&mut self, tail: Gap) -> ControlFlow<()> {
        let is_solved = self.reading.board == self.puzzle.goal;
        if self.last.is_none() && !is_solved {
            let why = "found no moves; spell them like `Move 1 from A to C`, or give other peg names with --names";
            return self.unreadable(tail.doubts.into_iter().next().map(|(_, quote)| quote), why);
        }
        if let Some((doubt, quote)) = tail.doubts.into_iter().next() {
            let touches = self.last.is_none() || quote.line - self.last_line <= 1;
            if (doubt.is_broken && touches) || (!is_solved && (doubt.is_broken || touches)) {
                return self.cannot_read(quote);
            }
            self.reading.notes.push(format!("took line {} for prose, not a move", quote.line));
        }
        // With a count at the end, a lone number at the start that is N is just N.
        let is_disks =
            |count: &(u64, bool, Quote)| count.1 && count.0 == u64::from(self.puzzle.disks());
        let first =
            self.lead.count.take().filter(|count| !(is_disks(count) && tail.count.is_some()));
        let mut counts = [first, tail.count].into_iter().flatten();
        if is_solved
            && !self.counts_inside
            && let Some((claimed, _, quote)) = counts.find(|count| count.0 != self.reading.moves)
        {
            (self.reading.fault, self.reading.quote) =
                (Some(Fault::Miscounted { claimed }), Some(quote));
        }
        Continue(())
    }
}
