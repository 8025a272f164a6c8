//! Park the smaller disks on the spare peg, move the largest, and put the smaller ones back on it.
//!
//! Work: T(n) = 2T(n − 1) + 1, which is 2ⁿ − 1. The disks must move one after another, but each
//! half of the list has a known place, so both can be written at once. Span: Θ(n).

use super::{Error, Move, check_buffer};
use crate::algorithms::fork::Fork;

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
    solve(fork, disks, 0, 2, 1, out);
    Ok(())
}

fn solve(fork: impl Fork, disks: u32, from: u32, to: u32, spare: u32, out: &mut [Move]) {
    if disks == 0 {
        return;
    }
    let moves = out.len();
    let (before, rest) = out.split_at_mut(moves / 2);
    let (middle, after) = rest.split_at_mut(1);
    middle[0] = Move::pack(disks, from, to);
    fork.count(1);
    fork.observe(|| middle[0]);
    fork.join(
        moves,
        move || solve(fork, disks - 1, from, spare, to, before),
        move || solve(fork, disks - 1, spare, to, from, after),
    );
}
