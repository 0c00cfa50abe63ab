//! Makes the moves of a list, up to the first that is illegal or in doubt.
//!
//! The `slow` path takes one item at a time. The fast one takes whole `runs` of a compiled `pattern`.

mod pattern;
mod runs;
mod slow;

use std::io::{self, Read};
use std::ops::ControlFlow::{self, Break, Continue};

use self::runs::Runs;
use self::slow::Replay;
use super::Observer;
use super::item::Item;
use super::list::List;
use super::outcome::Reading;

const STRETCH_BYTES: usize = 256 << 10;

/// Replays the sample, and then what follows it in `text` and in `more`.
pub fn replay(
    list: &mut List,
    text: &[u8],
    more: Option<impl Read>,
    observer: Option<Observer>,
) -> io::Result<Reading> {
    let mut replay = Replay::new(list, more.is_some(), observer);
    let mut sample = list.sample[list.lead.items..].iter();
    let flow = sample.try_for_each(|(item, place)| replay.take(item, place, text));
    if replay.tell_observer(text).is_continue() && flow.is_continue() && list.has_moves() {
        let rest = &text[std::mem::take(&mut list.cutter.at)..];
        match more {
            Some(more) => replay_rest(list, rest.chain(more), &mut replay)?,
            None if rest.is_empty() => {}
            None => replay_rest(list, rest, &mut replay)?,
        }
    }
    Ok(replay.finish())
}

fn replay_rest(list: &mut List, mut input: impl Read, replay: &mut Replay) -> io::Result<()> {
    let (mut buffer, mut kept, mut runs) = (vec![0; STRETCH_BYTES], 0, Runs::default());
    loop {
        let count = input.read(&mut buffer[kept..])?;
        let (text, is_last) = (&buffer[..kept + count], count == 0);
        let flow = replay_stretch(list, text, is_last, &mut runs, replay);
        if replay.tell_observer(text).is_break() || flow.is_break() || is_last {
            return Ok(());
        }
        let unread = std::mem::take(&mut list.cutter.at)..text.len();
        kept = unread.len();
        buffer.copy_within(unread, 0);
    }
}

/// Takes the fast path for as long as the text repeats a pattern, and else the slow one for a line.
fn replay_stretch(
    list: &mut List,
    text: &[u8],
    is_last: bool,
    runs: &mut Runs,
    replay: &mut Replay,
) -> ControlFlow<()> {
    loop {
        runs.replay(text, is_last, &mut list.cutter, replay);
        let Some(records) = list.cutter.next_line(text, is_last) else {
            return if list.cutter.has_ended { Break(()) } else { Continue(()) };
        };
        let mut line = Vec::with_capacity(records.len());
        for record in records {
            let items: Vec<Item> = list.shapes.items(&record, list.reader).collect();
            items.iter().try_for_each(|item| replay.take(item, &record.place, text))?;
            line.push((record, items));
        }
        runs.patterns.learn(&line, text, &list.cutter.tokenizer);
    }
}
