//! Chooses the best back end that this CPU has for each width of signed integer.
#![allow(unsafe_code)]

use std::mem::MaybeUninit;
use std::ops::{BitXor, Not};

use super::general::{LEAF, leaf, merge};
use super::kernel::Kernel;
use super::recursion;
use super::runs::{Known, PEEK_FROM};
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
use super::vector::{self, Vector};
use crate::algorithms::fork::Parallel;

/// From here on, four runs are merged at a time. On a Zen 3, whose third-level cache keeps up with
/// AVX2, that cost up to 5% below this size and about 1% above. AVX-512 merges outrun that cache, so
/// they start sooner; that threshold is not measured.
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
const FOUR_WAY_BYTES: usize = if cfg!(test) { 64 << 10 } else { 16 << 20 };

/// A signed integer.
pub(super) trait Signed:
    Copy + Ord + BitXor<Output = Self> + Not<Output = Self> + Send + Sync
{
    const ZERO: Self;
    const MIN: Self;

    fn back_end() -> BackEnd<Self>;

    /// Sorts `keys`, whose first `head` and last `tail` are each in order.
    #[inline]
    fn sort(fork: Parallel, keys: &mut [Self], head: usize, tail: usize) {
        Self::back_end().sort(fork, keys, head, tail);
    }
}

/// Networks sort shorter runs afresh in the time that it takes to find and merge them.
#[inline]
pub(super) const fn shortest_run<T>() -> usize {
    if size_of::<T>() < 8 { 64 } else { 24 }
}

/// Each width lists its vectors, best first.
macro_rules! signed {
    ($($integer:ty: [$($architecture:literal => $vector:ty),*];)*) => {$(
        impl Signed for $integer {
            const ZERO: Self = 0;
            const MIN: Self = Self::MIN;

            #[inline]
            fn back_end() -> BackEnd<Self> {
                $(
                    #[cfg(target_arch = $architecture)]
                    if let Some(back_end) = BackEnd::on::<$vector>() {
                        return back_end;
                    }
                )*
                BackEnd::portable()
            }
        }
    )*};
}

signed! {
    i8: ["x86_64" => vector::avx2::Eight<i8>];
    i16: ["x86_64" => vector::avx2::Eight<i16>];
    i32: [
        "x86_64" => vector::avx512::Sixteen,
        "x86_64" => vector::avx2::Eight<i32>,
        "aarch64" => vector::neon::Four
    ];
    i64: ["x86_64" => vector::avx512::Eight, "x86_64" => vector::avx2::Four<i64>];
    i128: [];
}

/// The kernel for one width. It calls its back end through pointers, so that the recursion is
/// compiled once for all of them. One exists only if the CPU supports the back end.
pub(super) struct BackEnd<T> {
    leaf: usize,
    four_way_bytes: usize,
    /// Sorts up to `leaf` keys from one place to another, which may be the same.
    sort_leaf: unsafe fn(*const T, *mut T, usize),
    merge: unsafe fn(&[T], &[T], &mut [MaybeUninit<T>]),
}

impl<T: Copy + Ord + Send> BackEnd<T> {
    /// Sorts `keys`, whose first `head` and last `tail` are each in order.
    #[inline]
    pub(super) fn sort(&self, fork: Parallel, keys: &mut [T], head: usize, tail: usize) {
        if keys.len() <= self.leaf.min(PEEK_FROM) && head.max(tail) < shortest_run::<T>() {
            self.sort_leaf_in_place(keys, &mut []);
        } else {
            recursion::sort(fork, self, keys, Known::ends(head, tail));
        }
    }

    #[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
    #[inline]
    pub(super) fn on<V: Vector<Lane = T>>() -> Option<Self> {
        V::is_supported().then_some(Self {
            leaf: vector::leaf::most_keys::<V>(),
            four_way_bytes: if size_of::<V>() < 64 { FOUR_WAY_BYTES } else { FOUR_WAY_BYTES / 8 },
            sort_leaf: vector::leaf::sort::<V>,
            merge: vector::merge::merge::<V>,
        })
    }

    /// The kernel for any type, which measured 1.4 times as fast as the networks do on scalars.
    #[inline]
    pub(super) fn portable() -> Self {
        Self {
            leaf: LEAF,
            four_way_bytes: usize::MAX,
            sort_leaf: |from, to, n| {
                let mut sorted = [MaybeUninit::uninit(); LEAF];
                // SAFETY: The caller vouches for `n` keys at both places.
                unsafe {
                    leaf::sort(std::slice::from_raw_parts(from, n), &mut sorted[..n], &T::lt);
                    to.copy_from_nonoverlapping(sorted.as_ptr().cast(), n);
                }
            },
            merge: |left, right, out| merge::merge(left, right, out, &T::lt),
        }
    }
}

// SAFETY: Every back end fills `out` with its input in order; the keys have a total order.
unsafe impl<T: Copy + Ord + Send> Kernel<T> for BackEnd<T> {
    const PLAIN: bool = true;
    const SHORTEST_RUN: usize = shortest_run::<T>();

    #[inline]
    fn merges_four_ways(&self, bytes: usize) -> bool {
        bytes >= self.four_way_bytes
    }

    #[inline]
    fn leaf(&self) -> usize {
        self.leaf
    }

    #[inline(always)]
    fn is_less(&self, a: &T, b: &T) -> bool {
        a < b
    }

    #[inline]
    fn sort_leaf(&self, keys: &[T], out: &mut [MaybeUninit<T>]) {
        assert!(keys.len() == out.len() && keys.len() <= self.leaf);
        // SAFETY: `self` proves that the back end is supported, and the lengths were just checked.
        unsafe { (self.sort_leaf)(keys.as_ptr(), out.as_mut_ptr().cast(), keys.len()) }
    }

    #[inline]
    fn sort_leaf_in_place(&self, keys: &mut [T], _: &mut [MaybeUninit<T>]) {
        let (first, n) = (keys.as_mut_ptr(), keys.len());
        assert!(n <= self.leaf);
        // SAFETY: `self` proves that the back end is supported, and the length was just checked.
        unsafe { (self.sort_leaf)(first, first, n) }
    }

    #[inline]
    fn merge(&self, left: &[T], right: &[T], out: &mut [MaybeUninit<T>]) {
        // SAFETY: `self` proves that the back end is supported.
        unsafe { (self.merge)(left, right, out) }
    }
}
