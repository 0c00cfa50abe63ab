//! Finds a first move that a program printed right after its prompt or its count.

use crate::read::Reader;
use crate::read::records::Record;
use crate::read::records::boards::is_stack;
use crate::read::shapes::Shapes;
use crate::read::tokens::{Token, says};

const MOST_PROMPT_TOKENS: usize = 64;
/// Without another move to go by, only the last few records may hold one.
const MOST_CANDIDATES: usize = 8;

/// The index of the record, and of the token where the move starts.
pub fn first_move(
    records: &[Record],
    text: &[u8],
    shapes: &Shapes,
    reader: Reader,
) -> Option<(usize, usize)> {
    let claim = |index: usize, start: usize| shapes.claim(&records[index].tokens[start..], reader);
    let mut common = (0..records.len()).filter(|&index| shapes.is_common(&records[index].tokens));
    let next = common.next().or_else(|| (0..records.len()).find(|&at| claim(at, 0).is_some()));
    let later: Vec<usize> = common.take(4).collect();

    let start_in = |index: usize| {
        let tokens = &records[index].tokens;
        let prompt = |start: usize| &tokens[..start];
        // `We must move …` is a sentence, where the list says `Move …`.
        let runs_on = |start: usize| {
            let capital = text[tokens[start].span.start].wrapping_sub(b'a' - b'A');
            next.is_some_and(|next| text[records[next].tokens[0].span.start] == capital)
        };
        let starts = (1..tokens.len().min(MOST_PROMPT_TOKENS)).filter(|&start| {
            !says!(prompt(start), "about | ^(source|target|name)")
                && (says!(prompt(start), "(colon|junk|arrow|is)$")
                    || !says!(prompt(start), "verb | from | disk (hole|$)") && !runs_on(start))
        });
        let is_asked = |&start: &usize| {
            says!(
                prompt(start),
                "(intro|disks|moves|^letter) _* (colon|junk|arrow|is)$ | intro _* disks$"
            ) && later.is_empty()
                && claim(index, 0).is_none()
                && claim(index, start).is_some()
        };
        // Only at the start of a line is `#` known to mark a step.
        let is_numbered = |start: usize| {
            let step =
                next.map(|next| &records[next].tokens[..1]).filter(|step| says!(step, "step"));
            step.is_some_and(|step| shapes.is_common(&[step, &tokens[start..]].concat()))
        };
        let alike =
            starts.clone().find(|&start| shapes.is_common(&tokens[start..]) || is_numbered(start));
        let start = alike.or_else(|| starts.clone().find(is_asked))?;
        // A title may end like the first move.
        let pegs = |index, start| claim(index, start).map(|claim| (claim.disk, claim.pegs));
        let is_title = next.is_some_and(|next| pegs(next, 0) == pegs(index, start));
        (!is_title || says!(prompt(start), "intro")).then_some((index, start))
    };

    // It stands no further from the next move than the moves after it do from each other. Where
    // none come after, only a question for the number of disks can be told from other prose.
    let line = |index: usize| records[index].place.line;
    let gaps = next.iter().chain(&later).zip(&later).map(|(&one, &after)| line(after) - line(one));
    let gap = gaps.fold(1, u64::max);
    let is_near = |&index: &usize| {
        next.is_none_or(|next| line(next) - line(index) <= gap)
            || later.is_empty() && says!(&records[index].tokens, "^intro [^hole]* disks")
    };
    let opening = (0..records.len()).find(|&at| claim(at, 0).is_some());
    let before = (0..next.unwrap_or(records.len())).rev().take(MOST_CANDIDATES);
    before
        .filter(is_near)
        .filter(|&index| opening.is_none_or(|opening| index <= opening))
        .filter(|&index| {
            !shapes.is_other(&records[index].tokens) && !is_heading(&records[index].tokens)
        })
        .find_map(start_in)
}

/// `Hanoi (3 disks): A -> C`, `Disks: 1, 2, 3`
fn is_heading(tokens: &[Token]) -> bool {
    says!(tokens, "^[^intro moves is]* number disks _? colon hole arrow hole$")
        || says!(tokens, "^disks colon (number comma?){3,}$") && is_stack(tokens)
}
