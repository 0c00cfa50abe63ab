//! `hanoi verify`

mod batch;
mod grade;
mod json;
mod report;

use std::io::{self, ErrorKind, IsTerminal};
use std::path::PathBuf;

use anyhow::{Result, bail};

use super::puzzle::{PuzzleArgs, RuleArgs};
use super::{Status, tell};
use crate::core::Judge;
use crate::notation::number::parse_disks;
use crate::stream::{Sink, Source};
pub use grade::Grade;
pub use report::headline;

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// How many disks, 0 to 10000 [default: from a position]
    #[arg(value_name = "N", allow_negative_numbers = true, value_hint = clap::ValueHint::FilePath)]
    first: Option<PathBuf>,
    /// The moves, in almost any spelling [default: standard input]
    #[arg(value_name = "FILE", allow_negative_numbers = true)]
    second: Option<PathBuf>,
    /// Also reject a solution that is longer than the best known
    #[arg(long)]
    shortest: bool,
    /// Print the result as one JSON object
    #[arg(long)]
    json: bool,
    /// Grade JSON Lines of {"answer": …}, with id, disks, pegs, names, from, to and rule if given
    #[arg(long)]
    batch: bool,
    #[command(flatten)]
    puzzle: PuzzleArgs,
}

const EXAMPLES: &str = "\
Examples:
  ./my-program | hanoi verify 5
  hanoi verify 3 moves.txt --restricted --shortest
  hanoi verify --batch answers.jsonl > grades.jsonl

Exit status: 0 if the moves solve the puzzle, 1 if not, 2 for an error.";

pub fn run(args: Args) -> Result<Status> {
    let (mut disks, mut file) = (None, None);
    for operand in [args.first, args.second].into_iter().flatten() {
        let text = operand.to_string_lossy().into_owned();
        let is_number = text.parse::<f64>().is_ok() && text.ends_with(|c: char| c.is_ascii_digit());
        match (is_number, disks, &file) {
            (true, None, _) => disks = Some(parse_disks(&text)?),
            (false, _, None) => file = Some(operand),
            _ => bail!("give one number and one file, as in `hanoi verify 3 ./moves`"),
        }
    }
    let open = || {
        if file.is_none() && io::stdin().is_terminal() {
            tell("Type or paste the input, then press Ctrl-D.");
        }
        file.as_deref().map_or_else(|| Ok(Source::stdin()), Source::open)
    };
    if args.batch {
        // The other defaults may only make sense with a record's pegs.
        let pegs =
            PuzzleArgs { rule: RuleArgs::default(), from: None, to: None, ..args.puzzle.clone() };
        pegs.validate()?;
        return batch::run(open()?, &args.puzzle, disks, args.shortest);
    }

    let setup = args.puzzle.validate()?;
    let puzzle = setup.puzzle(disks)?;
    let grade = Grade::of(open()?, puzzle, setup.names, &mut Judge::default())?;
    let text = match args.json {
        true => json::graded(None, &grade),
        false => report::full(&grade, args.shortest),
    };
    unless_reader_left(Sink::print(text))?;
    Ok(if grade.passes(args.shortest) { Status::Done } else { Status::Rejected })
}

/// The exit status is the verdict, whether or not anybody reads the report.
fn unless_reader_left(written: io::Result<()>) -> io::Result<()> {
    written.or_else(|error| match error.kind() {
        ErrorKind::BrokenPipe => Ok(()),
        _ => Err(error),
    })
}
