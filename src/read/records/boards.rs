//! Finds printed positions, whose numbers would pass for moves. A position has a stack for each peg
//! and no disk twice, while as many moves as there are pegs always name one peg twice.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::{ends_line, may_be_move};
use crate::read::Reader;
use crate::read::tokens::Class::{self, *};
use crate::read::tokens::{Label, Token, key, says};

#[derive(Default)]
pub struct Boards {
    pegs: usize,
    disks: u64,
    /// How the last board began, and the size and key of the move that it was appended to. They
    /// show where one begins that the end of the input has cut short.
    pub last: Option<Opening>,
    appended_to: Option<(usize, u64)>,
    /// The last line that may be a move, until there has been a board.
    move_before: Vec<Class>,
    /// How many more lines belong to the last board.
    rows_left: usize,
    pub has_bare_rows: bool,
}

/// Whether the first peg has a noun, its label, and the sign after that. Stacks in brackets need none.
type Opening = Option<(bool, u64, Class)>;

/// The disks of a stack, and how many tokens there are up to its end.
type Stack = (Vec<u64>, usize);

impl Boards {
    pub fn new(reader: Reader) -> Boards {
        Boards {
            pegs: reader.names.count(),
            disks: reader.puzzle.disks().into(),
            ..Boards::default()
        }
    }

    /// Makes one token of each position in a line, and drops one that is appended to a move.
    pub fn fold(&mut self, line: &[Token], text: &[u8], is_torn: bool) -> Vec<Token> {
        if let Some((size, wording)) = self.appended_to
            && let Some(start) = line.get(..size).filter(|start| is_torn && key(*start) == wording)
        {
            return start.to_vec();
        }
        let (mut tokens, mut at) = (Vec::with_capacity(line.len()), 0);
        while let Some(first) = line.get(at) {
            let size = self.size(line, at, text);
            at += size.unwrap_or(1);
            let board = Token::new(Board, None, first.span.start..line[at - 1].span.end);
            tokens.push(size.map_or_else(|| first.clone(), |_| board));
        }
        if self.last.is_none() && may_be_move(&tokens) {
            self.move_before = tokens.iter().map(|token| token.class).collect();
        }
        if let Some(start) = self.trailing(&tokens, text) {
            tokens.truncate(start + 1);
            tokens[start].class = Board;
        }
        self.has_bare_rows |= matches!(tokens[..], [Token { class: Board, .. }]) && is_bare(line);
        if let Some(board) = tokens.iter().position(|token| token.class == Board)
            && says!(tokens, "hole _* hole _* board")
            && !says!(tokens[board..], "hole|dots")
        {
            let leads_on = |token: &&Token| {
                is_wording(token) || matches!(token.class, Arrow | Verb | Brace | Stop)
            };
            tokens.truncate(board - tokens[..board].iter().rev().take_while(leads_on).count());
            self.appended_to = Some((tokens.len(), key(&tokens)));
        }
        tokens
    }

    /// Where a position begins that has no labels, but follows a move and holds every disk once:
    /// `| A → C | 3, 2 | - | 1 |`, `A → C (32 | | 1)`.
    fn trailing(&self, line: &[Token], text: &[u8]) -> Option<usize> {
        // Each digit is a disk, so that it doesn't matter what separates them.
        let mut unseen: Vec<u64> =
            (2..10).contains(&self.disks).then(|| (1..=self.disks).collect())?;
        let is_filling =
            |token: &Token| is_wording(token) || matches!(token.class, Unsquare | Unparen);
        let mut start = line.len();
        while !unseen.is_empty() {
            start = line[..start].iter().rposition(|token| !is_filling(token))?;
            for digit in &text[line[start].span.clone()] {
                let disk = u64::from(char::from(*digit).to_digit(10)?);
                unseen.swap_remove(unseen.iter().position(|&other| other == disk)?);
            }
        }
        let end = line[..start].iter().rposition(|token| !is_filling(token))? + 1;
        says!(line[..end], "(hole _? (to|arrow) peg? | capital comma) hole$").then_some(end)
    }

