//! What a list comes to where it ends: the doubts after its last move, and its count.

use super::Replay;
use super::interlude::Interlude;
use crate::read::item::Count;
use crate::read::outcome::{Fault, Note, Quote, Reading, Refusal};

impl Replay<'_, '_> {
    pub fn finish(self) -> Reading {
        let reading = self.outcome();
        let is_whole = self.lines_of_dots != 1
            && self.is_solved()
            && matches!(reading.fault, None | Some(Fault::Miscounted { .. }));
        match self.fallback {
            Some((fallback, length))
                if !is_whole || length.is_some_and(|length| length != reading.moves) =>
            {
                fallback
            }
            _ => reading,
        }
    }

    /// The result if the list ends here.
    pub(super) fn outcome(&self) -> Reading {
        let (mut reading, tail) =
            (self.reading.clone(), self.interlude.clone().unwrap_or_default());
        let is_solved = self.is_solved();
        let took_for_prose = |(_, quote): &(_, Quote)| Note::TookForProse { line: quote.line };
        let skipped = (self.prose_inside > 0).then_some(Note::SkippedLines(self.prose_inside));
        let (doubt, lead_doubt) = match self.last {
            None if reading.fault.is_none() => (self.lead.doubt.as_ref(), None),
            _ => (tail.doubts.first(), self.lead.doubt.as_ref()),
        };
        reading.notes.splice(0..0, skipped.into_iter().chain(lead_doubt.map(took_for_prose)));
        let is_lost = doubt.is_some_and(|(doubt, quote)| {
            let touches = self.last.is_none_or(|(_, line)| quote.line - line <= 1);
            doubt.is_broken && touches || !is_solved && (doubt.is_broken || touches)
        });
        if reading.fault.is_some() {
            return reading;
        }
        let no_moves = (self.last.is_none() && !is_solved).then_some(Refusal::NoMoves);
        if let Some(refusal) = no_moves.or(is_lost.then_some(Refusal::LikeAMove)) {
            (reading.fault, reading.quote) =
                (Some(Fault::Unreadable(refusal)), doubt.map(|(_, quote)| quote.clone()));
            return reading;
        }
        reading.notes.extend(doubt.map(took_for_prose));
        if is_solved {
            reading.notes.extend(tail.may_be_total(reading.moves));
            if let Some((count, quote)) = self.wrong_count(&tail) {
                (reading.fault, reading.quote) =
                    (Some(Fault::Miscounted { claimed: count.moves }), Some(quote));
            }
        }
        reading
    }

    fn wrong_count(&self, tail: &Interlude) -> Option<(Count, Quote)> {
        // A lone number at the start may be just N, or belong to other results that precede it.
        let is_count = |(count, _): &&(Count, Quote)| {
            let is_echo = tail.count.is_some() && count.moves == u64::from(self.puzzle.disks());
            !count.is_bare
                || !(is_echo || self.lead.has_numbers && count.moves > 2 * self.reading.moves)
        };
        let mut counts = self.lead.count.iter().filter(is_count).chain(&tail.count);
        counts
            .find(|(count, _)| count.moves != self.reading.moves && !self.has_counts_inside)
            .cloned()
    }
}
