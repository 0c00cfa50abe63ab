//! The grammar of one move.
//!
//! A move has three slots: disk, from and to. Words, keys and arrows fill them in any order, and
//! operands that nothing marks fill the rest by position. A word outside the vocabulary may stand
//! for the verb or for "disk", but not for both, so that prose isn't taken for a move.

use super::item::{Label, Said, Style};
use super::token::{Kind, Token, clamp};
use super::words::Word;

/// No move is longer, which keeps every look ahead short.
const MOST_TOKENS: usize = 48;

/// The move at the start of `tokens`, and how many tokens it takes.
pub fn parse(tokens: &[Token]) -> Option<(Said, usize)> {
    let tokens = &tokens[..tokens.len().min(MOST_TOKENS)];
    let mut phrase = Phrase { tokens, at: numbering(tokens), ..Phrase::default() };
    while (phrase.from.is_none() || phrase.to.is_none()) && phrase.advance()? {}
    let said = phrase.said()?;
    Some((said, phrase.at))
}

/// How many tokens at the start only number the move: `4.`, `4)`, `#4`, `Step 4 of 7:`, `第4步`.
pub fn numbering(tokens: &[Token]) -> usize {
    use Kind::{Close, Colon, Dash, Decimal, Hash, Junk, Number, Open, Stop};
    use Word::{Filler, Nth, Step, Verb};

    let kind = |at: usize| tokens.get(at).map_or(Kind::End, |token| token.kind);
    let mut at = 0;
    while at < MOST_TOKENS {
        at += match [kind(at), kind(at + 1), kind(at + 2), kind(at + 3)] {
            [Kind::Word(Step | Verb), Number(..), Kind::Word(Filler) | Junk, Number(..)] => 4,
            [Open('[' | '('), Number(..), Junk, Number(..)] if matches!(kind(at + 4), Close(_)) => {
                5
            }
            [Kind::Word(Step), Hash, Number(..), _] | [Number(..), Junk, Number(..), Colon] => 3,
            [Kind::Word(Verb), Hash, Number(..), Colon | Stop | Dash] => 3,
            [Kind::Word(Nth), Number(..), Kind::Word(Step), _] => 3,
            [Number(..), Kind::Word(Nth), Kind::Word(Step | Verb), Colon] => 3,
            [Open(_), Number(..), Close(_), next] if next != Kind::Comma => 3,
            [Kind::Word(Verb), Number(..), Colon | Stop | Dash | Close('('), _] => 2,
            [Kind::Word(Step) | Hash, Number(..) | Decimal, ..]
            | [Number(..), Stop | Close('('), ..] => 2,
            // `a) Move`, `[x] Move`
            [Kind::Name(_), Close('('), Kind::Word(Verb), _] => 2,
            [Open('['), Kind::Name(_), Close(_), Kind::Word(Verb)] => 3,
            [Decimal, ..] if at == 0 => 1,
            [Colon | Stop | Dash | Close('(') | Kind::Comma, ..] if at > 0 => 1,
            _ => break,
        };
    }
    at
}

/// A number or name that no word has claimed.
#[derive(Clone, Copy)]
struct Operand {
    /// Its value, if it could be a disk.
    number: Option<u32>,
    label: Label,
    /// The token before it.
    after: Kind,
    at: usize,
}

#[derive(Default)]
struct Phrase<'a> {
    tokens: &'a [Token],
    at: usize,
    disk: Option<u32>,
    from: Option<Label>,
    to: Option<Label>,
    loose: Vec<Operand>,
    brackets: usize,
    has_verb: bool,
    has_noun: bool,
    unknown_verb: bool,
    unknown_noun: bool,
    /// Words like "largest" need a number to tell which disk is meant.
    needs_number: bool,
    /// Words like "source" also describe a puzzle, so they need more to make a move.
    needs_support: bool,
}