    /// Whether a line is one peg of a position. `Peg 1: 3 2` is told from a move by the lines after
    /// it: `rows` gives the tokens of as many as there are pegs.
    pub fn is_row(&mut self, line: &[Token], text: &[u8], rows: impl Fn() -> Vec<Token>) -> bool {
        if self.rows_left == 0
            && says!(
                line,
                "^(_{0,4} hole (colon|comma|open|arrow square) | square) (number|comma|open|close|dash|word|top)*$"
            )
            && self.end_of_opening(line, text).is_none()
            && let rows = rows()
            && let Some(end) =
                self.end_of_opening(&rows, text).filter(|&end| !says!(rows[end..], "hole"))
        {
            let lines = text[rows[0].span.start..rows[end - 1].span.end]
                .split(|byte| b"\r\n".contains(byte));
            self.rows_left = lines.filter(|line| !line.is_empty()).count();
            self.has_bare_rows |= is_bare(line);
        }
        self.rows_left.checked_sub(1).inspect(|&rest| self.rows_left = rest).is_some()
    }

    /// Where the position ends that these tokens open with.
    fn end_of_opening(&mut self, tokens: &[Token], text: &[u8]) -> Option<usize> {
        let mut starts = 0..=tokens.iter().take_while(|token| is_wording(token)).take(8).count();
        starts.find_map(|start| Some(start + self.size(tokens, start, text)?))
    }

    /// How many tokens the position takes that begins at `start`.
    fn size(&mut self, line: &[Token], start: usize, text: &[u8]) -> Option<usize> {
        let tokens = line.get(start..).filter(|tokens| !tokens.is_empty())?;
        let first = label(tokens, text).filter(|&first| first <= 1 || tokens[0].class != Number);
        let before = line[..start].last().map(|token| token.class);
        let opening =
            first.map(|first| (matches!(before, Some(Peg | Word)), first, tokens[1].class));
        let (mut stacks, reach) = match first {
            Some(_) if matches!(before, Some(Disk | Step)) => return None,
            Some(first) => self.labelled(tokens, first, text),
            None => self.bracketed(tokens),
        };
        let has_more = stacks.len() > self.pegs;
        stacks.truncate(self.pegs);
        let (size, mut seen) = (stacks.last()?.1, FxHashSet::default());
        let disks = || stacks.iter().flat_map(|(disks, _)| disks);
        let are_stacked = stacks.iter().all(|(disks, _)| disks.is_sorted_by(u64::gt))
            && !disks().any(|&disk| disk == 0);

        // The last two tokens of the input may be half a label, and its last number half a disk.
        let mut rest = text[tokens.last()?.span.end..].iter();
        let is_torn = reach + 2 * usize::from(!ends_line(text)) >= tokens.len()
            && rest.len() < 8
            && !rest.any(u8::is_ascii_alphanumeric);
        let is_begun = match (self.last == Some(opening), first) {
            (true, Some(_)) => true,
            (false, _) if is_torn && self.opens_first(line, start, &stacks[0]) => true,
            (false, None) => false,
            _ => stacks.len() > 1 && are_stacked && disks().next().is_some(),
        };
        let half = disks().count().saturating_sub(is_torn.into());
        disks().take(half).all(|disk| seen.insert(*disk)).then_some(())?;
        if is_torn && is_begun {
            return Some(tokens.len());
        }
        (stacks.len() == self.pegs && disks().skip(half).all(|disk| seen.insert(*disk)))
            .then_some(())?;

        // Among more lists, only a whole position shows where the moves end.
        let stands_apart = !has_more
            && !text[..tokens[0].span.start].trim_ascii_end().ends_with(b"]")
            && !text[tokens[size - 1].span.end..].trim_ascii_start().starts_with(b"[");
        let is_whole = seen.len() as u64 == self.disks && disks().all(|&disk| disk <= self.disks);
        let is_board = if first.is_some() {
            !seen.is_empty()
        } else {
            stands_apart || is_whole && are_stacked
        };
        is_board.then(|| {
            self.last = Some(opening);
            size
        })
    }

    /// Whether a line begins the first board: with the largest disk, and unlike the move before it.
    fn opens_first(&self, line: &[Token], start: usize, (disks, size): &Stack) -> bool {
        let stack: Vec<Class> = line[start..][..*size].iter().map(|token| token.class).collect();
        line[..start].iter().all(is_wording)
            && disks.first() == Some(&self.disks)
            && !self.move_before.is_empty()
            && !self.move_before.windows(*size).any(|old| old == stack)
    }

