//! Quicksort: the [`textbook`] recursion, and a [`tuned`] form. Neither is stable, and neither
//! allocates.

#[cfg(test)]
pub(super) mod adversary;
#[cfg(any(test, feature = "cli", feature = "criterion"))]
pub(crate) mod randomised;
pub(crate) mod steps;
#[cfg(test)]
mod tests;
mod textbook;
mod tuned;

use crate::algorithms::fork::Fork;

/// A good grain for [`textbook`], in elements.
// By `recurve tune` on a Zen 3: on two cores, the best for 100,000.
pub const GRAIN: usize = 512;
/// A good cut-off for [`tuned`], in elements.
// By `recurve tune` on a Zen 3: 4 to 16 were as good for 20,000 `i32`.
pub const CUTOFF: usize = 16;

/// Quicksort with the last element as pivot. It [counts](Fork::count) its comparisons: about
/// 2n ln n on random input, and n(n − 1)/2 on sorted input, where its stack stays small.
///
/// ```
/// use recurve::fork::trace;
/// use recurve::quicksort::{GRAIN, textbook};
///
/// let mut items = [2, 8, 7, 1, 3, 5, 6, 4];
/// let ((), shuffled) = trace(GRAIN, |fork| textbook(fork, &mut items));
/// assert_eq!(items, [1, 2, 3, 4, 5, 6, 7, 8]);
///
/// let ((), sorted) = trace(GRAIN, |fork| textbook(fork, &mut items));
/// assert_eq!((shuffled.work, sorted.work), (15, 28));
/// ```
pub fn textbook<T: Ord + Send>(fork: impl Fork, items: &mut [T]) {
    textbook::sort(fork, items, 0);
}

/// Quicksort with sampled pivots and a branchless partition, which leaves parts of up to `cutoff`
/// elements to insertion sort. For a fixed cut-off it takes O(n log n) on every input.
///
/// ```
/// use recurve::quicksort::{CUTOFF, tuned};
///
/// let mut words = ["divide", "and", "conquer"];
/// tuned(&mut words, CUTOFF);
/// assert_eq!(words, ["and", "conquer", "divide"]);
/// ```
pub fn tuned<T: Ord>(items: &mut [T], cutoff: usize) {
    let levels = 2 * items.len().max(1).ilog2();
    tuned::sort(items, cutoff.max(1), levels);
}
