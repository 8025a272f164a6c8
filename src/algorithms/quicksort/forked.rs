//! The textbook quicksort over a [`Fork`], with a limit on how deep its calls nest.
//!
//! Span: Θ(n) at best, because the partition is serial.

use super::textbook::partition;
use crate::algorithms::fork::Fork;

/// Random input nests about 4.3 ln n calls deep, which is under 100. Sorted input would nest n
/// calls deep, and overflow the stack.
const DEEPEST: usize = 128;

pub(super) fn sort<T: Ord + Send>(fork: impl Fork, items: &mut [T], depth: usize) {
    let n = items.len();
    if n < 2 {
        return;
    }
    if depth == DEEPEST {
        return sort_with_small_stack(fork, items);
    }
    let (low, high) = sides(fork, items);
    fork.join(n, move || sort(fork, low, depth + 1), move || sort(fork, high, depth + 1));
}

/// Partitions `items`. Returns what ends up before the pivot, and what after it.
fn sides<T: Ord>(fork: impl Fork, items: &mut [T]) -> (&mut [T], &mut [T]) {
    let place = partition(items);
    fork.count(items.len() as u64 - 1);
    let (low, rest) = items.split_at_mut(place);
    (low, &mut rest[1..])
}

/// The same partitions, with a loop for the longer side. Calls then nest only log₂ n deep.
fn sort_with_small_stack<T: Ord>(fork: impl Fork, mut items: &mut [T]) {
    while items.len() >= 2 {
        let (low, high) = sides(fork, items);
        let (shorter, longer) = if low.len() < high.len() { (low, high) } else { (high, low) };
        sort_with_small_stack(fork, shorter);
        items = longer;
    }
}
