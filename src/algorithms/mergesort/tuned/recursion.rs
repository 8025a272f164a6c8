//! The tuned recursion, written once for every kernel.
//!
//! It goes depth first, so that a part is finished while it is in the cache, and the levels take
//! turns to merge into the scratch buffer and back, so that no level only copies.
//!
//! A merge copies, and its inputs stay the true elements until it has finished. So wherever a
//! comparison panics, each element is either in the slice or held by one [`Parked`] guard.
#![allow(unsafe_code)]

use std::mem::MaybeUninit;

use super::home::{self, LOPSIDED, Side};
use super::kernel::{Kernel, copy_bits, is_bulky};
use super::merges::{merge, merge_four};
use super::runs::{Cut, Known, Plan, plan};
use super::scratch::{Parked, with_scratch};
use crate::algorithms::fork::{Fork, Parallel};

/// Up to here the buffer is as long as the input. From here on glibc may map fresh pages for it,
/// and faulting one in costs as much as several merges of its elements.
const FULL_SCRATCH_BYTES: usize = 128 << 10;

/// Above this, glibc maps half of the input afresh on every call. Vector merges are so cheap that
/// a quarter, and a quarter of a level more, is then quicker: by 15% on 10^7 keys of 64 bits.
const HALF_SCRATCH_BYTES: usize = 64 << 20;

/// Sorts `items`, of which `known` tells the ends that are in order.
#[inline(never)]
pub(super) fn sort<T: Send, K: Kernel<T>>(
    fork: Parallel,
    kernel: &K,
    items: &mut [T],
    known: Known,
) {
    let (n, bytes) = (items.len(), size_of_val(items));
    let room = if bytes <= FULL_SCRATCH_BYTES {
        n
    } else if K::PLAIN && bytes > HALF_SCRATCH_BYTES && known.longest() < n / 16 {
        n.div_ceil(4)
    } else {
        n.div_ceil(2)
    };
    with_scratch(room, |scratch| sort_in_place(fork, kernel, items, scratch, known));
}

/// Sorts `items` where they are. `scratch` may be shorter, but is not empty.
pub(super) fn sort_in_place<T: Send, K: Kernel<T>>(
    fork: Parallel,
    kernel: &K,
    items: &mut [T],
    scratch: &mut [MaybeUninit<T>],
    known: Known,
) {
    let n = items.len();
    let cut = match plan(kernel, items, known, scratch.len()) {
        Plan::Sorted => return,
        Plan::Leaf => return kernel.sort_leaf_in_place(items, &mut scratch[..n]),
        Plan::Split(cut) => cut,
    };
    if scratch.len() < n || leaves_a_run_in_place::<T, K>(cut, n) {
        return sort_around(fork, kernel, items, scratch, cut);
    }
    let scratch = &mut scratch[..n];
    if K::PLAIN && kernel.merges_four_ways(size_of_val(items)) {
        return sort_quarters(fork, kernel, items, scratch, cut, false);
    }
    let (left, right) = on_both_sides(fork, items, scratch, cut, |items, scratch, known| {
        park(fork, kernel, items, scratch, known)
    });
    // SAFETY: One guard takes over from two, and the merge fills all of its holes.
    unsafe {
        left.release();
        right.release();
        let mut both = Parked::new(scratch, n, items.as_mut_ptr());
        let (runs, holes) = both.parts();
        let (left, right) = runs.split_at_mut(cut.at);
        merge(fork, kernel, left, right, holes);
        both.release();
    }
}

/// Sorts `items` into `scratch`, which is as long.
fn park<'a, T: Send, K: Kernel<T>>(
    fork: Parallel,
    kernel: &K,
    items: &'a mut [T],
    scratch: &'a mut [MaybeUninit<T>],
    known: Known,
) -> Parked<'a, T> {
    let n = items.len();
    match plan(kernel, items, known, n) {
        Plan::Sorted => copy_bits(items, scratch),
        Plan::Leaf => kernel.sort_leaf(items, scratch),
        Plan::Split(cut) if K::PLAIN && kernel.merges_four_ways(size_of_val(items)) => {
            sort_quarters(fork, kernel, items, scratch, cut, true);
        }
        Plan::Split(cut) => {
            on_both_sides(fork, items, scratch, cut, |items, scratch, known| {
                sort_in_place(fork, kernel, items, scratch, known);
            });
            let (left, right) = items.split_at_mut(cut.at);
            merge(fork, kernel, left, right, scratch);
        }
    }
    // SAFETY: Each branch copied every element once, as `Kernel` promises.
    unsafe { Parked::new(scratch, n, items.as_mut_ptr()) }
}

