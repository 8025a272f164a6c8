//! Merges between separate slices, cut into independent parts for the pool and for the cache.
//!
//! The runs are only read. They are borrowed exclusively because `T` need not be `Sync`.
#![allow(unsafe_code)]

use std::mem::{self, MaybeUninit};

use super::kernel::{CACHED_BYTES, Kernel, left_share};
use crate::algorithms::fork::{Fork, Parallel};

/// Merges two runs into `out`, which is as long as both.
pub(super) fn merge<T: Send, K: Kernel<T>>(
    fork: Parallel,
    kernel: &K,
    left: &mut [T],
    right: &mut [T],
    out: &mut [MaybeUninit<T>],
) {
    let n = out.len();
    // The grain is meant for sorting, and a merge is much less work for each element.
    if !fork.splits(n / 4) {
        return kernel.merge(left, right, out);
    }
    let share = left_share(left, right, n / 2, |a, b| kernel.is_less(a, b));
    let (left, right) = (left.split_at_mut(share), right.split_at_mut(n / 2 - share));
    let (low, high) = out.split_at_mut(n / 2);
    fork.share(
        n,
        || merge(fork, kernel, left.0, right.0, low),
        || merge(fork, kernel, left.1, right.1, high),
    );
}

/// Merges four runs of plain numbers into `out`, reading and writing main memory once.
///
/// All four are cut at the median of the longest, which leaves at least an eighth on either side.
/// That does not keep ties in order. A part that fits the cache is merged in pairs.
pub(super) fn merge_four<T: Send, K: Kernel<T>>(
    fork: Parallel,
    kernel: &K,
    mut runs: [&mut [T]; 4],
    out: &mut [MaybeUninit<T>],
) {
    let n = out.len();
    if size_of_val(out) <= CACHED_BYTES {
        let [a, b, c, d] = runs;
        let mut pairs = Box::new_uninit_slice(n);
        let (left, right) = pairs.split_at_mut(a.len() + b.len());
        kernel.merge(a, b, left);
        kernel.merge(c, d, right);
        // SAFETY: The merges filled both, as `Kernel` promises.
        return unsafe { kernel.merge(left.assume_init_ref(), right.assume_init_ref(), out) };
    }
    let longest = (0..4).max_by_key(|&run| runs[run].len()).unwrap_or(0);
    let middle = runs[longest].len() / 2;
    let mut cuts = [middle; 4];
    for run in (0..4).filter(|&run| run != longest) {
        cuts[run] = runs[run].partition_point(|key| kernel.is_less(key, &runs[longest][middle]));
    }
    let mut upper: [&mut [T]; 4] = Default::default();
    for run in 0..4 {
        (runs[run], upper[run]) = mem::take(&mut runs[run]).split_at_mut(cuts[run]);
    }
    let (low, high) = out.split_at_mut(cuts.iter().sum());
    fork.share(n, || merge_four(fork, kernel, runs, low), || merge_four(fork, kernel, upper, high));
}
