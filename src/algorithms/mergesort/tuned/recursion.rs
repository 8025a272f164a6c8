//! The tuned recursion, written once for every kernel and every [`Fork`].
//!
//! It goes depth first, so that a part is finished while it is in the cache, and the levels take
//! turns to merge into the scratch buffer and back, so that no level only copies.
//!
//! A merge copies, and its inputs stay the true elements until it has finished. So wherever a
//! comparison panics, each element is either in the slice or held by one [`Parked`] guard.
#![allow(unsafe_code)]

use std::mem::MaybeUninit;

use super::kernel::{Kernel, copy_bits, left_share};
use super::runs::{Known, choose_cut};
use super::scratch::{Parked, with_scratch};
use crate::fork::Fork;

/// With fewer holes than this, a round of [`merge_home`] costs more than a binary search each.
const FEWEST_HOLES: usize = 16;

/// Sorts `items`, whose first `head` are in order.
pub(super) fn sort<T: Send, K: Kernel<T>>(
    fork: impl Fork,
    kernel: &K,
    items: &mut [T],
    head: usize,
) {
    let n = items.len();
    let known = Known { head, tail: 0 };
    with_scratch(n, |scratch| {
        if scratch.len() == n {
            return sort_in_place(fork, kernel, items, scratch, known);
        }
        // The halves take turns with the buffer, and the left one stays in it.
        let (cut, left, right) = known.cut(n, n / 2);
        sort_in_place(fork, kernel, &mut items[cut..], scratch, right);
        let scratch = &mut scratch[..cut];
        let half = park(fork, kernel, &mut items[..cut], scratch, left);
        // SAFETY: The guard of the left half makes way for one that also sees the right half.
        let whole = unsafe {
            half.release();
            Parked::new(scratch, items)
        };
        merge_home(fork, kernel, whole);
    });
}

/// Sorts `items` where they are. `scratch` is as long.
fn sort_in_place<T: Send, K: Kernel<T>>(
    fork: impl Fork,
    kernel: &K,
    items: &mut [T],
    scratch: &mut [MaybeUninit<T>],
    known: Known,
) {
    let n = items.len();
    if known.covers(n) {
        return;
    }
    if n <= K::LEAF {
        return drop(park(fork, kernel, items, scratch, known));
    }
    let (cut, known_left, known_right) = choose_cut(kernel, items, known);
    let ((left, right), (low, high)) = (items.split_at_mut(cut), scratch.split_at_mut(cut));
    let (left, right) = fork.join(
        n,
        || park(fork, kernel, left, low, known_left),
        || park(fork, kernel, right, high, known_right),
    );
    // SAFETY: One guard takes over from two, and the merge fills all of its holes.
    unsafe {
        left.release();
        right.release();
        let mut both = Parked::new(scratch, items);
        let (runs, holes, _) = both.parts();
        let (left, right) = runs.split_at_mut(cut);
        merge(fork, kernel, left, right, holes);
        both.release();
    }
}

/// Sorts `items` into `scratch`, which is as long.
fn park<'a, T: Send, K: Kernel<T>>(
    fork: impl Fork,
    kernel: &K,
    items: &'a mut [T],
    scratch: &'a mut [MaybeUninit<T>],
    known: Known,
) -> Parked<'a, T> {
    let n = items.len();
    if known.covers(n) {
        copy_bits(items, scratch);
    } else if n <= K::LEAF {
        kernel.sort_leaf(items, scratch);
    } else {
        let (cut, known_left, known_right) = choose_cut(kernel, items, known);
        let ((left, right), (low, high)) = (items.split_at_mut(cut), scratch.split_at_mut(cut));
        fork.join(
            n,
            || sort_in_place(fork, kernel, left, low, known_left),
            || sort_in_place(fork, kernel, right, high, known_right),
        );
        merge(fork, kernel, left, right, scratch);
    }
    // SAFETY: Each branch copied every element once, as `Kernel` promises.
    unsafe { Parked::new(scratch, items) }
}

/// Merges a parked run with the run behind its holes.
///
/// A round fills the holes with the smallest elements, which is an ordinary merge between separate
/// slices. Those that came from behind leave the next round's holes: about half as many.
fn merge_home<T: Send, K: Kernel<T>>(fork: impl Fork, kernel: &K, mut parked: Parked<'_, T>) {
    loop {
        let (left, holes, right) = parked.parts();
        if left.is_empty() || right.is_empty() {
            return;
        }
        if holes.len() < FEWEST_HOLES {
            let smaller = right.partition_point(|item| kernel.is_less(item, &left[0]));
            parked.place_first_after(smaller);
            continue;
        }
        let share = left_share(left, right, holes.len(), |a, b| kernel.is_less(a, b));
        merge(fork, kernel, &mut left[..share], &mut right[..holes.len() - share], holes);
        // SAFETY: The merge filled the holes with just these elements.
        unsafe { parked.advance(share) };
    }
}

/// Merges in equal, independent parts. The runs are only read, but `T` need not be `Sync`.
#[inline]
fn merge<T: Send, K: Kernel<T>>(
    fork: impl Fork,
    kernel: &K,
    left: &mut [T],
    right: &mut [T],
    out: &mut [MaybeUninit<T>],
) {
    let n = out.len();
    // The grain is meant for sorting, and a merge is much less work for each element.
    if n <= K::LEAF || !fork.splits(n / 4) {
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
