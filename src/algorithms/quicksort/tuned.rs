//! Quicksort with better pivots, insertion sort for leaves, and heapsort as a last resort.

use std::hint::select_unpredictable;

use super::steps::{gather_equals, insertion_sort, partition};

/// From this length on, the pivot is a median of three medians of three.
const NINTHER_FROM: usize = 64;

/// Sorts `items`, and gives up on partitions after so many `levels`.
pub(super) fn sort<T: Ord>(items: &mut [T], cutoff: usize, levels: u32) {
    let n = items.len();
    if n <= cutoff {
        return insertion_sort(items);
    }
    if levels == 0 {
        return heapsort(items);
    }
    let place = partition(items, choose_pivot(items));
    // A pivot that is nearly the least element is rare, unless it has many equals.
    let high = if place <= n / 32 { gather_equals(items, place) } else { place + 1 };
    sort(&mut items[..place], cutoff, levels - 1);
    sort(&mut items[high..], cutoff, levels - 1);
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
fn heapsort<T: Ord>(items: &mut [T]) {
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
