//! The best range lies in the left half, in the right half, or across the cut.
//!
//! Work: T(n) = 2T(n/2) + n, which is Θ(n log n). Span: Θ(n), for the scans from the first cut.

use super::{Element, Subarray};
use crate::algorithms::fork::Fork;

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
    (!values.is_empty()).then(move || solve(fork, values, 0))
}

/// `values` is not empty, and begins at index `start` of the whole input.
fn solve<T: Element>(fork: impl Fork, values: &[T], start: usize) -> Subarray<T::Sum> {
    if let [only] = values {
        return Subarray { sum: only.widen(), range: start..start + 1 };
    }
    let (left, right) = values.split_at(values.len() / 2);
    let cut = start + left.len();
    let (in_left, in_right) =
        fork.join(values.len(), move || solve(fork, left, start), move || solve(fork, right, cut));
    let across = best_across(left, right, cut);
    fork.count(values.len() as u64 - 1);
    fork.observe(|| [in_left.clone(), across.clone(), in_right.clone()]);

    // Of equal sums, the range that starts first wins, and then the one that ends first.
    let best = if across.sum > in_left.sum { across } else { in_left };
    if in_right.sum > best.sum { in_right } else { best }
}

/// The best range that ends at the cut, joined to the best that starts there.
fn best_across<T: Element>(left: &[T], right: &[T], cut: usize) -> Subarray<T::Sum> {
    let mut sum = left[left.len() - 1].widen();
    let (mut leftward, mut before) = (sum, 1);
    for length in 2..left.len() + 1 {
        sum = sum + left[left.len() - length].widen();
        if sum >= leftward {
            (leftward, before) = (sum, length);
        }
    }
    let mut sum = right[0].widen();
    let (mut rightward, mut after) = (sum, 1);
    for length in 2..right.len() + 1 {
        sum = sum + right[length - 1].widen();
        if sum > rightward {
            (rightward, after) = (sum, length);
        }
    }
    Subarray { sum: leftward + rightward, range: cut - before..cut + after }
}
