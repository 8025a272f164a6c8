//! Counting sort, for keys of 8 or 16 bits: it counts each value, and then writes them all out
//! anew.

use super::back_end::Signed;
use crate::algorithms::fork::{Fork, Parallel};

/// Most values are written this many times over, whatever their count, and the next value
/// overwrites the excess. A loop of just the right length would mispredict its end.
const AT_ONCE: usize = 32;

/// Whether there are so many keys that a table of all their values takes no more memory than they
/// do.
#[inline]
pub(super) fn suits<L: Signed>(keys: &[L]) -> bool {
    size_of::<L>() <= 2
        && size_of_val(keys) >= table_bytes::<L>()
        && u32::try_from(keys.len()).is_ok()
}

#[inline]
fn table_bytes<L>() -> usize {
    size_of::<u32>() * values::<L>()
}

#[inline]
fn values<L>() -> usize {
    1 << (8 * size_of::<L>().min(2))
}

/// Sorts keys that this [`suits`].
#[inline]
pub(super) fn sort<L: Signed>(pieces: Parallel, keys: &mut [L]) {
    let counts = count(pieces, keys);
    write(pieces, keys, &counts, 0);
}

/// How often each value occurs, from the least.
fn count<L: Signed>(pieces: Parallel, keys: &[L]) -> Vec<u32> {
    let (left, right) = keys.split_at(keys.len() / 2);
    if pieces.splits(keys.len()) && suits(left) {
        let (mut counts, more) =
            pieces.join(keys.len(), || count(pieces, left), || count(pieces, right));
        counts.iter_mut().zip(more).for_each(|(count, more)| *count += more);
        return counts;
    }
    let mut counts = vec![0; values::<L>()];
    for &key in keys {
        counts[(key ^ L::MIN).low_bits() as usize % values::<L>()] += 1;
    }
    counts
}

/// Fills `keys` with the values that `counts` are of. `first` values come before those.
fn write<L: Signed>(pieces: Parallel, mut keys: &mut [L], counts: &[u32], first: usize) {
    if pieces.splits(keys.len()) && counts.len() > 1 {
        let (n, (lower, upper)) = (keys.len(), counts.split_at(counts.len() / 2));
        let (low, high) = keys.split_at_mut(lower.iter().sum::<u32>() as usize);
        let middle = first + lower.len();
        pieces.join(n, || write(pieces, low, lower, first), || write(pieces, high, upper, middle));
        return;
    }
    for (rank, &count) in (first as u64..).zip(counts) {
        let (key, count) = (L::from_low_bits(rank) ^ L::MIN, count as usize);
        match keys.first_chunk_mut() {
            Some(next) if count <= AT_ONCE => *next = [key; AT_ONCE],
            _ => keys[..count].fill(key),
        }
        keys = &mut keys[count..];
    }
}
