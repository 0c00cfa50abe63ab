//! The slow path, which gives every verdict. It weighs each `interlude` between two moves, asks for
//! a `refusal` before it blames one, and sums up in `ending`.

mod ending;
mod interlude;
mod refusal;

use std::ops::ControlFlow::{self, Break, Continue};

use self::interlude::Interlude;
use crate::core::{Attempt, Illegal, Move, Puzzle, Shortcut};
use crate::read::Observer;
use crate::read::item::{Claim, Item};
use crate::read::list::{Lead, List, Numbering};
use crate::read::outcome::{Fault, Note, Place, Quote, Reading, Refusal};

/// So that endless input ends, a list may not run on for longer than this without a move.
const MOST_IDLE_BYTES: usize = 1 << 20;

pub struct Replay<'a, 'b> {
    puzzle: &'a Puzzle,
    numbering: Numbering,
    /// The list may go on past the window.
    is_endless: bool,
    observer: Option<Observer<'b>>,
    /// The moves that the observer has yet to hear of.
    unheard: Vec<(Move, Place)>,
    reading: Reading,
    /// The result unless the list goes on to a whole solution, which must then be this long.
    fallback: Option<(Reading, Option<u64>)>,
    first: Option<Move>,
    /// The last move, and its line.
    last: Option<(Claim, u64)>,
    lead: Lead,
    /// None while moves follow each other directly.
    interlude: Option<Interlude>,
    prose_inside: u64,
    /// Counted from the first inside the list. One leaves moves out, but several may show progress.
    lines_of_dots: u64,
    /// Counts between the moves are running totals, and make the others meaningless too.
    has_counts_inside: bool,
}

impl<'a, 'b> Replay<'a, 'b> {
    pub fn new(list: &List<'a>, is_endless: bool, observer: Option<Observer<'b>>) -> Self {
        Replay {
            puzzle: list.reader.puzzle,
            numbering: list.numbering.clone(),
            is_endless,
            observer,
            unheard: Vec::new(),
            reading: Reading::at(&list.reader.puzzle.start, None),
            fallback: None,
            first: None,
            last: None,
            lead: list.lead.clone(),
            interlude: None,
            prose_inside: 0,
            lines_of_dots: 0,
            has_counts_inside: false,
        }
    }

    /// Takes the items from the first move on, and breaks at the end of the list.
    pub fn take(&mut self, item: &Item, place: &Place, text: &[u8]) -> ControlFlow<()> {
        match (item, self.last) {
            (Item::Move(claim), _) => self.take_move(claim, place, text),
            (_, Some((last, _))) => self.take_other(*item, place, text, &last),
            (_, None) => Continue(()),
        }
    }

    fn take_move(&mut self, claim: &Claim, place: &Place, text: &[u8]) -> ControlFlow<()> {
        let Attempt { from, to, .. } = self.numbering.attempt(claim, &self.puzzle.start);
        let repeats_first =
            self.first.is_some_and(|first| (from, to) == (Some(first.from), Some(first.to)));
        let refusal = self.refusal(claim, place, text);
        let blame = |illegal| refusal.clone().map_or(Fault::Illegal(illegal), Fault::Unreadable);
        if repeats_first && self.is_solved() && self.puzzle.start != self.puzzle.goal {
            self.start_again(claim, blame, place.quote(text))?;
        }

        let broken_first = self.lead.doubt.take_if(|(doubt, quote)| {
            self.last.is_none() && doubt.is_broken && place.line - quote.line <= 1
        });
        let mut lost = broken_first.map(|(_, quote)| quote);
        if let Some(interlude) = self.interlude.take() {
            if interlude.bytes > MOST_IDLE_BYTES {
                return self.stop(Fault::Unreadable(Refusal::TooLong), place.quote(text));
            }
            self.has_counts_inside |= interlude.count.is_some();
            self.prose_inside += interlude.prose_lines;
            lost = interlude.lost_before(claim, &self.numbering);
        }
        if let Some(quote) = lost {
            return self.stop(Fault::Unreadable(Refusal::LikeAMove), quote);
        }

        let attempt = self.numbering.attempt(claim, &self.reading.board);
        match self.reading.board.apply(self.puzzle.rule(), attempt) {
            Ok(made) => {
                self.count(&[(made, place.clone())], 0, 0);
                (self.first, self.last) = (self.first.or(Some(made)), Some((*claim, place.line)));
                Continue(())
            }
            Err(illegal) => self.stop(blame(illegal), place.quote(text)),
        }
    }

