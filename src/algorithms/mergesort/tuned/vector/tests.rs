//! Every back end, and a model of other widths, under the suite that the portable kernel passes.

use super::{Networks, Vector};
use crate::mergesort::tuned::lanes::tests::check;

macro_rules! check {
    ($($lane:ident => $vector:ty),*) => {$(
        if let Some(kernel) = Networks::<$vector>::detect() {
            check(&kernel, |value| value as $lane, ($lane::MIN, $lane::MAX));
        }
    )*};
}

#[cfg(target_arch = "x86_64")]
#[test]
fn the_avx2_back_end_sorts_every_width() {
    use super::avx2::{Eight, Four};
    check!(i8 => Eight<i8>, i16 => Eight<i16>, i32 => Eight<i32>, i64 => Four);
}

/// The widths of NEON's 64-bit lanes and of AVX-512's 32-bit lanes, which no back end has.
#[test]
fn the_networks_hold_for_other_widths() {
    check!(i32 => Model<2, 16>, i32 => Model<16, 128>);
}

/// The contract of [`Vector`], spelled out on arrays.
#[derive(Clone, Copy)]
struct Model<const N: usize, const LEAF: usize>([i32; N]);

impl<const N: usize, const LEAF: usize> Model<N, LEAF> {
    fn sorted(mut self) -> Self {
        self.0.sort_unstable();
        self
    }
}

impl<const N: usize, const LEAF: usize> Vector for Model<N, LEAF> {
    type Lane = i32;
    const LANES: usize = N;
    type Leaf = [i32; LEAF];
    const PADDING: [i32; LEAF] = [i32::MAX; LEAF];

    fn is_supported() -> bool {
        true
    }

    unsafe fn enabled(body: impl FnOnce()) {
        body();
    }

    unsafe fn load(from: *const i32) -> Self {
        // SAFETY: The caller vouches for the pointer.
        Self(unsafe { from.cast::<[i32; N]>().read() })
    }

    unsafe fn store(self, to: *mut i32) {
        // SAFETY: The caller vouches for the pointer.
        unsafe { to.cast::<[i32; N]>().write(self.0) }
    }

    fn reverse(mut self) -> Self {
        self.0.reverse();
        self
    }

    fn min_max(self, other: Self) -> (Self, Self) {
        let each =
            |pick: fn(i32, i32) -> i32| Self(std::array::from_fn(|i| pick(self.0[i], other.0[i])));
        (each(i32::min), each(i32::max))
    }

    fn count_greater(a: [Self; 4], b: [Self; 4]) -> usize {
        (0..4 * N).filter(|i| a[i / N].0[i % N] > b[i / N].0[i % N]).count()
    }

    fn sort_bitonic(self, other: Self) -> (Self, Self) {
        (self.sorted(), other.sorted())
    }

    fn transpose(rows: [Self; 8]) -> [Self; 8] {
        let lane = |at: usize| rows[at % 8].0[at / 8];
        std::array::from_fn(|v| Self(std::array::from_fn(|i| lane(v * N + i))).sorted())
    }
}
