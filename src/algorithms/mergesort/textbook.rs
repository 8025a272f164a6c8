//! Mergesort as it is taught: sort each half, then merge the halves with two pointers.
//!
//! Work: T(n) = 2T(n/2) + n = Θ(n log n). Span: Θ(log³ n), because the merge is split as well.

use std::cmp::Ordering;

use crate::fork::{Fork, Sequential};

/// Sorts `target`. Both slices start with the same elements, and swap roles on every level.
pub(super) fn sort<T: Clone + Send + Sync>(
    fork: impl Fork,
    (source, target): (&mut [T], &mut [T]),
    compare: &(impl Fn(&T, &T) -> Ordering + Sync),
    split_merges: bool,
) {
    let n = target.len();
    if n < 2 {
        return;
    }
    if fork.goes_sequential(n) {
        return sort(Sequential, (source, target), compare, split_merges);
    }
    let (left, right) = source.split_at_mut(n / 2);
    let (low, high) = target.split_at_mut(n / 2);
    fork.join(
        n,
        || sort(fork, (low, left), compare, split_merges),
        || sort(fork, (high, right), compare, split_merges),
    );
    if split_merges {
        split_merge(fork, (left, right), target, compare);
    } else {
        merge(fork, (left, right), target, compare);
    }
}

/// The two-pointer merge. A tie goes to `left`, which makes the sort stable.
fn merge<T: Clone>(
    fork: impl Fork,
    (left, right): (&[T], &[T]),
    target: &mut [T],
    compare: &impl Fn(&T, &T) -> Ordering,
) {
    let (mut i, mut j) = (0, 0);
    while i < left.len() && j < right.len() {
        if compare(&right[j], &left[i]).is_lt() {
            target[i + j].clone_from(&right[j]);
            j += 1;
        } else {
            target[i + j].clone_from(&left[i]);
            i += 1;
        }
    }
    fork.count((i + j) as u64);
    let rest = if i < left.len() { &left[i..] } else { &right[j..] };
    target[i + j..].clone_from_slice(rest);
}

/// Cuts both runs around the middle element of the longer one, and merges the two pairs of parts
/// independently. The runs never swap places, so ties still go to `left`.
fn split_merge<T: Clone + Send + Sync>(
    fork: impl Fork,
    (left, right): (&[T], &[T]),
    target: &mut [T],
    compare: &(impl Fn(&T, &T) -> Ordering + Sync),
) {
    if target.len() <= 2 || !fork.splits(target.len()) {
        return merge(fork, (left, right), target, compare);
    }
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
    let (low, high) = target.split_at_mut(i + j);
    fork.share(
        left.len() + right.len(),
        || split_merge(fork, (&left[..i], &right[..j]), low, compare),
        || split_merge(fork, (&left[i..], &right[j..]), high, compare),
    );
}
