//! A fork that shows what is lost when only the recursive calls run in parallel.

use std::ops::Range;

use crate::algorithms::fork::{Fork, Sealed};

/// Makes recursive calls as `F` does, and keeps each call's own work on one thread.
#[derive(Clone, Copy)]
pub(super) struct JoinsOnly<F>(pub(super) F);

impl<F> Sealed for JoinsOnly<F> {}

impl<F: Fork> Fork for JoinsOnly<F> {
    #[inline(always)]
    fn join<A: Send, B: Send>(
        self,
        size: usize,
        a: impl FnOnce() -> A + Send,
        b: impl FnOnce() -> B + Send,
    ) -> (A, B) {
        self.0.join(size, a, b)
    }

    #[inline(always)]
    fn join3<A: Send, B: Send, C: Send>(
        self,
        size: usize,
        a: impl FnOnce() -> A + Send,
        b: impl FnOnce() -> B + Send,
        c: impl FnOnce() -> C + Send,
    ) -> (A, B, C) {
        self.0.join3(size, a, b, c)
    }

    #[inline(always)]
    fn join_all<T: Send>(
        self,
        size: usize,
        indices: Range<usize>,
        solve: impl Fn(usize) -> T + Sync,
        combine: impl Fn(T, T) -> T + Sync,
    ) -> Option<T> {
        self.0.join_all(size, indices, solve, combine)
    }

    #[inline(always)]
    fn descend<T>(self, solve: impl FnOnce() -> T) -> T {
        self.0.descend(solve)
    }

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

    #[inline(always)]
    fn count(self, operations: u64) {
        self.0.count(operations);
    }
}

#[cfg(test)]
mod tests {
    use super::JoinsOnly;
    use crate::algorithms::fork::trace;
    use crate::algorithms::mergesort::textbook;
    use crate::suite::inputs::keys;

    #[test]
    fn a_serial_merge_has_a_span_of_2n() {
        let n = 1 << 14;
        let mut keys = keys("random", n, 1);
        let ((), counts) = trace(2, |fork| textbook(JoinsOnly(fork), &mut keys));
        assert!(keys.is_sorted());
        assert!((2 * n - 100..2 * n).contains(&(counts.span as usize)), "{counts:?}");
    }
}
