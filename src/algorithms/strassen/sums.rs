//! Sums of equally long runs of entries. A sign is 1 or −1.

use crate::algorithms::vectorised::vectorised;

/// `out = a ± b`
#[inline(never)]
pub(super) fn assign(out: &mut [f64], a: &[f64], sign: f64, b: &[f64]) {
    vectorised(
        #[inline(always)]
        move |_| {
            for ((out, a), b) in out.iter_mut().zip(a).zip(b) {
                *out = a + sign * b;
            }
        },
    );
}

/// `out = ±out ± b`, as far as the shorter goes.
#[inline(never)]
pub(super) fn update(own_sign: f64, out: &mut [f64], sign: f64, b: &[f64]) {
    vectorised(
        #[inline(always)]
        move |_| {
            for (out, b) in out.iter_mut().zip(b) {
                *out = own_sign * *out + sign * b;
            }
        },
    );
}

/// Five of Winograd's sums in one pass, which adds five products up where three quadrants need them.
#[inline(never)]
pub(super) fn share_out(x: &[f64], c11: &[f64], c12: &mut [f64], c21: &mut [f64], c22: &mut [f64]) {
    vectorised(
        #[inline(always)]
        move |_| {
            for ((((x, c11), c12), c21), c22) in x.iter().zip(c11).zip(c12).zip(c21).zip(c22) {
                let shared = x + *c12;
                *c12 = shared + *c22 + c11;
                *c21 += shared;
                *c22 += *c21;
            }
        },
    );
}
