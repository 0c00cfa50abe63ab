//! What reading a list comes to, and the words for it.

use std::ops::Range;

use derive_more::Display;

use crate::core::{Board, Illegal};
use crate::notation::text::{counted, excerpt};

#[derive(Clone)]
pub struct Reading {
    /// How many legal moves were made, and where they led.
    pub moves: u64,
    pub board: Board,
    pub fault: Option<Fault>,
    /// The text at fault, if any one line is.
    pub quote: Option<Quote>,
    pub notes: Vec<Note>,
}

/// What is wrong with a list, apart from where it ends.
#[derive(Clone)]
pub enum Fault {
    Illegal(Illegal),
    Unreadable(Refusal),
    Miscounted { claimed: u64 },
}

const OR_TEMPLATE: &str = "describe its lines with --template, like '{disk}: {from} {to}'";
const SPELLING: &str = "like `Move 1 from A to C`, or give other peg names with --names";

/// Why a list can't be read with confidence.
#[derive(Clone, Display)]
#[rustfmt::skip]
pub enum Refusal {
    #[display("the input is empty")] Empty,
    #[display("the answer is null")] Null,
    #[display("found no moves; spell them {SPELLING}, or {OR_TEMPLATE}")] NoMoves,
    #[display("no line matches --template; it must fit a whole line, and other peg names need --names")] NoLineMatches,
    #[display("the list has other names for the pegs; give them in order with --names{example}")] OtherNames { example: String },
    #[display("this looks like a move but can't be read as one; spell it {SPELLING}, or {OR_TEMPLATE}")] LikeAMove,
    #[display("the list runs on for over 1 MiB without a move")] TooLong,
    #[display("these numbers are spelled unlike the other moves, and are no legal move")] OutOfPlace,
    #[display("the list doesn't show which of these are the two pegs; {OR_TEMPLATE}")] Ambiguous,
    #[display("this seems to be the move before, in other words; give each move once")] Restated,
    #[display("this may be a remark on the solution; put the list that counts in <answer> tags")] Remark,
    #[display("the input may end in the middle of this move; if it is whole, end it with a newline")] CutOff,
    #[display("there seem to be several lists, and the one after line {line} solves the puzzle; put the one that counts in <answer> tags")] SeveralLists { line: u64 },
    #[display("the moves seem to be given again from line {line} on; put the list that counts in <answer> tags")] GivenTwice { line: u64 },
    #[display("the list is a solution if each move names only its disk and its target; if so, describe its lines with --template, like '{{disk}} to {{to}}'")] DiskAndTarget,
    #[display("the list is a solution if each move names its target first; if so, {OR_TEMPLATE}")] Reversed,
    #[display("the list is a solution if disks count from the largest; if so, pass over their numbers with {{step}} in --template")] DisksFromLargest,
    #[display("the list is a solution without the lines of one wording; if those are no moves, {OR_TEMPLATE}")] SeveralWordings,
    #[display("the list is a solution with lines that were taken for no moves; if those are moves, spell them like the others")] PassedOver,
    #[display("the lines in the first wording may be printed calls, not moves; if so, {OR_TEMPLATE}")] Calls,
}

/// A choice that was made in reading.
#[derive(Clone, Display)]
#[rustfmt::skip]
pub enum Note {
    #[display("read the list after `{marker}` on line {line}")] ListAfter { marker: &'static str, line: u64 },
    #[display("skipped a move in the outline before the list")] Outline,
    #[display("pegs count from {first}: peg {first} is {name}")] PegsCountFrom { first: u64, name: String },
    #[display("pegs are lettered from {first}: peg {first} is {name}")] LettersFrom { first: char, name: String },
    #[display("pegs are named by their roles: the source is {source}, and the target {target}")] Roles { source: String, target: String },
    #[display("disks count from 0: disk 0 is disk 1 here")] DisksCountFromZero,
    #[display("the number before each move counts the moves; it is no disk")] StepNumbers,
    #[display("took the {number} in the moves for wording, since it doesn't change; if it is the disk, check it with --template")] FixedNumber { number: u64 },
    #[display("took lines of bare numbers for printed boards")] Boards,
    #[display("chose the list and its numbering from the first 16 MiB")] ChosenFromWindow,
    #[display("read the moves as one list, skipping {} of other text between them", counted(_0, "line"))] SkippedLines(u64),
    #[display("took line {line} for prose, not a move")] TookForProse { line: u64 },
    #[display("the ellipsis on line {line} ends the list")] Ellipsis { line: u64 },
    #[display("the solution is given again from line {line} on")] GivenAgain { line: u64 },
    #[display("if the {number} on line {line} is the number of moves, it is wrong")] MayBeTotal { line: u64, number: u64 },
}

/// Where a record stands in the text.
#[derive(Clone, Default)]
pub struct Place {
    pub line: u64,
    pub span: Range<usize>,
    /// The input ends right after it, perhaps in the middle of a number or a name.
    pub may_be_cut: bool,
}

/// A piece of the input, short and safe to print.
#[derive(Clone)]
pub struct Quote {
    pub line: u64,
    pub text: String,
}

impl Place {
    pub fn quote(&self, text: &[u8]) -> Quote {
        let text = String::from_utf8_lossy(
            &text[self.span.start..self.span.end.min(self.span.start + 4096)],
        );
        let lines: Vec<&str> = text.lines().take(16).map(str::trim).collect();
        Quote { line: self.line, text: excerpt(lines.join(" ").trim()) }
    }
}

impl Reading {
    /// No moves made yet.
    pub fn at(start: &Board, fault: Option<Refusal>) -> Reading {
        Reading {
            moves: 0,
            board: start.clone(),
            fault: fault.map(Fault::Unreadable),
            quote: None,
            notes: Vec::new(),
        }
    }
}

impl Refusal {
    pub(super) fn other_names(found: Option<Vec<String>>) -> Refusal {
        let example = |names: String| {
            if names.contains([' ', '_']) {
                format!(", as in --names '{names}'")
            } else {
                format!(", as in --names {names}")
            }
        };
        Refusal::OtherNames {
            example: found.map(|names| example(names.join(","))).unwrap_or_default(),
        }
    }
}
