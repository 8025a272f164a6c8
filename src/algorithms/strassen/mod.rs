//! Strassen's multiplication of square matrices: the [`textbook`] recursion, and a [`tuned`] form.
//!
//! A matrix is a slice of `side` × `side` numbers, row after row. The side may be any number.
//!
//! The rounding error of an entry is bounded by the largest entries of the whole factors, and not
//! by those of its own row and column. So small entries beside large ones lose accuracy, and one
//! infinity or NaN spoils entries that the three loops would get right.

mod blocked;
mod layout;
mod matrix;
mod sums;
#[cfg(test)]
mod tests;
mod textbook;
mod tuned;

use super::shape::ShapeError;
use crate::algorithms::fork::Fork;
use matrix::Matrix;

/// A good grain for [`textbook`], in rows.
// By `recurve tune` on a Zen 3: on two cores, 4 and 8 were as good for 32.
pub const GRAIN: usize = 8;
/// A good cut-off for [`tuned`], in rows.
// By `recurve tune` on a Zen 3: 128 and 256 were as good for 2,048.
pub const CUTOFF: usize = 128;

/// Strassen's recursion down to single numbers. It [counts](Fork::count) their multiplications:
/// 7^k for a side of 2^k, and for any side that rounds up to it.
///
/// ```
/// use recurve::fork::trace;
/// use recurve::strassen::{GRAIN, textbook};
///
/// let (a, b) = ([1.0, 2.0, 3.0, 4.0], [5.0, 6.0, 7.0, 8.0]);
/// let (product, multiplications) = trace(GRAIN, |fork| textbook(fork, 2, &a, &b));
/// assert_eq!((product?, multiplications.work), (vec![19.0, 22.0, 43.0, 50.0], 7));
/// # Ok::<(), recurve::ShapeError>(())
/// ```
///
/// # Errors
///
/// If a factor does not have `side` × `side` entries.
pub fn textbook(
    fork: impl Fork,
    side: usize,
    a: &[f64],
    b: &[f64],
) -> Result<Vec<f64>, ShapeError> {
    check(side, a, b)?;
    if side == 0 {
        return Ok(Vec::new());
    }
    let [a, b] = [a, b].map(|cells| Matrix { side, cells: cells.to_vec() });
    Ok(textbook::multiply(fork, &a, &b).cells)
}

/// Strassen's recursion with a cache-blocked vector kernel for sides of up to `cutoff`. With a
/// cut-off of `usize::MAX` it is that kernel alone.
///
/// ```
/// use recurve::strassen::{CUTOFF, tuned};
///
/// let swap = [0.0, 1.0, 1.0, 0.0];
/// assert_eq!(tuned(2, &swap, &[1.0, 2.0, 3.0, 4.0], CUTOFF)?, [3.0, 4.0, 1.0, 2.0]);
/// assert!(tuned(2, &swap, &[1.0, 2.0], CUTOFF).is_err());
/// # Ok::<(), recurve::ShapeError>(())
/// ```
///
/// # Errors
///
/// If a factor does not have `side` × `side` entries.
pub fn tuned(side: usize, a: &[f64], b: &[f64], cutoff: usize) -> Result<Vec<f64>, ShapeError> {
    check(side, a, b)?;
    Ok(if side == 0 { Vec::new() } else { tuned::multiply(side, a, b, cutoff.max(1)) })
}

fn check(side: usize, a: &[f64], b: &[f64]) -> Result<(), ShapeError> {
    for (which, entries) in [("first", a.len()), ("second", b.len())] {
        if side.checked_mul(side) != Some(entries) {
            let reason = format!("the {which} matrix has {entries} entries, not {side} × {side}");
            return Err(ShapeError(reason));
        }
    }
    Ok(())
}
