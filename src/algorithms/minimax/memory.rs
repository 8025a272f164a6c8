//! Hints to the processor and the system. A lookup in a large table is mostly a wait for memory.

#![allow(unsafe_code)]

/// Starts to fetch `item` into the cache, where the platform has a way to.
#[inline(always)]
pub(super) fn prefetch<T>(item: &T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has the instruction, and it changes no memory.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(item).cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = item;
}

/// Asks for `memory` in huge pages, before it is first written. With small ones, nearly every
/// lookup first waits for a walk through the page tables, which no prefetch hides.
pub(super) fn prefer_huge_pages<T>(memory: &mut [T]) {
    #[cfg(all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64")))]
    {
        use std::ffi::{c_int, c_void};
        const HUGE_PAGE: usize = 2 << 20;
        const MADV_HUGEPAGE: c_int = 14;
        unsafe extern "C" {
            fn madvise(start: *mut c_void, bytes: usize, advice: c_int) -> c_int;
        }
        let start = memory.as_mut_ptr().cast::<u8>();
        let skipped = start.align_offset(HUGE_PAGE);
        let bytes = size_of_val(memory).saturating_sub(skipped) / HUGE_PAGE * HUGE_PAGE;
        if bytes > 0 {
            // SAFETY: these are whole pages inside `memory`, and the advice changes none of their
            // bytes. If it is refused, they stay small.
            unsafe { madvise(start.add(skipped).cast(), bytes, MADV_HUGEPAGE) };
        }
    }
    let _ = memory;
}
