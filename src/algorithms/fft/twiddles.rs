//! The roots of unity that the tuned transform multiplies by, worked out once for each length.

use std::sync::OnceLock;

use super::complex::Complex;

/// ω^k, ω^2k and ω^3k for each k below n/4, where ω is the first nth root of unity.
pub(super) fn of(n: usize) -> &'static [[Complex; 3]] {
    const LENGTHS: usize = usize::BITS as usize;
    static TABLES: [OnceLock<Vec<[Complex; 3]>>; LENGTHS] = [const { OnceLock::new() }; LENGTHS];
    let powers = |k: usize| [1, 2, 3].map(|power| Complex::root_of_unity(power * k, n));
    TABLES[n.ilog2() as usize].get_or_init(|| (0..n / 4).map(powers).collect())
}
