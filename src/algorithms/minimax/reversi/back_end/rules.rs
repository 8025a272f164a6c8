//! What Reversi asks of an instruction set.

use crate::algorithms::minimax::board::Square;

/// The operations that a search spends its time in. Holding a back end proves that this
/// processor has its instructions.
pub(crate) trait BackEnd: Copy + Send + Sync {
    /// The squares on which `own` can play.
    fn moves(self, own: u64, other: u64) -> u64;

    /// The discs of `other` that `own` flips by playing on the empty `square`.
    fn flips(self, own: u64, other: u64, square: Square) -> u64;

    /// The whole rows, columns, diagonals and antidiagonals that pass through `set`.
    fn lines_through(self, set: u64) -> [u64; 4];

    /// Calls a function compiled for this instruction set. Only what is inlined into `body`
    /// gains from that, so `body` and its helpers are `#[inline(always)]`.
    fn enter<T>(self, body: impl FnOnce() -> T) -> T;
}
