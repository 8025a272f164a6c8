//! Mergesort: the [`textbook`] recursion, and tuned sorts to use in place of std's and rayon's.
//!
//! | To sort | On this thread | On rayon |
//! |---|---|---|
//! | primitive numbers | [`sort`] | [`par_sort`] |
//! | anything, stably | [`sort_by`], [`sort_by_key`] | [`par_sort_by`], [`par_sort_by_key`] |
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

#[cfg(test)]
mod tests;
mod textbook;
mod tuned;

use std::cmp::Ordering;

use rayon::prelude::{IndexedParallelIterator, IntoParallelRefIterator, ParallelIterator};

use crate::fork::Fork;
pub use tuned::{Key, par_sort, par_sort_by, par_sort_by_key, sort, sort_by, sort_by_key};

/// A good grain for [`textbook`], in elements: merging this many takes some tens of microseconds.
pub const GRAIN: usize = 4096;

/// The top-down mergesort of the textbooks: stable, with n elements of scratch.
///
/// It [counts](Fork::count) its comparisons. Merges above the grain are split too, so the span is
/// Θ(log³ n) where the work is Θ(n log n). It moves elements by cloning them: after a panic in a
/// comparison, `items` may hold some twice and others not at all.
///
/// ```
/// use recurve::fork::{Parallel, trace};
/// use recurve::mergesort::{GRAIN, textbook};
///
/// let mut items = [5, 2, 4, 6, 1, 3];
/// textbook(Parallel::with_grain(GRAIN), &mut items);
/// assert_eq!(items, [1, 2, 3, 4, 5, 6]);
///
/// let ((), comparisons) = trace(GRAIN, |fork| textbook(fork, &mut [0, 4, 2, 6, 1, 5, 3, 7]));
/// assert_eq!(comparisons.levels, [7, 6, 4]);
/// ```
pub fn textbook<T: Clone + Send + Sync + Ord>(fork: impl Fork, items: &mut [T]) {
    textbook_by(fork, items, T::cmp);
}

/// [`textbook`] in the order of `compare`.
///
/// ```
/// use recurve::fork::Sequential;
///
/// let mut items = [0.5, -2.0, 1.5];
/// recurve::mergesort::textbook_by(Sequential, &mut items, f64::total_cmp);
/// assert_eq!(items, [-2.0, 0.5, 1.5]);
/// ```
pub fn textbook_by<T: Clone + Send + Sync>(
    fork: impl Fork,
    items: &mut [T],
    compare: impl Fn(&T, &T) -> Ordering + Sync,
) {
    textbook::sort(fork, (&mut copy(fork, items), items), &compare, true);
}

/// [`textbook`] with merges that are never split: its span is Θ(n), so it stops scaling.
#[cfg(any(feature = "cli", feature = "criterion"))]
pub(crate) fn textbook_serial_merge<T: Clone + Send + Sync + Ord>(
    fork: impl Fork,
    items: &mut [T],
) {
    textbook::sort(fork, (&mut copy(fork, items), items), &T::cmp, false);
}

/// The textbook's scratch buffer. Safe code cannot fill one vector from both sides of a
/// [`Fork`], so a large copy is left to rayon; a trace of timed strands sees it as one strand.
fn copy<T: Clone + Send + Sync>(fork: impl Fork, items: &[T]) -> Vec<T> {
    // The grain is meant for merging, and copying is much less work for each element.
    if fork.splits(items.len() / 16) {
        items.par_iter().with_min_len(GRAIN).cloned().collect()
    } else {
        items.to_vec()
    }
}
