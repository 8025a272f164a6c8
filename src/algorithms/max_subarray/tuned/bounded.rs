//! The base case for elements whose sums are too large for a vector's lanes: branch and bound.
//!
//! The top bits of each element (its coarse value) do fit a lane. They give every strip its exact
//! total, and upper bounds on its other sums. A strip that loses even with its upper bounds cannot
//! hold the answer. So only the winning strips are scanned exactly, until the block's summary
//! depends on scanned strips alone. That usually takes three or four scans.

use crate::algorithms::max_subarray::element::Element;
use crate::algorithms::max_subarray::linear::Summary;
use crate::algorithms::max_subarray::scan::{at_places, scan};
use crate::algorithms::max_subarray::vector::{BackEnd, LONGEST_COARSE_STRIP, STEP, STRIPS, Sums};

/// A block is cut into at most this many groups of strips.
const GROUPS: usize = 8;
/// Every strip costs about 100 cycles to combine, and three strips are scanned at about 2 cycles an
/// element. The two costs balance when the number of groups is √n divided by this.
const ROOT_PER_GROUP: usize = 40;
/// Where many ranges nearly tie, the bounds decide nothing. After this many rounds, the block is
/// left to the next kernel.
const ROUNDS: usize = 4;

/// The longest block that the groups can cover.
pub(super) const LONGEST_BLOCK: usize = GROUPS * STRIPS * LONGEST_COARSE_STRIP;

/// Where a range ends.
#[derive(Clone, Copy)]
enum End {
    At(u32),
    /// Somewhere in this strip, whose sums are only bounds.
    InStrip(u32),
}

/// Summarises `block` with the exact index of every end. `None` if the bounds do not decide.
pub(in crate::algorithms::max_subarray) fn summarise<T: Element>(
    block: &[T],
    back_end: BackEnd,
) -> Option<Summary<T::Sum, usize>> {
    let upper_bounds = T::UPPER_BOUNDS?;
    let count = STRIPS * (block.len().isqrt() / ROOT_PER_GROUP).clamp(1, GROUPS);
    // An odd number of steps keeps the strips out of each other's cache sets.
    let len = ((block.len() / count / STEP - 1) | 1) * STEP;
    let scanned = |start: usize, end: usize| {
        at_places(scan(&block[start..end]), |index| End::At((start + index) as u32))
    };

    let mut strips = [Summary::single(T::Sum::default(), End::At(0)); GROUPS * STRIPS];
    let strips = &mut strips[..count];
    for (group, values) in block[..count * len].chunks_exact(STRIPS * len).enumerate() {
        for (strip, sums) in (STRIPS * group..).zip(upper_bounds(back_end, values)?) {
            let (Sums { total, prefix, suffix, best }, at) = (sums, End::InStrip(strip as u32));
            strips[strip] =
                Summary { total, prefix: (prefix, at), suffix: (suffix, at), best: (best, at, at) };
        }
    }
    let rest = (count * len < block.len()).then(|| scanned(count * len, block.len()));

    for _ in 0..ROUNDS {
        let whole = strips.iter().copied().chain(rest).reduce(Summary::then)?;
        let mut decided = true;
        for end in [whole.prefix.1, whole.suffix.1, whole.best.1, whole.best.2] {
            if let End::InStrip(strip) = end {
                let strip = strip as usize;
                if let End::InStrip(_) = strips[strip].prefix.1 {
                    strips[strip] = scanned(strip * len, (strip + 1) * len);
                }
                decided = false;
            }
        }
        if decided {
            return Some(at_places(whole, |(End::At(index) | End::InStrip(index))| index as usize));
        }
    }
    None
}
