//! What a recursion may ask of whatever runs it.

use std::any::Any;
use std::ops::Range;
use std::sync::Mutex;

/// How a recursion runs its independent parts: [`Sequential`](super::Sequential),
/// [`Parallel`](super::Parallel), [`Traced`](super::Traced) or [`Recorded`](super::Recorded).
///
/// The trait is sealed, so that it can gain methods.
pub trait Fork: Copy + Send + Sync + Sealed {
    /// Solves two subproblems of a problem of `size`, perhaps at the same time.
    #[inline(always)]
    fn join<A: Send, B: Send>(
        self,
        size: usize,
        a: impl FnOnce() -> A + Send,
        b: impl FnOnce() -> B + Send,
    ) -> (A, B) {
        self.descend(move || self.share(size, a, b))
    }

    /// Solves three subproblems of a problem of `size`, as Karatsuba's multiplication does.
    #[inline(always)]
    fn join3<A: Send, B: Send, C: Send>(
        self,
        size: usize,
        a: impl FnOnce() -> A + Send,
        b: impl FnOnce() -> B + Send,
        c: impl FnOnce() -> C + Send,
    ) -> (A, B, C) {
        let (a, (b, c)) = self.join(size, a, move || self.share(size, b, c));
        (a, b, c)
    }

    /// Solves one subproblem for each of `indices`, and combines neighbouring answers with the
    /// associative `combine`. Returns `None` if there are no indices.
    #[inline]
    fn join_all<T: Send>(
        self,
        size: usize,
        indices: Range<usize>,
        solve: impl Fn(usize) -> T + Sync,
        combine: impl Fn(T, T) -> T + Sync,
    ) -> Option<T> {
        self.descend(|| reduce(self, size, indices, &solve, &combine))
    }

    /// Solves each of a fixed number of subproblems, as Strassen's multiplication does seven, and
    /// returns their answers in order.
    #[inline]
    fn join_each<P: Sync, T: Send, const N: usize>(
        self,
        size: usize,
        problems: [P; N],
        solve: impl Fn(&P) -> T + Sync,
    ) -> [T; N] {
        const ONCE: &str = "each subproblem is solved once";
        let answers = [const { Mutex::new(None) }; N];
        let keep = |index: usize| {
            let answer = solve(&problems[index]);
            *answers[index].lock().expect(ONCE) = Some(answer);
        };
        self.join_all(size, 0..N, keep, |(), ()| ());
        answers.map(|answer| answer.into_inner().ok().flatten().expect(ONCE))
    }

    /// Solves the only subproblem, as a binary search does. It is a plain call, which a trace
    /// counts one level down and a recording keeps as a call of its own.
    #[inline(always)]
    fn descend<T>(self, solve: impl FnOnce() -> T) -> T {
        solve()
    }

    /// Like [`join`](Fork::join), for two parts of this call's own work, such as the halves of a
    /// parallel merge. A trace counts them on the caller's level of the recursion.
    fn share<A: Send, B: Send>(
        self,
        size: usize,
        a: impl FnOnce() -> A + Send,
        b: impl FnOnce() -> B + Send,
    ) -> (A, B);

    /// Whether a problem of `size` is above the grain, so that its parts count as parallel.
    fn splits(self, size: usize) -> bool;

    /// Whether a problem of `size` may go on with [`Sequential`](super::Sequential) in place of
    /// this fork.
    ///
    /// Asking is optional. A join below the grain still costs a few nanoseconds, which matters to
    /// a recursion whose leaves do next to nothing:
    ///
    /// ```
    /// use recurve::fork::{Fork, Parallel, Sequential};
    ///
    /// fn fibonacci(fork: impl Fork, n: usize) -> u64 {
    ///     if fork.goes_sequential(n) {
    ///         return fibonacci(Sequential, n);
    ///     }
    ///     if n < 2 {
    ///         return n as u64;
    ///     }
    ///     let (a, b) = fork.join(n, || fibonacci(fork, n - 1), || fibonacci(fork, n - 2));
    ///     a + b
    /// }
    /// assert_eq!(fibonacci(Parallel::with_grain(20), 25), 75_025);
    /// ```
    ///
    /// It is false for `Sequential` itself, and for a trace or a recording, which must see every
    /// call.
    #[inline(always)]
    fn goes_sequential(self, size: usize) -> bool {
        let _ = size;
        false
    }

    /// Counts `operations` (comparisons, additions, moves…). That costs nothing unless the run is
    /// traced or recorded.
    #[inline(always)]
    fn count(self, operations: u64) {
        let _ = operations;
    }

    /// Adds a line to this call's box in a drawing, such as its input or its answer. `text` is
    /// only called if the run is [recorded](super::record).
    #[inline(always)]
    fn label(self, text: impl FnOnce() -> String) {
        self.observe(|| Remark::Label(text()));
    }

    /// Describes one step of this call's own work. `text` is only called if the run is
    /// [recorded](super::record).
    #[inline(always)]
    fn note(self, text: impl FnOnce() -> String) {
        self.observe(|| Remark::Note(text()));
    }
}

/// The part of [`Fork`] that other crates cannot name.
pub trait Sealed: Sized {
    /// Stores a value with the current call if the run is recorded. The other forks ignore it.
    #[doc(hidden)]
    #[inline(always)]
    fn observe<T: Any + Send>(self, _observation: impl FnOnce() -> T) {}

    /// Stores a copy of one of this call's values in a recording, for an explanation. Other forks
    /// ignore it.
    #[doc(hidden)]
    #[inline(always)]
    fn show<T: Any + Send + Clone>(self, value: &T) {
        self.observe(|| value.clone());
    }
}

/// What [`Fork::label`] and [`Fork::note`] observe.
pub(crate) enum Remark {
    Label(String),
    Note(String),
}

#[inline]
fn reduce<T: Send>(
    fork: impl Fork,
    size: usize,
    indices: Range<usize>,
    solve: &(impl Fn(usize) -> T + Sync),
    combine: &(impl Fn(T, T) -> T + Sync),
) -> Option<T> {
    if indices.len() < 2 || !fork.splits(size) {
        return indices.map(solve).reduce(combine);
    }
    let middle = indices.start + indices.len() / 2;
    let (left, right) = fork.share(
        size,
        || reduce(fork, size, indices.start..middle, solve, combine),
        || reduce(fork, size, middle..indices.end, solve, combine),
    );
    Some(combine(left?, right?))
}
