//! One suite over every back end, against std's sort.

use std::fmt::Debug;

use super::{Lane, Networks, Vector, portable};
use crate::fork::{Parallel, Sequential};
use crate::mergesort::recursion;
use crate::mergesort::tests::inputs;

/// Runs `V` on all kinds of input, with the extremes of its lanes in place of some values.
fn check<V: Vector<Lane: Debug>>(lane: fn(u64) -> V::Lane, least: V::Lane) {
    let Some(kernel) = Networks::<V>::detect() else { return };
    let lengths = (0..=40 * V::LANES).chain([1000, 4099, (1 << 17) / size_of::<V::Lane>() + 77]);
    for n in lengths {
        for input in inputs(n) {
            let with_extremes = |&value: &u64| match value % 20 {
                0 if n % 2 == 0 => least,
                19 if n % 3 != 0 => V::Lane::MAX,
                _ => lane(value),
            };
            let mut lanes: Vec<V::Lane> = input.iter().map(with_extremes).collect();
            let (mut forked, mut expected) = (lanes.clone(), lanes.clone());
            expected.sort_unstable();
            recursion::sort(Sequential, &kernel, &mut lanes, 0);
            assert_eq!(lanes, expected, "{n} lanes");
            if n % 16 == 13 {
                recursion::sort(Parallel::with_grain(20), &kernel, &mut forked, 0);
                assert_eq!(forked, expected, "{n} lanes, forked");
            }
        }
    }
}

macro_rules! back_end {
    ($name:ident, $lane:ident => $vector:ty) => {
        #[test]
        fn $name() {
            back_end!($lane => $vector: i8, i16, i32, i64, i128);
        }
    };
    ($lane:ident => $vector:ty: $($integer:ty),*) => {$({
        type $lane = $integer;
        check::<$vector>(|value| value as i64 as $lane, $lane::MIN);
    })*};
}

back_end!(the_portable_back_end_sorts, L => portable::One<L>);
#[cfg(target_arch = "x86_64")]
back_end!(the_avx2_back_end_sorts, L => <L as Lane>::Avx2);

/// The widths of NEON's 64-bit lanes and of AVX-512's 32-bit lanes, which no back end has yet.
#[test]
fn the_networks_hold_for_other_widths() {
    check::<Model<2, 16>>(|value| value as i32, i32::MIN);
    check::<Model<16, 128>>(|value| value as i32, i32::MIN);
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
