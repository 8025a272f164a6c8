//! Quicksort: the [`textbook`] recursion, and a [`tuned`] form, also on rayon as [`par_tuned`].
//! None is stable, and none allocates.

#[cfg(test)]
pub(super) mod adversary;
mod forked;
pub(super) mod integers;
pub(crate) mod steps;
#[cfg(test)]
mod tests;
mod textbook;
mod tuned;

use crate::algorithms::fork::{Fork, Parallel};
use crate::algorithms::mergesort::tuned::pool::{self, ALONE};

/// A good grain for [`textbook`], in elements.
pub const GRAIN: usize = 512;
/// A good cut-off for [`tuned`], in elements.
pub const CUTOFF: usize = 16;

/// Sorting this much takes some hundreds of microseconds, which is worth waking a pool for.
const POOL_BYTES: usize = 640_000;
const POOL_ITEMS: usize = 20_000;

/// Sorting this many takes 10 to 20 µs.
const INTEGER_GRAIN: Parallel = Parallel::with_grain(1 << 13);
const ITEM_GRAIN: Parallel = Parallel::with_grain(1 << 10);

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
    forked::sort(fork, items, 0);
}

/// Quicksort with sampled pivots and a branchless partition, which leaves parts of up to `cutoff`
/// elements to insertion sort. For a fixed cut-off it takes O(n log n) on every input.
///
/// Primitive integers are partitioned with vector instructions where the CPU has them. Their leaves
/// go to sorting networks, and are up to 256 times as long as the cut-off, or 16 KiB.
///
/// ```
/// use recurve::quicksort::{CUTOFF, tuned};
///
/// let mut words = ["divide", "and", "conquer"];
/// tuned(&mut words, CUTOFF);
/// assert_eq!(words, ["and", "conquer", "divide"]);
/// ```
pub fn tuned<T: Ord>(items: &mut [T], cutoff: usize) {
    let cutoff = cutoff.max(1);
    if !integers::try_sort(ALONE, items, cutoff) {
        tuned::sort(items, cutoff, tuned::most_levels(items.len()));
    }
}

/// [`tuned`] on the current rayon pool. An input too small to gain stays on the calling thread.
///
/// ```
/// use recurve::quicksort::{CUTOFF, par_tuned};
///
/// let mut keys: Vec<u32> = (0..500_000).map(|i| i * 7 % 500_000).collect();
/// par_tuned(&mut keys, CUTOFF);
/// assert!(keys.into_iter().eq(0..500_000));
/// ```
pub fn par_tuned<T: Ord + Send + Sync>(items: &mut [T], cutoff: usize) {
    let (n, cutoff) = (items.len(), cutoff.max(1));
    let fewest = if steps::uses_vectors::<T>() { POOL_BYTES / size_of::<T>() } else { POOL_ITEMS };
    if n < fewest || rayon::current_num_threads() == 1 {
        return tuned(items, cutoff);
    }
    pool::enter(&mut || {
        if !integers::try_sort(INTEGER_GRAIN, items, cutoff) {
            let pieces = pool::pieces_of_partitions(ITEM_GRAIN, n);
            tuned::par_sort(ITEM_GRAIN, pieces, items, cutoff, tuned::most_levels(n));
        }
    });
}
