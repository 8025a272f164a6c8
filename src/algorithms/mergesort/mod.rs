//! Mergesort: the [`textbook`] recursion, and tuned sorts to use in place of std's and rayon's.
//!
//! | To sort | On this thread | On rayon |
//! |---|---|---|
//! | primitive numbers | [`sort`] | [`par_sort`] |
//! | anything, stably | [`sort_by`], [`sort_by_key`] | [`par_sort_by`], [`par_sort_by_key`] |
//! | anything, by a key that is slow to compute | [`sort_by_cached_key`] | |
//! | places, and leave the items where they are | [`argsort`], [`argsort_by_key`] | |
//!
//! ```
//! use recurve::mergesort::{sort, sort_by_key};
//!
//! let mut numbers = [3, -1, 2];
//! sort(&mut numbers);
//! assert_eq!(numbers, [-1, 2, 3]);
//!
//! let mut words = ["conquer", "and", "divide"];
//! sort_by_key(&mut words, |word| word.len());
//! assert_eq!(words, ["and", "divide", "conquer"]);
//! ```
//!
//! The textbook recursion runs on any [`Fork`](crate::fork::Fork):
//!
//! ```
//! use recurve::fork::{Sequential, trace};
//! use recurve::mergesort::{GRAIN, textbook, textbook_by};
//!
//! let ((), comparisons) = trace(GRAIN, |fork| textbook(fork, &mut [0, 4, 2, 6, 1, 5, 3, 7]));
//! assert_eq!(comparisons.levels, [7, 6, 4]);
//!
//! let mut items = [0.5, -2.0, 1.5];
//! textbook_by(Sequential, &mut items, f64::total_cmp);
//! assert_eq!(items, [-2.0, 0.5, 1.5]);
//! ```

mod forked;
mod parallel_merge;
#[cfg(test)]
mod tests;
pub(crate) mod textbook;
pub(super) mod tuned;

pub use forked::{textbook, textbook_by};
pub use tuned::{
    Key, argsort, argsort_by_key, par_sort, par_sort_by, par_sort_by_key, sort, sort_by,
    sort_by_cached_key, sort_by_key,
};

/// A good grain for [`textbook`], in elements: merging this many takes some tens of microseconds.
pub const GRAIN: usize = 4096;
