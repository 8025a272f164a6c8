//! Stable sorting by merging.

mod key;
mod textbook;

use std::cmp::Ordering;

use rayon::prelude::{IndexedParallelIterator, IntoParallelRefIterator, ParallelIterator};

use crate::fork::{Fork, Parallel, Sequential};
pub use key::Key;

/// A good grain for [`textbook`], in elements: merging this many takes some 15 µs.
pub const GRAIN: usize = 4096;

/// The top-down mergesort of the textbooks: stable, with n elements of scratch.
pub fn textbook<T: Clone + Send + Sync + Ord>(fork: impl Fork, items: &mut [T]) {
    textbook_by(fork, items, T::cmp);
}

/// [`textbook`] in the order of `compare`.
pub fn textbook_by<T: Clone + Send + Sync>(
    fork: impl Fork,
    items: &mut [T],
    compare: impl Fn(&T, &T) -> Ordering + Sync,
) {
    textbook::sort_into(fork, &mut copy(fork, items), items, &|left, right, target| {
        textbook::split_merge(fork, (left, right), target, &compare);
    });
}

/// [`textbook`] with merges that are never split: its span is Θ(n), so it stops scaling.
#[cfg(feature = "harness")]
pub(crate) fn textbook_serial_merge<T: Clone + Send + Sync + Ord>(
    fork: impl Fork,
    items: &mut [T],
) {
    textbook::sort_into(fork, &mut copy(fork, items), items, &|left, right, target| {
        textbook::merge(fork, (left, right), target, &T::cmp);
    });
}

/// The textbook's scratch buffer. Safe code cannot fill one vector from both sides of a
/// [`Fork`], so a large copy is left to rayon; a trace of timed strands sees it as one strand.
fn copy<T: Clone + Send + Sync>(fork: impl Fork, items: &[T]) -> Vec<T> {
    // A copy costs about a sixteenth of a merge.
    if fork.splits(items.len() / 16) {
        items.par_iter().with_min_len(GRAIN).cloned().collect()
    } else {
        items.to_vec()
    }
}

/// Sorts primitive numbers.
pub fn sort<K: Key>(keys: &mut [K]) {
    textbook_by(Sequential, keys, K::order);
}

/// [`sort`] on the current rayon pool.
pub fn par_sort<K: Key>(keys: &mut [K]) {
    textbook_by(Parallel::with_grain(GRAIN), keys, K::order);
}

/// Sorts stably in the order of `compare`.
pub fn sort_by<T, F: FnMut(&T, &T) -> Ordering>(items: &mut [T], mut compare: F) {
    let mut order: Vec<usize> = (0..items.len()).collect();
    let mut width = 1;
    while width < items.len() {
        for pair in order.chunks_mut(2 * width).filter(|pair| pair.len() > width) {
            let runs = pair.to_vec();
            let (mut i, mut j) = (0, width);
            for slot in pair {
                let right = i == width
                    || (j < runs.len() && compare(&items[runs[j]], &items[runs[i]]).is_lt());
                let next = if right { &mut j } else { &mut i };
                *slot = runs[*next];
                *next += 1;
            }
        }
        width *= 2;
    }
    for start in 0..items.len() {
        let mut at = start;
        while order[at] != start {
            let from = std::mem::replace(&mut order[at], at);
            items.swap(at, from);
            at = from;
        }
        order[at] = at;
    }
}

/// Sorts stably by `key`.
pub fn sort_by_key<T, K: Ord, F: FnMut(&T) -> K>(items: &mut [T], mut key: F) {
    sort_by(items, |a, b| key(a).cmp(&key(b)));
}

/// [`sort_by`] with the bounds of rayon's sorts.
pub fn par_sort_by<T: Send, F: Fn(&T, &T) -> Ordering + Sync>(items: &mut [T], compare: F) {
    sort_by(items, compare);
}

/// [`sort_by_key`] with the bounds of rayon's sorts.
pub fn par_sort_by_key<T: Send, K: Ord, F: Fn(&T) -> K + Sync>(items: &mut [T], key: F) {
    sort_by_key(items, key);
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::seeded::Seeded;

    #[test]
    fn the_sorts_are_stable() {
        let mut random = Seeded::new(1);
        for n in 0..200 {
            let input: Vec<_> = (0..n).map(|index| (random.below(9), index)).collect();
            let (mut expected, mut a, mut b) = (input.clone(), input.clone(), input);
            expected.sort_unstable();
            textbook_by(Parallel::with_grain(0), &mut a, |a, b| a.0.cmp(&b.0));
            sort_by_key(&mut b, |pair| pair.0);
            assert_eq!((&a, &b), (&expected, &expected));
        }
    }
}
