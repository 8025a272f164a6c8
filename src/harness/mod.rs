//! An experiment in, samples out. The harness knows no algorithm and prints nothing.
//!
//! A [`Job`] is a [`Plan`] and a [`Subject`], which is closures or programs. `scout` finds the
//! sizes and batches that fit the budget, `probe` takes what is measured off the clock, and
//! `rounds` takes the interleaved samples.

mod batch;
mod clock;
mod closures;
mod experiment;
mod gate;
mod heap;
mod job;
mod machine;
mod plan;
mod probe;
#[cfg(feature = "cli")]
pub(crate) mod program;
mod recursion;
mod rounds;
mod scout;
mod steadiness;
mod subject;
pub(crate) mod tally;
#[cfg(test)]
mod tests;
mod track;
mod variants;
mod warnings;

pub(crate) use clock::WallClock;
pub use experiment::{Experiment, doubling};
pub use heap::HeapCounter;
pub(crate) use job::Job;
pub(crate) use job::{Finished, Progress};
#[cfg(feature = "cli")]
pub(crate) use plan::{MAX_SIZES, MAX_THREADS};
#[cfg(feature = "criterion")]
pub(crate) use subject::Draw;
