//! The contiguous run of numbers with the largest sum.
//!
//! ```
//! let best = recurve::max_subarray::find(&[5i32, 4, -7, 2, 5, 5, -20, 4, 7, -1]).unwrap();
//! assert_eq!((best.sum, best.range), (14, 0..6));
//! ```
//!
//! | Function | Method | Work |
//! |---|---|---|
//! | [`find`], [`par_find`] | `linear` with vector code in the leaves: the ones to use | Θ(n) |
//! | [`linear`] | combines summaries of the halves | Θ(n) |
//! | [`textbook`] | solves the halves, then scans outward from the cut | Θ(n log n) |
//! | [`kadane`] | one pass | Θ(n) |
//! | [`brute_force`] | every range | Θ(n²) |
//!
//! On integers they all give the same answer. The range is never empty, so negative numbers alone
//! give the largest of them, and only an empty slice gives `None`. Among equal sums the earliest
//! start wins, then the earliest end. [`Element`] says how floats differ.

mod baselines;
mod element;
mod linear;
mod scan;
#[cfg(test)]
mod tests;
#[allow(clippy::needless_range_loop, reason = "it has the indices of the pseudo-code")]
mod textbook;
mod tuned;
mod vector;

use std::ops::Range;

use crate::algorithms::fork::Fork;
pub use baselines::{brute_force, kadane};
pub use element::Element;
pub(crate) use element::Wide;
pub use linear::linear;
pub use tuned::{find, par_find};
pub(crate) use vector::read;

/// A grain, in elements, for running [`textbook`] and [`linear`] in parallel.
// Either takes some tens of microseconds on this many.
pub const GRAIN: usize = 1 << 13;

/// A run of neighbouring elements, and their sum.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Subarray<S> {
    /// The sum of the elements in `range`.
    pub sum: S,
    /// Their indices. Never empty.
    pub range: Range<usize>,
}

/// Solves both halves, then scans outward from the cut. Counts additions.
///
/// ```
/// use recurve::fork::Parallel;
/// use recurve::max_subarray::{GRAIN, textbook};
///
/// let best = textbook(Parallel::with_grain(GRAIN), &[2i32, -5, 3, -1, 4]).unwrap();
/// assert_eq!((best.sum, best.range), (6, 2..5));
/// ```
pub fn textbook<T: Element>(fork: impl Fork, values: &[T]) -> Option<Subarray<T::Sum>> {
    (!values.is_empty()).then(move || textbook::max_subarray(fork, values, 0, values.len()))
}
