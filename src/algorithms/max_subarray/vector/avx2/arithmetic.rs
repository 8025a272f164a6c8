//! Eight lanes in one, two or four registers.

use std::arch::x86_64::*;
use std::array;
use std::mem::transmute;

use super::super::lanes::{Cpu, Lanes, NarrowLanes};
use super::super::strips::STRIPS;

/// Proof that this CPU has AVX2.
#[derive(Clone, Copy, Debug)]
pub struct Avx2(());

impl Avx2 {
    #[inline]
    pub(crate) fn detect() -> Option<Self> {
        crate::algorithms::cpu::Isa::Avx2.is_usable().then_some(Self(()))
    }
}

impl Cpu for Avx2 {
    #[inline(always)]
    fn run<R>(self, job: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "avx2")]
        fn enabled<R>(job: impl FnOnce() -> R) -> R {
            job()
        }
        with!(self, enabled(job))
    }
}

/// A vector is as many registers as its lanes fill.
macro_rules! registers {
    ($lane:ty => $vector:ty) => {
        type Vector = $vector;

        #[inline(always)]
        fn pack(self, lanes: [$lane; STRIPS]) -> $vector {
            // SAFETY: both are plain numbers of the same size, valid with any bits.
            unsafe { transmute::<[$lane; STRIPS], $vector>(lanes) }
        }

        #[inline(always)]
        fn unpack(self, vector: $vector) -> [$lane; STRIPS] {
            // SAFETY: as in `pack`.
            unsafe { transmute::<$vector, [$lane; STRIPS]>(vector) }
        }
    };
}

/// Operations that take the same instruction for each register of a vector.
macro_rules! operations {
    ($($name:ident: $instruction:ident),*) => {$(
        #[inline(always)]
        fn $name(self, mut a: Self::Vector, b: Self::Vector) -> Self::Vector {
            for register in 0..a.len() {
                a[register] = with!(self, $instruction(a[register], b[register]));
            }
            a
        }
    )*};
}

impl Lanes<i32> for Avx2 {
    registers!(i32 => [__m256i; 1]);
    operations!(add: _mm256_add_epi32, max: _mm256_max_epi32);
}

impl NarrowLanes<i32> for Avx2 {
    operations!(sub: _mm256_sub_epi32, min: _mm256_min_epi32);
}

impl Lanes<f64> for Avx2 {
    registers!(f64 => [__m256d; 2]);
    operations!(add: _mm256_add_pd, max: _mm256_max_pd);
}

impl Lanes<i64> for Avx2 {
    registers!(i64 => [__m256i; 2]);
    operations!(add: _mm256_add_epi64, max: max_64);
}

impl NarrowLanes<i64> for Avx2 {
    operations!(sub: _mm256_sub_epi64, min: min_64);
}

#[inline]
#[target_feature(enable = "avx2")]
fn min_64(a: __m256i, b: __m256i) -> __m256i {
    _mm256_blendv_epi8(a, b, _mm256_cmpgt_epi64(a, b))
}

#[inline]
#[target_feature(enable = "avx2")]
fn max_64(a: __m256i, b: __m256i) -> __m256i {
    _mm256_blendv_epi8(b, a, _mm256_cmpgt_epi64(a, b))
}

/// Four i128. The low words have their top bit flipped, because AVX2 only compares signed numbers.
#[derive(Clone, Copy)]
pub(crate) struct Words {
    pub(super) high: __m256i,
    pub(super) low: __m256i,
}

impl Lanes<i128> for Avx2 {
    type Vector = [Words; 2];

    #[inline(always)]
    fn pack(self, lanes: [i128; STRIPS]) -> [Words; 2] {
        let high = self.pack(lanes.map(|lane| (lane >> 64) as i64));
        let low = self.pack(lanes.map(|lane| lane as i64 ^ i64::MIN));
        [Words { high: high[0], low: low[0] }, Words { high: high[1], low: low[1] }]
    }

    #[inline(always)]
    fn unpack(self, [a, b]: [Words; 2]) -> [i128; STRIPS] {
        let high: [i64; STRIPS] = self.unpack([a.high, b.high]);
        let low: [i64; STRIPS] = self.unpack([a.low, b.low]);
        array::from_fn(|i| i128::from(high[i]) << 64 | i128::from((low[i] ^ i64::MIN) as u64))
    }

    operations!(add: add_128, max: max_128);

    #[inline(always)]
    fn at_least_zero(self, [a, b]: [Words; 2]) -> [Words; 2] {
        with!(self, [at_least_zero_128(a), at_least_zero_128(b)])
    }
}

#[inline]
#[target_feature(enable = "avx2")]
pub(super) fn flip(low: __m256i) -> __m256i {
    _mm256_xor_si256(low, _mm256_set1_epi64x(i64::MIN))
}

#[inline]
#[target_feature(enable = "avx2")]
fn add_128(a: Words, b: Words) -> Words {
    let low = _mm256_add_epi64(a.low, flip(b.low));
    let minus_carry = _mm256_cmpgt_epi64(a.low, low);
    Words { high: _mm256_sub_epi64(_mm256_add_epi64(a.high, b.high), minus_carry), low }
}

/// `a.high` is below `i64::MAX`, as that of any sum is.
#[inline]
#[target_feature(enable = "avx2")]
fn max_128(a: Words, b: Words) -> Words {
    let minus_tiebreak = _mm256_cmpgt_epi64(a.low, b.low);
    let greater = _mm256_cmpgt_epi64(_mm256_sub_epi64(a.high, minus_tiebreak), b.high);
    Words {
        high: _mm256_blendv_epi8(b.high, a.high, greater),
        low: _mm256_blendv_epi8(b.low, a.low, greater),
    }
}

#[inline]
#[target_feature(enable = "avx2")]
fn at_least_zero_128(a: Words) -> Words {
    let negative = _mm256_cmpgt_epi64(_mm256_setzero_si256(), a.high);
    Words {
        high: _mm256_andnot_si256(negative, a.high),
        low: _mm256_blendv_epi8(a.low, flip(_mm256_setzero_si256()), negative),
    }
}