    /// `1: 3 2, Peg 2: (empty), Peg 3 -> [1]`, and how far the tokens could belong to it.
    fn labelled(&self, tokens: &[Token], first: u64, text: &[u8]) -> (Vec<Stack>, usize) {
        let mut stacks = vec![(Vec::new(), 2)];
        for (at, token) in tokens.iter().enumerate().skip(2) {
            let (label, count) = (label(&tokens[at..], text), stacks.len());
            let (disks, end) = &mut stacks[count - 1];
            match (token.number(), token.class) {
                _ if count < self.pegs && label == Some(first + count as u64) => {
                    stacks.push((Vec::new(), at + 2))
                }
                (Some(disk), _) if label.is_none() => {
                    disks.push(disk);
                    *end = at + 1;
                }
                (_, Unsquare | Unparen) => {
                    *end = at + 1;
                    if count == self.pegs {
                        return (stacks, at);
                    }
                }
                _ if at >= *end && !is_wording(token) => return (stacks, at),
                _ => {}
            }
        }
        (stacks, tokens.len())
    }

    /// `[3, 2] B: [] C: [1]`, with a stack too many if more follow.
    fn bracketed(&self, tokens: &[Token]) -> (Vec<Stack>, usize) {
        let (mut stacks, mut at) = (Vec::new(), 0);
        let is_between =
            |token: &&Token| token.is_hole() || matches!(token.class, Comma | Colon | Peg);
        while stacks.len() <= self.pegs && tokens.get(at).is_some_and(|token| token.class == Square)
        {
            let inside =
                tokens[at + 1..].iter().take_while(|token| matches!(token.class, Number | Comma));
            let close = at + 1 + inside.clone().count();
            if tokens.get(close).is_some_and(|token| token.class != Unsquare) {
                break;
            }
            at = tokens.len().min(close + 1);
            stacks.push((inside.filter_map(Token::number).collect(), at));
            at += tokens[at..].iter().take(4).take_while(is_between).count();
        }
        (stacks, at)
    }
}

/// The peg that `A:`, `1 [`, `C -> [`, `A(3` or `A|` begins, as a number.
fn label(tokens: &[Token], text: &[u8]) -> Option<u64> {
    let is_label = match [1, 2].map(|at| tokens.get(at).map_or(Stop, |token| token.class)) {
        [Colon | Square, _] | [Arrow, Square] | [Paren, Number | Unparen] => true,
        [Comma, _] => {
            // Elsewhere, a bar that stands apart is more likely that of a table.
            let Range { start, end } = tokens[0].span;
            let opens_line = tokens[0].class != Number && (start == 0 || ends_line(&text[..start]));
            let at = if opens_line { tokens[1].span.start } else { end };
            matches!(text[at..], [b'|'] | [b'|', b' ' | b'\r' | b'\n', ..])
        }
        _ => false,
    };
    let is_adjacent = || !text[tokens[0].span.end..tokens[1].span.start].contains(&b'\n');
    match tokens[0].label.filter(|_| is_label && is_adjacent())? {
        Label::Number(number) => Some(number),
        Label::Letter(letter) => Some(letter.into()),
        Label::Peg(peg) => Some(peg.index() as u64),
        _ => None,
    }
}

/// Whether a line is nothing but numbers, as a board's rows can be.
pub fn is_bare(tokens: &[Token]) -> bool {
    says!(tokens, "^(number|colon|comma|open|close)+$")
}

/// Whether a line's numbers could be the disks of one peg. Two that rise are more likely a move.
pub fn is_stack(tokens: &[Token]) -> bool {
    let disks: Vec<u64> = tokens.iter().filter_map(Token::number).collect();
    !disks.contains(&0)
        && (disks.is_sorted_by(u64::gt) || disks.len() > 2 && disks.is_sorted_by(u64::lt))
}

/// What can stand in a position besides its pegs and disks.
fn is_wording(token: &Token) -> bool {
    matches!(token.class, Comma | Colon | Dash | Square | Paren | Peg | Top | Word)
}
