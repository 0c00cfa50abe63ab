//! The fast path. A solution moves the same small towers over and over, so their text repeats.
//!
//! It only makes legal moves that a known record follows. All else is left to the slow path.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::pattern::{Found, Parts, Patterns};
use super::slow::Replay;
use crate::core::{Move, Shortcut};
use crate::read::item::Claim;
use crate::read::outcome::Place;
use crate::read::records::{Cutter, ends_line};
use crate::read::tokens::Label;

const LEAST_MOVES: usize = 128;
const MOST_BYTES: usize = 32 << 10;
const MOST_KEPT_BYTES: usize = 16 << 20;

#[derive(Default)]
pub struct Runs {
    pub patterns: Patterns,
    by_first_move: FxHashMap<Move, Vec<KnownRun>>,
    kept_bytes: usize,
}

/// Records that follow each other, up to a move. All places count from the start of the first.
#[derive(Default)]
struct Run {
    moves: Vec<(Move, Place)>,
    last: Option<Claim>,
    prose_lines: u64,
    size: usize,
    lines: u64,
    /// A disk stands for a peg, so the same text may be other moves elsewhere.
    depends_on_board: bool,
}

struct KnownRun {
    run: Run,
    shortcut: Shortcut,
    /// The least that each byte can be, and how much more: 9 for the digits of a step number.
    least: Vec<u8>,
    slack: Vec<u8>,
}

impl Runs {
    /// Goes on for as long as the text fits the patterns.
    pub fn replay(
        &mut self,
        text: &[u8],
        is_last: bool,
        cutter: &mut Cutter,
        replay: &mut Replay,
    ) -> Option<()> {
        let (patterns, mut parts) = (&self.patterns, Parts::default());
        while replay.is_steady() && !cutter.has_ended {
            let rest = &text[cutter.at..];
            let text = rest.get(..MOST_BYTES).or(is_last.then_some(rest))?;
            let first = patterns.records(text, &mut parts).find_map(|found| found.claim)?;
            let first = replay.complete(&first)?;
            let repeats = |known: &&KnownRun| {
                known.is_start_of(text)
                    && patterns.records(&text[known.run.size..], &mut parts).next().is_some()
                    && replay.repeat(&known.shortcut)
            };
            if let Some(known) = self.by_first_move.get(&first).into_iter().flatten().rfind(repeats)
            {
                known.run.pass(text, cutter, replay);
                continue;
            }
            let run = Run::make(patterns.records(text, &mut parts), replay);
            let run = Some(run).filter(|run| run.size > 0)?;
            run.pass(text, cutter, replay);
            if run.moves.len() >= LEAST_MOVES
                && !run.depends_on_board
                && self.kept_bytes < MOST_KEPT_BYTES
            {
                self.kept_bytes += 2 * (run.size + size_of_val(&run.moves[..]));
                let known = KnownRun::of(run, text, &parts.other_numbers);
                self.by_first_move.entry(first).or_default().push(known);
            }
        }
        None
    }
}

impl Run {
    /// Makes the moves one by one. Runs are cut where the recursion is, so that there are few of
    /// them: before a disk that is larger than those of the last moves, wherever the run began.
    fn make<'a>(records: impl Iterator<Item = Found<'a>>, replay: &mut Replay) -> Run {
        let (mut run, mut records) = (Run::default(), records.peekable());
        let (mut line, mut prose_lines) = (0, 0);
        while let Some(Found { claim, span, layout }) = records.next() {
            if let Some(claim) = claim {
                let Some(made) = replay.complete(&claim) else { break };
                let mut recent = run.moves.iter().rev().take(LEAST_MOVES - 1);
                let is_cut =
                    run.moves.len() >= LEAST_MOVES && recent.all(|(old, _)| old.disk < made.disk);
                if is_cut || records.peek().is_none() || !replay.make_at_once(made) {
                    break;
                }
                let quoted = span.start + layout.margins.0..span.end - layout.margins.1;
                run.moves.push((made, Place { line, span: quoted, may_be_cut: false }));
                (run.size, run.lines) = (span.end, line + layout.lines);
                (run.last, run.prose_lines) = (Some(claim), prose_lines);
                let is_elsewhere =
                    |peg| matches!(peg, Label::Under(disk) if Some(disk) != claim.disk);
                run.depends_on_board |= claim.pegs.into_iter().any(is_elsewhere);
            }
            line += layout.lines;
            prose_lines += u64::from(layout.is_prose);
        }
        run
    }

    /// Counts its moves, which have been made, and steps over its text.
    fn pass(&self, text: &[u8], cutter: &mut Cutter, replay: &mut Replay) {
        replay.count(&self.moves, cutter.at, cutter.line);
        if let Some((claim, (_, place))) = self.last.zip(self.moves.last()) {
            replay.has_reached(claim, cutter.line + place.line, self.prose_lines);
        }
        cutter.at += self.size;
        cutter.line += self.lines;
        cutter.is_mid_line = !ends_line(&text[..self.size]);
    }
}

impl KnownRun {
    fn of(run: Run, text: &[u8], other_numbers: &[Range<usize>]) -> KnownRun {
        let (mut least, mut slack) = (text[..run.size].to_vec(), vec![0; run.size]);
        for at in other_numbers.iter().cloned().flatten().filter(|&at| at < run.size) {
            (least[at], slack[at]) = (b'0', 9);
        }
        let shortcut = Shortcut::of(run.moves.iter().map(|&(made, _)| made));
        KnownRun { run, shortcut, least, slack }
    }

    fn is_start_of(&self, text: &[u8]) -> bool {
        // Nothing branches within a chunk, so that the loop is vectorised.
        let fits = |(text, (least, slack)): (&[u8], (&[u8], &[u8]))| {
            let bytes = text.iter().zip(least).zip(slack);
            bytes.fold(0, |excess, ((byte, least), slack)| {
                excess | byte.wrapping_sub(*least).saturating_sub(*slack)
            }) == 0
        };
        let stencil = self.least.chunks(256).zip(self.slack.chunks(256));
        text.len() >= self.run.size && text.chunks(256).zip(stencil).all(fits)
    }
}
