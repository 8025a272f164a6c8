//! Quicksort as it is taught: put the last element in its place, then sort both sides of it.
//!
//! Work: T(n) = 2T(n/2) + n = Θ(n log n) on random input, and T(n) = T(n − 1) + n = Θ(n²) on
//! sorted input. Span: Θ(n) at best, because the partition is serial.

use crate::algorithms::fork::Fork;

/// Random input nests about 4.3 ln n calls deep, which is under 100. Sorted input would nest n.
const DEEPEST: usize = 128;

pub(super) fn sort<T: Ord + Send>(fork: impl Fork, items: &mut [T], depth: usize) {
    let n = items.len();
    if n < 2 {
        return;
    }
    if depth == DEEPEST {
        return sort_with_small_stack(fork, items);
    }
    let (low, high) = partition(fork, items);
    fork.join(n, move || sort(fork, low, depth + 1), move || sort(fork, high, depth + 1));
}

/// Lomuto's partition. Returns what ends up before the pivot, and what after it.
fn partition<T: Ord>(fork: impl Fork, items: &mut [T]) -> (&mut [T], &mut [T]) {
    let last = items.len() - 1;
    let mut place = 0;
    for next in 0..last {
        if items[next] <= items[last] {
            items.swap(place, next);
            place += 1;
        }
    }
    fork.count(last as u64);
    items.swap(place, last);
    let (low, rest) = items.split_at_mut(place);
    (low, &mut rest[1..])
}

/// The same partitions, with a loop for the longer side. Calls then nest only log₂ n deep.
fn sort_with_small_stack<T: Ord>(fork: impl Fork, mut items: &mut [T]) {
    while items.len() >= 2 {
        let (low, high) = partition(fork, items);
        let (shorter, longer) = if low.len() < high.len() { (low, high) } else { (high, low) };
        sort_with_small_stack(fork, shorter);
        items = longer;
    }
}
