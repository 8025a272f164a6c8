//! The steps of a sort by comparisons: the leading run, then frequent keys, then merges.
#![allow(unsafe_code)]

use std::cell::UnsafeCell;

use super::general::{Comparing, IsLess};
use super::insertion::{self, HINT_OF_ORDER, MOST_WITH_OUTLIERS};
use super::pool::{self, ALONE, one_piece_each};
use super::runs::{Known, leading_run, looks_ordered};
use super::scratch::with_scratch;
use super::threads::Threads;
use super::{frequent, recursion, repeats};
use crate::algorithms::fork::{Fork, Parallel, Sequential};

/// Up to this length, insertion is quicker than a leaf of references.
const FEW_ITEMS: usize = 20;

/// Sorting this many items is 10 to 20 µs of work.
const GRAIN: Parallel = Parallel::with_grain(1 << 10);

/// Waking a pool and waiting for it costs 50 to 70 µs. Sorting this many random items takes about
/// 400 µs, which is enough for two threads to be reliably faster than one.
const POOL_ITEMS: usize = 20_000;

#[inline]
pub(super) fn sort<T>(items: &mut [T], is_less: impl FnMut(&T, &T) -> bool) {
    let is_less = UnsafeCell::new(is_less);
    // SAFETY: No two calls overlap. The cell is not `Sync`, so the compiler keeps this closure on
    // one thread, and the comparator cannot reach the cell that holds it.
    let is_less = &move |a: &T, b: &T| unsafe { (*is_less.get())(a, b) };
    if let Some(head) = begin(items, is_less) {
        sort_after(Sequential, items, head, is_less, &|rest, keys| partition(rest, keys, is_less));
    }
}

#[inline]
pub(super) fn par_sort<T: Send>(items: &mut [T], is_less: &(impl IsLess<T> + Sync)) {
    let Some(head) = begin(items, is_less) else { return };
    let uses_pool = pool::is_quicker(&items[head..], POOL_ITEMS, is_less);
    let fork = if uses_pool { GRAIN } else { ALONE };
    let mut sort = || {
        sort_after(fork, items, head, is_less, &|rest, keys| {
            partition_pieces(fork, one_piece_each(fork, rest.len()), rest, keys, is_less);
        });
    };
    if uses_pool { pool::enter(&mut sort) } else { sort() }
}

/// Sorts `items` if that needs no merge. Otherwise returns the length of their leading run.
#[inline]
fn begin<T>(items: &mut [T], is_less: &impl IsLess<T>) -> Option<usize> {
    if size_of::<T>() == 0 {
        return None;
    }
    if items.len() <= FEW_ITEMS {
        insertion::sort(items, 1, is_less);
        return None;
    }
    Some(leading_run(items, false, is_less)).filter(|&head| head < items.len())
}

/// Sorts `items`, whose first `head` are in order. `by_partitions` sorts those that have few keys.
#[inline(never)]
fn sort_after<'a, T, F: IsLess<T>>(
    threads: impl Threads<T, Comparing<'a, F>>,
    items: &mut [T],
    mut head: usize,
    is_less: &'a F,
    by_partitions: &dyn Fn(&mut [T], usize),
) {
    let n = items.len();
    let start = repeats::first_unsorted(n, head);
    let mut tail = 0;
    let are_indices = frequent::are_many_indices(&items[start..], is_less);
    if let Some(keys) = frequent::few_keys(&items[start..], is_less).or(are_indices.then_some(n))
        && (keys == 1 || !looks_ordered(&items[start..], is_less))
    {
        tail = n - start;
        by_partitions(&mut items[start..], keys);
    } else if n <= MOST_WITH_OUTLIERS && head >= HINT_OF_ORDER {
        head = insertion::absorb_outliers(items, head, is_less);
    }
    if head.max(tail) < n {
        recursion::sort(threads, &Comparing(is_less), items, Known::ends(head, tail));
    }
}

/// Sorts items with few `keys`.
fn partition<T>(items: &mut [T], keys: usize, is_less: &impl IsLess<T>) {
    let n = items.len();
    with_scratch(n, |scratch| frequent::sort(items, scratch, is_less, keys, 2 * n.ilog2()));
}

/// The same on the pool. A partition is serial, so each thread takes a piece for itself, and
/// the merges of the pieces gallop.
fn partition_pieces<T: Send>(
    fork: Parallel,
    pieces: Parallel,
    items: &mut [T],
    keys: usize,
    is_less: &(impl IsLess<T> + Sync),
) {
    let n = items.len();
    if !pieces.splits(n) {
        return partition(items, keys, is_less);
    }
    let (left, right) = items.split_at_mut(n / 2);
    pieces.join(
        n,
        || partition_pieces(fork, pieces, left, keys, is_less),
        || partition_pieces(fork, pieces, right, keys, is_less),
    );
    recursion::sort(fork, &Comparing(is_less), items, Known::ends(n / 2, n - n / 2));
}
