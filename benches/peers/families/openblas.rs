//! Strassen's multiplication against OpenBLAS on one thread. Both sides allocate their product.
//!
//! `OPENBLAS_CORETYPE=Haswell` holds OpenBLAS to AVX2, as `RECURVE_ISA=avx2` holds our kernels.
#![allow(unsafe_code)]

use std::ffi::{CStr, c_char, c_int};

use super::{OURS, matrix_products};
use crate::library::{Library, leave_out};
use crate::row::Row;
use crate::{INSTRUCTION_SET, measure};

const PEER: &str = "OpenBLAS";
const ROW_MAJOR: c_int = 101;
const NOT_TRANSPOSED: c_int = 111;

#[rustfmt::skip]
type Dgemm = unsafe extern "C" fn(
    c_int, c_int, c_int, c_int, c_int, c_int, f64, *const f64, c_int, *const f64, c_int, f64, *mut f64, c_int,
);

pub(crate) fn strassen() -> Vec<Row> {
    let Some(dgemm) = load() else { return vec![] };
    let row = |side: c_int, seconds: u64| {
        let (plain, entries) = (NOT_TRANSPOSED, (side * side) as usize);
        let experiment = matrix_products().sizes([side as usize]).reads(PEER, move |[a, b]| {
            assert!(a.len() == entries && b.len() == entries);
            let mut product = Vec::with_capacity(entries);
            let (a, b, c) = (a.as_ptr(), b.as_ptr(), product.as_mut_ptr());
            // SAFETY: All three have `side` rows of `side` entries, and `c` is only written.
            unsafe {
                dgemm(
                    ROW_MAJOR, plain, plain, side, side, side, 1.0, a, side, b, side, 0.0, c, side,
                );
                product.set_len(entries);
            }
            product
        });
        Row::new(
            "`strassen::tuned`, sides 512 and 2,048",
            &measure(experiment, seconds),
            OURS,
            PEER,
        )
    };
    vec![row(512, 2).followed_by(row(2048, 12))]
}

fn load() -> Option<Dgemm> {
    let library = Library::find(PEER, &["libopenblas.so.0", "libopenblas.dylib"])?;
    // SAFETY: These are the functions' types, and the name of the kernels is a C string.
    let (dgemm, kernels) = unsafe {
        library.function::<extern "C" fn(c_int)>("openblas_set_num_threads")(1);
        let name = library.function::<extern "C" fn() -> *const c_char>("openblas_get_corename")();
        (library.function("cblas_dgemm"), CStr::from_ptr(name).to_string_lossy())
    };
    let is_wide = ["SkylakeX", "Cooperlake", "SapphireRapids"].contains(&&*kernels);
    if is_wide != (*INSTRUCTION_SET == "avx512") {
        let reason = format!(
            "it runs its {kernels} kernels and we run {}. Set OPENBLAS_CORETYPE to match",
            *INSTRUCTION_SET
        );
        leave_out(PEER, &reason);
        return None;
    }
    Some(dgemm)
}
