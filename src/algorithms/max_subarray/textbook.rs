//! The maximum subarray as it is taught: the best range lies in the left half, in the right half,
//! or across the middle.
//!
//! Work: T(n) = 2T(n/2) + n = Θ(n log n). Span: Θ(n), because the scans from the middle are serial.

use super::{Element, Subarray};
use crate::algorithms::fork::Fork;

/// The best range within `a[low..high]`, which is not empty.
pub(super) fn max_subarray<T: Element>(
    fork: impl Fork,
    a: &[T],
    low: usize,
    high: usize,
) -> Subarray<T::Sum> {
    let n = high - low;
    if n == 1 {
        return Subarray { sum: a[low].widen(), range: low..high };
    }
    let mid = low + n / 2;
    let (left, right) = fork.join(
        n,
        move || max_subarray(fork, a, low, mid),
        move || max_subarray(fork, a, mid, high),
    );
    let across = max_crossing_subarray(a, low, mid, high);
    fork.count(n as u64 - 1);

    let candidates = [left, across, right];
    fork.show(&candidates);
    largest(candidates)
}

/// The best range that ends at `mid`, joined to the best that starts there.
fn max_crossing_subarray<T: Element>(
    a: &[T],
    low: usize,
    mid: usize,
    high: usize,
) -> Subarray<T::Sum> {
    assert!(low < mid && mid < high && high <= a.len());
    let mut sum = a[mid - 1].widen();
    let (mut left_sum, mut start) = (sum, mid - 1);
    for i in (low..mid - 1).rev() {
        sum = sum + a[i].widen();
        if sum >= left_sum {
            (left_sum, start) = (sum, i);
        }
    }
    let mut sum = a[mid].widen();
    let (mut right_sum, mut last) = (sum, mid);
    for j in mid + 1..high {
        sum = sum + a[j].widen();
        if sum > right_sum {
            (right_sum, last) = (sum, j);
        }
    }
    Subarray { sum: left_sum + right_sum, range: start..last + 1 }
}

/// Of equal sums, the range that starts first wins, and then the one that ends first.
fn largest<S: PartialOrd>([left, across, right]: [Subarray<S>; 3]) -> Subarray<S> {
    let best = if across.sum > left.sum { across } else { left };
    if right.sum > best.sum { right } else { best }
}
