//! When the tuned sorts use the pool. They take a [`Parallel`] even on one thread, so that each is
//! compiled once: a leaf is so much work that asking for the grain at each join costs nothing.

use super::runs::looks_ordered;
use crate::algorithms::fork::{Fork, Parallel};

/// The fork that never leaves the calling thread.
pub(super) const ALONE: Parallel = Parallel::with_grain(usize::MAX);

/// Input that is made of long runs, or can be tallied, takes about this many times less work.
pub(super) const EASIER: usize = 4;

/// Whether the pool gains on `unsorted`, given the `fewest` random elements on which it does.
#[inline]
pub(super) fn pays<T>(unsorted: &[T], fewest: usize, is_less: &impl Fn(&T, &T) -> bool) -> bool {
    unsorted.len() >= fewest
        && rayon::current_num_threads() > 1
        && (unsorted.len() >= EASIER * fewest || !looks_ordered(unsorted, is_less))
}

/// Enters the pool once. From outside it, each join at the top would wait for a wake-up.
#[inline(never)]
pub(super) fn enter(work: &mut (dyn FnMut() + Send)) {
    rayon::scope(|_| work());
}

/// A fork that cuts `n` elements into one piece a thread, for work whose pieces cost a pass over
/// memory to put together.
#[inline]
pub(super) fn one_piece_each(fork: Parallel, n: usize) -> Parallel {
    if !fork.splits(n / 4) {
        return ALONE;
    }
    Parallel::with_grain(n.div_ceil(rayon::current_num_threads()).max(4096))
}
