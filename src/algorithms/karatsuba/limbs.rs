//! Sums and differences of long integers.
//!
//! A carry out of the last limb is dropped. A product fits its limbs, so it comes out right even if
//! a sum on the way to it does not.

use std::hint::select_unpredictable;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Sign {
    Plus,
    Minus,
}

/// Adds `term` to `sum`, which is no shorter.
pub(super) fn add(sum: &mut [u64], term: &[u64]) {
    ripple(sum, term, u64::carrying_add);
}

/// Takes `term` from `rest`, which is no shorter.
pub(super) fn subtract(rest: &mut [u64], term: &[u64]) {
    ripple(rest, term, u64::borrowing_sub);
}

/// The absolute value and the sign of `a − b`, in as many limbs as `a`, which is no shorter than
/// `b`.
pub(super) fn difference(a: &[u64], b: &[u64]) -> (Vec<u64>, Sign) {
    let mut size = vec![0; a.len()];
    let sign = difference_into(a, b, &mut size);
    (size, sign)
}

/// [`difference`] into a buffer.
#[inline]
pub(super) fn difference_into(a: &[u64], b: &[u64], size: &mut [u64]) -> Sign {
    const GROUP: usize = 8;
    let ((low, high), (size, top)) = (a.split_at(b.len()), size.split_at_mut(b.len()));
    let is_less = high.iter().all(|&limb| limb == 0) && low.iter().rev().lt(b.iter().rev());
    // The sign is as good as random, so a branch on it would often be mispredicted.
    let (larger, smaller) = select_unpredictable(is_less, (b, low), (low, b));
    let (grouped, mut borrow) = (size.len() / GROUP * GROUP, false);
    let groups = larger.as_chunks::<GROUP>().0.iter().zip(smaller.as_chunks().0);
    for (out, (&x, &y)) in size.as_chunks_mut().0.iter_mut().zip(groups) {
        *out = chain(x, y, &mut borrow, subtract_limbs);
    }
    for at in grouped..size.len() {
        (size[at], borrow) = larger[at].borrowing_sub(smaller[at], borrow);
    }
    for (out, &limb) in top.iter_mut().zip(high) {
        (*out, borrow) = limb.borrowing_sub(0, borrow);
    }
    if is_less { Sign::Minus } else { Sign::Plus }
}

/// The sum or the difference of two limbs and a carry, and the next carry.
pub(super) trait Step: Fn(u64, u64, bool) -> (u64, bool) + Copy {}

impl<F: Fn(u64, u64, bool) -> (u64, bool) + Copy> Step for F {}

/// Takes `step` along a group of limbs. Within a group the carry stays in the processor's flag,
/// which a loop's own counting would clear.
#[inline(always)]
pub(super) fn chain<const N: usize>(
    mut x: [u64; N],
    y: [u64; N],
    carry: &mut bool,
    step: impl Step,
) -> [u64; N] {
    for (x, y) in x.iter_mut().zip(y) {
        (*x, *carry) = step(*x, y, *carry);
    }
    x
}

#[inline(always)]
fn ripple(target: &mut [u64], term: &[u64], step: impl Step) {
    let (low, high) = target.split_at_mut(term.len());
    let mut carry = false;
    for (limb, &term) in low.iter_mut().zip(term) {
        (*limb, carry) = step(*limb, term, carry);
    }
    for limb in high {
        if !carry {
            break;
        }
        (*limb, carry) = step(*limb, 0, true);
    }
}

/// Rust's own `carrying_add` becomes one instruction only if the carry starts out clear, so x86-64
/// asks for that instruction by name.
#[inline(always)]
pub(super) fn add_limbs(x: u64, y: u64, carry: bool) -> (u64, bool) {
    #[cfg(target_arch = "x86_64")]
    {
        let mut sum = 0;
        let carry = std::arch::x86_64::_addcarry_u64(carry.into(), x, y, &mut sum);
        (sum, carry != 0)
    }
    #[cfg(not(target_arch = "x86_64"))]
    x.carrying_add(y, carry)
}

/// The same for `borrowing_sub`.
#[inline(always)]
pub(super) fn subtract_limbs(x: u64, y: u64, borrow: bool) -> (u64, bool) {
    #[cfg(target_arch = "x86_64")]
    {
        let mut rest = 0;
        let borrow = std::arch::x86_64::_subborrow_u64(borrow.into(), x, y, &mut rest);
        (rest, borrow != 0)
    }
    #[cfg(not(target_arch = "x86_64"))]
    x.borrowing_sub(y, borrow)
}
