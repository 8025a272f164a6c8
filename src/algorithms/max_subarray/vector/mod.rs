//! The vector leaves: which kernel suits which element, on the back end that this CPU has.
//!
//! Another instruction set is one more module beside `avx2`, and one more `BackEnd`.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod kernels;
mod portable;

use kernels::{narrow, wide};
use portable::Portable;

/// The strips in a block, and so the lanes in a vector.
pub(super) const STRIPS: usize = 8;

/// The elements of each strip that are loaded at once.
const STEP: usize = 4;

/// The length of the strips in `block` elements, which may leave some over.
///
/// Strips that lie a multiple of 4 KiB apart share one set of the cache, so long ones are an odd
/// multiple of 16 elements.
pub(super) fn strip_length(block: usize) -> usize {
    match block / STRIPS {
        short @ ..512 => short / STEP * STEP,
        long => (long - 16) / 32 * 32 + 16,
    }
}

/// A strip's summary, without indices.
#[derive(Clone, Copy)]
pub struct Sums<S> {
    pub(super) total: S,
    pub(super) prefix: S,
    pub(super) suffix: S,
    pub(super) best: S,
}

impl<S> Sums<S> {
    #[inline(always)]
    fn map<U>(self, convert: impl Fn(S) -> U) -> Sums<U> {
        Sums {
            total: convert(self.total),
            prefix: convert(self.prefix),
            suffix: convert(self.suffix),
            best: convert(self.best),
        }
    }
}

/// An instruction set that this CPU has.
#[derive(Clone, Copy, Debug)]
pub enum BackEnd {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2(avx2::Avx2),
}

impl BackEnd {
    #[inline]
    pub(super) fn best() -> Self {
        #[cfg(target_arch = "x86_64")]
        if let Some(cpu) = avx2::Avx2::detect() {
            return Self::Avx2(cpu);
        }
        Self::Portable
    }
}

/// Compiles `code` once for each back end.
macro_rules! dispatch {
    ($back_end:expr, |$cpu:ident| $code:expr) => {
        match $back_end {
            BackEnd::Portable => {
                let $cpu = Portable;
                $code
            }
            #[cfg(target_arch = "x86_64")]
            BackEnd::Avx2($cpu) => $code,
        }
    };
}

/// Seals `Element`, whose sums are `S`.
pub trait Vectorised<S>: Sized {
    /// Sums the equal strips that make up `block`. Their length is a positive multiple of `STEP`,
    /// and at most 2²². `None` leaves the block to the scalar scan.
    #[doc(hidden)]
    fn strips(back_end: BackEnd, block: &[Self]) -> Option<[Sums<S>; STRIPS]>;
}

macro_rules! vectorise {
    ($($element:ty),* => $sum:ty, |$cpu:ident, $block:ident| $code:expr) => {$(
        impl Vectorised<$sum> for $element {
            fn strips(back_end: BackEnd, $block: &[Self]) -> Option<[Sums<$sum>; STRIPS]> {
                dispatch!(back_end, |$cpu| $code)
            }
        }
    )*};
}

vectorise!(f32, f64 => f64, |cpu, block| Some(wide(cpu, block)));

vectorise!(i8, i16 => i64, |cpu, block| narrow::<i32, _, _>(cpu, block).map(widen));

vectorise!(i32 => i64, |cpu, block| narrow::<i32, _, _>(cpu, block).map(widen).or_else(|| {
    // Few CPUs have a maximum of 64-bit integers, but an f64 holds the sum of 2²² i32 exactly.
    Some(wide::<f64, _, _>(cpu, block).map(|sums| sums.map(|sum| sum as i64)))
}));

impl Vectorised<i128> for i64 {
    fn strips(back_end: BackEnd, block: &[Self]) -> Option<[Sums<i128>; STRIPS]> {
        match (back_end, block) {
            // Without vector comparisons of 64 bits, lanes have nothing to gain over the scan.
            (BackEnd::Portable, _) => None,
            #[cfg(target_arch = "x86_64")]
            (BackEnd::Avx2(cpu), block) => {
                narrow::<i64, _, _>(cpu, block).map(widen).or_else(|| Some(wide(cpu, block)))
            }
        }
    }
}

fn widen<L, S: From<L>>(strips: [Sums<L>; STRIPS]) -> [Sums<S>; STRIPS] {
    strips.map(|sums| sums.map(S::from))
}

/// The wrapping sum of `values`: the time that it takes to read them, and no more.
#[cfg(any(feature = "cli", feature = "criterion"))]
pub(crate) fn read(values: &[i32]) -> i32 {
    dispatch!(BackEnd::best(), |cpu| kernels::read(cpu, values))
}
