//! From somebody's text to moves on a board.
//!
//! `words` and `token` cut a line up; `phrase`, `doubt`, `table` and `line` say what it holds;
//! `scan` and `memo` do that once for each distinct line. `draft` and `survey` choose the list and
//! its numbering, and `replay` makes the moves.

mod doubt;
mod draft;
mod item;
mod line;
mod memo;
mod phrase;
mod replay;
mod scan;
mod survey;
mod table;
mod token;
mod words;

pub use replay::{Reading, replay};
