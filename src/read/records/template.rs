//! Lines whose shape is given: by `--template`, or because `hanoi` itself prints them.

use anyhow::{Result, ensure};
use regex::bytes::{Regex, RegexBuilder};

use super::{Given, sentence};
use crate::notation::format::{Format, MoveField};
use crate::notation::names::Names;
use crate::notation::task;
use crate::notation::template::{Part, Template};
use crate::read::Reader;
use crate::read::item::{Count, Item};
use crate::read::tokens::Class::{self, *};
use crate::read::tokens::{Label, Token, look_up};

/// A template that says enough to make a move.
pub struct LineTemplate(Template<MoveField>);

impl LineTemplate {
    pub fn parse(text: &str) -> Result<LineTemplate> {
        let template = Template::parse(text.trim_ascii())?;
        let has = |field| template.uses(field) > 0;
        ensure!(
            has(MoveField::To)
                && (has(MoveField::From) || has(MoveField::Disk) || has(MoveField::DiskFromZero)),
            "that doesn't tell a move; use {{to}}, and {{from}} or {{disk}}"
        );
        Ok(LineTemplate(template))
    }
}

pub struct GivenLines {
    /// Each with the placeholders that its groups stand for.
    lines: Vec<(Regex, Vec<MoveField>)>,
    names: Names,
    /// No other line can be a move.
    is_exact: bool,
}

impl GivenLines {
    pub fn new(Reader { names, template, .. }: Reader) -> GivenLines {
        // Chosen names may be words of our own formats, like `from,via,to`, or mere signs.
        let is_plain = |name: &str| {
            name.chars().all(char::is_alphanumeric)
                && look_up(&name.to_lowercase()).is_none_or(|(class, _)| {
                    matches!(class, Left | Mid | Right | Source | Spare | Target)
                })
        };
        let own = [Format::Text, Format::Pairs, Format::Csv, Format::Jsonl].into_iter();
        let own = own.filter(|_| template.is_none() && !names.iter().all(is_plain));
        let mut lines: Vec<_> =
            own.map(|format| compile(&format.move_line(names).template, names, "")).collect();
        // Any other number or letter is a wrong peg, not another kind of line.
        lines.extend(template.map(|template| compile(&template.0, names, "|[0-9]+|[a-z]")));
        GivenLines { lines, names: names.clone(), is_exact: template.is_some() }
    }

    /// What the line at `start` means, if its shape is given, and where its text ends.
    pub fn read(&self, text: &[u8], start: usize) -> Option<(Given, usize)> {
        let read = |(line, fields): &(Regex, Vec<MoveField>)| {
            let (groups, mut found) = (line.captures(&text[start..])?, [None, None, None]);
            for (field, group) in fields.iter().zip(groups.iter().skip(1).flatten()) {
                let (slot, class, label) =
                    self.value(*field, &String::from_utf8_lossy(group.as_bytes()));
                let token =
                    Token::new(class, Some(label), start + group.start()..start + group.end());
                (found[slot].get_or_insert(token).label == Some(label)).then_some(())?;
            }
            let [disk, from, to] = found;
            Some((
                Ok(sentence(disk, from, to?)),
                start + groups.get(0)?.as_bytes().trim_ascii_end().len(),
            ))
        };
        self.lines.iter().find_map(read).or_else(|| {
            let line = text[start..].split(|byte| b"\r\n".contains(byte)).next()?.trim_ascii();
            let is_header = !self.lines.is_empty() && line == Format::Csv.templates()[0].as_bytes();
            let line = str::from_utf8(line).unwrap_or_default();
            let item = match Format::read_footer(line) {
                _ if self.is_exact || is_header || task::is_line(line, start == 0) => {
                    Item::Prose(None)
                }
                moves => Item::Count(Count { moves: moves?, is_bare: false }),
            };
            Some((Err(item), start))
        })
    }

    fn value(&self, field: MoveField, text: &str) -> (usize, Class, Label) {
        let number =
            |first: u64| Label::Number(text.parse().unwrap_or(u64::MAX).saturating_add(first));
        let peg = || {
            self.names
                .parse(text)
                .map_or(Label::Word(text.bytes().map(u64::from).sum()), Label::Peg)
        };
        match field {
            MoveField::From => (1, Name, peg()),
            MoveField::To => (2, Name, peg()),
            _ => (0, Number, number((field == MoveField::DiskFromZero).into())),
        }
    }
}

fn compile(
    template: &Template<MoveField>,
    names: &Names,
    other_pegs: &str,
) -> (Regex, Vec<MoveField>) {
    let spellings: Vec<String> = names.spellings().map(|(_, name)| regex::escape(name)).collect();
    let (mut source, mut fields) = (r"\A(?:[ \t]|├|└|─|│)*".to_owned(), Vec::new());
    for part in template.parts() {
        match part {
            Part::Text(text) => source += &regex::escape(text),
            Part::Field(MoveField::Step) => source += "[0-9]+",
            Part::Field(MoveField::State) => source += r"\[[\[\], 0-9]*\]",
            Part::Field(field) => {
                let is_peg = matches!(field, MoveField::From | MoveField::To);
                source += &if is_peg {
                    format!("((?i){}{other_pegs})", spellings.join("|"))
                } else {
                    "([0-9]+)".into()
                };
                fields.push(*field);
            }
        }
    }
    source += r"[ \t]*(?:[\r\n]|\z|</answer>)";
    let line = RegexBuilder::new(&source).unicode(false).size_limit(usize::MAX).build();
    (line.expect("all its text is escaped"), fields)
}
