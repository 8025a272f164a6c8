//! The linear steps of the textbook mergesort, each cut into independent parts above the grain.
//!
//! Done on one thread they would leave a span of n + n/2 + … = 2n, however the halves are sorted.

use std::cmp::Ordering;

use rayon::prelude::{IndexedParallelIterator, IntoParallelRefIterator, ParallelIterator};

use crate::algorithms::fork::Fork;

/// The grain is meant for merging, and about this many elements are copied while one is merged.
const COPIES_PER_MERGE: usize = 16;

/// The fewest elements that rayon clones in one task: some pages' worth.
const CLONED_TOGETHER: usize = 4096;

/// Calls `merge` on both runs or, above the grain, on pairs of their parts.
#[inline(always)]
pub(super) fn merge_in_parts<F: Fork, T: Send + Sync, C: Fn(&T, &T) -> Ordering + Sync>(
    fork: F,
    left: &[T],
    right: &[T],
    merged: &mut [T],
    compare: &C,
    merge: impl Fn(F, &[T], &[T], &mut [T], &C) + Copy + Send + Sync,
) {
    if fork.splits(merged.len()) && merged.len() > 2 {
        split_merge(fork, left, right, merged, compare, merge);
    } else {
        merge(fork, left, right, merged, compare);
    }
}

/// Cuts both runs around the middle element of the longer one, and merges the two pairs of parts
/// independently. The runs never swap places, so ties still go to `left`.
#[cold]
fn split_merge<F: Fork, T: Send + Sync, C: Fn(&T, &T) -> Ordering + Sync>(
    fork: F,
    left: &[T],
    right: &[T],
    merged: &mut [T],
    compare: &C,
    merge: impl Fn(F, &[T], &[T], &mut [T], &C) + Copy + Send + Sync,
) {
    let overtakes = |r: &T, l: &T| {
        fork.count(1);
        compare(r, l).is_lt()
    };
    let (mut i, mut j) = (left.len() / 2, right.len() / 2);
    if left.len() >= right.len() {
        j = right.partition_point(|r| overtakes(r, &left[i]));
    } else {
        i = left.partition_point(|l| !overtakes(&right[j], l));
    }
    let (low, high) = merged.split_at_mut(i + j);
    fork.share(
        left.len() + right.len(),
        || merge_in_parts(fork, &left[..i], &right[..j], low, compare, merge),
        || merge_in_parts(fork, &left[i..], &right[j..], high, compare, merge),
    );
}

/// `target.clone_from_slice(source)`, in halves while that is worth a fork.
#[inline(always)]
pub(super) fn copy_in_parts<T: Clone + Send + Sync>(
    fork: impl Fork,
    source: &[T],
    target: &mut [T],
) {
    if fork.splits(target.len() / COPIES_PER_MERGE) {
        split_copy(fork, source, target);
    } else {
        target.clone_from_slice(source);
    }
}

#[cold]
fn split_copy<T: Clone + Send + Sync>(fork: impl Fork, source: &[T], target: &mut [T]) {
    let n = target.len();
    let ((left, right), (low, high)) = (source.split_at(n / 2), target.split_at_mut(n / 2));
    fork.share(n, || copy_in_parts(fork, left, low), || copy_in_parts(fork, right, high));
}

/// A buffer as long as `items`. Safe code cannot fill one vector from both sides of a [`Fork`], so
/// a large one is left to rayon; a timed trace sees that as sequential work.
pub(super) fn scratch_for<T: Clone + Send + Sync>(fork: impl Fork, items: &[T]) -> Vec<T> {
    if fork.splits(items.len() / COPIES_PER_MERGE) {
        items.par_iter().with_min_len(CLONED_TOGETHER).cloned().collect()
    } else {
        items.to_vec()
    }
}
