//! The back end for every CPU: a vector of one lane, ordered by conditional moves.

use std::hint::select_unpredictable;

use super::{Lane, Vector};

#[derive(Clone, Copy)]
pub(in crate::mergesort) struct One<L>(L);

impl<L: Lane> Vector for One<L> {
    type Lane = L;
    const LANES: usize = 1;
    type Leaf = [L; 8];
    const PADDING: [L; 8] = [L::MAX; 8];

    fn is_supported() -> bool {
        true
    }

    #[inline(never)]
    unsafe fn enabled(body: impl FnOnce()) {
        body();
    }

    #[inline(always)]
    unsafe fn load(from: *const L) -> Self {
        // SAFETY: The caller vouches for the pointer.
        Self(unsafe { from.read() })
    }

    #[inline(always)]
    unsafe fn store(self, to: *mut L) {
        // SAFETY: The caller vouches for the pointer.
        unsafe { to.write(self.0) }
    }

    #[inline(always)]
    fn reverse(self) -> Self {
        self
    }

    #[inline(always)]
    fn min_max(self, other: Self) -> (Self, Self) {
        let swap = self.0 > other.0;
        (select_unpredictable(swap, other, self), select_unpredictable(swap, self, other))
    }

    #[inline(always)]
    fn count_greater(a: [Self; 4], b: [Self; 4]) -> usize {
        (0..4).map(|i| usize::from(a[i].0 > b[i].0)).sum()
    }

    #[inline(always)]
    fn sort_bitonic(self, other: Self) -> (Self, Self) {
        (self, other)
    }

    #[inline(always)]
    fn transpose(rows: [Self; 8]) -> [Self; 8] {
        rows
    }
}
