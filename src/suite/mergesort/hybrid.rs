//! The textbook's recursion, which leaves parts of up to `cutoff` elements to insertion sort. It is
//! there to show where dividing should stop; the tuned sorts have leaves of their own.

use crate::algorithms::mergesort::textbook::merge;
use crate::algorithms::quicksort::steps::insertion_sort;

/// The fastest value by `recurve tune mergesort`. Twice as much is about as good.
pub(super) const CUTOFF: usize = 32;

pub(super) fn sort<T: Clone + Ord>(items: &mut [T], cutoff: usize) {
    sort_with(items, &mut items.to_vec(), cutoff.max(1));
}

fn sort_with<T: Clone + Ord>(items: &mut [T], scratch: &mut [T], cutoff: usize) {
    let n = items.len();
    if n <= cutoff {
        return insertion_sort(items);
    }
    let (left, right) = items.split_at_mut(n / 2);
    let (low, high) = scratch.split_at_mut(n / 2);
    sort_with(left, low, cutoff);
    sort_with(right, high, cutoff);
    merge(left, right, scratch);
    items.clone_from_slice(scratch);
}
