//! Random choices for the randomised algorithms, which must build without rand.

/// The SplitMix64 generator. It is one word, so each branch of a recursion can have its own.
#[derive(Clone, Copy)]
pub(super) struct SplitMix(u64);

impl SplitMix {
    /// The same choices for every input of this length, so that counts can be repeated.
    #[inline]
    pub(super) fn for_length(length: usize) -> Self {
        Self(length as u64)
    }

    /// A number in `0..bound`.
    #[inline]
    pub(super) fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.next()) * bound as u128) >> 64) as usize
    }

    /// A generator for another branch.
    #[cfg(any(test, feature = "cli", feature = "criterion"))]
    #[inline]
    pub(super) fn branch(&mut self) -> Self {
        Self(self.next())
    }

    #[inline]
    fn next(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let bits = (self.0 ^ self.0 >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let bits = (bits ^ bits >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
        bits ^ bits >> 31
    }
}
