//! The textbook's recursion with a schoolbook leaf, and with one buffer for all of its levels.

use super::limbs::{add, difference_into, subtract};
use super::schoolbook;

/// The 2n limbs of the product of two numbers of n limbs.
pub(super) fn multiply(a: &[u64], b: &[u64], cutoff: usize) -> Vec<u64> {
    let mut product = vec![0; 2 * a.len()];
    multiply_into(a, b, &mut product, &mut vec![0; scratch_for(a.len(), cutoff)], cutoff);
    product
}

fn scratch_for(n: usize, cutoff: usize) -> usize {
    let half = n.div_ceil(2);
    if n <= cutoff { 0 } else { 4 * half + 1 + scratch_for(half, cutoff) }
}

fn multiply_into(a: &[u64], b: &[u64], product: &mut [u64], scratch: &mut [u64], cutoff: usize) {
    let n = a.len();
    if n <= cutoff {
        return schoolbook::multiply_into(a, b, product);
    }
    let half = n.div_ceil(2);
    let ((a0, a1), (b0, b1)) = (a.split_at(half), b.split_at(half));
    let (gaps, scratch) = scratch.split_at_mut(2 * half);
    let (middle, scratch) = scratch.split_at_mut(2 * half + 1);

    // The differences are done with before the middle term needs their place.
    let (a_gap, b_gap) = middle[..2 * half].split_at_mut(half);
    let same_sign = difference_into(a0, a1, a_gap) == difference_into(b0, b1, b_gap);
    let (low, high) = product.split_at_mut(2 * half);
    multiply_into(a_gap, b_gap, gaps, scratch, cutoff);
    multiply_into(a0, b0, low, scratch, cutoff);
    multiply_into(a1, b1, high, scratch, cutoff);

    middle[..2 * half].copy_from_slice(low);
    middle[2 * half] = 0;
    add(middle, high);
    if same_sign {
        subtract(middle, gaps);
    } else {
        add(middle, gaps);
    }
    // a₀b₁ + a₁b₀ has at most n + 1 limbs.
    add(&mut product[half..], &middle[..=n]);
}
