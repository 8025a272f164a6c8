//! The base case without vectors: it finds a part's four sums at about the cost of Kadane's pass.

use std::hint::cold_path;

use super::element::Element;
use super::linear::Summary;

/// Summarises `values`, which is not empty, with the exact index of every end.
///
/// The total is the sum of the runs that Kadane's pass has dropped, plus the current run. A new
/// best prefix always ends where a new best run does. So the usual step updates neither.
#[inline]
pub(super) fn scan<T: Element>(values: &[T]) -> Summary<T::Sum, usize> {
    let zero = T::Sum::default();
    let Summary { mut prefix, mut best, suffix: (mut run, mut start), .. } =
        Summary::single(values[0].widen(), 0);
    let mut dropped = zero;
    for (index, value) in (1..).zip(&values[1..]) {
        if run < zero {
            cold_path();
            (dropped, run, start) = (dropped + run, zero, index);
        }
        run = run + value.widen();
        if run > best.0 {
            cold_path();
            best = (run, start, index);
            if dropped + run > prefix.0 {
                prefix = (dropped + run, index);
            }
        }
    }
    Summary { total: dropped + run, prefix, suffix: (run, start), best }
}

/// The same sums, with each of their ends under another name.
#[inline]
pub(super) fn at_places<S, P, Q>(summary: Summary<S, P>, place: impl Fn(P) -> Q) -> Summary<S, Q> {
    let Summary { total, prefix, suffix, best } = summary;
    Summary {
        total,
        prefix: (prefix.0, place(prefix.1)),
        suffix: (suffix.0, place(suffix.1)),
        best: (best.0, place(best.1), place(best.2)),
    }
}
