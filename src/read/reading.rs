//! The outcome of reading a list.

use super::scan::{Place, decode};
use crate::core::{Board, Fault};
use crate::notation::text::excerpt;

pub struct Reading {
    /// How many legal moves were made, and where they led.
    pub moves: u64,
    pub board: Board,
    pub fault: Option<Fault>,
    /// The text at fault, if any one line is.
    pub quote: Option<Quote>,
    /// The last one explains an unreadable list.
    pub notes: Vec<String>,
}

/// A piece of the input, short and safe to print.
#[derive(Clone)]
pub struct Quote {
    pub line: u64,
    pub text: String,
}

impl From<Place<'_>> for Quote {
    fn from(place: Place) -> Quote {
        let text = decode(place.text);
        let lines: Vec<&str> = text.lines().take(16).map(str::trim).collect();
        Quote { line: place.line, text: excerpt(lines.join(" ").trim()) }
    }
}

impl Reading {
    /// No moves made, and nothing found wrong yet.
    pub fn at(start: &Board) -> Reading {
        Reading { moves: 0, board: start.clone(), fault: None, quote: None, notes: Vec::new() }
    }

    pub fn give_up(&mut self, quote: Option<Quote>, why: &str) {
        (self.fault, self.quote) = (Some(Fault::Unreadable), quote);
        self.notes.push(why.to_owned());
    }
}
