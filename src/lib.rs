//! Divide-and-conquer algorithms, and a harness that measures how they scale.

pub mod fork;
pub mod hanoi;
pub mod max_subarray;
pub mod mergesort;
pub mod minimax;

#[cfg(feature = "harness")]
mod analysis;
#[cfg(feature = "cli")]
pub mod cli;
#[cfg(feature = "harness")]
mod results;
#[cfg(any(feature = "harness", test))]
mod seeded;
#[cfg(feature = "harness")]
mod text;
#[cfg(feature = "harness")]
mod units;

#[cfg(feature = "harness")]
pub use results::{Class, Growth, Machine, Measurement, Point, Results, Series};
