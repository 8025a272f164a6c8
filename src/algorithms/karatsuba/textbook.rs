//! Karatsuba's multiplication as it is taught: three products of half the length in place of four.
//!
//! With a = a₀ + a₁B and b = b₀ + b₁B, the middle term of the product is
//! a₀b₁ + a₁b₀ = a₀b₀ + a₁b₁ − (a₀ − a₁)(b₀ − b₁). Differences, unlike sums, need no extra limb.
//!
//! Work: T(n) = 3T(n/2) + n = Θ(n^1.585). Span: Θ(n).

use super::limbs::{add, difference, subtract};
use crate::algorithms::fork::Fork;

/// The 2n limbs of the product of two numbers of n limbs.
pub(super) fn multiply(fork: impl Fork, a: &[u64], b: &[u64]) -> Vec<u64> {
    let n = a.len();
    if n == 1 {
        fork.count(1);
        let (low, high) = a[0].carrying_mul(b[0], 0);
        return vec![low, high];
    }
    let half = n.div_ceil(2);
    let ((a0, a1), (b0, b1)) = (a.split_at(half), b.split_at(half));
    let ((a_gap, a_sign), (b_gap, b_sign)) = (difference(a0, a1), difference(b0, b1));
    let (low, high, gaps) = fork.join3(
        n,
        || multiply(fork, a0, b0),
        || multiply(fork, a1, b1),
        || multiply(fork, &a_gap, &b_gap),
    );

    let mut product = [&low[..], &high[..]].concat();
    let middle = &mut product[half..];
    add(middle, &low);
    add(middle, &high);
    if a_sign == b_sign {
        subtract(middle, &gaps);
    } else {
        add(middle, &gaps);
    }
    product
}
