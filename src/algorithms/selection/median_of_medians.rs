//! Selection with a pivot that cannot be bad: the median of the medians of groups of five. About
//! three tenths of the items are no larger than it, and as many are no smaller.
//!
//! Work: T(n) = T(n/5) + T(7n/10) + n = Θ(n) on every input.

use super::textbook::split;
use crate::algorithms::fork::Fork;

/// The item of `rank`, which must be less than the number of items.
pub(crate) fn select<T: Ord + Clone + Send + Sync>(fork: impl Fork, items: &[T], rank: usize) -> T {
    if items.len() <= 5 {
        return select_among_five(fork, items, rank);
    }
    let median = |group: &[T]| select_among_five(fork, group, group.len() / 2);
    let medians: Vec<T> = items.chunks(5).map(median).collect();
    let pivot = fork.descend(|| select(fork, &medians, medians.len() / 2));

    let (smaller, larger) = split(fork, items, &pivot);
    let not_larger = items.len() - larger.len();
    if rank < smaller.len() {
        fork.descend(|| select(fork, &smaller, rank))
    } else if rank < not_larger {
        pivot
    } else {
        fork.descend(|| select(fork, &larger, rank - not_larger))
    }
}

/// Compares every pair once, and so learns how many items go before each.
fn select_among_five<T: Ord + Clone>(fork: impl Fork, items: &[T], rank: usize) -> T {
    let mut ranks = [0; 5];
    for later in 0..items.len() {
        for earlier in 0..later {
            ranks[if items[later] < items[earlier] { earlier } else { later }] += 1;
        }
        fork.count(later as u64);
    }
    let place = ranks.iter().position(|&found| found == rank);
    items[place.expect("a total order gives every rank to one item")].clone()
}
