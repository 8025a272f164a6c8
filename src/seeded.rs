//! Random numbers that are the same on every platform and in every release.
//!
//! The generator is written out here, so that the randomised algorithms need no other crate.

/// Blackman and Vigna's xoshiro256++ generator.
#[derive(Clone)]
pub(crate) struct Seeded([u64; 4]);

impl Seeded {
    /// Spreads `seed` over the state with SplitMix64, as the generator's authors advise.
    #[inline]
    pub(crate) fn new(mut seed: u64) -> Self {
        Self([(); 4].map(|()| {
            seed = seed.wrapping_add(0x9E37_79B9_7F4A_7C15);
            let bits = (seed ^ seed >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
            let bits = (bits ^ bits >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
            bits ^ bits >> 31
        }))
    }

    #[inline]
    pub(crate) fn next_u64(&mut self) -> u64 {
        let [a, b, c, d] = self.0;
        self.0 = [a ^ b ^ d, a ^ b ^ c, a ^ c ^ b << 17, (b ^ d).rotate_left(45)];
        a.wrapping_add(d).rotate_left(23).wrapping_add(a)
    }

    /// A number in `0..bound`, with a bias of at most `bound / 2^64`.
    #[inline]
    pub(crate) fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.next_u64()) * bound as u128) >> 64) as usize
    }

    #[cfg(feature = "harness")]
    pub(crate) fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}

#[cfg(test)]
mod tests {
    use rand::rngs::Xoshiro256PlusPlus;
    use rand::{Rng, SeedableRng};

    use super::Seeded;

    #[test]
    fn the_numbers_are_those_of_the_rand_crate() {
        for seed in [0, 1, 2, 1 << 40, u64::MAX] {
            let (mut ours, mut theirs) =
                (Seeded::new(seed), Xoshiro256PlusPlus::seed_from_u64(seed));
            assert!((0..100).all(|_| ours.next_u64() == theirs.next_u64()), "seed {seed}");
        }
    }
}
