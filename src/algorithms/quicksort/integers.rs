//! The tuned quicksort of primitive integers, on the vector partition and the leaves of the
//! mergesort.

use super::tuned::heapsort;
use crate::algorithms::fork::Parallel;
use crate::algorithms::mergesort::tuned::{Integer, Partitions, Signed, by_width};

/// A sorting network handles a leaf this many times as long as insertion sort would. The usual
/// cut-off then gives the longest leaf that the networks can sort.
const LEAF_PER_CUTOFF: usize = 256;

/// Sorts `items` and returns true, if they are integers and the CPU has vectors for them.
#[inline]
pub(crate) fn try_sort<T>(fork: Parallel, items: &mut [T], cutoff: usize) -> bool {
    by_width!(sort_as::<T>(fork, items, cutoff)).is_some()
}

#[inline]
fn sort_as<T, L: Signed>(fork: Parallel, items: &mut [T], cutoff: usize) -> Option<()> {
    let integer = Integer::<T, L>::recognise()?;
    let back_end = &Some(L::back_end()).filter(|back_end| back_end.has_partition())?;
    let longest_part = back_end.longest_leaf().min(cutoff.saturating_mul(LEAF_PER_CUTOFF));
    let finish = &|part: &mut [L]| {
        if part.len() <= longest_part { back_end.sort_leaf_here(part) } else { heapsort(part) }
    };
    let keys = integer.all_bits(items);
    Partitions { back_end, longest_part, finish }.sort(fork, keys);
    if integer.is_unsigned {
        // The upper half of the values were sorted as negative numbers.
        keys.rotate_left(keys.partition_point(|&key| key < L::ZERO));
    }
    Some(())
}
