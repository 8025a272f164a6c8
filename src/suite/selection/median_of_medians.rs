//! Selection with a pivot that cannot be bad: the median of the medians of groups of five. About
//! three tenths of the items are no larger than it, and as many are no smaller.
//!
//! Work: T(n) = T(n/5) + T(7n/10) + n = Θ(n) on every input.

use crate::algorithms::fork::Fork;
use crate::algorithms::selection::textbook::split;

/// The item of `rank`, which must be less than the number of items.
pub(super) fn select<T: Ord + Clone + Send + Sync>(fork: impl Fork, items: &[T], rank: usize) -> T {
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

#[cfg(test)]
mod tests {
    use super::select;
    use crate::algorithms::fork::{Sequential, trace};
    use crate::seeded::Seeded;

    #[test]
    fn it_finds_what_sorting_puts_at_the_rank() {
        let mut random = Seeded::new(1);
        for n in (1..60).chain([128, 129, 500, 3000]) {
            for distinct in [1, 2, 20, usize::MAX] {
                let input = Vec::from_iter((0..n).map(|_| random.below(distinct)));
                let mut sorted = input.clone();
                sorted.sort_unstable();
                for rank in [0, n / 2, n - 1, random.below(n)] {
                    assert_eq!(select(Sequential, &input, rank), sorted[rank]);
                }
            }
        }
    }

    /// A call makes 2n comparisons in its groups and 2n in its split, so T(n) ≤ 4n / (1 − 9/10).
    #[test]
    fn it_stays_within_its_bound() {
        let n = 5000;
        for item in [|i| i, |i| 5000 - i, |i| i % 5, |i: usize| i.min(5000 - i)] {
            let items: Vec<usize> = (0..n).map(item).collect();
            let work = trace(0, |fork| select(fork, &items, n / 2)).1.work;
            assert!((4 * n..40 * n).contains(&(work as usize)), "{work}");
        }
    }
}
