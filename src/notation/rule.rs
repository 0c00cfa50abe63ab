//! Rules as they are typed and described.

use anyhow::{Result, anyhow, ensure};

use super::names::Names;
use super::text::quote;
use crate::core::{Peg, Rule, Unreachable};

/// `left:mid,mid:right,…`
pub fn parse_allowed(text: &str, names: &Names) -> Result<Rule> {
    let one = |pair: &str| -> Result<(Peg, Peg)> {
        let (from, to) = pair.split_once(':').ok_or_else(|| {
            anyhow!("{} is not a move; type FROM:TO pairs, like A:B,B:C,C:A", quote(pair))
        })?;
        let (from, to) = (names.parse(from)?, names.parse(to)?);
        ensure!(from != to, "{} goes nowhere; name two different pegs", quote(pair));
        Ok((from, to))
    };
    let moves = text.split(',').map(one).collect::<Result<Vec<_>>>()?;
    Rule::only(names.count(), &moves).map_err(|Unreachable { from, to }| {
        let (from, to) = (names.of(from), names.of(to));
        anyhow!("no disk can get from {from} to {to}; allow another move, such as {from}:{to}")
    })
}
