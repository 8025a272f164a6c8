//! Sums and differences of long integers.
//!
//! A carry out of the last limb is dropped. A product fits its limbs, so it comes out right even if
//! a sum on the way to it does not.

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

/// The size and the sign of `a − b`, in as many limbs as `a`, which is no shorter than `b`.
pub(super) fn difference(a: &[u64], b: &[u64]) -> (Vec<u64>, Sign) {
    let mut size = vec![0; a.len()];
    let sign = difference_into(a, b, &mut size);
    (size, sign)
}

/// [`difference`] into a buffer.
pub(super) fn difference_into(a: &[u64], b: &[u64], size: &mut [u64]) -> Sign {
    let (low, high) = a.split_at(b.len());
    if high.iter().all(|&limb| limb == 0) && low.iter().rev().lt(b.iter().rev()) {
        size[..b.len()].copy_from_slice(b);
        size[b.len()..].fill(0);
        subtract(size, low);
        Sign::Minus
    } else {
        size.copy_from_slice(a);
        subtract(size, b);
        Sign::Plus
    }
}

#[inline(always)]
fn ripple(target: &mut [u64], term: &[u64], step: impl Fn(u64, u64, bool) -> (u64, bool)) {
    let (low, high) = target.split_at_mut(term.len());
    // Within a group the carry stays in the processor's flag; a loop's own counting would clear it.
    let ((groups, rest), (term_groups, term_rest)) = (low.as_chunks_mut::<8>(), term.as_chunks());
    let mut carry = false;
    for (group, terms) in groups.iter_mut().zip::<&[[u64; 8]]>(term_groups) {
        for (limb, &term) in group.iter_mut().zip(terms) {
            (*limb, carry) = step(*limb, term, carry);
        }
    }
    for (limb, &term) in rest.iter_mut().zip(term_rest) {
        (*limb, carry) = step(*limb, term, carry);
    }
    for limb in high {
        if !carry {
            break;
        }
        (*limb, carry) = step(*limb, 0, true);
    }
}
