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
mod driver;
#[cfg(feature = "harness")]
mod error;
#[cfg(feature = "harness")]
mod harness;
#[cfg(feature = "harness")]
mod report;
#[cfg(any(feature = "cli", feature = "criterion"))]
mod suite;

#[cfg(feature = "criterion")]
pub use driver::Bench;
#[cfg(feature = "harness")]
pub use {
    error::Error,
    harness::{Experiment, HeapCounter, doubling},
    results::{
        Class, Estimate, Growth, Machine, Measurement, ParseClassError, Point, Results, Series,
    },
};
