//! `hanoi verify --batch`: a result for each record of JSON Lines.

use std::collections::{BTreeMap, HashMap};
use std::io::{BufRead, BufReader, Read, Write};

use anyhow::{Context, Result, anyhow, bail};
use serde_json::Value;
use serde_json::value::RawValue;

use super::grade::Grade;
use super::{json, unless_reader_left};
use crate::cli::puzzle::{PuzzleArgs, RuleArgs};
use crate::cli::{Status, tell};
use crate::core::{Disk, Judge};
use crate::notation::number::parse_disks;
use crate::notation::text::{counted, quote};
use crate::read::Reading;
use crate::stream::{Sink, Source};

const MOST_RECORD_BYTES: u64 = 64 << 20;
/// A line that goes on for this long will never end, so there is no next record to wait for.
const MOST_SKIPPED_BYTES: u64 = 1 << 30;

pub fn run(
    source: Source,
    defaults: &PuzzleArgs,
    disks: Option<Disk>,
    must_be_shortest: bool,
) -> Result<Status> {
    let (mut input, mut sink) = (BufReader::with_capacity(64 << 10, source), Sink::stdout()?);
    let (mut judge, mut line) = (Judge::default(), Vec::new());
    let (mut tally, mut status) = (BTreeMap::<&str, u64>::new(), Status::Done);
    for number in 1u64.. {
        line.clear();
        if (&mut input).take(MOST_RECORD_BYTES + 1).read_until(b'\n', &mut line)? == 0 {
            break;
        }
        let is_too_long = line.len() as u64 > MOST_RECORD_BYTES && !line.ends_with(b"\n");
        let record = match line.trim_ascii() {
            _ if is_too_long => {
                Err(anyhow!("the record is over 64 MiB; check it with `hanoi verify N FILE`"))
            }
            [] => continue,
            text => Record::parse(text),
        };
        let id =
            record.as_ref().ok().and_then(|record| record.0.get("id").copied()).map(RawValue::get);
        let (verdict, outcome, text) = match record
            .and_then(|record| record.grade(defaults, disks, &mut judge))
        {
            Ok(grade) if grade.passes(must_be_shortest) => {
                (grade.verdict(), Status::Done, json::graded(id, &grade))
            }
            Ok(grade) => (grade.verdict(), Status::Rejected, json::graded(id, &grade)),
            Err(error) => {
                ("error", Status::Failed, json::broken(id, &format!("line {number}: {error:#}")))
            }
        };
        *tally.entry(verdict).or_default() += 1;
        status = status.max(outcome);
        // Flushed each time, so that a program can send a record and wait for its result.
        let written = sink.write_all(text.as_bytes()).and_then(|()| sink.flush());
        if written.is_err() {
            unless_reader_left(written)?;
            // With nobody reading, the remaining records matter only for the status.
            if status != Status::Done {
                return Ok(status);
            }
            sink = Sink::stdout()?;
        }
        if is_too_long
            && (&mut input).take(MOST_SKIPPED_BYTES).skip_until(b'\n')? as u64 == MOST_SKIPPED_BYTES
        {
            bail!("line {number} is over 1 GiB long; give each record a line of its own");
        }
    }
    let counts: Vec<String> =
        tally.iter().map(|(verdict, count)| format!("{count} {verdict}")).collect();
    let records = counted(tally.values().sum::<u64>(), "record");
    tell(if counts.is_empty() { records } else { format!("{records}: {}", counts.join(", ")) });
    Ok(status)
}

struct Record<'a>(HashMap<String, &'a RawValue>);

impl Record<'_> {
    fn parse(line: &[u8]) -> Result<Record<'_>> {
        // Files joined with `cat` keep their byte order marks.
        let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line);
        let fields = serde_json::from_slice(line).map_err(|error| {
            anyhow!("not a JSON object (column {}); write each record on one line, like {{\"answer\": \"A->C\"}}", error.column())
        });
        Ok(Record(fields?))
    }

    fn field(&self, key: &str) -> Result<Value> {
        let parse = |raw: &&RawValue| serde_json::from_str(raw.get());
        self.0.get(key).map_or(Ok(Value::Null), parse).with_context(|| format!("`{key}`"))
    }

    /// A field as it would be typed on the command line.
    fn typed(&self, key: &str) -> Result<Option<String>> {
        Ok(Some(self.field(key)?).filter(|value| !value.is_null()).map(|value| typed(&value)))
    }

    fn grade(
        &self,
        defaults: &PuzzleArgs,
        disks: Option<Disk>,
        judge: &mut Judge,
    ) -> Result<Grade> {
        let mut args = defaults.clone();
        args.pegs = self.typed("pegs")?.or(args.pegs);
        args.from = self.typed("from")?.or(args.from);
        args.to = self.typed("to")?.or(args.to);
        match self.field("names")? {
            Value::Null => {}
            Value::Array(names) => args.names = Some(names.iter().map(typed).collect()),
            _ => bail!("`names` is not a list; write it like [\"A\", \"B\", \"C\"]"),
        }
        if let Some(rule) = self.typed("rule")? {
            args.rule = RuleArgs::default();
            match rule.to_lowercase().as_str() {
                "classic" => {}
                "restricted" => args.rule.restricted = true,
                "cyclic" => args.rule.cyclic = true,
                _ => bail!("{} is not a rule; use classic, restricted or cyclic", quote(&rule)),
            }
        }
        let setup = args.validate()?;
        let disks = self.typed("disks")?.as_deref().map(parse_disks).transpose()?.or(disks);
        if disks.is_none() && !setup.knows_disks() {
            bail!("the number of disks is missing; add `disks`, or give N on the command line");
        }
        let puzzle = setup.puzzle(disks)?;
        match self.field("answer")? {
            Value::String(answer) => Ok(Grade::of(answer.as_bytes(), puzzle, setup.names, judge)?),
            Value::Null if self.0.contains_key("answer") => {
                let mut reading = Reading::at(&puzzle.start);
                reading.give_up(None, "the answer is null");
                Ok(Grade::from_reading(reading, puzzle, setup.names, judge))
            }
            _ => bail!("`answer` is missing or not text; give the moves as one string"),
        }
    }
}

fn typed(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        // Data frames write 3 as `3.0`.
        Value::Number(number) => number.to_string().trim_end_matches(".0").to_owned(),
        other => other.to_string(),
    }
}
