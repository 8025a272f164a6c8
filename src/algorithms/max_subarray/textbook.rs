//! The best range lies in the left half, in the right half, or across the cut.
//!
//! Work: T(n) = 2T(n/2) + n, which is Θ(n log n). Span: Θ(n), for the scans from the first cut.

use super::{Element, Subarray};
use crate::fork::{Fork, Sequential};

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
    (!values.is_empty()).then(|| solve(fork, values, 0))
}

/// `values` is not empty, and begins at index `start` of the whole input.
fn solve<T: Element>(fork: impl Fork, values: &[T], start: usize) -> Subarray<T::Sum> {
    if let [only] = values {
        return Subarray { sum: only.widen(), range: start..start + 1 };
    }
    if fork.goes_sequential(values.len()) {
        return solve(Sequential, values, start);
    }
    let (left, right) = values.split_at(values.len() / 2);
    let cut = start + left.len();
    let (in_left, in_right) =
        fork.join(values.len(), || solve(fork, left, start), || solve(fork, right, cut));

    // On a tie the range starts as early, and ends as early, as it can.
    let (suffix, before) = best_run(left.iter().rev(), |sum, best| sum >= best);
    let (prefix, after) = best_run(right.iter(), |sum, best| sum > best);
    let across = Subarray { sum: suffix + prefix, range: cut - before..cut + after };
    fork.count(values.len() as u64 - 1);

    let best = if across.sum > in_left.sum { across } else { in_left };
    if in_right.sum > best.sum { in_right } else { best }
}

/// The sum and the length of the best run that begins with the first of `values`.
fn best_run<'a, T: Element + 'a>(
    values: impl Iterator<Item = &'a T>,
    beats: impl Fn(T::Sum, T::Sum) -> bool,
) -> (T::Sum, usize) {
    let mut values = values.map(|value| value.widen());
    let mut sum = values.next().unwrap_or_default();
    let mut best = (sum, 1);
    for (length, value) in (2..).zip(values) {
        sum = sum + value;
        if beats(sum, best.0) {
            best = (sum, length);
        }
    }
    best
}
