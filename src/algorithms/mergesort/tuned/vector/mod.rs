//! The kernel for plain numbers: sorting networks in vector registers.
//!
//! A network does not keep ties in order, which nobody can tell from numbers.
#![allow(unsafe_code)]

#[cfg(target_arch = "x86_64")]
pub(super) mod avx2;
mod network;
mod steps;
#[cfg(test)]
mod tests;

use std::marker::PhantomData;
use std::mem::MaybeUninit;

use super::kernel::Kernel;

/// A register of 2, 4, 8 or 16 integers: all that a back end provides.
///
/// Only `load` makes a vector, so holding one proves that the CPU has its instructions.
pub(super) trait Vector: Copy {
    type Lane: Copy + Ord;
    const LANES: usize;

    /// An array of `8 * LANES` lanes, and one that is full of the largest value.
    type Leaf: AsMut<[Self::Lane]>;
    const PADDING: Self::Leaf;

    /// Whether this CPU has the instructions.
    fn is_supported() -> bool;

    /// Runs `body` in a function that is compiled with those instructions.
    ///
    /// # Safety
    ///
    /// The vector is supported.
    unsafe fn enabled(body: impl FnOnce());

    /// # Safety
    ///
    /// The vector is supported, and `LANES` lanes can be read at `from`.
    unsafe fn load(from: *const Self::Lane) -> Self;

    /// # Safety
    ///
    /// `LANES` lanes can be written at `to`.
    unsafe fn store(self, to: *mut Self::Lane);

    /// Hints that `at`, which may be any address, will soon be read.
    #[inline(always)]
    fn prefetch(at: *const Self::Lane) {
        let _ = at;
    }

    fn reverse(self) -> Self;

    /// The smaller and the larger value of each lane.
    fn min_max(self, other: Self) -> (Self, Self);

    /// In how many lanes `a` is the larger.
    fn count_greater(a: [Self; 4], b: [Self; 4]) -> usize;

    /// Sorts each of two bitonic vectors. Two at a time fill every lane of each comparison.
    fn sort_bitonic(self, other: Self) -> (Self, Self);

    /// Lays the `LANES` sorted columns of eight rows end to end. With 16 lanes, also merges the
    /// two columns that share a vector.
    fn transpose(rows: [Self; 8]) -> [Self; 8];
}

/// The kernel over `V`. One exists only if the CPU supports `V`.
pub(super) struct Networks<V>(PhantomData<fn() -> V>);

impl<V: Vector> Networks<V> {
    pub(super) fn detect() -> Option<Self> {
        V::is_supported().then_some(Self(PhantomData))
    }
}

// SAFETY: Both steps fill `out` with their input in order; integers have a total order.
unsafe impl<V: Vector> Kernel<V::Lane> for Networks<V> {
    const LEAF: usize = 8 * V::LANES;
    const PLAIN: bool = true;

    #[inline(always)]
    fn is_less(&self, a: &V::Lane, b: &V::Lane) -> bool {
        a < b
    }

    #[inline]
    fn sort_leaf(&self, items: &[V::Lane], out: &mut [MaybeUninit<V::Lane>]) {
        // SAFETY: `self` proves that `V` is supported.
        unsafe {
            V::enabled(
                #[inline(always)]
                || steps::sort_leaf::<V>(items, out),
            );
        }
    }

    #[inline]
    fn merge(&self, left: &[V::Lane], right: &[V::Lane], out: &mut [MaybeUninit<V::Lane>]) {
        // SAFETY: `self` proves that `V` is supported.
        unsafe {
            V::enabled(
                #[inline(always)]
                || steps::merge::<V>(left, right, out),
            );
        }
    }
}
