//! The fast Fourier transform: the [`textbook`] recursion, and a [`tuned`] form.
//!
//! Both give X_k = Σ x_j · e^(−2πi·jk/n), without scaling, for an n that is a power of two. For the
//! inverse, swap `re` and `im` before and after, and divide by n.

mod complex;
#[cfg(test)]
mod tests;
mod textbook;
mod tuned;

use super::shape::ShapeError;
use crate::algorithms::doubles::MAX_LANES;
use crate::algorithms::fork::{Fork, Parallel};
pub use complex::Complex;

/// A good grain for [`textbook`], in points.
// The recursion takes some tens of microseconds for this many.
pub const GRAIN: usize = 256;
/// The grain of [`par_tuned`], which takes some tens of microseconds for this many points.
const TUNED_GRAIN: usize = 1 << 14;
/// A good cut-off for [`tuned`], in points.
// This many points take 32 KiB, which fit the first cache.
pub const CUTOFF: usize = 2048;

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

/// The recursion three levels at a time on vectors, with loops in place of calls for parts of up to
/// `cutoff` points. It replaces `signal` by its transform.
///
/// It takes a copy's worth of scratch space. The first call for a length works out its roots of
/// unity, and those of the shorter lengths are kept for later calls, in under 4 MB in all.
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
    tuned::transform(Parallel::with_grain(usize::MAX), signal, cutoff, MAX_LANES);
    Ok(())
}

/// [`tuned`] on the threads of the current rayon pool, with exactly the same result.
///
/// # Errors
///
/// If the number of points is not a power of two.
pub fn par_tuned(signal: &mut [Complex], cutoff: usize) -> Result<(), ShapeError> {
    check(signal.len())?;
    // Each part needs a buffer, so there should be only a few for each thread.
    let share = signal.len() / (4 * rayon::current_num_threads());
    tuned::transform(Parallel::with_grain(share.max(TUNED_GRAIN)), signal, cutoff, MAX_LANES);
    Ok(())
}

fn check(points: usize) -> Result<(), ShapeError> {
    if points.is_power_of_two() {
        return Ok(());
    }
    let next = points.next_power_of_two();
    Err(ShapeError(format!("{points} points are not a power of two: the next one is {next}")))
}
