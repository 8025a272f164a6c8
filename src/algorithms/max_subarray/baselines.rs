//! The two ways that do not divide: every range, and Kadane's single pass.

use std::hint::cold_path;

use super::{Element, Subarray};

/// Adds up every range. Θ(n²).
///
/// ```
/// let best = recurve::max_subarray::brute_force(&[-3i32, -1, -2]).unwrap();
/// assert_eq!((best.sum, best.range), (-1, 1..2));
/// ```
pub fn brute_force<T: Element>(values: &[T]) -> Option<Subarray<T::Sum>> {
    let mut best = Subarray { sum: values.first()?.widen(), range: 0..1 };
    for start in 0..values.len() {
        let mut sum = T::Sum::default();
        for (last, value) in (start..).zip(&values[start..]) {
            sum = sum + value.widen();
            if sum > best.sum {
                best = Subarray { sum, range: start..last + 1 };
            }
        }
    }
    Some(best)
}

/// Kadane's algorithm: extends a run for as long as its sum is not negative. Θ(n).
///
/// ```
/// let best = recurve::max_subarray::kadane(&[2i32, -5, 3, -1, 4]).unwrap();
/// assert_eq!((best.sum, best.range), (6, 2..5));
/// ```
pub fn kadane<T: Element>(values: &[T]) -> Option<Subarray<T::Sum>> {
    let zero = T::Sum::default();
    let mut best = Subarray { sum: values.first()?.widen(), range: 0..1 };
    let (mut sum, mut start) = (zero, 0);
    // On random input, a new best sum and a restart are both rare. Without the hints the compiler
    // uses conditional moves, which take two to three times as long there.
    for (index, value) in values.iter().enumerate() {
        sum = sum + value.widen();
        if sum > best.sum {
            cold_path();
            best = Subarray { sum, range: start..index + 1 };
        }
        if sum < zero {
            cold_path();
            (sum, start) = (zero, index + 1);
        }
    }
    Some(best)
}