impl Phrase<'_> {
    fn kind(&self, at: usize) -> Kind {
        self.tokens.get(at).map_or(Kind::End, |token| token.kind)
    }

    /// The first token from `at` on that isn't of these kinds.
    fn past(&self, at: usize, skipped: impl Fn(Kind) -> bool) -> usize {
        (at..self.tokens.len()).find(|&at| !skipped(self.kind(at))).unwrap_or(self.tokens.len())
    }

    /// Takes the next part. False at the end of the phrase; None if it can't be a move.
    fn advance(&mut self) -> Option<bool> {
        let (at, kind) = (self.at, self.kind(self.at));
        let next = self.kind(at + 1);
        let is_bare_move = self.from.or(self.to).is_none() && self.loose.len() >= 2;
        let has_start = self.from.is_some() || self.loose.iter().any(|one| one.number.is_none());
        // `AB AC`
        if let [.., one, other] = self.loose[..]
            && self.tokens[one.at].end == self.tokens[other.at].start
            && one.number.or(other.number).is_none()
        {
            return Some(false);
        }
        self.at += 1;
        match kind {
            Kind::Word(Word::Verb) => self.has_verb = true,
            // Not `7 moves from A to C`, nor the heading `Moves 1 to 3`.
            Kind::Word(Word::Moves)
                if self.has_noun
                    || self.unknown_noun
                    || (self.loose.is_empty() && !next.is_number()) =>
            {
                self.has_verb = true;
            }
            Kind::Word(Word::Disk) => self.disk_noun(at)?,
            Kind::Word(Word::Smallest) => self.disk = self.disk.or(Some(1)),
            Kind::Word(Word::Size) => self.needs_number = true,
            Kind::Word(Word::Top) if next.is_number() => return None,
            Kind::Word(Word::From | Word::Source) if self.from.is_none() => {
                self.needs_support |= kind == Kind::Word(Word::Source);
                self.from = Some(self.peg()?);
            }
            Kind::Word(Word::To | Word::Target) | Kind::Arrow if self.to.is_none() => {
                self.destination(kind)?
            }
            Kind::Word(Word::On) if has_start => self.destination(kind)?,
            Kind::Word(Word::Peg)
                if self.loose.last().is_none_or(|last| last.at + 1 != at)
                    || next.label().is_some() =>
            {
                // Without a name it is the whole tower that moves.
                let label = self.kind(self.past(at + 1, |kind| kind == Kind::Hash)).label();
                label.or(self.from)?;
            }
            // The article.
            Kind::Name(_) if next == Kind::Word(Word::Disk) && self.has_verb && !has_start => {}
            Kind::Number(..) | Kind::Name(_) if self.loose.len() < 8 => self.operand(at)?,
            Kind::Open(_) => self.open(),
            Kind::Close(_) if self.brackets > 0 && !is_bare_move => self.brackets -= 1,
            Kind::Comma if !(is_bare_move && self.ends_at_comma()) => {}
            Kind::Unknown(_) if !has_start && !is_bare_move => self.unknown(next)?,
            Kind::Word(
                Word::Filler | Word::Order | Word::Is | Word::Top | Word::Nth | Word::On,
            ) if !is_bare_move || self.has_route_ahead() => {}
            Kind::Colon | Kind::Dash
                if !is_bare_move || next.label().is_some() || self.has_route_ahead() => {}
            Kind::Word(Word::Nth) if next == Kind::Word(Word::Disk) => {}
            Kind::Word(Word::Peg) | Kind::Hash => {}
            _ => {
                self.at = at;
                return Some(false);
            }
        }
        Some(true)
    }

    fn has_route_ahead(&self) -> bool {
        let marks = |kind| matches!(kind, Kind::Arrow | Kind::Word(Word::From | Word::To));
        self.loose.iter().all(|one| one.number.is_some())
            && self.brackets == 0
            && self.tokens[self.at..].iter().any(|token| marks(token.kind))
    }

    /// In `A C, A B` the comma parts two moves; in `1,A,C` it doesn't.
    fn ends_at_comma(&self) -> bool {
        let [.., one, other] = self.loose[..] else { return false };
        let has_operand_next = self
            .kind(self.past(self.at, |kind| matches!(kind, Kind::Word(Word::Peg | Word::Disk))))
            .label()
            .is_some();
        let is_spaced = self.tokens[one.at..other.at].iter().all(|token| token.kind != Kind::Comma);
        (is_spaced || !has_operand_next) && !self.has_route_ahead()
    }

    fn operand(&mut self, at: usize) -> Option<()> {
        let after = self.kind(at.wrapping_sub(1));
        let number = match self.kind(at) {
            Kind::Number(value, _) if after != Kind::Word(Word::Peg) => Some(clamp(value)),
            _ => None,
        };
        let label = self.kind(at).label()?;
        self.loose.push(Operand { number, label, after, at });
        Some(())
    }

    /// `disk 2`, `"disk_id": 2`, `第 2 个盘`, or a plain `disk`.
    fn disk_noun(&mut self, at: usize) -> Option<()> {
        self.has_noun = true;
        let between =
            |kind| matches!(kind, Kind::Colon | Kind::Hash | Kind::Stop | Kind::Word(Word::Filler));
        let number_at = self.past(at + 1, between);
        let counted = self.loose.last().filter(|last| {
            let joins = |kind| matches!(kind, Kind::Word(Word::Nth | Word::Filler));
            last.number.is_some() && self.past(last.at + 1, joins) == at
        });
        if let Kind::Number(value, _) = self.kind(number_at)
            && (counted.is_none() || !self.has_verb)
        {
            self.at = number_at + 1;
            self.set_disk(clamp(value))?;
        } else if let Some(&Operand { number, after, at: number_at, .. }) = counted {
            self.loose.pop();
            let is_nth = [after, self.kind(number_at + 1)].contains(&Kind::Word(Word::Nth));
            match number? {
                // `Move 1 disk` says how many, not which.
                1 if !is_nth => {}
                // So does `2 个盘`.
                _ if !is_nth && number_at + 1 < at => return None,
                disk => self.set_disk(disk)?,
            }
        }
        Some(())
    }

    fn set_disk(&mut self, disk: u32) -> Option<()> {
        (*self.disk.get_or_insert(disk) == disk).then_some(())
    }

    fn unknown(&mut self, next: Kind) -> Option<()> {
        let slot = match next {
            Kind::Number(..) | Kind::Hash if !self.has_noun => &mut self.unknown_noun,
            // `Example: …` is no verb.
            Kind::Colon => return None,
            _ => &mut self.unknown_verb,
        };
        (!std::mem::replace(slot, true)).then_some(())
    }

    /// Brackets group a move, unless they hold a remark such as `(smallest)`.
    fn open(&mut self) {
        let close = self.past(self.at, |kind| !matches!(kind, Kind::Open(_) | Kind::Close(_)));
        let inside = || self.tokens[self.at..close].iter().map(|token| token.kind);
        let has_route = inside().any(|kind| matches!(kind, Kind::Arrow | Kind::Word(Word::To)));
        let operands = inside().filter(|kind| kind.label().is_some()).count();
        let follows_slot = self.disk.is_some() || self.from.is_some();
        let is_remark = !has_route
            && (operands == 0 || follows_slot && (operands == 1 || inside().any(Kind::is_word)));
        if is_remark && matches!(self.kind(close), Kind::Close(_)) {
            self.at = close + 1;
        } else {
            self.brackets += 1;
        }
    }

    /// The peg after a word like `from`: `A`, `rod A`, `the left peg`, `source peg 1`, `[A]`.
    fn peg(&mut self) -> Option<Label> {
        use Word::{Filler, Peg, Source, Target, Top};
        let leads_up = |kind| {
            matches!(
                kind,
                Kind::Colon
                    | Kind::Hash
                    | Kind::Open(_)
                    | Kind::Word(Filler | Peg | Top | Source | Target)
            )
        };
        let at = self.past(self.at, leads_up);
        let opened = (self.at..at).filter(|&at| matches!(self.kind(at), Kind::Open(_))).count();
        let label = match self.kind(at) {
            Kind::Unknown(hash) => Label::Word(hash),
            kind => kind.label()?,
        };
        self.at = at + 1;
        if opened > 0 {
            // `A -> [3, 2]` shows a peg's disks.
            matches!(self.kind(self.at), Kind::Close(_)).then_some(())?;
            self.at += 1;
        }
        let noun_at = self.past(self.at, |kind| kind == Kind::Word(Word::Nth));
        if self.kind(noun_at) == Kind::Word(Peg) && self.kind(noun_at + 1).label().is_none() {
            self.at = noun_at + 1;
        }
        Some(label)
    }

    fn destination(&mut self, marker: Kind) -> Option<()> {
        self.needs_support |= marker == Kind::Word(Word::Target);
        let number = self.kind(self.at);
        let mut to = self.peg()?;
        if marker == Kind::Arrow && self.kind(self.at) == Kind::Arrow {
            // `a->2->b`. With numbers for pegs, nothing tells which of the three is the disk.
            let Kind::Number(disk, _) = number else {
                return None;
            };
            self.set_disk(clamp(disk))?;
            self.at += 1;
            (!self.kind(self.at).is_number()).then_some(())?;
            to = self.peg()?;
        }
        self.to = Some(to);
        if self.from.is_none()
            && !matches!(
                self.kind(self.past(self.at, |kind| kind == Kind::Comma)),
                Kind::Word(Word::From | Word::Source)
            )
        {
            // `Move 2 to C` names a disk, not a peg.
            self.from = Some(self.loose.pop().filter(|from| is_alike(from.label, to))?.label);
        }
        Some(())
    }

    /// `A -> C (disk 1)`, `from A to C move disk 1`
    fn trailing_disk(&mut self) {
        use Kind::{Colon, Comma, Dash, Open};
        let noun_at = self.past(self.at, |kind| {
            matches!(kind, Comma | Colon | Dash | Open('(' | '[') | Kind::Word(Word::Verb))
        });
        let number_at = self.past(noun_at + 1, |kind| {
            matches!(kind, Colon | Kind::Hash | Kind::Word(Word::Filler))
        });
        if self.kind(noun_at) == Kind::Word(Word::Disk)
            && let Kind::Number(disk, _) = self.kind(number_at)
            && matches!(self.kind(number_at + 1), Kind::End | Kind::Close(_) | Kind::Stop | Comma)
        {
            (self.disk, self.has_noun, self.at) = (Some(clamp(disk)), true, number_at + 1);
        }
    }

    /// Takes the two pegs from among the bare operands.
    fn bare_pegs(&mut self) -> Option<(Label, Label)> {
        let is_cut_off = self.brackets > 0 && self.kind(self.at) == Kind::End;
        let names: Vec<usize> =
            (0..self.loose.len()).filter(|&i| self.loose[i].number.is_none()).collect();
        let [from, to] = match names[..] {
            [from, to] => [from, to],
            [] => [self.loose.len().checked_sub(2)?, self.loose.len() - 1],
            _ => return None,
        };
        let (to, from) = (self.loose.remove(to), self.loose.remove(from));
        // Not a time, a date, a board like `A=[] B=[]`, or a legend like `A (left)` or `A - left`.
        let (first, second) = (self.tokens[from.at], self.tokens[to.at]);
        let joins = |token: &Token| match token.kind {
            Kind::Colon => {
                !second.kind.is_number() && token.end == second.start && first.end == token.start
            }
            Kind::Dash => self.loose.is_empty() || !names.is_empty(),
            kind => matches!(kind, Kind::Comma | Kind::Number(..) | Kind::Word(Word::Peg)),
        };
        let is_legend =
            from.label == to.label && first.end - first.start != second.end - second.start;
        let is_joined = self.tokens[from.at + 1..to.at].iter().all(joins) && !is_legend;
        let has_words = self.unknown_verb || self.unknown_noun;
        let is_short = self.loose.len() <= 2 - usize::from(self.brackets > 0);
        (is_joined && is_short && !is_cut_off && !has_words && is_alike(from.label, to.label))
            .then_some((from.label, to.label))
    }

    fn said(&mut self) -> Option<Said> {
        let (from, to, style) = match (self.from, self.to) {
            (Some(from), Some(to)) => (from, to, Style::Marked),
            (None, None) => {
                let (from, to) = self.bare_pegs()?;
                let style = match self.loose.len() {
                    _ if self.has_verb || self.has_noun => Style::Marked,
                    0 => Style::Pair,
                    _ => Style::Triple,
                };
                (from, to, style)
            }
            _ => return None,
        };

        // What is left over is the disk, after any numbers that count or time the move.
        let is_leading = |one: &Operand| {
            !self.tokens[..one.at]
                .iter()
                .any(|token| matches!(token.kind, Kind::Word(Word::Verb | Word::Disk)))
        };
        let spare = match self.disk {
            Some(_) => &self.loose[..],
            None => &self.loose[..self.loose.len().saturating_sub(1)],
        };
        if !spare.iter().all(|one| one.number.is_some() && is_leading(one)) {
            return None;
        }
        let mut leads = false;
        if self.disk.is_none()
            && let Some(last) = self.loose.last()
        {
            // `Move 4 A -> C` may count the moves, but `Move 4 from A to C` names a disk.
            let is_sentence =
                self.tokens[..self.at].iter().any(|token| token.kind == Kind::Word(Word::From));
            let is_first = last.at < self.at - 1 && (is_leading(last) || !is_sentence);
            leads = self.loose.len() == 1 && is_first && !self.unknown_noun;
            self.disk = Some(last.number?);
        }
        if self.disk.is_none() || leads {
            let before = self.at;
            self.trailing_disk();
            leads &= self.at == before;
        }

        let is_word = |label| matches!(label, Label::Word(_));
        let in_object = self.tokens[..self.at].iter().any(|token| token.kind == Kind::Open('{'));
        let is_sure = (!self.unknown_verb || (self.has_noun && !self.has_verb))
            && (!self.unknown_noun || self.has_verb)
            && (!self.needs_number || self.disk.is_some())
            && (!self.needs_support || self.disk.is_some() || self.has_verb || in_object)
            && !(is_word(from) && is_word(to))
            && (!is_word(from) && !is_word(to) || self.disk.is_some());
        is_sure.then(|| Said { disk: self.disk, leads, from, to, style, shape: self.shape() })
    }

    fn shape(&self) -> u16 {
        let code = |token: &Token| match token.kind {
            Kind::Word(Word::Disk) => Some(1),
            Kind::Word(Word::From) => Some(2),
            Kind::Word(Word::To) => Some(3),
            Kind::Arrow => Some(4),
            kind => kind.label().map(|_| 5),
        };
        let codes = self.tokens[numbering(self.tokens)..self.at].iter().filter_map(code);
        codes.fold(0, |hash, code| hash.wrapping_mul(7).wrapping_add(code))
    }
}

/// Whether two pegs are both numbers or both not.
fn is_alike(one: Label, other: Label) -> bool {
    matches!(one, Label::Number(_)) == matches!(other, Label::Number(_))
}
