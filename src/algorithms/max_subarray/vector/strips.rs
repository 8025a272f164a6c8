//! How a block is cut into strips, one for each lane, and what a kernel finds out about each.

/// The strips in a block, and so the lanes in a vector.
pub(crate) const STRIPS: usize = 8;

/// The elements of each strip that are loaded at once.
pub(crate) const STEP: usize = 4;

/// The length of the strips in `block` elements, which may leave some over.
///
/// Strips that lie a multiple of 4 KiB apart share one set of the cache, so long ones are an odd
/// multiple of 16 elements.
pub(crate) fn strip_length(block: usize) -> usize {
    match block / STRIPS {
        short @ ..512 => short / STEP * STEP,
        long => (long - 16) / 32 * 32 + 16,
    }
}

/// The bits of an `i64` that its coarse value leaves out. What is left lies within ±2¹⁹.
pub(super) const COARSE_SHIFT: u32 = 44;

/// The longest strip whose coarse values can be added up in an `i32`.
pub(crate) const LONGEST_COARSE_STRIP: usize = (1 << (COARSE_SHIFT - 32)) - 1;

/// A strip's summary, without indices.
#[derive(Clone, Copy)]
pub struct Sums<S> {
    pub(crate) total: S,
    pub(crate) prefix: S,
    pub(crate) suffix: S,
    pub(crate) best: S,
}

impl<S> Sums<S> {
    #[inline(always)]
    pub(super) fn map<U>(self, convert: impl Fn(S) -> U) -> Sums<U> {
        Sums {
            total: convert(self.total),
            prefix: convert(self.prefix),
            suffix: convert(self.suffix),
            best: convert(self.best),
        }
    }
}