#[inline(always)]
fn on_both_sides<'a, T: Send, R: Send>(
    fork: Parallel,
    items: &'a mut [T],
    scratch: &'a mut [MaybeUninit<T>],
    cut: Cut,
    sort: impl Fn(&'a mut [T], &'a mut [MaybeUninit<T>], Known) -> R + Sync,
) -> (R, R) {
    let n = items.len();
    let ((left, right), (low, high)) = (items.split_at_mut(cut.at), scratch.split_at_mut(cut.at));
    fork.join(n, || sort(left, low, cut.left), || sort(right, high, cut.right))
}

/// Whether the longer side is a run that is not worth copying to the buffer first.
#[inline]
fn leaves_a_run_in_place<T, K: Kernel<T>>(cut: Cut, n: usize) -> bool {
    let (short, long) = (cut.at.min(n - cut.at), cut.at.max(n - cut.at));
    let is_run = (if cut.at > n / 2 { cut.left } else { cut.right }).longest() >= long;
    // A vector merge takes eight keys in the time that a plain one takes one.
    let lopsided = long / short >= if K::PLAIN { 8 * LOPSIDED } else { LOPSIDED };
    is_run && (is_bulky::<T>() || lopsided)
}

/// The sides take turns with the buffer, and only the shorter one stays in it.
fn sort_around<T: Send, K: Kernel<T>>(
    fork: Parallel,
    kernel: &K,
    items: &mut [T],
    scratch: &mut [MaybeUninit<T>],
    cut: Cut,
) {
    let (left, right) = items.split_at_mut(cut.at);
    let (side, short, long) = if left.len() <= right.len() {
        (Side::Left, (left, cut.left), (right, cut.right))
    } else {
        (Side::Right, (right, cut.right), (left, cut.left))
    };
    sort_in_place(fork, kernel, long.0, scratch, long.1);
    let scratch = &mut scratch[..short.0.len()];
    // SAFETY: `scratch` holds that side of `items`, and `home::merge` guards it from here on.
    unsafe {
        park(fork, kernel, short.0, scratch, short.1).release();
        home::merge(fork, kernel, items, scratch, side);
    }
}

/// Two levels of the recursion in one pass over memory, for plain numbers. The result is in
/// `scratch` if it is to be `parked`, and else in `items`.
fn sort_quarters<T: Send, K: Kernel<T>>(
    fork: Parallel,
    kernel: &K,
    items: &mut [T],
    scratch: &mut [MaybeUninit<T>],
    cut: Cut,
    parked: bool,
) {
    assert!(K::PLAIN);
    let (first, third) = on_both_sides(fork, items, scratch, cut, |items, scratch, known| {
        let n = items.len();
        let cut = match plan(kernel, items, known, n) {
            Plan::Sorted => Known::ends(n, n).cut(n, n),
            Plan::Leaf => known.cut(n, n),
            Plan::Split(cut) => cut,
        };
        on_both_sides(fork, items, scratch, cut, |items, scratch, known| {
            if parked {
                sort_in_place(fork, kernel, items, scratch, known);
            } else {
                // SAFETY: Plain numbers never panic, and the merge below fills the holes.
                unsafe { park(fork, kernel, items, scratch, known).release() }
            }
        });
        cut.at
    });
    // SAFETY: The quarters are where they were just sorted to, and the merge writes only elements.
    let (runs, out) = unsafe {
        if parked {
            (items, scratch)
        } else {
            (scratch.assume_init_mut(), &mut *(std::ptr::from_mut(items) as *mut [MaybeUninit<T>]))
        }
    };
    let (left, right) = runs.split_at_mut(cut.at);
    let ((a, b), (c, d)) = (left.split_at_mut(first), right.split_at_mut(third));
    merge_four(fork, kernel, [a, b, c, d], out);
}
