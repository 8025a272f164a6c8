//! The textbook's recursion with long multiplication as its base case, with one buffer for all of
//! its levels, and with one pass that adds the three products up.

use super::limbs::{Step, add_limbs, chain, difference, difference_into, subtract_limbs};
use super::schoolbook;
use crate::algorithms::fork::{Fork, Parallel};

/// The 2n limbs of the product of two numbers of n limbs.
pub(super) fn multiply(fork: Parallel, a: &[u64], b: &[u64], cutoff: usize) -> Vec<u64> {
    let n = a.len();
    let mut product = vec![0; 2 * n];
    if n <= cutoff || !fork.splits(n) {
        multiply_into(a, b, &mut product, &mut vec![0; scratch_for(n, cutoff)], cutoff);
        return product;
    }
    // Calls that run at the same time cannot share a buffer.
    let half = n.div_ceil(2);
    let ((a0, a1), (b0, b1)) = (a.split_at(half), b.split_at(half));
    let (low, high) = product.split_at_mut(2 * half);
    let ((), (), (gaps, same_sign)) = fork.join3(
        n,
        || low.copy_from_slice(&multiply(fork, a0, b0, cutoff)),
        || high.copy_from_slice(&multiply(fork, a1, b1, cutoff)),
        || {
            let ((a_gap, a_sign), (b_gap, b_sign)) = (difference(a0, a1), difference(b0, b1));
            (multiply(fork, &a_gap, &b_gap, cutoff), a_sign == b_sign)
        },
    );
    add_middle_term(&mut product, &gaps, same_sign);
    product
}

fn scratch_for(n: usize, cutoff: usize) -> usize {
    let half = n.div_ceil(2);
    if n <= cutoff { 0 } else { 2 * half + scratch_for(half, cutoff) }
}

fn multiply_into(a: &[u64], b: &[u64], product: &mut [u64], scratch: &mut [u64], cutoff: usize) {
    let n = a.len();
    if n <= cutoff {
        return schoolbook::multiply_into(a, b, product);
    }
    let half = n.div_ceil(2);
    let ((a0, a1), (b0, b1)) = (a.split_at(half), b.split_at(half));
    let (gaps, scratch) = scratch.split_at_mut(2 * half);
    let (low, high) = product.split_at_mut(2 * half);

    // The differences are stored where the low product will go, since they are used up before it is
    // written.
    let (a_gap, b_gap) = low.split_at_mut(half);
    let same_sign = difference_into(a0, a1, a_gap) == difference_into(b0, b1, b_gap);
    multiply_into(a_gap, b_gap, gaps, scratch, cutoff);
    multiply_into(a0, b0, low, scratch, cutoff);
    multiply_into(a1, b1, high, scratch, cutoff);
    add_middle_term(product, gaps, same_sign);
}

/// `product` holds the low product and then the high one. Adds both once more, half a factor
/// further up, with the product of the differences: minus it if they had the same sign, or else
/// plus.
fn add_middle_term(product: &mut [u64], gaps: &[u64], same_sign: bool) {
    let half = gaps.len() / 2;
    let [shared, second, third, second_gap, third_gap] = match same_sign {
        true => add_quarters(product, gaps, subtract_limbs),
        false => add_quarters(product, gaps, add_limbs),
    }
    .map(i8::from);
    let sign = if same_sign { -1 } else { 1 };
    for (place, carry) in [(2, second + sign * second_gap), (3, third + sign * third_gap)] {
        add_small(&mut product[place * half..], shared + carry);
    }
}

/// With quarters q₀ to q₃, the second becomes (q₁ + q₂) + q₀ and the third (q₁ + q₂) + q₃, each
/// with its half of `gaps`. Returns the carries out of those five sums, which the processor can
/// work on side by side.
#[inline(always)]
fn add_quarters(product: &mut [u64], gaps: &[u64], with_gap: impl Step) -> [bool; 5] {
    const GROUP: usize = 4;
    let half = gaps.len() / 2;
    let (low, high) = product.split_at_mut(2 * half);
    let ((q0, q1), (q2, q3)) = (low.split_at_mut(half), high.split_at_mut(half));
    let (low_gaps, high_gaps) = gaps.split_at(half);
    let mut carries = [false; 5];
    // The last quarter is two limbs shorter if the factors have an odd length.
    let grouped = q3.len().min(half) / GROUP * GROUP;
    let group = |limbs: &[u64], at: usize| -> [u64; GROUP] { limbs[..grouped].as_chunks().0[at] };
    for at in 0..grouped / GROUP {
        let terms = [
            group(q0, at),
            group(q1, at),
            group(q2, at),
            group(q3, at),
            group(low_gaps, at),
            group(high_gaps, at),
        ];
        [q1.as_chunks_mut().0[at], q2.as_chunks_mut().0[at]] =
            five_sums(terms, &mut carries, with_gap);
    }
    for at in grouped..half {
        let top = q3.get(at).copied().unwrap_or(0);
        let terms = [[q0[at]], [q1[at]], [q2[at]], [top], [low_gaps[at]], [high_gaps[at]]];
        [[q1[at]], [q2[at]]] = five_sums(terms, &mut carries, with_gap);
    }
    carries
}

#[inline(always)]
fn five_sums<const N: usize>(
    [q0, q1, q2, q3, low_gaps, high_gaps]: [[u64; N]; 6],
    carries: &mut [bool; 5],
    with_gap: impl Step,
) -> [[u64; N]; 2] {
    let shared = chain(q1, q2, &mut carries[0], add_limbs);
    let second = chain(shared, q0, &mut carries[1], add_limbs);
    let third = chain(shared, q3, &mut carries[2], add_limbs);
    [
        chain(second, low_gaps, &mut carries[3], with_gap),
        chain(third, high_gaps, &mut carries[4], with_gap),
    ]
}

/// Adds a small number of either sign. That seldom changes more than the first limb.
#[inline]
fn add_small(limbs: &mut [u64], small: i8) {
    let mut carry = i64::from(small);
    for limb in limbs {
        let wrapped;
        (*limb, wrapped) = limb.overflowing_add_signed(carry);
        if !wrapped {
            return;
        }
        carry = carry.signum();
    }
}
