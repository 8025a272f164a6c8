//! The Towers of Hanoi: move a tower from the first peg to the last, one disk at a time, and never
//! put a disk on a smaller one.
//!
//! Disks count from 1, the smallest. Pegs count from 0, and print as `A`, `B`, `C`. Moves count
//! from 1.
//!
//! ```
//! use recurve::hanoi;
//!
//! let moves: Vec<String> = hanoi::moves(2)?.map(|step| step.to_string()).collect();
//! assert_eq!(moves, ["1 A B", "2 A C", "1 B C"]);
//! assert_eq!(hanoi::nth_move(64, 1 << 63)?.to_string(), "64 A C");
//! # Ok::<(), hanoi::Error>(())
//! ```
//!
//! | To get | Use |
//! |---|---|
//! | every move, in a buffer | [`solve_into`], [`par_solve_into`], or the recursion itself, [`textbook`] |
//! | every move, one at a time | [`moves`] |
//! | an answer without replaying | [`move_count`], [`nth_move`], [`position`] |
//! | the first illegal move of a list | [`check`] |
//! | the same with more pegs | [`FrameStewart`] |

mod counting;
mod error;
mod frame_stewart;
mod rules;
mod step;
mod store;
#[cfg(test)]
mod tests;
mod textbook;
mod tuned;

use crate::algorithms::fork::Fork;
pub use counting::{Moves, move_count, moves, nth_move, position};
pub use error::{Error, Fault};
pub use frame_stewart::FrameStewart;
pub(crate) use frame_stewart::Tower;
pub use rules::{Position, check};
pub use step::Move;
pub(crate) use step::letter;
pub(crate) use store::{Stores, Writer};
pub(crate) use textbook::move_tower;
pub use tuned::{par_solve_into, solve_into};

/// The tallest tower. On three pegs it takes `u64::MAX` moves.
pub(crate) const MAX_DISKS: u32 = 64;

/// The most pegs: one for each letter.
pub(crate) const MAX_PEGS: u32 = 26;

/// A grain, in moves, for running [`textbook`] in parallel.
// The recursion takes some tens of microseconds for this many.
pub const GRAIN: usize = 1 << 14;

/// Writes the 2^`disks` − 1 moves into `out` by the recursion. Counts moves.
///
/// # Errors
///
/// If there are too many disks, or `out` has any other length.
///
/// ```
/// use recurve::fork::Parallel;
/// use recurve::hanoi::{self, GRAIN, Move};
///
/// let mut moves = [Move::default(); 7];
/// hanoi::textbook(Parallel::with_grain(GRAIN), 3, &mut moves)?;
/// assert_eq!(moves[3].to_string(), "3 A C");
/// # Ok::<(), hanoi::Error>(())
/// ```
pub fn textbook(fork: impl Fork, disks: u32, out: &mut [Move]) -> Result<(), Error> {
    check_buffer(disks, out)?;
    textbook::write_moves(fork, disks, 0, 2, 1, out);
    Ok(())
}

/// Refuses a buffer that does not hold exactly the moves of `disks`.
fn check_buffer(disks: u32, out: &[Move]) -> Result<(), Error> {
    let moves = move_count(disks)?;
    if out.len() as u64 == moves { Ok(()) } else { Err(Error::Buffer { length: out.len(), moves }) }
}
