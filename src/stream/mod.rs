//! From a plan to blocks of bytes to the file descriptor, and bytes in from the other side.

mod blocks;
mod moves;
mod numbering;
mod os;
mod raw;
mod sink;
mod source;

pub use moves::{least_bytes, write_moves};
pub use sink::Sink;
pub use source::Source;
