//! Selection: the element of a given rank in linear time, by the [`textbook`] quickselect or a
//! [`tuned`] form. Ranks count from 0, so the least element has rank 0.

#[cfg(any(test, feature = "cli", feature = "criterion"))]
pub(crate) mod median_of_medians;
#[cfg(test)]
mod tests;
mod textbook;
mod tuned;

use super::shape::ShapeError;
use crate::algorithms::fork::Fork;
use crate::seeded::Seeded;

/// A good grain for [`textbook`], in elements.
// By `recurve tune` on a Zen 3: on two cores, 32 to 2,048 were as good for 30,000.
pub const GRAIN: usize = 2048;
/// A good cut-off for [`tuned`], in elements.
// By `recurve tune` on a Zen 3: 16 and 24 were as good for 1,000 `i32`.
pub const CUTOFF: usize = 16;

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
/// elements. For a fixed cut-off it takes O(n) on every input.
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
    tuned::select(items, rank, cutoff.max(1), tuned::POOR_PIVOTS);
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
