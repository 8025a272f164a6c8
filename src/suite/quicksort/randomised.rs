//! Quicksort with a random pivot, and with the pivot's equals set aside.
//!
//! Expected work: Θ(n log n) on every input, or less where keys repeat.

use std::cmp::Ordering;

use crate::algorithms::fork::Fork;
use crate::seeded::Seeded;

pub(super) fn sort<T: Ord + Send>(fork: impl Fork, items: &mut [T]) {
    sort_with(fork, items, Seeded::new(items.len() as u64));
}

fn sort_with<T: Ord + Send>(fork: impl Fork, items: &mut [T], mut random: Seeded) {
    let n = items.len();
    if n < 2 {
        return;
    }
    items.swap(0, random.below(n));
    let (low, high) = partition(items);
    fork.count(n as u64 - 1);
    let other = Seeded::new(random.next_u64());
    fork.join(n, move || sort_with(fork, low, random), move || sort_with(fork, high, other));
}

/// Dijkstra's partition around the first element. Returns the smaller elements and the larger.
fn partition<T: Ord>(items: &mut [T]) -> (&mut [T], &mut [T]) {
    // `items[equal..next]` equal the pivot, and `items[next..larger]` are still to be seen.
    let (mut equal, mut next, mut larger) = (0, 1, items.len());
    while next < larger {
        match items[next].cmp(&items[equal]) {
            Ordering::Less => {
                items.swap(equal, next);
                equal += 1;
                next += 1;
            }
            Ordering::Equal => next += 1,
            Ordering::Greater => {
                larger -= 1;
                items.swap(next, larger);
            }
        }
    }
    let (rest, high) = items.split_at_mut(larger);
    (&mut rest[..equal], high)
}

#[test]
fn any_input_is_sorted_in_n_log_n_comparisons() {
    let mut random = Seeded::new(1);
    for n in (1..100_u64).chain([4000]) {
        for distinct in [1, 2, 20, usize::MAX] {
            let shuffled = Vec::from_iter((0..n).map(|_| random.below(distinct)));
            let mut sorted = shuffled.clone();
            sorted.sort_unstable();
            for mut items in [shuffled, sorted.clone(), sorted.iter().rev().copied().collect()] {
                let ((), counts) =
                    crate::algorithms::fork::trace(512, |fork| sort(fork, &mut items));
                assert_eq!(items, sorted);
                assert!(counts.work <= 2 * n * u64::from(n.ilog2()), "{counts:?} for {n}");
            }
        }
    }
}
