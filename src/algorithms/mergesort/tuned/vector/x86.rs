//! The processor as the AVX-512 back end sees it. The tests compile that back end a second time,
//! over a scalar model of this module.

pub(super) use std::arch::x86_64::*;

use crate::algorithms::cpu::Isa;

#[inline]
pub(super) fn has_avx512() -> bool {
    Isa::Avx512.is_usable()
}

#[target_feature(enable = "avx512f,avx512bw,avx512dq,popcnt")]
pub(super) fn with_avx512(body: impl FnOnce()) {
    body();
}

#[inline(always)]
pub(super) fn prefetch(at: *const i8) {
    // SAFETY: Every x86-64 has the instruction, and it never faults.
    unsafe { _mm_prefetch::<_MM_HINT_T0>(at) }
}
