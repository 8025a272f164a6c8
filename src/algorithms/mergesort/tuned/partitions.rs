//! Cuts many numbers into parts that fit the cache, by value and in place.
//!
//! A merge reads one buffer and writes another, whose pages must first be mapped. A partition
//! writes where it has just read. So outside the cache a level of partitions takes less than half
//! as long as a level of merges, and the parts need not be merged afterwards.

use super::back_end::BackEnd;
use super::pool::pieces_of_partitions;
use crate::algorithms::fork::{Fork, Parallel};
use crate::algorithms::partition::{Front, in_pieces};

/// The keys whose median is the pivot. One sorting network takes this many, and the parts then
/// differ from halves by about a tenth.
const SAMPLE: usize = 32;

/// A quicksort of numbers that stops early.
pub(crate) struct Partitions<'a, T> {
    /// It [has a partition](BackEnd::has_partition).
    pub(crate) back_end: &'a BackEnd<T>,
    /// Parts of up to this length are not partitioned.
    pub(crate) longest_part: usize,
    /// Sorts those parts in O(n log n) time, and longer ones after too many poor pivots.
    pub(crate) finish: &'a (dyn Fn(&mut [T]) + Sync),
}

impl<T: Copy + Ord + Send + Sync> Partitions<'_, T> {
    #[inline]
    pub(crate) fn sort(&self, fork: Parallel, keys: &mut [T]) {
        let pieces = pieces_of_partitions(fork, keys.len());
        self.sort_within(fork, pieces, keys, 2 * keys.len().max(1).ilog2());
    }

    fn sort_within(&self, fork: Parallel, pieces: Parallel, keys: &mut [T], levels: u32) {
        let n = keys.len();
        if n <= self.longest_part.max(SAMPLE) || levels == 0 {
            return (self.finish)(keys);
        }
        let mut sample = sample_places(n).map(|place| keys[place]);
        self.back_end.sort_leaf_here(&mut sample);
        let pivot = sample[SAMPLE / 2];

        let partition = |keys: &mut [T], front| {
            in_pieces(pieces, keys, &|piece| self.back_end.partition(piece, pivot, front, false))
        };
        let less = partition(keys, Front::Less);
        let (low, mut high) = keys.split_at_mut(less);
        // A key that fills a good part of the sample is frequent, and its copies need no sorting.
        if sample[SAMPLE / 2 + 3] == pivot || sample[SAMPLE / 2 - 3] == pivot {
            let equal = partition(high, Front::LessOrEqual);
            high = &mut high[equal..];
        }
        fork.join(
            n,
            || self.sort_within(fork, pieces, low, levels - 1),
            || self.sort_within(fork, pieces, high, levels - 1),
        );
    }
}

/// One place in each of [`SAMPLE`] equal stretches of `n` keys. Each lies at another point of its
/// stretch, in case the input repeats with that period.
#[inline]
pub(super) fn sample_places(n: usize) -> [usize; SAMPLE] {
    let stretch = n / SAMPLE;
    std::array::from_fn(|i| i * stretch + stretch / 64 * (i * i * 37 % 64))
}
