//! The options that describe a puzzle, the same for every command.

use anyhow::{Context, Result, anyhow, bail, ensure};
use clap::ArgAction;

use super::progress::Progress;
use super::tell;
use crate::core::{Board, Disk, Lengths, Peg, Plan, Puzzle, Rule, Solution, TooLarge};
use crate::notation::names::Names;
use crate::notation::text::counted;
use crate::notation::{number, position, rule};

#[derive(clap::Args, Clone)]
#[command(next_help_heading = "Puzzle")]
pub struct PuzzleArgs {
    #[command(flatten)]
    pub rule: RuleArgs,
    /// How many pegs, 3 to 26 [default: as in --names or a position, else 3]
    #[arg(long, value_name = "P", allow_negative_numbers = true)]
    pub pegs: Option<String>,
    /// What to call the pegs [default: left,mid,right, or A,B,C,D,…]
    #[arg(long, value_name = "A,B,C", value_delimiter = ',', action = ArgAction::Set)]
    pub names: Option<Vec<String>>,
    /// The start: a peg (mid, B, 2) or a position (3,2/1/) [default: the first peg]
    #[arg(long, value_name = "X", allow_negative_numbers = true)]
    pub from: Option<String>,
    /// The goal: a peg or a position [default: the last peg]
    #[arg(long, value_name = "X", allow_negative_numbers = true)]
    pub to: Option<String>,
}

#[derive(clap::Args, Clone, Default)]
#[group(multiple = false)]
pub struct RuleArgs {
    /// Move from any peg to any peg (the default)
    #[arg(long)]
    pub classic: bool,
    /// Move between neighbouring pegs only
    #[arg(short, long)]
    pub restricted: bool,
    /// Move one peg to the right only, and from the last peg to the first
    #[arg(long)]
    pub cyclic: bool,
    /// Allow exactly these one-way moves, like A:B,B:C,C:A
    #[arg(long, value_name = "MOVES")]
    pub allow: Option<String>,
}

/// A valid puzzle, but for its number of disks.
pub struct Setup {
    pub names: Names,
    lengths: Lengths,
    from: End,
    to: End,
}

enum End {
    Tower(Peg),
    Position(Board),
}

impl PuzzleArgs {
    pub fn validate(&self) -> Result<Setup> {
        let pegs = self.pegs.as_deref().map(number::parse_pegs).transpose()?;
        let names = self.names.as_deref().map(Names::chosen).transpose()?;
        let position = |typed: &Option<String>| {
            let typed = typed.as_deref().filter(|typed| position::is_position(typed));
            typed.map(position::parse).transpose()
        };
        let from = position(&self.from).context("--from")?;
        let to = position(&self.to).context("--to")?;

        let claims = [
            ("--pegs", pegs),
            ("--names", names.as_ref().map(Names::count)),
            ("--from", from.as_ref().map(Board::peg_count)),
            ("--to", to.as_ref().map(Board::peg_count)),
        ];
        let pegs = agreed("peg", claims)?.unwrap_or(3);
        let names = names.unwrap_or_else(|| Names::standard(pegs));

        let end = |position, typed: &Option<String>, default| match (position, typed) {
            (Some(board), _) => Ok(End::Position(board)),
            (None, Some(typed)) => names.parse(typed).map(End::Tower),
            (None, None) => Ok(End::Tower(default)),
        };
        Ok(Setup {
            from: end(from, &self.from, Peg::FIRST).context("--from")?,
            to: end(to, &self.to, Peg::last(pegs)).context("--to")?,
            lengths: Lengths::new(self.rule.validate(&names)?),
            names,
        })
    }
}

impl RuleArgs {
    fn validate(&self, names: &Names) -> Result<Rule> {
        Ok(match &self.allow {
            Some(moves) => rule::parse_allowed(moves, names).context("--allow")?,
            None if self.restricted => Rule::restricted(names.count()),
            None if self.cyclic => Rule::cyclic(names.count()),
            None => Rule::classic(names.count()),
        })
    }
}

impl Setup {
    /// Whether a position gives the number of disks.
    pub fn knows_disks(&self) -> bool {
        self.from.disks().or(self.to.disks()).is_some()
    }

    pub fn puzzle(&self, disks: Option<Disk>) -> Result<Puzzle> {
        let claims = [("N", disks), ("--from", self.from.disks()), ("--to", self.to.disks())];
        let Some(disks) = agreed("disk", claims)? else {
            bail!("the number of disks is missing; type it after the command, like 3");
        };
        let board = |end: &End| match end {
            End::Tower(peg) => Board::tower(self.names.count(), disks, *peg),
            End::Position(board) => board.clone(),
        };
        Ok(Puzzle {
            lengths: self.lengths.clone(),
            start: board(&self.from),
            goal: board(&self.to),
        })
    }

    /// The puzzle for N as it was typed, if it was.
    pub fn typed_puzzle(&self, disks: Option<&str>) -> Result<Puzzle> {
        self.puzzle(disks.map(number::parse_disks).transpose()?)
    }
}

impl End {
    fn disks(&self) -> Option<Disk> {
        match self {
            End::Tower(_) => None,
            End::Position(board) => Some(board.disks()),
        }
    }
}

/// The number that several options give, if they all give the same one.
fn agreed<T, const N: usize>(noun: &str, claims: [(&str, Option<T>); N]) -> Result<Option<T>>
where
    T: Copy + PartialEq + std::fmt::Display,
{
    let mut claims = claims.into_iter().filter_map(|(who, count)| Some((who, count?)));
    let Some((first, count)) = claims.next() else {
        return Ok(None);
    };
    for (other, other_count) in claims {
        ensure!(
            count == other_count,
            "{first} gives {}, but {other} has {other_count}; make them agree",
            counted(count, noun)
        );
    }
    Ok(Some(count))
}

pub fn too_large(puzzle: &Puzzle, TooLarge { most_disks }: TooLarge) -> anyhow::Error {
    let (pegs, disks) = (puzzle.rule().peg_count(), puzzle.disks());
    anyhow!(
        "this puzzle takes a search, and {pegs}^{disks} positions are over its limit of 2^26; \
         on {pegs} pegs, use at most {most_disks} disks"
    )
}

/// Solves the puzzle, showing the progress of a long search.
pub fn search(puzzle: &Puzzle) -> Result<Solution> {
    let mut progress = Progress::searching();
    let solution = puzzle.solve(&mut |positions| progress.advance(positions));
    solution.map_err(|limit| too_large(puzzle, limit))
}

/// Solves the puzzle, and says so if the plan is not proved shortest.
pub fn plan(puzzle: &Puzzle) -> Result<Plan> {
    let solution = search(puzzle)?;
    if !solution.proved {
        tell(NOT_PROVED);
    }
    Ok(solution.plan)
}

pub const NOT_PROVED: &str = "note: Frame–Stewart is the best known here, but not proved shortest";
