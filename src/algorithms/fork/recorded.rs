//! The fork that runs on one thread and records every call.

use std::any::Any;
use std::fmt;
use std::ops::Range;
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::interface::{Fork, Sealed};
use super::recording::Recording;

/// Runs `recursion` as [`Sequential`](super::Sequential) would, and returns its answer with the
/// calls that it made. `Walkthrough`, in the feature `plots`, turns those into text, a drawing and
/// a page.
///
/// ```
/// use recurve::fork::{Fork, record};
///
/// fn power(fork: impl Fork, base: u64, exponent: u32) -> u64 {
///     fork.label(|| format!("{base}^{exponent}"));
///     if exponent == 0 {
///         return 1;
///     }
///     let root = fork.descend(|| power(fork, base, exponent / 2));
///     fork.count(1);
///     root * root * base.pow(exponent % 2)
/// }
///
/// let (answer, recording) = record(|fork| power(fork, 3, 5));
/// assert_eq!((answer, recording.operations()), (243, 3));
/// assert_eq!(recording.calls_by_level(), [1, 1, 1, 1]);
/// ```
pub fn record<T>(recursion: impl FnOnce(Recorded<'_>) -> T) -> (T, Recording) {
    let recording = Mutex::new(Recording::new());
    let answer = recursion(Recorded(&recording));
    let mut recording = recording.into_inner().unwrap_or_else(PoisonError::into_inner);
    recording.leave(0);
    (answer, recording)
}

/// The [`Fork`] that [`record`] hands to a recursion.
#[derive(Clone, Copy)]
pub struct Recorded<'a>(&'a Mutex<Recording>);

impl<'a> Recorded<'a> {
    fn recording(self) -> MutexGuard<'a, Recording> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl fmt::Debug for Recorded<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Recorded").finish_non_exhaustive()
    }
}

impl Sealed for Recorded<'_> {
    fn observe<T: Any + Send>(self, observation: impl FnOnce() -> T) {
        if self.recording().keeps_current_call() {
            // Made before the lock is taken: it is the user's code, and may use this fork.
            let value = Box::new(observation());
            self.recording().observe(value);
        }
    }
}

/// The other forks go one level down once for a whole join. This one does so for each subproblem,
/// since each is recorded as a call of its own.
impl Fork for Recorded<'_> {
    fn join<A: Send, B: Send>(
        self,
        size: usize,
        a: impl FnOnce() -> A + Send,
        b: impl FnOnce() -> B + Send,
    ) -> (A, B) {
        self.recording().set_size(size);
        (self.descend(a), self.descend(b))
    }

    fn join3<A: Send, B: Send, C: Send>(
        self,
        size: usize,
        a: impl FnOnce() -> A + Send,
        b: impl FnOnce() -> B + Send,
        c: impl FnOnce() -> C + Send,
    ) -> (A, B, C) {
        let (a, b) = self.join(size, a, b);
        (a, b, self.descend(c))
    }

    fn join_all<T: Send>(
        self,
        size: usize,
        indices: Range<usize>,
        solve: impl Fn(usize) -> T + Sync,
        combine: impl Fn(T, T) -> T + Sync,
    ) -> Option<T> {
        self.recording().set_size(size);
        indices.map(|index| self.descend(|| solve(index))).reduce(combine)
    }

    fn descend<T>(self, solve: impl FnOnce() -> T) -> T {
        let before = self.recording().enter();
        let answer = solve();
        self.recording().leave(before);
        answer
    }

    fn share<A: Send, B: Send>(
        self,
        _size: usize,
        a: impl FnOnce() -> A + Send,
        b: impl FnOnce() -> B + Send,
    ) -> (A, B) {
        (a(), b())
    }

    fn splits(self, _size: usize) -> bool {
        false
    }

    fn count(self, operations: u64) {
        self.recording().count(operations);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::algorithms::fork::recording::MAX_CALLS;
    use crate::algorithms::fork::trace;

    /// Fibonacci's call tree: lopsided, with one operation a call.
    fn calls(fork: impl Fork, n: usize) {
        fork.observe(|| n);
        fork.count(1);
        if n >= 2 {
            fork.join(n, || calls(fork, n - 1), || calls(fork, n - 2));
        }
    }

    #[test]
    fn whole_levels_are_kept_while_they_fit_and_all_are_counted() {
        for n in [0, 1, 5, 13, 14, 21] {
            let ((), recording) = record(|fork| calls(fork, n));
            let ((), traced) = trace(0, |fork| calls(fork, n));
            assert_eq!(recording.calls_by_level(), traced.levels);
            assert_eq!(recording.calls()[0][0].total, traced.work);

            let kept = Vec::from_iter(recording.calls().iter().map(|level| level.len() as u64));
            assert_eq!(kept, traced.levels[..kept.len()]);
            let (sum, next) = (kept.iter().sum::<u64>(), traced.levels.get(kept.len()));
            assert!(sum <= MAX_CALLS as u64 && next.is_none_or(|n| sum + n > MAX_CALLS as u64));

            for [above, below] in recording.calls().array_windows() {
                for call in above.iter().filter(|call| !call.children.is_empty()) {
                    let children = &below[call.children.clone()];
                    let seen = children.iter().map(|c| c.observations[0].value.downcast_ref());
                    let n = call.size.unwrap();
                    assert!(seen.eq([Some(&(n - 1)), Some(&(n - 2))]));
                    assert_eq!(call.total, 1 + children[0].total + children[1].total);
                }
            }
        }
    }

    #[test]
    fn each_subproblem_is_a_call_and_shared_work_is_none() {
        let (_, recording) = record(|fork| {
            fork.share(1, || fork.count(3), || fork.count(4));
            fork.join3(1, || (), || fork.descend(|| ()), || ());
            fork.observe(|| "between");
            fork.join_all(1, 0..5, |index| index, |a, b| a + b)
        });
        assert_eq!(recording.calls_by_level(), [1, 8, 1]);
        let first = &recording.calls()[0][0];
        assert_eq!((first.operations, first.observations[0].after), (7, 3));
    }

    #[test]
    fn a_talkative_call_keeps_its_first_observations_and_its_last() {
        let ((), recording) = record(|fork| (0..1000).for_each(|i: usize| fork.observe(|| i)));
        let call = &recording.calls()[0][0];
        let kept =
            call.observations.iter().map(|seen| *seen.value.downcast_ref::<usize>().unwrap());
        assert!(kept.eq((0..127_usize).chain([999])) && call.omitted == 872);
    }
}
