//! Makes the moves of a list, up to the first that is illegal or in doubt.

use std::io::{self, Read};
use std::ops::ControlFlow::{self, Break, Continue};

use memchr::memchr2_iter;

use super::draft::{self, Draft};
use super::item::{Doubt, Item, Said};
use super::memo::Run;
use super::scan::{Place, Scanner, Visitor, decode};
use super::survey::{Numbering, Survey};
use crate::core::{Board, Fault, Illegal, Move, Puzzle, Shortcut};
use crate::notation::names::Names;
use crate::notation::text::{counted, excerpt};

/// The list and its numbering are chosen from this much of the input; the rest only streams by.
const WINDOW_BYTES: usize = 16 << 20;
const BUFFER_BYTES: usize = 128 << 10;
/// So that endless input ends, a list may not run on for longer than this without a move.
const MOST_IDLE_BYTES: u64 = 1 << 20;
const MOST_SHORTCUTS: usize = 8192;
const MOST_SHORTCUTS_PER_RUN: usize = 16;
const MOST_PENDING_DOUBTS: usize = 8;

pub struct Reading {
    /// How many legal moves were made, and where they led.
    pub moves: u64,
    pub board: Board,
    pub fault: Option<Fault>,
    /// The text at fault, if any one line is.
    pub quote: Option<Quote>,
    /// The last one explains an unreadable list.
    pub notes: Vec<String>,
}

/// A piece of the input, short and safe to print.
#[derive(Clone)]
pub struct Quote {
    pub line: u64,
    pub text: String,
}

impl From<Place<'_>> for Quote {
    fn from(place: Place) -> Quote {
        let text = decode(place.text);
        let lines: Vec<&str> = text.lines().take(16).map(str::trim).collect();
        Quote { line: place.line, text: excerpt(lines.join(" ").trim()) }
    }
}

/// Reads a list and replays it. `on_move` hears of each legal move, and may stop the reading.
pub fn replay(
    mut input: impl Read,
    puzzle: &Puzzle,
    names: &Names,
    on_move: impl FnMut(Move) -> ControlFlow<()>,
) -> io::Result<Reading> {
    let mut window = Vec::new();
    (&mut input).take(WINDOW_BYTES as u64).read_to_end(&mut window)?;
    let is_all = window.len() < WINDOW_BYTES;
    let mut scanner = Scanner::new(names);
    let draft = draft::choose(&window, &mut scanner, puzzle);
    let numbering = draft.survey.numbering(draft.is_bracketed);
    let start = draft.span.start + draft.survey.skipped_bytes;
    let first_line = line_at(&window, start);
    scanner.start(first_line, draft.is_bracketed, numbering.leads_are_steps);

    let mut replay = Replay::new(puzzle, &draft.survey, numbering, on_move);
    replay.is_endless = !is_all && draft.span.end == window.len() && draft.survey.moves > 0;
    replay.reading.notes =
        opening_notes(&draft, numbering, names, line_at(&window, draft.span.start));
    if !is_all {
        replay.reading.notes.push("chose the list and its numbering from the first 16 MiB".into());
    }

    let mut flow = scanner.scan(&window[start..draft.span.end], !replay.is_endless, &mut replay);
    if replay.is_endless
        && let Continue(taken) = flow
    {
        let mut buffer = window[start + taken..].to_vec();
        drop(window);
        let mut filled = buffer.len();
        buffer.resize(filled + BUFFER_BYTES, 0);
        while flow.is_continue() {
            let count = input.read(&mut buffer[filled..])?;
            filled += count;
            flow = scanner.scan(&buffer[..filled], count == 0, &mut replay);
            let (Continue(taken), 1..) = (flow, count) else {
                break;
            };
            buffer.copy_within(taken..filled, 0);
            filled -= taken;
        }
    }
    Ok(replay.finish())
}

