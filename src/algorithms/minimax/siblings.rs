//! The one way in which every parallel alpha-beta here shares out a position's moves.
//!
//! Threads take the moves in order, each with the best value known at that moment. If no thread
//! is idle, that is exactly the sequential search.

use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::game::Score;
use crate::algorithms::fork::{Fork, Parallel};

/// Tells a search that a cut-off further up has made its answer useless.
#[derive(Default)]
pub(super) struct Cancel<'a> {
    raised: AtomicBool,
    outer: Option<&'a Cancel<'a>>,
}

impl Cancel<'_> {
    #[inline]
    pub(super) fn is_raised(&self) -> bool {
        std::iter::successors(Some(self), |cancel| cancel.outer).any(|c| c.raised.load(Relaxed))
    }
}

/// The best move so far, by its place in the order of search.
#[derive(Clone, Copy)]
pub(super) struct Best {
    pub(super) value: Score,
    pub(super) index: usize,
}

impl Best {
    /// Loses to any move, even one of the lowest score.
    pub(super) const NONE: Self = Self { value: Score::MIN, index: 0 };
}

struct Progress {
    waiting: Range<usize>,
    best: Best,
    abandoned: bool,
}

/// Improves on `best` with the moves `indices`, on the current pool, until one reaches `beta`.
///
/// `search(index, alpha, cancel)` gives a move's value, or `None` if it gave up. Unless a cut-off
/// here was the reason, the result is then `None` too. Of equal moves, the first wins.
pub(super) fn search(
    indices: Range<usize>,
    best: Best,
    (alpha, beta): (Score, Score),
    outer: &Cancel<'_>,
    search: &(dyn Fn(usize, Score, &Cancel<'_>) -> Option<Score> + Sync),
) -> Option<Best> {
    let cancel = Cancel { raised: AtomicBool::new(false), outer: Some(outer) };
    let workers = indices.len().min(rayon::current_num_threads());
    let progress = Mutex::new(Progress { waiting: indices, best, abandoned: false });
    let take = || {
        let mut progress = lock(&progress);
        let open = progress.best.value < beta && !progress.abandoned;
        Some((progress.waiting.next().filter(|_| open)?, alpha.max(progress.best.value)))
    };
    side_by_side(workers, &|| {
        while let Some((index, alpha)) = take() {
            let value = search(index, alpha, &cancel);
            let Progress { best, abandoned, .. } = &mut *lock(&progress);
            match value {
                None => *abandoned = true,
                Some(value) if value > best.value || value == best.value && index < best.index => {
                    *best = Best { value, index };
                }
                Some(_) => {}
            }
            // A move with the highest possible score cancels nothing: an earlier move that is still
            // being searched may equal it, and must then win.
            if best.value >= beta && beta < Score::MAX {
                cancel.raised.store(true, Relaxed);
            }
        }
    });
    let Progress { best, abandoned, .. } = *lock(&progress);
    (best.value >= beta || !abandoned).then_some(best)
}

/// rayon passes a worker's panic on to the caller, so a poisoned lock can be ignored.
fn lock(progress: &Mutex<Progress>) -> MutexGuard<'_, Progress> {
    progress.lock().unwrap_or_else(PoisonError::into_inner)
}

fn side_by_side(copies: usize, work: &(dyn Fn() + Sync)) {
    if copies < 2 {
        return work();
    }
    let (few, rest) = (copies / 2, copies - copies / 2);
    Parallel::with_grain(1).join(copies, || side_by_side(few, work), || side_by_side(rest, work));
}

/// Runs `search` on a thread of the current pool. From outside it, every fork would wait for a
/// thread to wake.
pub(super) fn in_pool<T: Send>(mut search: impl FnMut() -> T + Send) -> T {
    fn enter(search: &mut (dyn FnMut() + Send)) {
        rayon::scope(|_| search());
    }
    let mut found = None;
    enter(&mut || found = Some(search()));
    found.expect("a scope runs its body")
}
