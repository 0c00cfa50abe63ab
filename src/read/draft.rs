//! Which of several lists in a text is the one that counts.

use std::ops::Range;

use memchr::{memchr_iter, memchr2_iter};

use super::scan::Scanner;
use super::survey::Survey;
use crate::core::Puzzle;

/// Each takes time to look at, and nobody follows an answer with this many empty drafts.
const MOST_DRAFTS: usize = 1000;

/// The list that counts.
pub struct Draft {
    /// Its bytes. If they reach the end of the text, the list may go on in what is still unread.
    pub span: Range<usize>,
    /// What marks it, like `<answer>`.
    pub marker: Option<&'static str>,
    pub is_bracketed: bool,
    pub survey: Survey,
}

/// Narrows the text down: to the last `<answer>` block, then to the last `moves = [` list in that.
pub fn choose(text: &[u8], scanner: &mut Scanner, puzzle: &Puzzle) -> Draft {
    let mut draft = |span: Range<usize>, marker, is_bracketed| {
        let survey = Survey::of(&text[span.clone()], is_bracketed, scanner, puzzle);
        Draft { span, marker, is_bracketed, survey }
    };
    let holds_moves = |draft: &Draft| draft.survey.moves > 0;
    let tags = |tag: &[u8]| ends_of(text, tag, 0);

    let closings = tags(b"</answer>");
    let block = latest_first(tags(b"<answer>"), text.len()).find_map(|span| {
        let closing = closings.get(closings.partition_point(|&end| end <= span.start));
        match closing.filter(|&&end| end <= span.end) {
            Some(&end) => Some(span.start..end),
            // Prose may speak of the tag, so an unclosed one needs moves to count.
            None => holds_moves(&draft(span.clone(), None, false)).then_some(span),
        }
    });

    let within = block.clone().unwrap_or(0..text.len());
    let brackets = memchr_iter(b'[', &text[within.clone()]).map(|at| within.start + at);
    let lists =
        brackets.filter(|&at| names_moves(&text[within.start..at])).map(|at| at + 1).collect();
    let mut lists =
        latest_first(lists, within.end).map(|span| draft(span, Some("moves = ["), true));
    if let Some(list) = lists.find(holds_moves) {
        return list;
    }
    if let Some(block) = block {
        return draft(block, Some("<answer>"), false);
    }
    // Reasoning is not the answer, even if no answer follows.
    let thoughts =
        ["</think>", "</thinking>", "</reasoning>"].map(|tag| (tags(tag.as_bytes()).pop(), tag));
    let (start, marker) = match thoughts.into_iter().max() {
        Some((Some(end), tag)) => (end, Some(tag)),
        _ => (0, None),
    };
    let mut headings = ends_of(text, b"final answer", "final ans".len());
    headings.retain(|&end| end > start);
    let mut finals =
        latest_first(headings, text.len()).map(|span| draft(span, Some("Final answer"), false));
    let last = finals.find(|after| after.survey.moves + after.survey.doubts > 0);
    last.unwrap_or_else(|| draft(start..text.len(), marker, false))
}

/// Where `marker` ends, in any case. The search is for its byte at index `rare`.
fn ends_of(text: &[u8], marker: &[u8], rare: usize) -> Vec<usize> {
    let end_of_match = |at: usize| {
        let start = at.checked_sub(rare)?;
        let end = start + marker.len();
        text.get(start..end)?.eq_ignore_ascii_case(marker).then_some(end)
    };
    memchr2_iter(marker[rare], marker[rare].to_ascii_uppercase(), text)
        .filter_map(end_of_match)
        .collect()
}

/// Each stretch from one start to the next, from the last one back.
fn latest_first(starts: Vec<usize>, mut end: usize) -> impl Iterator<Item = Range<usize>> {
    starts
        .into_iter()
        .rev()
        .take(MOST_DRAFTS)
        .map(move |start| start..std::mem::replace(&mut end, start))
}

/// Whether the text ends in `moves =` or `"moves":`.
fn names_moves(text: &[u8]) -> bool {
    let name = match text.trim_ascii_end() {
        [name @ .., b'='] => name.trim_ascii_end(),
        [name @ .., b'"', b':'] => name,
        _ => return false,
    };
    name.last_chunk::<5>().is_some_and(|word| word.eq_ignore_ascii_case(b"moves"))
}
