//! The discrete Fourier transform by its definition. Work: Θ(n²).

use super::complex::Complex;

/// The transform of a signal whose length is a power of two.
pub(crate) fn transform(signal: &[Complex]) -> Vec<Complex> {
    let n = signal.len();
    let roots: Vec<Complex> = (0..n).map(|k| Complex::root_of_unity(k, n)).collect();
    let frequency = |k: usize| {
        let terms = signal.iter().enumerate().map(|(j, &x)| x * roots[j.wrapping_mul(k) & (n - 1)]);
        terms.fold(Complex::default(), |sum, term| sum + term)
    };
    (0..n).map(frequency).collect()
}
