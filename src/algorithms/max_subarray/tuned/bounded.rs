//! The leaf for elements whose sums fit no lane: branch and bound.
//!
//! Coarse values in narrow lanes give every strip its exact total, and its other sums from above.
//! A strip that loses even with that much in its favour does lose. So only the winners are scanned,
//! until the block's summary rests on scanned strips alone. That usually takes three or four.

use crate::algorithms::max_subarray::element::Element;
use crate::algorithms::max_subarray::linear::Summary;
use crate::algorithms::max_subarray::scan::{at_places, scan};
use crate::algorithms::max_subarray::vector::{BackEnd, LONGEST_COARSE_STRIP, STEP, STRIPS, Sums};

/// A block is cut into at most this many groups of strips.
const GROUPS: usize = 8;
/// Every strip costs some 100 cycles to combine, and three are scanned at some 2 cycles an element.
/// The two balance at about one group for every this many of √n.
const ROOT_PER_GROUP: usize = 40;
/// Where many ranges nearly tie, bounds decide nothing, and the block is given up.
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

/// Summarises `block` with the exact index of every end, if its elements have bounds that decide.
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
