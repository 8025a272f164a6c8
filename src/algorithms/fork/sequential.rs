//! The fork that does not fork.

use super::interface::{Fork, Sealed};

/// Runs the parts one after the other. It compiles to the plain recursion.
#[derive(Clone, Copy, Debug, Default)]
pub struct Sequential;

impl Sealed for Sequential {}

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
