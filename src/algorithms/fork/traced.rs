//! The fork that runs on one thread and works out the work and span of a parallel run.

use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::interface::{Fork, Sealed};

/// Levels below this depth are counted on the last one. A balanced recursion never gets near it.
const LEVELS: usize = 256;

/// The operations that a recursion [counted](Fork::count), as [`trace`] returns them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Trace {
    /// All operations.
    pub work: u64,
    /// The operations on the longest chain of parts that must wait for each other.
    pub span: u64,
    /// The joins above the grain.
    pub(crate) forks: u64,
    /// The joins above the grain that are nested deepest inside each other.
    pub(crate) fork_depth: u64,
    /// The work on each level of the recursion, from the first call down.
    pub levels: Vec<u64>,
}

/// Runs `recursion` on this thread, and returns its answer with the exact work and span that it
/// has when problems above `grain` are split. The [module](super) has an example.
pub fn trace<T>(grain: usize, recursion: impl FnOnce(Traced<'_>) -> T) -> (T, Trace) {
    Ledger::new(grain, None).run(recursion)
}

/// Like [`trace`], with work and span in ticks of `clock` instead of counted operations. A
/// *strand* is a stretch of the recursion between two forks.
pub(crate) fn time_strands<T>(
    grain: usize,
    clock: &(dyn Fn() -> u64 + Sync),
    recursion: impl FnOnce(Traced<'_>) -> T,
) -> (T, Trace) {
    Ledger::new(grain, Some(clock)).run(recursion)
}

/// The [`Fork`] that [`trace`] hands to a recursion.
#[derive(Clone, Copy)]
pub struct Traced<'a> {
    // One reference, so that the fork is passed in a register and does not slow a timed run.
    ledger: &'a Ledger<'a>,
}

impl std::fmt::Debug for Traced<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Traced").field("grain", &self.ledger.grain).finish_non_exhaustive()
    }
}

struct Ledger<'a> {
    grain: usize,
    /// If set, the trace times each strand (the code between two joins). It then counts no
    /// operations, because counting would slow the strands.
    clock: Option<&'a (dyn Fn() -> u64 + Sync)>,
    level: AtomicUsize,
    levels: [AtomicU64; LEVELS],
    operations: AtomicU64,
    path: Mutex<Path>,
}

#[derive(Clone, Copy, Default)]
struct Path {
    /// The work so far that a parallel run would have done beside the longest chain.
    overlapped: u64,
    forks: u64,
    depth: u64,
    deepest: u64,
}

impl<'a> Ledger<'a> {
    fn new(grain: usize, clock: Option<&'a (dyn Fn() -> u64 + Sync)>) -> Self {
        Self {
            grain,
            clock,
            level: AtomicUsize::new(0),
            levels: std::array::from_fn(|_| AtomicU64::new(0)),
            operations: AtomicU64::new(0),
            path: Mutex::default(),
        }
    }

    fn run<T>(self, recursion: impl FnOnce(Traced<'_>) -> T) -> (T, Trace) {
        let start = self.work();
        let answer = recursion(Traced { ledger: &self });
        (answer, self.since(start))
    }

    fn since(&self, start: u64) -> Trace {
        let work = self.work() - start;
        let path = *self.path();
        let mut levels: Vec<u64> = self.levels.iter().map(|level| level.load(Relaxed)).collect();
        while levels.last() == Some(&0) {
            levels.pop();
        }
        let span = work.saturating_sub(path.overlapped);
        Trace { work, span, forks: path.forks, fork_depth: path.deepest, levels }
    }

    fn work(&self) -> u64 {
        self.clock.map_or_else(|| self.operations.load(Relaxed), |clock| clock())
    }

    fn span(&self) -> u64 {
        self.work().saturating_sub(self.path().overlapped)
    }

    fn path(&self) -> MutexGuard<'_, Path> {
        self.path.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Counts a fork, and returns the span before it.
    fn open_fork(&self) -> u64 {
        let mut path = self.path();
        path.forks += 1;
        path.depth += 1;
        path.deepest = path.deepest.max(path.depth);
        drop(path);
        self.span()
    }

    /// Takes the shorter part off the span, given the span before and between the parts.
    fn close_fork(&self, before: u64, between: u64) {
        let shorter = between.saturating_sub(before).min(self.span().saturating_sub(between));
        let mut path = self.path();
        path.overlapped += shorter;
        path.depth -= 1;
    }
}

impl Traced<'_> {
    #[inline(always)]
    fn is_counting(self) -> bool {
        self.ledger.clock.is_none()
    }

