//! The textbook mergesort over a [`Fork`], with one scratch buffer for all its calls.
//!
//! Work: Θ(n log n). Span: Θ(log³ n), because a long merge is done in parts.

use std::cmp::Ordering;

use super::parallel_merge::{copy_in_parts, merge_in_parts, scratch_for};
use crate::algorithms::fork::Fork;

/// The top-down mergesort: stable, with n elements of scratch. Counts comparisons. If one panics,
/// `items` still holds each element once.
///
/// ```
/// use recurve::fork::Parallel;
/// use recurve::mergesort::{GRAIN, textbook};
///
/// let mut items = [5, 2, 4, 6, 1, 3];
/// textbook(Parallel::with_grain(GRAIN), &mut items);
/// assert_eq!(items, [1, 2, 3, 4, 5, 6]);
/// ```
pub fn textbook<T: Clone + Send + Sync + Ord>(fork: impl Fork, items: &mut [T]) {
    textbook_by(fork, items, T::cmp);
}

/// [`textbook`] in the order of `compare`. The [module](super) has an example.
pub fn textbook_by<T: Clone + Send + Sync>(
    fork: impl Fork,
    items: &mut [T],
    compare: impl Fn(&T, &T) -> Ordering + Sync,
) {
    sort(fork, items, &mut scratch_for(fork, items), &compare);
}

fn sort<T: Clone + Send + Sync>(
    fork: impl Fork,
    items: &mut [T],
    scratch: &mut [T],
    compare: &(impl Fn(&T, &T) -> Ordering + Sync),
) {
    let n = items.len();
    if n < 2 {
        return;
    }
    let (left, right) = items.split_at_mut(n / 2);
    let (low, high) = scratch.split_at_mut(n / 2);
    fork.join(n, move || sort(fork, left, low, compare), move || sort(fork, right, high, compare));
    let (left, right) = items.split_at(n / 2);
    merge_in_parts(fork, left, right, scratch, compare, merge);
    copy_in_parts(fork, scratch, items);
}

/// A tie goes to `left`, which makes the sort stable.
fn merge<T: Clone>(
    fork: impl Fork,
    left: &[T],
    right: &[T],
    merged: &mut [T],
    compare: &impl Fn(&T, &T) -> Ordering,
) {
    let (mut i, mut j) = (0, 0);
    while i < left.len() && j < right.len() {
        if compare(&right[j], &left[i]).is_lt() {
            merged[i + j].clone_from(&right[j]);
            j += 1;
        } else {
            merged[i + j].clone_from(&left[i]);
            i += 1;
        }
        fork.observe(|| (i, j));
    }
    fork.count((i + j) as u64);
    let rest = if i < left.len() { &left[i..] } else { &right[j..] };
    merged[i + j..].clone_from_slice(rest);
}
