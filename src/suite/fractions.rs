//! Floating-point numbers from a seed. The same seed gives the same numbers in every release.

use crate::seeded::Seeded;

/// Evenly spread from −1 up to 1, with all 53 bits random.
pub(super) fn fractions(n: usize, seed: u64) -> Vec<f64> {
    let mut random = Seeded::new(seed);
    (0..n).map(|_| (random.next_u64() >> 11) as f64 * f64::EPSILON - 1.0).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Worked out apart from this code, from the published xoshiro256++ and SplitMix64.
    #[test]
    fn fractions_never_change() {
        assert_eq!(fractions(2, 1), [0.6232243177637695, 0.49420943231643744]);
    }
}
