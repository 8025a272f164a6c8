//! The closest pair of points in the plane: the [`textbook`] recursion, and a [`tuned`] form.
//!
//! A point is `[x, y]`. Points may repeat, or lie on one line. Every method finds exactly the same
//! distance; of several pairs at that distance, each may name another.

mod pair;
#[cfg(test)]
mod tests;
mod textbook;
mod tuned;

use super::shape::ShapeError;
use crate::algorithms::fork::{Fork, Parallel};
pub use pair::Pair;
pub(crate) use pair::Point;
pub(crate) use textbook::closest;

/// A good grain for [`textbook`], in points.
// The recursion takes some tens of microseconds for this many.
pub const GRAIN: usize = 1024;
/// The grain of [`par_tuned`], which takes some tens of microseconds for this many points.
const TUNED_GRAIN: usize = 2048;
/// A good cut-off for [`tuned`], in points.
// For more points than this, trying all pairs is slower than one more level.
pub const CUTOFF: usize = 16;

/// The recursion of Shamos and Hoey. It [counts](Fork::count) its comparisons of two points, those
/// of sorting included.
///
/// ```
/// use recurve::fork::Sequential;
///
/// let points = [[0.0, 0.0], [9.0, 9.0], [3.0, 4.0], [-7.0, 2.0]];
/// let pair = recurve::closest_pair::textbook(Sequential, &points)?;
/// assert_eq!((pair.indices, pair.distance), ((0, 2), 5.0));
/// # Ok::<(), recurve::ShapeError>(())
/// ```
///
/// # Errors
///
/// If there are fewer than two points, or a coordinate is infinite or NaN.
pub fn textbook(fork: impl Fork, points: &[[f64; 2]]) -> Result<Pair, ShapeError> {
    Ok(textbook::find(fork, &mut numbered(points)?))
}

/// The recursion with the best distance so far handed on, so that little of it needs sorting by y.
/// It tries all pairs in parts of up to `cutoff` points. For a fixed cut-off it takes O(n log² n)
/// on any input, and O(n log n) on points that are evenly spread over an area or along a line.
///
/// ```
/// use recurve::closest_pair::{CUTOFF, tuned};
///
/// let pair = tuned(&[[1.0, 1.0], [5.0, 2.0], [1.0, 1.0]], CUTOFF)?;
/// assert_eq!((pair.indices, pair.distance), ((0, 2), 0.0));
/// assert!(tuned(&[[1.0, 1.0]], CUTOFF).is_err());
/// # Ok::<(), recurve::ShapeError>(())
/// ```
///
/// # Errors
///
/// If there are fewer than two points, or a coordinate is infinite or NaN.
pub fn tuned(points: &[[f64; 2]], cutoff: usize) -> Result<Pair, ShapeError> {
    Ok(tuned::find(Parallel::with_grain(usize::MAX), &mut numbered(points)?, cutoff.max(1)))
}

/// [`tuned`] on the threads of the current rayon pool.
///
/// # Errors
///
/// If there are fewer than two points, or a coordinate is infinite or NaN.
pub fn par_tuned(points: &[[f64; 2]], cutoff: usize) -> Result<Pair, ShapeError> {
    // One part for each thread, with some room because the parts are not quite equal.
    let grain = TUNED_GRAIN.max(points.len() / rayon::current_num_threads() / 4 * 5);
    Ok(tuned::find(Parallel::with_grain(grain), &mut numbered(points)?, cutoff.max(1)))
}

fn numbered(points: &[[f64; 2]]) -> Result<Vec<Point>, ShapeError> {
    if points.len() < 2 {
        return Err(ShapeError(format!("a pair needs two points, not {}", points.len())));
    }
    if let Some(index) = points.iter().position(|[x, y]| !x.is_finite() || !y.is_finite()) {
        let [x, y] = points[index];
        return Err(ShapeError(format!("the point at index {index} is not finite: ({x}, {y})")));
    }
    Ok(points.iter().enumerate().map(|(index, &[x, y])| Point { x, y, index }).collect())
}
