//! Chooses the best kernel that this CPU has for each width of signed integer.

use super::general::Comparing;
use super::recursion;
#[cfg(target_arch = "x86_64")]
use super::vector;
use crate::fork::Fork;

/// A signed integer.
pub(super) trait Lane: Copy + Ord + Send + Sync {
    /// Sorts `lanes`, whose first `head` are in order.
    fn sort(fork: impl Fork, lanes: &mut [Self], head: usize);
}

/// Each lane lists its vectors, best first. Without one it takes the kernel for any type, which
/// measured 1.4 times as fast as the networks do on scalars.
macro_rules! lanes {
    ($($lane:ty: [$($architecture:literal => $vector:ty),*];)*) => {$(
        impl Lane for $lane {
            fn sort(fork: impl Fork, lanes: &mut [Self], head: usize) {
                $(
                    #[cfg(target_arch = $architecture)]
                    if let Some(kernel) = vector::Networks::<$vector>::detect() {
                        return recursion::sort(fork, &kernel, lanes, head);
                    }
                )*
                recursion::sort(fork, &Comparing(Self::lt), lanes, head);
            }
        }
    )*};
}

lanes! {
    i8: ["x86_64" => vector::avx2::Eight<i8>];
    i16: ["x86_64" => vector::avx2::Eight<i16>];
    i32: ["x86_64" => vector::avx2::Eight<i32>];
    i64: ["x86_64" => vector::avx2::Four];
    i128: [];
}

#[cfg(test)]
pub(super) mod tests {
    use std::fmt::Debug;

    use super::{Comparing, recursion};
    use crate::fork::{Parallel, Sequential};
    use crate::mergesort::tests::inputs;
    use crate::mergesort::tuned::kernel::Kernel;

    /// The suite for every back end: all kinds of input, some with `least` and `most` among them.
    pub(in crate::algorithms::mergesort) fn check<L: Copy + Ord + Send + Debug, K: Kernel<L>>(
        kernel: &K,
        lane: fn(u64) -> L,
        (least, most): (L, L),
    ) {
        for n in (0..=5 * K::LEAF).chain([1000, 4093, (1 << 17) / size_of::<L>() + 77]) {
            for input in inputs(n) {
                let with_extremes = |&value: &u64| match value % 20 {
                    0 if n % 2 == 0 => least,
                    19 if n % 3 == 0 => most,
                    _ => lane(value),
                };
                let mut lanes: Vec<L> = input.iter().map(with_extremes).collect();
                let (mut forked, mut expected) = (lanes.clone(), lanes.clone());
                expected.sort_unstable();
                recursion::sort(Sequential, kernel, &mut lanes, 0);
                assert_eq!(lanes, expected, "{n} lanes");
                if n % 16 == 13 {
                    recursion::sort(Parallel::with_grain(20), kernel, &mut forked, 0);
                    assert_eq!(forked, expected, "{n} lanes, forked");
                }
            }
        }
    }

    #[test]
    fn the_portable_kernel_sorts_every_width() {
        macro_rules! check {
            ($($lane:ident),*) => {$(
                check(&Comparing($lane::lt), |value| value as $lane, ($lane::MIN, $lane::MAX));
            )*};
        }
        check!(i8, i16, i32, i64, i128);
    }
}
