//! Karatsuba's multiplication of long integers: the [`textbook`] recursion, and a [`tuned`] form.
//!
//! A number is a slice of 64-bit limbs, the least significant first. The factors may have any
//! lengths, and the product has as many limbs as both together, leading zeros included.

mod limbs;
pub(crate) mod schoolbook;
#[cfg(test)]
mod tests;
mod textbook;
mod tuned;

use crate::algorithms::fork::Fork;

/// A good grain for [`textbook`], in limbs.
// By `recurve tune` on a Zen 3: on two cores, 16 and 64 were as good for 1,024.
pub const GRAIN: usize = 64;
/// A good cut-off for [`tuned`], in limbs.
// By `recurve tune` on a Zen 3: 16 to 32 were as good for 256 and for 3,000.
pub const CUTOFF: usize = 32;

/// Karatsuba's recursion down to single limbs. It [counts](Fork::count) their multiplications:
/// 3^k for two numbers of 2^k limbs.
///
/// ```
/// use recurve::fork::trace;
/// use recurve::karatsuba::{GRAIN, textbook};
///
/// let (product, multiplications) = trace(GRAIN, |fork| textbook(fork, &[1, 2], &[3, 4]));
/// assert_eq!((product, multiplications.work), (vec![3, 10, 8, 0], 3));
/// ```
pub fn textbook(fork: impl Fork, a: &[u64], b: &[u64]) -> Vec<u64> {
    in_squares(a, b, &mut |a, b| textbook::multiply(fork, a, b))
}

/// Karatsuba's recursion in one scratch buffer, with the schoolbook method for factors of up to
/// `cutoff` limbs.
///
/// ```
/// use recurve::karatsuba::{CUTOFF, tuned};
///
/// assert_eq!(tuned(&[u64::MAX], &[u64::MAX], CUTOFF), [1, u64::MAX - 1]);
/// ```
pub fn tuned(a: &[u64], b: &[u64], cutoff: usize) -> Vec<u64> {
    let cutoff = cutoff.max(1);
    if a.len().min(b.len()) <= cutoff {
        return schoolbook::multiply(a, b);
    }
    in_squares(a, b, &mut |a, b| tuned::multiply(a, b, cutoff))
}

type Multiply<'a> = &'a mut dyn FnMut(&[u64], &[u64]) -> Vec<u64>;

/// Builds any product from products of equally long factors, as Euclid's algorithm cuts a rectangle
/// into squares. Padding the shorter factor would cost as much as if it were long.
fn in_squares<'a>(mut a: &'a [u64], mut b: &'a [u64], multiply: Multiply) -> Vec<u64> {
    if a.len() == b.len() && !a.is_empty() {
        return multiply(a, b);
    }
    let mut product = vec![0; a.len() + b.len()];
    let mut shift = 0;
    while !a.is_empty() && !b.is_empty() {
        if a.len() < b.len() {
            (a, b) = (b, a);
        }
        let (low, high) = a.split_at(b.len());
        limbs::add(&mut product[shift..], &multiply(low, b));
        (a, shift) = (high, shift + low.len());
    }
    product
}
