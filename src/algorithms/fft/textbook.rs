//! The fast Fourier transform as it is taught: transform the even points and the odd points, then
//! combine them in butterflies.
//!
//! Work: T(n) = 2T(n/2) + n = Θ(n log n). Span: Θ(n), because the butterflies are serial.

use super::complex::Complex;
use crate::algorithms::fork::Fork;

pub(super) fn transform(fork: impl Fork, signal: &[Complex]) -> Vec<Complex> {
    let n = signal.len();
    if n == 1 {
        return signal.to_vec();
    }
    let (even, odd) = fork.join(
        n,
        || transform(fork, &every_other(signal)),
        || transform(fork, &every_other(&signal[1..])),
    );

    let mut spectrum = vec![Complex::default(); n];
    for k in 0..n / 2 {
        let turned = Complex::root_of_unity(k, n) * odd[k];
        spectrum[k] = even[k] + turned;
        spectrum[k + n / 2] = even[k] - turned;
    }
    fork.count(n as u64 / 2);
    fork.show(&spectrum);
    spectrum
}

fn every_other(points: &[Complex]) -> Vec<Complex> {
    points.iter().step_by(2).copied().collect()
}