fn line_at(text: &[u8], offset: usize) -> u64 {
    let ends_line =
        |&at: &usize| text[at] == b'\n' || !matches!(text.get(at + 1), Some(b'\n' | b'\r'));
    1 + memchr2_iter(b'\n', b'\r', &text[..offset]).filter(ends_line).count() as u64
}

fn opening_notes(draft: &Draft, numbering: Numbering, names: &Names, line: u64) -> Vec<String> {
    let first_name = names.iter().next().unwrap_or_default();
    let notes = [
        draft.marker.map(|marker| format!("read the list after `{marker}` on line {line}")),
        (draft.survey.skipped_bytes > 0)
            .then(|| "skipped a move in the outline before the list".into()),
        draft
            .survey
            .numbers_its_pegs()
            .then(|| format!("pegs count from {0}: peg {0} is {first_name}", numbering.first_peg)),
        (numbering.first_disk == 0).then(|| "disks count from 0: disk 0 is disk 1 here".into()),
        numbering
            .leads_are_steps
            .then(|| "the number before each move counts the moves; it is no disk".into()),
    ];
    notes.into_iter().flatten().collect()
}

/// What stands between the last move and the next.
#[derive(Default)]
struct Gap {
    doubts: Vec<(Doubt, Quote)>,
    /// The number of moves that a line claims, and whether that is all the line holds.
    count: Option<(u64, bool, Quote)>,
    prose_lines: u64,
    is_too_long: bool,
}

struct Replay<'a, F> {
    puzzle: &'a Puzzle,
    survey: &'a Survey,
    numbering: Numbering,
    on_move: F,
    reading: Reading,
    /// The list may go on past the window.
    is_endless: bool,
    first: Option<Said>,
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
    fn new(puzzle: &'a Puzzle, survey: &'a Survey, numbering: Numbering, on_move: F) -> Self {
        Replay {
            puzzle,
            survey,
            numbering,
            on_move,
            reading: Reading {
                moves: 0,
                board: puzzle.start.clone(),
                fault: None,
                quote: None,
                notes: Vec::new(),
            },
            is_endless: false,
            first: None,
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
        match *item {
            Item::Ellipsis if has_begun => {
                self.reading
                    .notes
                    .push(format!("the ellipsis on line {} ends the list", place.line));
                return Break(());
            }
            // Moves right after a lone ellipsis are the end of a list, not a whole one.
            Item::Ellipsis if !place.text.iter().any(u8::is_ascii_alphabetic) => {
                gap.doubts = vec![(Doubt::BROKEN, place.into())]
            }
            Item::Doubt(doubt) if !self.last.is_some_and(|last| doubt.restates(&last)) => {
                if gap.doubts.len() == MOST_PENDING_DOUBTS {
                    gap.doubts.pop();
                }
                gap.doubts.push((doubt, place.into()));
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
        if self.first.is_none() {
            self.first = Some(*said);
            self.lead = gap;
            return match self.lead.doubts.last() {
                Some((doubt, quote)) if doubt.is_broken && place.line - quote.line <= 1 => {
                    self.cannot_read(quote.clone())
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
        if gap.prose_lines > 0
            && self.reading.board == self.puzzle.goal
            && self.first.is_some_and(|first| {
                let [first, again] = [&first, said].map(|said| self.numbering.attempt(said));
                (first.from, first.to) == (again.from, again.to)
            })
        {
            let why = "a second list seems to start here; put the one that counts in <answer> tags";
            return self.unreadable(Some(place.into()), why);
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
        // A missing first move shows within three.
        if self.reading.moves < 3
            && let Some((_, quote)) =
                self.lead.doubts.pop().filter(|(doubt, _)| doubt.is_broken || doubt.disk.is_some())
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
        (self.reading.fault, self.reading.quote) = (Some(Fault::Unreadable), quote);
        self.reading.notes.push(why.to_owned());
        Break(())
    }

    fn finish(mut self) -> Reading {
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
        let mut counts = [self.lead.count.take(), tail.count].into_iter().flatten();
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
