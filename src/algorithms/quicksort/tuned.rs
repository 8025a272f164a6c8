//! Quicksort with better pivots, insertion sort for leaves, and heapsort as a last resort.

use std::hint::select_unpredictable;

use super::steps::{Divide, gather_equals, insertion_sort, on_pool, on_this_thread, partition};
use crate::algorithms::fork::{Fork, Parallel};

/// From this length on, the pivot is a median of three medians of three.
const NINTHER_FROM: usize = 64;

/// The levels of partitions after which the pivots have been too poor to go on.
pub(super) fn most_levels(n: usize) -> u32 {
    2 * n.max(1).ilog2()
}

/// Sorts `items`, and gives up on partitions after so many `levels`.
pub(super) fn sort<T: Ord>(items: &mut [T], cutoff: usize, levels: u32) {
    if items.len() <= cutoff {
        return insertion_sort(items);
    }
    if levels == 0 {
        return heapsort(items);
    }
    let (low, high) = sides(items, &on_this_thread);
    sort(low, cutoff, levels - 1);
    sort(high, cutoff, levels - 1);
}

/// [`sort`] on the pool, down to the grain of `fork`. Long partitions are done in `pieces`.
pub(super) fn par_sort<T: Ord + Send + Sync>(
    fork: Parallel,
    pieces: Parallel,
    items: &mut [T],
    cutoff: usize,
    levels: u32,
) {
    let n = items.len();
    if !fork.splits(n) || n <= cutoff || levels == 0 {
        return sort(items, cutoff, levels);
    }
    let (low, high) = sides(items, &on_pool(pieces));
    fork.join(
        n,
        || par_sort(fork, pieces, low, cutoff, levels - 1),
        || par_sort(fork, pieces, high, cutoff, levels - 1),
    );
}

/// Partitions `items`, and returns the two sides that are still to be sorted.
#[inline]
fn sides<'a, T: Ord>(items: &'a mut [T], divide: &impl Divide<T>) -> (&'a mut [T], &'a mut [T]) {
    let place = partition(items, choose_pivot(items), divide);
    // A pivot that is nearly the least element is rare, unless it has many equals.
    let is_nearly_least = place <= items.len() / 32;
    let high = if is_nearly_least { gather_equals(items, place, divide) } else { place + 1 };
    let (rest, high) = items.split_at_mut(high);
    (&mut rest[..place], high)
}

fn choose_pivot<T: Ord>(items: &[T]) -> usize {
    let median = |a: usize, b: usize, c: usize| {
        let (ab, ac, bc) = (items[a] < items[b], items[a] < items[c], items[b] < items[c]);
        select_unpredictable(ab == bc, b, select_unpredictable(ab == ac, c, a))
    };
    let n = items.len();
    if n < NINTHER_FROM {
        return median(n / 4, n / 2, n - 1 - n / 4);
    }
    let step = n / 9;
    let third = |start: usize| median(start, start + step, start + 2 * step);
    median(third(step / 2), third(step / 2 + 3 * step), third(step / 2 + 6 * step))
}

#[cold]
pub(super) fn heapsort<T: Ord>(items: &mut [T]) {
    for root in (0..items.len() / 2).rev() {
        sift_down(items, root);
    }
    for last in (1..items.len()).rev() {
        items.swap(0, last);
        sift_down(&mut items[..last], 0);
    }
}

fn sift_down<T: Ord>(heap: &mut [T], mut parent: usize) {
    while parent < heap.len() / 2 {
        let left = 2 * parent + 1;
        let child = left + usize::from(left + 1 < heap.len() && heap[left] < heap[left + 1]);
        if heap[parent] >= heap[child] {
            return;
        }
        heap.swap(parent, child);
        parent = child;
    }
}
