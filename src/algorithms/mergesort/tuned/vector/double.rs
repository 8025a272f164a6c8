//! `f64` as a lane of its own.
//!
//! AVX2 has a minimum and a maximum for doubles, but none for 64-bit integers, which take a
//! comparison and two blends. Sorting doubles as doubles takes a quarter less time.

use std::cmp::Ordering;

use super::interface::Lane;
use super::partition::Bound;
use crate::algorithms::fork::{Fork, Parallel};

/// A float on which the processor's order is that of `total_cmp`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(transparent)]
pub(crate) struct Double(f64);

impl Double {
    /// `bits` as doubles, unless one is NaN or −0. Nor may one be subnormal: some libraries tell
    /// the processor to read those as zero.
    #[inline]
    pub(crate) fn all(fork: Parallel, bits: &mut [i64]) -> Option<&mut [Self]> {
        // SAFETY: The layouts agree, and all bit patterns are values of both types.
        are_ordinary(fork, bits).then(|| unsafe { &mut *(std::ptr::from_mut(bits) as *mut [Self]) })
    }
}

#[inline]
fn are_ordinary(fork: Parallel, bits: &[i64]) -> bool {
    if fork.splits(bits.len() / 8) {
        let (left, right) = bits.split_at(bits.len() / 2);
        let both =
            fork.share(bits.len(), || are_ordinary(fork, left), || are_ordinary(fork, right));
        return both == (true, true);
    }
    let is_normal = |bits: i64| f64::from_bits(bits.cast_unsigned()).abs() >= f64::MIN_POSITIVE;
    bits.iter().fold(true, |all, &bits| all & (is_normal(bits) | (bits == 0)))
}

impl Lane for Double {
    const IS_FLOAT: bool = true;
    const PADDING: Self = Self(f64::INFINITY);
    const FLOORS: &'static [[Self; 8]; 2] = &[[Self::PADDING; 8], [Self(f64::NEG_INFINITY); 8]];
}

/// A double is never unsigned, so there is nothing to flip.
impl Bound for Double {
    #[inline(always)]
    fn top_bit(_set: bool) -> Self {
        Self(0.0)
    }

    #[inline(always)]
    fn flipped(self, _bits: Self) -> Self {
        self
    }

    #[inline(always)]
    fn successor(self) -> Option<Self> {
        let next = if self.0 == 0.0 { f64::MIN_POSITIVE } else { self.0.next_up() };
        (self != Self::PADDING).then_some(Self(next))
    }
}

impl Eq for Double {}

impl PartialOrd for Double {
    #[inline(always)]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }

    #[inline(always)]
    fn lt(&self, other: &Self) -> bool {
        self.0 < other.0
    }
}

impl Ord for Double {
    #[inline(always)]
    fn cmp(&self, other: &Self) -> Ordering {
        self.0.total_cmp(&other.0)
    }
}
