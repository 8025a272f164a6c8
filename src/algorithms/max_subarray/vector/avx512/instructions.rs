//! The instructions that the back end uses, and nothing else: one intrinsic each.

#![allow(unsafe_code)]

use std::arch::x86_64::*;
use std::mem::transmute;

use super::super::lanes::Cpu;
use crate::algorithms::cpu::Isa;

/// Instructions on eight `i64`. A mask has a bit for each lane, from the lowest.
pub(crate) trait Instructions: Cpu {
    type Register: Copy;

    fn set(self, lanes: [i64; 8]) -> Self::Register;
    fn get(self, register: Self::Register) -> [i64; 8];
    fn add(self, a: Self::Register, b: Self::Register) -> Self::Register;
    fn sub(self, a: Self::Register, b: Self::Register) -> Self::Register;
    fn min(self, a: Self::Register, b: Self::Register) -> Self::Register;
    fn max(self, a: Self::Register, b: Self::Register) -> Self::Register;
    /// −1 in the negative lanes, and 0 in the others.
    fn signs(self, a: Self::Register) -> Self::Register;
    fn greater(self, a: Self::Register, b: Self::Register) -> u8;
    fn greater_unsigned(self, a: Self::Register, b: Self::Register) -> u8;
    /// `b` in the lanes of `mask`, and `a` in the others.
    fn blend(self, mask: u8, a: Self::Register, b: Self::Register) -> Self::Register;
    /// The lanes that `indices` name: 0 to 7 are those of `a`, and 8 to 15 those of `b`.
    fn permute(
        self,
        a: Self::Register,
        indices: Self::Register,
        b: Self::Register,
    ) -> Self::Register;
}

/// Proof that this CPU has AVX-512.
#[derive(Clone, Copy, Debug)]
pub struct Hardware(());

impl Hardware {
    #[inline]
    pub(super) fn detect() -> Option<Self> {
        Isa::Avx512.is_usable().then_some(Self(()))
    }
}

impl Cpu for Hardware {
    #[inline(always)]
    fn run<R>(self, job: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "avx512f,avx512dq")]
        fn enabled<R>(job: impl FnOnce() -> R) -> R {
            job()
        }
        // SAFETY: only `detect` makes a `Hardware`, so the CPU has these instructions.
        unsafe { enabled(job) }
    }
}

macro_rules! intrinsics {
    ($($name:ident($($argument:ident: $type:ty),*) -> $result:ty = $intrinsic:expr;)*) => {$(
        #[inline(always)]
        fn $name(self, $($argument: $type),*) -> $result {
            // SAFETY: `self` proves AVX-512, none of these touches memory, and any 64 bytes are
            // both a register and eight `i64`.
            unsafe { $intrinsic($($argument),*) }
        }
    )*};
}

impl Instructions for Hardware {
    type Register = __m512i;

    intrinsics! {
        set(lanes: [i64; 8]) -> __m512i = transmute::<[i64; 8], __m512i>;
        get(register: __m512i) -> [i64; 8] = transmute::<__m512i, [i64; 8]>;
        add(a: __m512i, b: __m512i) -> __m512i = _mm512_add_epi64;
        sub(a: __m512i, b: __m512i) -> __m512i = _mm512_sub_epi64;
        min(a: __m512i, b: __m512i) -> __m512i = _mm512_min_epi64;
        max(a: __m512i, b: __m512i) -> __m512i = _mm512_max_epi64;
        signs(a: __m512i) -> __m512i = _mm512_srai_epi64::<63>;
        greater(a: __m512i, b: __m512i) -> u8 = _mm512_cmpgt_epi64_mask;
        greater_unsigned(a: __m512i, b: __m512i) -> u8 = _mm512_cmpgt_epu64_mask;
        blend(mask: u8, a: __m512i, b: __m512i) -> __m512i = _mm512_mask_blend_epi64;
        permute(a: __m512i, indices: __m512i, b: __m512i) -> __m512i = _mm512_permutex2var_epi64;
    }
}
