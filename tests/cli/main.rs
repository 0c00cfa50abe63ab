//! Every test that runs the binary. `model` is the independent judge that they compare it with.

mod batch;
mod count;
mod errors;
mod model;
#[cfg(target_os = "linux")]
mod pipes;
#[cfg(target_os = "linux")]
mod progress;
#[cfg(target_os = "linux")]
mod pty;
mod run;
mod shortest;
mod slices;
mod solve;
mod spellings;
mod verify;
mod verify_limits;
