//! From somebody's text to moves on a board. From the bottom up:
//!
//! - `words` and `token` cut a line up, and `tidy` simplifies the tokens.
//! - `phrase` reads one move, `sequence` several, and `table` a row. `doubt` sorts what is no move,
//!   and `line` chooses among them all.
//! - `scan` cuts bytes into lines, and with `memo` parses each distinct line once.
//! - `survey` learns how a list is numbered, and `draft` which list counts.
//! - `replay` makes the moves, and `input` drives it.

mod doubt;
mod draft;
mod input;
mod item;
mod line;
mod memo;
mod phrase;
mod reading;
mod replay;
mod scan;
mod sequence;
mod survey;
mod table;
mod tidy;
mod token;
mod words;

pub use input::replay;
pub use reading::Reading;
