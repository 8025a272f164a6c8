//! The linear recursion with blocks for leaves.

use super::{Element, Subarray, linear};
use crate::fork::{Fork, Parallel, Sequential};

pub(crate) const TUNED_GRAIN: usize = 1 << 18;

/// Finds the range with the largest sum.
pub fn find<T: Element>(values: &[T]) -> Option<Subarray<T::Sum>> {
    tuned(Sequential, values)
}

/// Like [`find`], on the current rayon pool.
pub fn par_find<T: Element>(values: &[T]) -> Option<Subarray<T::Sum>> {
    tuned(Parallel::with_grain(TUNED_GRAIN), values)
}

pub(crate) fn tuned<T: Element>(fork: impl Fork, values: &[T]) -> Option<Subarray<T::Sum>> {
    linear(fork, values)
}

/// The wrapping sum of `values`.
#[cfg(feature = "harness")]
pub(crate) fn read(values: &[i32]) -> i32 {
    values.iter().fold(0, |sum, &value| sum.wrapping_add(value))
}
