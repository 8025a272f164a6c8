//! Quickselect as it is taught: split around a random pivot, then go on in the one part that holds
//! the wanted rank.
//!
//! Expected work: T(n) = T(3n/4) + n = Θ(n). There is one recursive call, so only the two sides of
//! a split can run at the same time, and the span is half of the work.

use crate::algorithms::fork::Fork;
use crate::seeded::Seeded;

pub(super) fn select<T: Ord + Clone + Send + Sync>(
    fork: impl Fork,
    items: &[T],
    rank: usize,
    mut random: Seeded,
) -> T {
    let place = random.below(items.len());
    fork.show(&place);
    let pivot = &items[place];
    let (smaller, larger) = split(fork, items, pivot);
    let not_larger = items.len() - larger.len();
    if rank < smaller.len() {
        fork.descend(|| select(fork, &smaller, rank, random))
    } else if rank < not_larger {
        pivot.clone()
    } else {
        fork.descend(|| select(fork, &larger, rank - not_larger, random))
    }
}

/// The items that are smaller than `pivot`, and those that are larger.
pub(crate) fn split<T: Ord + Clone + Send + Sync>(
    fork: impl Fork,
    items: &[T],
    pivot: &T,
) -> (Vec<T>, Vec<T>) {
    fork.share(
        items.len(),
        || filter(fork, items, |item| item < pivot),
        || filter(fork, items, |item| item > pivot),
    )
}

fn filter<T: Clone>(fork: impl Fork, items: &[T], keep: impl Fn(&T) -> bool) -> Vec<T> {
    fork.count(items.len() as u64);
    items.iter().filter(|item| keep(item)).cloned().collect()
}
