//! Write a recursion once; run it sequentially, on rayon, or traced for work and span.
//!
//! A recursion takes `fork: impl Fork`, makes its recursive calls through
//! [`join`](Fork::join), and may [`count`](Fork::count) the operations that it cares about.
//!
//! ```
//! use recurve::fork::{Fork, Parallel, Sequential, trace};
//!
//! fn sum(fork: impl Fork, values: &[u64]) -> u64 {
//!     if values.len() <= 1 {
//!         return values.first().copied().unwrap_or(0);
//!     }
//!     let (left, right) = values.split_at(values.len() / 2);
//!     let (a, b) = fork.join(values.len(), || sum(fork, left), || sum(fork, right));
//!     fork.count(1);
//!     a + b
//! }
//!
//! let values: Vec<u64> = (1..=1024).collect();
//! assert_eq!(sum(Sequential, &values), 524_800);
//! assert_eq!(sum(Parallel::with_grain(256), &values), 524_800);
//!
//! let (_, additions) = trace(1, |fork| sum(fork, &values));
//! assert_eq!((additions.work, additions.span), (1023, 10));
//! assert_eq!(additions.levels[..3], [1, 2, 4]);
//! ```
//!
//! Every join states the size of the problem that it splits. Up to the *grain*, a problem is too
//! small to be worth a hand-over to another thread, and both halves run where they are.

mod traced;

use std::ops::Range;

#[cfg(feature = "harness")]
pub(crate) use traced::time_strands;
pub use traced::{Trace, Traced, trace};

/// How a recursion runs its independent parts: [`Sequential`], [`Parallel`] or [`Traced`].
///
/// The trait is sealed, so that it can gain methods.
pub trait Fork: Copy + Send + Sync + sealed::Levels {
    /// Solves two subproblems of a problem of `size`, perhaps at the same time.
    #[inline(always)]
    fn join<A: Send, B: Send>(
        self,
        size: usize,
        a: impl FnOnce() -> A + Send,
        b: impl FnOnce() -> B + Send,
    ) -> (A, B) {
        self.one_level_down(move || self.share(size, a, b))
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
        self.one_level_down(|| reduce(self, size, indices, &solve, &combine))
    }

    /// Like [`join`](Fork::join), for two parts of this call's own work, such as the halves of a
    /// parallel merge. A trace books them on the caller's level of the recursion.
    fn share<A: Send, B: Send>(
        self,
        size: usize,
        a: impl FnOnce() -> A + Send,
        b: impl FnOnce() -> B + Send,
    ) -> (A, B);

    /// Whether a problem of `size` is above the grain, so that its parts count as parallel.
    fn splits(self, size: usize) -> bool;

    /// Whether a problem of `size` may go on with [`Sequential`] in place of this fork.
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
    /// It is false for `Sequential` itself, and for a trace, which must see every count.
    #[inline(always)]
    fn goes_sequential(self, size: usize) -> bool {
        let _ = size;
        false
    }

    /// Books `operations` (comparisons, additions, moves…). Free, unless the run is traced.
    #[inline(always)]
    fn count(self, operations: u64) {
        let _ = operations;
    }
}

mod sealed {
    pub trait Levels: Sized {
        #[doc(hidden)]
        #[inline(always)]
        fn one_level_down<T>(self, body: impl FnOnce() -> T) -> T {
            body()
        }
    }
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

/// Runs the parts one after the other. It compiles to the plain recursion.
#[derive(Clone, Copy, Debug, Default)]
pub struct Sequential;

impl sealed::Levels for Sequential {}

impl Fork for Sequential {
    #[inline(always)]
    fn share<A: Send, B: Send>(
        self,
        _size: usize,
        a: impl FnOnce() -> A + Send,
        b: impl FnOnce() -> B + Send,
    ) -> (A, B) {
        (a(), b())
    }

    #[inline(always)]
    fn splits(self, _size: usize) -> bool {
        false
    }
}

/// Runs the parts of every problem above the grain on the current rayon pool.
#[derive(Clone, Copy, Debug)]
pub struct Parallel {
    grain: usize,
}

impl Parallel {
    /// Keeps problems of up to `grain` on one thread. Some tens of microseconds of work make a
    /// good grain: waking a thread costs several.
    pub const fn with_grain(grain: usize) -> Self {
        Self { grain }
    }
}

impl sealed::Levels for Parallel {}

impl Fork for Parallel {
    #[inline(always)]
    fn share<A: Send, B: Send>(
        self,
        size: usize,
        a: impl FnOnce() -> A + Send,
        b: impl FnOnce() -> B + Send,
    ) -> (A, B) {
        if self.splits(size) { on_rayon(a, b) } else { (a(), b()) }
    }

    #[inline(always)]
    fn splits(self, size: usize) -> bool {
        size > self.grain
    }

    #[inline(always)]
    fn goes_sequential(self, size: usize) -> bool {
        !self.splits(size)
    }
}

/// Out of line, so that the many calls below the grain do not pay for rayon's stack frame.
#[cold]
#[inline(never)]
fn on_rayon<A: Send, B: Send>(
    a: impl FnOnce() -> A + Send,
    b: impl FnOnce() -> B + Send,
) -> (A, B) {
    rayon::join(a, b)
}
