//! When the tuned sorts use the pool. The sorts of numbers take a [`Parallel`] even on one thread,
//! so that each is compiled once: a leaf is so much work that asking for the grain at each join
//! costs nothing.

use super::runs::looks_ordered;
use crate::algorithms::fork::{Fork, Parallel};

/// The fork that never leaves the calling thread.
pub(crate) const ALONE: Parallel = Parallel::with_grain(usize::MAX);

/// Input that is made of long runs, or can be tallied, takes about this many times less work.
pub(super) const EASIER: usize = 4;

/// Whether the pool sorts `unsorted` faster than one thread does. For random elements it does so
/// from a length of `fewest`.
#[inline]
pub(super) fn is_quicker<T>(
    unsorted: &[T],
    fewest: usize,
    is_less: &impl Fn(&T, &T) -> bool,
) -> bool {
    unsorted.len() >= fewest
        && rayon::current_num_threads() > 1
        && (unsorted.len() >= EASIER * fewest || !looks_ordered(unsorted, is_less))
}

/// Enters the pool once. From outside it, each join at the top would wait for a wake-up.
#[inline(never)]
pub(crate) fn enter(work: &mut (dyn FnMut() + Send)) {
    rayon::scope(|_| work());
}

/// A fork that cuts `n` elements into one piece a thread, for work whose pieces cost a pass over
/// memory to put together.
#[inline]
pub(crate) fn one_piece_each(fork: Parallel, n: usize) -> Parallel {
    if !fork.splits(n / 4) {
        return ALONE;
    }
    Parallel::with_grain(n.div_ceil(rayon::current_num_threads()).max(4096))
}

/// The same for the partitions of a quicksort of `n` elements. The pieces may be half as long
/// again, so that one thread takes a part which is only a little over its share.
#[inline]
pub(crate) fn pieces_of_partitions(fork: Parallel, n: usize) -> Parallel {
    one_piece_each(fork, n.saturating_add(n / 2))
}
