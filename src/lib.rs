//! Divide-and-conquer algorithms, and a harness that measures how they scale: ours or yours.
//!
//! | To | See | Feature |
//! |---|---|---|
//! | sort, or find a maximum subarray, quickly | [`mergesort`], [`max_subarray`] | |
//! | solve the Towers of Hanoi, or search a game | [`hanoi`], [`minimax`] | |
//! | see the rest of the chapter | [`quicksort`], [`selection`], [`karatsuba`], [`strassen`], [`fft`], [`closest_pair`] | |
//! | write one recursion for sequential, parallel and work/span runs | [`fork`] | |
//! | measure how a closure's time grows, or assert it in a test | `Experiment` | `harness` |
//! | save plots and a page | `Results::save` | `plots` |
//! | explain your own recursion: as text, as a drawing, step by step | [`fork::record`], `Walkthrough` | `plots` |
//! | run experiments under `cargo bench` | `Bench` | `criterion` |
//!
//! The default features give everything; without them the crate depends on rayon alone.
//!
//! ```
//! use recurve::{max_subarray, mergesort};
//!
//! let mut gains: [i32; 10] = [5, 4, -7, 2, 5, 5, -20, 4, 7, -1];
//! let best = max_subarray::find(&gains).unwrap();
//! assert_eq!((best.sum, best.range), (14, 0..6));
//!
//! mergesort::sort(&mut gains);
//! assert_eq!(gains, [-20, -7, -1, 2, 4, 4, 5, 5, 5, 7]);
//! ```

// The algorithms know nothing of features. What they offer the rest of the crate, such as the calls
// of a recording, has no user in a build that leaves that part out.
#[cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]
mod algorithms;
pub use algorithms::{
    ShapeError, closest_pair, fft, fork, hanoi, karatsuba, max_subarray, mergesort, minimax,
    quicksort, selection, strassen,
};

#[cfg(feature = "harness")]
mod analysis;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
#[cfg(feature = "cli")]
mod import;
#[cfg(feature = "cli")]
mod play;
#[cfg(feature = "harness")]
mod results;
mod seeded;
mod tokens;
#[cfg(feature = "harness")]
mod units;

#[cfg(feature = "harness")]
mod error;
#[cfg(feature = "harness")]
mod experiment;
#[cfg(feature = "plots")]
mod explain;
#[cfg(feature = "harness")]
mod harness;
#[cfg(feature = "harness")]
mod report;
#[cfg(any(feature = "cli", feature = "criterion"))]
mod suite;

#[cfg(feature = "criterion")]
pub use experiment::Bench;
#[cfg(feature = "plots")]
pub use explain::Walkthrough;
#[cfg(feature = "harness")]
pub use {
    analysis::compare::{Change, Comparison, MemoryChange},
    analysis::recurrence,
    error::Error,
    experiment::{Experiment, doubling, tune::Tuning},
    harness::HeapCounter,
    report::Format,
    results::{
        Class, Count, Counts, Estimate, Forecast, Gap, Growth, InstructionCount, Instructions,
        LargestWithin, Machine, Measurement, Memory, NoForecast, ParseClassError, PeakHeap,
        PeakMemory, Point, Reason, Results, Series, Speedup, Verdict, WorkSpan,
    },
};

#[cfg(all(doctest, feature = "plots"))]
#[doc = include_str!("../README.md")]
#[doc = include_str!("../docs/own-code.md")]
#[doc = include_str!("../docs/algorithms.md")]
#[doc = include_str!("../docs/explain.md")]
struct Manual;
