//! Reads the input: a window to choose the list from, then the rest as it streams by.

use std::io::{self, Read};
use std::ops::ControlFlow::{self, Continue};

use memchr::memchr2_iter;

use super::draft::{self, Draft};
use super::reading::Reading;
use super::replay::Replay;
use super::scan::{Scanner, Visitor};
use super::survey::{Numbering, Survey};
use crate::core::{Fault, Move, Puzzle};
use crate::notation::names::Names;

const WINDOW_BYTES: usize = 16 << 20;
const BUFFER_BYTES: usize = 128 << 10;

/// Reads a list and replays it. `on_move` hears of each legal move, and may stop the reading.
pub fn replay(
    mut input: impl Read,
    puzzle: &Puzzle,
    names: &Names,
    on_move: impl FnMut(Move) -> ControlFlow<()>,
) -> io::Result<Reading> {
    let mut window = Vec::new();
    (&mut input).take(WINDOW_BYTES as u64).read_to_end(&mut window)?;
    if window.trim_ascii().is_empty() && window.len() < WINDOW_BYTES && puzzle.start != puzzle.goal
    {
        let mut reading = Reading::at(&puzzle.start);
        reading.give_up(None, "the input is empty");
        return Ok(reading);
    }
    let mut scanner = Scanner::new(names);
    let draft = draft::choose(&window, &mut scanner, puzzle);
    let (survey, numbering) = (&draft.survey, draft.survey.numbering(draft.is_bracketed));
    let is_endless = draft.span.end == WINDOW_BYTES && survey.moves > 0;
    let mut notes = opening_notes(&draft, numbering, names, line_at(&window, draft.span.start));
    if window.len() == WINDOW_BYTES {
        notes.push("chose the list and its numbering from the first 16 MiB".into());
    }

    let start = draft.span.start + survey.skipped_bytes;
    scanner.start(line_at(&window, start), draft.is_bracketed, numbering.habits);
    let mut replay = Replay::new(puzzle, survey, numbering, is_endless, on_move);
    // Without a move, all that is left to find is a line to quote.
    let end =
        if survey.moves == 0 { draft.span.end.min(start + BUFFER_BYTES) } else { draft.span.end };
    let flow = scanner.scan(&window[start..end], !is_endless, &mut replay);
    let mut reading = if is_endless {
        if let Continue(taken) = flow {
            let unread = window[start + taken..].to_vec();
            drop(window);
            stream(unread, input, &mut scanner, &mut replay)?;
        }
        replay.finish()
    } else {
        let mut reading = replay.finish();
        let last_part = draft.span.start + survey.last_part;
        if matches!(reading.fault, Some(Fault::Illegal(_)))
            && last_part > start
            && !draft.is_bracketed
            && solves(&window[last_part..draft.span.end], &mut scanner, puzzle)
        {
            let why = format!(
                "there seem to be several lists, and the one after line {} solves the puzzle; put the one that counts in <answer> tags",
                line_at(&window, last_part)
            );
            let quote = reading.quote.take();
            reading.give_up(quote, &why);
        }
        reading
    };
    reading.notes.splice(0..0, notes);
    Ok(reading)
}

/// Scans what is left of the window, and then the rest of the input.
fn stream(
    mut buffer: Vec<u8>,
    mut input: impl Read,
    scanner: &mut Scanner,
    visitor: &mut impl Visitor,
) -> io::Result<()> {
    let mut filled = buffer.len();
    buffer.resize(filled + BUFFER_BYTES, 0);
    loop {
        let count = input.read(&mut buffer[filled..])?;
        filled += count;
        let (Continue(taken), 1..) = (scanner.scan(&buffer[..filled], count == 0, visitor), count)
        else {
            return Ok(());
        };
        buffer.copy_within(taken..filled, 0);
        filled -= taken;
    }
}

/// Whether a part of the text is a solution by itself.
fn solves(text: &[u8], scanner: &mut Scanner, puzzle: &Puzzle) -> bool {
    let survey = Survey::of(text, false, scanner, puzzle);
    let numbering = survey.numbering(false);
    scanner.start(1, false, numbering.habits);
    let mut replay = Replay::new(puzzle, &survey, numbering, false, |_| Continue(()));
    let _ = scanner.scan(text, true, &mut replay);
    let reading = replay.finish();
    reading.board == puzzle.goal && reading.moves == survey.moves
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
            .habits
            .leads_are_steps
            .then(|| "the number before each move counts the moves; it is no disk".into()),
        numbering
            .habits
            .prints_boards
            .then(|| "took lines of bare numbers for printed boards".into()),
    ];
    notes.into_iter().flatten().collect()
}
