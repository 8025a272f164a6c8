//! The fast Fourier transform: the [`textbook`] recursion, and a [`tuned`] form.
//!
//! Both give X_k = Σ x_j · e^(−2πi·jk/n), without scaling, for an n that is a power of two. For the
//! inverse, swap `re` and `im` before and after, and divide by n.

mod butterfly;
mod complex;
#[cfg(test)]
mod tests;
mod textbook;
mod tuned;
mod twiddles;

use super::shape::ShapeError;
use crate::algorithms::fork::Fork;
pub use complex::Complex;

/// A good grain for [`textbook`], in points.
// By `recurve tune` on a Zen 3: on two cores, 64 to 4,096 were as good for 2^14.
pub const GRAIN: usize = 256;
/// A good cut-off for [`tuned`], in points.
// By `recurve tune` on a Zen 3: for 2^16, the curve was about level from 256 on.
pub const CUTOFF: usize = 16_384;

/// The radix-2 recursion of Cooley and Tukey. It [counts](Fork::count) its butterflies:
/// (n/2) log₂ n.
///
/// ```
/// use recurve::fft::{Complex, GRAIN, textbook};
/// use recurve::fork::trace;
///
/// let constant = [Complex { re: 1.0, im: 0.0 }; 8];
/// let (spectrum, butterflies) = trace(GRAIN, |fork| textbook(fork, &constant));
/// assert_eq!(spectrum?[..2], [Complex { re: 8.0, im: 0.0 }, Complex::default()]);
/// assert_eq!(butterflies.levels, [4, 4, 4]);
/// # Ok::<(), recurve::ShapeError>(())
/// ```
///
/// # Errors
///
/// If the number of points is not a power of two.
pub fn textbook(fork: impl Fork, signal: &[Complex]) -> Result<Vec<Complex>, ShapeError> {
    check(signal.len())?;
    Ok(textbook::transform(fork, signal))
}

/// The recursion two levels at a time on vectors, with loops in place of calls for parts of up to
/// `cutoff` points. It replaces `signal` by its transform.
///
/// The first call for a length works out its roots of unity, which take a little more memory than
/// the signal and are kept for later calls.
///
/// ```
/// use recurve::fft::{CUTOFF, Complex, tuned};
///
/// let mut impulse = [Complex::default(); 64];
/// impulse[0].re = 1.0;
/// tuned(&mut impulse, CUTOFF)?;
/// assert_eq!(impulse, [Complex { re: 1.0, im: 0.0 }; 64]);
/// assert!(tuned(&mut impulse[..48], CUTOFF).is_err());
/// # Ok::<(), recurve::ShapeError>(())
/// ```
///
/// # Errors
///
/// If the number of points is not a power of two.
pub fn tuned(signal: &mut [Complex], cutoff: usize) -> Result<(), ShapeError> {
    check(signal.len())?;
    tuned::transform(signal, cutoff);
    Ok(())
}

fn check(points: usize) -> Result<(), ShapeError> {
    if points.is_power_of_two() {
        return Ok(());
    }
    let next = points.next_power_of_two();
    Err(ShapeError(format!("{points} points are not a power of two: the next one is {next}")))
}
