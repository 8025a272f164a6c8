//! Karatsuba's multiplication against GMP, which turns to Toom's methods and the FFT for long
//! numbers.
//!
//! A GMP that is built for many processors falls back to slow loops on one that it does not know,
//! as version 6.3 does on a Zen 5. There, build it for the nearest one (`--build=zen3-linux-gnu`).
#![allow(unsafe_code)]

use super::{OURS, long_products};
use crate::library::Library;
use crate::measure;
use crate::row::Row;

const PEER: &str = "GMP";

type Multiply = unsafe extern "C" fn(*mut u64, *const u64, *const u64, isize);

pub(crate) fn karatsuba() -> Vec<Row> {
    let Some(gmp) = Library::find(PEER, &["libgmp.so.10", "libgmp.dylib"]) else { return vec![] };
    // SAFETY: That is the type of `mpn_mul_n` where a limb has 64 bits.
    let multiply: Multiply = unsafe { gmp.function("__gmpn_mul_n") };
    let experiment = long_products().sizes([256, 8192]).reads(PEER, move |[a, b]| {
        assert!(a.len() == b.len() && !a.is_empty());
        let mut product = Vec::with_capacity(2 * a.len());
        // SAFETY: It writes twice as many limbs as each factor has.
        unsafe {
            multiply(product.as_mut_ptr(), a.as_ptr(), b.as_ptr(), a.len() as isize);
            product.set_len(2 * a.len());
        }
        product
    });
    vec![Row::new("`karatsuba::tuned`, 256 and 8,192 limbs", &measure(experiment, 2), OURS, PEER)]
}
