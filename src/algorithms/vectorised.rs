//! Plain loops, compiled a second time for wider vectors.
#![allow(unsafe_code)]

/// Runs `job`, with AVX2 and FMA if the processor has them. That reaches only the code that is
/// inlined here, so mark the closure and what it calls `#[inline(always)]`.
///
/// `job` learns whether `mul_add` is one instruction. Otherwise it is a slow call.
#[inline(always)]
pub(crate) fn vectorised(job: impl FnOnce(bool)) {
    #[cfg(target_arch = "x86_64")]
    if super::cpu::Isa::Avx2.is_usable() {
        #[target_feature(enable = "avx2,fma")]
        fn with_avx2(job: impl FnOnce(bool)) {
            job(true);
        }
        // SAFETY: The processor has AVX2 and FMA.
        return unsafe { with_avx2(job) };
    }
    job(cfg!(target_arch = "aarch64"));
}