    /// Whether the last item was a move, so that the next can be made at once.
    pub fn is_steady(&self) -> bool {
        self.interlude.is_none()
    }

    /// The move that a claim comes to here: the board tells its disk.
    pub fn complete(&self, claim: &Claim) -> Option<Move> {
        let Attempt { disk, from, to } = self.numbering.attempt(claim, &self.reading.board);
        Some(Move { disk: disk.or_else(|| self.reading.board.top(from?))?, from: from?, to: to? })
    }

    /// Makes a move of a run if it is legal. After the goal, it may begin the solution anew.
    pub fn make_at_once(&mut self, next: Move) -> bool {
        !self.is_solved() && self.reading.board.apply(self.puzzle.rule(), next.into()).is_ok()
    }

    /// Makes all the moves of a run again, if they are legal here too.
    pub fn repeat(&mut self, run: &Shortcut) -> bool {
        self.reading.board.take(run)
    }

    /// Tells the last move of a run, its line, and how much prose the run has passed.
    pub fn has_reached(&mut self, last: Claim, line: u64, prose_lines: u64) {
        self.last = Some((last, line));
        self.prose_inside += prose_lines;
    }

    /// Counts moves that have been made, with places that count from this offset and line.
    pub fn count(&mut self, moves: &[(Move, Place)], at: usize, line: u64) {
        self.reading.moves += moves.len() as u64;
        if self.observer.is_some() {
            let placed = |place: &Place| Place {
                line: line + place.line,
                span: at + place.span.start..at + place.span.end,
                ..*place
            };
            self.unheard.extend(moves.iter().map(|(made, place)| (*made, placed(place))));
        }
    }

    pub fn tell_observer(&mut self, text: &[u8]) -> ControlFlow<()> {
        let flow =
            self.observer.as_mut().map_or(Continue(()), |observer| observer(&self.unheard, text));
        self.unheard.clear();
        flow
    }

    fn is_solved(&self) -> bool {
        self.reading.board == self.puzzle.goal
    }

    /// A solution that is followed by its own first move may be given twice.
    fn start_again(
        &mut self,
        claim: &Claim,
        blame: impl Fn(Illegal) -> Fault,
        quote: Quote,
    ) -> ControlFlow<()> {
        let mut board = self.reading.board.clone();
        let fault = match board.apply(self.puzzle.rule(), self.numbering.attempt(claim, &board)) {
            Err(illegal) if self.reading.moves > 1 || !self.is_steady() => blame(illegal),
            Ok(_) if !self.is_steady() => Fault::Unreadable(Refusal::Remark),
            _ => return Continue(()),
        };
        let (once, note) = (self.outcome(), Note::GivenAgain { line: quote.line });
        if once.fault.is_some() && !self.is_steady() {
            return Break(());
        }
        let failed = Reading { fault: Some(fault), quote: Some(quote), ..once };
        self.fallback.get_or_insert((failed, None)).1 = Some(self.reading.moves);
        self.reading = Reading { notes: vec![note], ..Reading::at(&self.puzzle.start, None) };
        self.interlude = None;
        Continue(())
    }

    fn take_other(
        &mut self,
        item: Item,
        place: &Place,
        text: &[u8],
        last: &Claim,
    ) -> ControlFlow<()> {
        if matches!(item, Item::Ellipsis | Item::TrailingDots) {
            let note = Note::Ellipsis { line: place.line };
            let is_dots = item == Item::Ellipsis
                && text[place.span.clone()].trim_ascii().iter().all(|&c| c == b'.');
            let ends_list = item == Item::Ellipsis && !is_dots || self.is_solved();
            self.lines_of_dots += u64::from(is_dots && (self.lines_of_dots > 0 || !ends_list));
            if ends_list {
                self.reading.notes.push(note);
                return Break(());
            } else if self.fallback.is_none() {
                let mut ended = self.outcome();
                ended.notes.push(note);
                self.fallback = Some((ended, None));
            }
        }
        let interlude = self.interlude.get_or_insert_default();
        interlude.add(item, place, text, last, &self.numbering);
        match self.is_endless && interlude.bytes > MOST_IDLE_BYTES {
            true => self.stop(Fault::Unreadable(Refusal::TooLong), place.quote(text)),
            false => Continue(()),
        }
    }

    fn stop(&mut self, fault: Fault, quote: Quote) -> ControlFlow<()> {
        (self.reading.fault, self.reading.quote) = (Some(fault), Some(quote));
        Break(())
    }
}
