//! The AVX2 back end.

#![allow(unsafe_code)]

/// Runs code that needs AVX2 and is otherwise safe.
macro_rules! with {
    ($cpu:expr, $code:expr) => {{
        let _: Avx2 = $cpu;
        // SAFETY: only `detect` makes an `Avx2`, so the CPU has these instructions.
        unsafe { $code }
    }};
}

mod arithmetic;
mod load;

pub(super) use arithmetic::Avx2;
