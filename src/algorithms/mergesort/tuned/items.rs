//! The course of a sort by comparisons: the leading run, then frequent keys, then merges.

use super::general::{Comparing, IsLess};
use super::insertion::{self, HINT_OF_ORDER, MOST_WITH_STRAYS};
use super::pool::{self, ALONE, one_piece_each};
use super::runs::{Known, leading_run, looks_ordered};
use super::scratch::with_scratch;
use super::{frequent, recursion, repeats};
use crate::algorithms::fork::{Fork, Parallel};

/// Up to this length, insertion is quicker than a leaf of references.
const FEW_ITEMS: usize = 20;

/// 10 to 20 µs of work.
const GRAIN: Parallel = Parallel::with_grain(1 << 10);

/// Waking a pool and waiting for it costs 50 to 70 µs. This many random items take some 400 µs,
/// where two threads come out reliably ahead.
const POOL_ITEMS: usize = 20_000;

#[inline]
pub(super) fn sort<T: Send>(items: &mut [T], is_less: &impl IsLess<T>) {
    if let Some(head) = begin(items, is_less) {
        sort_after(ALONE, items, head, is_less);
    }
}

#[inline]
pub(super) fn par_sort<T: Send>(items: &mut [T], is_less: &impl IsLess<T>) {
    let Some(head) = begin(items, is_less) else { return };
    if pool::pays(&items[head..], POOL_ITEMS, is_less) {
        pool::enter(&mut || sort_after(GRAIN, items, head, is_less));
    } else {
        sort_after(ALONE, items, head, is_less);
    }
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

#[inline(never)]
fn sort_after<T: Send>(fork: Parallel, items: &mut [T], mut head: usize, is_less: &impl IsLess<T>) {
    let n = items.len();
    let start = repeats::first_unsorted(n, head);
    let mut tail = 0;
    if let Some(keys) = frequent::few_keys(&items[start..], is_less)
        && (keys == 1 || !looks_ordered(&items[start..], is_less))
    {
        tail = n - start;
        sort_pieces(fork, one_piece_each(fork, tail), &mut items[start..], keys, is_less);
    } else if n <= MOST_WITH_STRAYS && head >= HINT_OF_ORDER {
        head = insertion::absorb_strays(items, head, is_less);
    }
    if head.max(tail) < n {
        recursion::sort(fork, &Comparing(is_less), items, Known::ends(head, tail));
    }
}

/// Sorts items with few `keys`. A partition is serial, so each thread takes a piece for itself, and
/// the merges of the pieces gallop.
fn sort_pieces<T: Send>(
    fork: Parallel,
    pieces: Parallel,
    items: &mut [T],
    keys: usize,
    is_less: &impl IsLess<T>,
) {
    let n = items.len();
    if !pieces.splits(n) {
        return with_scratch(n, |scratch| {
            frequent::sort(items, scratch, is_less, keys, 2 * n.ilog2())
        });
    }
    let (left, right) = items.split_at_mut(n / 2);
    pieces.join(
        n,
        || sort_pieces(fork, pieces, left, keys, is_less),
        || sort_pieces(fork, pieces, right, keys, is_less),
    );
    recursion::sort(fork, &Comparing(is_less), items, Known::ends(n / 2, n - n / 2));
}