    /// Out of line and with copies of the parts, so that a join with nothing to count is as cheap
    /// as one of [`Parallel`](super::Parallel) below its grain.
    #[cold]
    #[inline(never)]
    fn counted_join<A: Send, B: Send>(
        self,
        size: usize,
        (a, b): (impl FnOnce() -> A + Send, impl FnOnce() -> B + Send),
    ) -> (A, B) {
        self.descend(move || self.share(size, a, b))
    }
}

impl Sealed for Traced<'_> {}

impl Fork for Traced<'_> {
    #[inline(always)]
    fn join<A: Send, B: Send>(
        self,
        size: usize,
        a: impl FnOnce() -> A + Send,
        b: impl FnOnce() -> B + Send,
    ) -> (A, B) {
        if self.goes_sequential(size) { (a(), b()) } else { self.counted_join(size, (a, b)) }
    }

    #[inline(always)]
    fn descend<T>(self, solve: impl FnOnce() -> T) -> T {
        let level = &self.ledger.level;
        let outer = self.is_counting().then(|| level.load(Relaxed));
        if let Some(outer) = outer {
            level.store(outer + 1, Relaxed);
        }
        let answer = solve();
        if let Some(outer) = outer {
            level.store(outer, Relaxed);
        }
        answer
    }

    #[inline(always)]
    fn share<A: Send, B: Send>(
        self,
        size: usize,
        a: impl FnOnce() -> A + Send,
        b: impl FnOnce() -> B + Send,
    ) -> (A, B) {
        let before = self.splits(size).then(|| self.ledger.open_fork());
        let a = a();
        let spans = before.map(|before| (before, self.ledger.span()));
        let b = b();
        if let Some((before, between)) = spans {
            self.ledger.close_fork(before, between);
        }
        (a, b)
    }

    #[inline(always)]
    fn splits(self, size: usize) -> bool {
        size > self.ledger.grain
    }

    #[inline(always)]
    fn goes_sequential(self, size: usize) -> bool {
        !self.is_counting() && !self.splits(size)
    }

    #[inline(always)]
    fn count(self, operations: u64) {
        if self.is_counting() {
            let level = self.ledger.level.load(Relaxed).min(LEVELS - 1);
            self.ledger.levels[level].fetch_add(operations, Relaxed);
            self.ledger.operations.fetch_add(operations, Relaxed);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Fibonacci's call tree: lopsided, with one operation a call.
    fn calls(fork: impl Fork, n: usize) {
        fork.count(1);
        if n >= 2 {
            fork.join(n, || calls(fork, n - 1), || calls(fork, n - 2));
        }
    }

    fn work_and_span(n: usize, grain: usize) -> (u64, u64) {
        if n < 2 {
            return (1, 1);
        }
        let (a, b) = (work_and_span(n - 1, grain), work_and_span(n - 2, grain));
        (1 + a.0 + b.0, 1 + if n > grain { a.1.max(b.1) } else { a.1 + b.1 })
    }

    #[test]
    fn work_and_span_follow_their_recurrences_at_every_grain() {
        for grain in 0..14 {
            let ((), trace) = trace(grain, |fork| calls(fork, 12));
            assert_eq!((trace.work, trace.span), work_and_span(12, grain), "grain {grain}");
            assert_eq!(trace.levels.iter().sum::<u64>(), trace.work);
        }
    }

    #[test]
    fn a_single_subproblem_is_one_level_down_and_no_fork() {
        let ((), trace) = trace(0, |fork| fork.descend(|| fork.descend(|| fork.count(5))));
        assert_eq!((trace.levels, trace.span, trace.forks), (vec![0, 0, 5], 5, 0));
    }

    #[test]
    fn shared_work_stays_on_its_level_and_many_children_go_one_down() {
        let (sum, trace) = trace(0, |fork| {
            fork.share(1, || fork.count(3), || fork.count(4));
            fork.join3(1, || fork.count(1), || fork.count(2), || fork.count(1));
            let leaf = |i: usize| {
                fork.count(10);
                i.to_string()
            };
            fork.join_all(1, 0..5, leaf, |a, b| a + &b)
        });
        assert_eq!(sum.as_deref(), Some("01234"));
        assert_eq!((trace.levels, trace.span, trace.forks), (vec![7, 54], 4 + 2 + 10, 7));
    }
}
