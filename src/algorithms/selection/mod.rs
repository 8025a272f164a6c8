//! Selection: the element of a given rank in linear time, by the [`textbook`] quickselect or a
//! [`tuned`] form. Ranks count from 0, so the least element has rank 0.

#[cfg(test)]
mod tests;
pub(crate) mod textbook;
mod tuned;

use super::shape::ShapeError;
use crate::algorithms::fork::{Fork, Parallel};
use crate::algorithms::mergesort::tuned::pool;
use crate::algorithms::quicksort::steps::{on_pool, on_this_thread, uses_vectors};
use crate::seeded::Seeded;

/// A good grain for [`textbook`], in elements.
pub const GRAIN: usize = 2048;
/// A good cut-off for [`tuned`], in elements.
pub const CUTOFF: usize = 16;

/// Selecting among this much takes some hundreds of microseconds, which is worth waking a pool for.
const POOL_BYTES: usize = 12 << 20;
const POOL_ITEMS: usize = 100_000;

/// Quickselect with random pivots, on copies of `items`. It [counts](Fork::count) its comparisons.
/// The pivots' places follow from a fixed seed, so input from an adversary is for [`tuned`].
///
/// ```
/// use recurve::fork::Sequential;
///
/// let median = recurve::selection::textbook(Sequential, &[9, 1, 8, 2, 5], 2);
/// assert_eq!(median, Ok(5));
/// ```
///
/// # Errors
///
/// If `rank` is not less than the number of items.
pub fn textbook<T: Ord + Clone + Send + Sync>(
    fork: impl Fork,
    items: &[T],
    rank: usize,
) -> Result<T, ShapeError> {
    check(items.len(), rank)?;
    Ok(textbook::select(fork, items, rank, Seeded::new(items.len() as u64)))
}

/// Quickselect in place, with pivots from a sample, and insertion sort for the last `cutoff`
/// elements. For a fixed cut-off it takes O(n) on every input. Primitive integers are partitioned
/// with vector instructions where the CPU has them, and a sorting network takes the last 16 times
/// `cutoff` of them.
///
/// As after [`slice::select_nth_unstable`], the answer stands at `items[rank]`, with nothing larger
/// before it and nothing smaller after it.
///
/// ```
/// use recurve::selection::{CUTOFF, tuned};
///
/// let mut items = [9, 1, 8, 2, 5];
/// assert_eq!(tuned(&mut items, 2, CUTOFF), Ok(&5));
/// assert!(tuned(&mut items, 5, CUTOFF).is_err());
/// ```
///
/// # Errors
///
/// If `rank` is not less than the number of items.
pub fn tuned<T: Ord>(items: &mut [T], rank: usize, cutoff: usize) -> Result<&T, ShapeError> {
    check(items.len(), rank)?;
    tuned::select(items, rank, cutoff.max(1), tuned::POOR_PIVOTS, &on_this_thread);
    Ok(&items[rank])
}

/// [`tuned`] on the current rayon pool, whose threads share each long partition. An input too small
/// to gain stays on the calling thread.
///
/// ```
/// use recurve::selection::{CUTOFF, par_tuned};
///
/// let mut keys: Vec<u32> = (0..500_000).map(|i| i * 7 % 500_000).collect();
/// assert_eq!(par_tuned(&mut keys, 1234, CUTOFF), Ok(&1234));
/// ```
///
/// # Errors
///
/// If `rank` is not less than the number of items.
pub fn par_tuned<T: Ord + Send + Sync>(
    items: &mut [T],
    rank: usize,
    cutoff: usize,
) -> Result<&T, ShapeError> {
    let fewest = if uses_vectors::<T>() { POOL_BYTES / size_of::<T>() } else { POOL_ITEMS };
    if items.len() < fewest || rayon::current_num_threads() == 1 {
        return tuned(items, rank, cutoff);
    }
    check(items.len(), rank)?;
    let divide = |part: &mut [T], pivot: &T, front| {
        let pieces = pool::one_piece_each(Parallel::with_grain(fewest / 16), part.len());
        on_pool(pieces)(part, pivot, front)
    };
    pool::enter(&mut || tuned::select(items, rank, cutoff.max(1), tuned::POOR_PIVOTS, &divide));
    Ok(&items[rank])
}

fn check(length: usize, rank: usize) -> Result<(), ShapeError> {
    if rank < length {
        return Ok(());
    }
    Err(ShapeError(match length.checked_sub(1) {
        Some(last) => format!("no element has rank {rank}: the ranks are 0 to {last}"),
        None => format!("no element has rank {rank}: there are no elements"),
    }))
}
