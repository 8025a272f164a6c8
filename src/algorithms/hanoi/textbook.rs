//! The Towers of Hanoi as they are taught: move the smaller disks aside to the spare peg, move the
//! largest disk, and put the smaller ones back on top of it.
//!
//! Work: T(n) = 2T(n − 1) + 1, which is 2ⁿ − 1. Span: Θ(n).

use super::Move;
use crate::algorithms::fork::Fork;

pub(crate) fn move_tower(disks: u32, from: u32, to: u32, spare: u32, moves: &mut Vec<Move>) {
    if disks == 0 {
        return;
    }
    move_tower(disks - 1, from, spare, to, moves);
    moves.push(Move::pack(disks, from, to));
    move_tower(disks - 1, spare, to, from, moves);
}

/// The same recursion over a [`Fork`]. The disks must move one after another, but the place of each
/// move in the list is known in advance, so both halves of the list can be written at once.
pub(super) fn write_moves(
    fork: impl Fork,
    disks: u32,
    from: u32,
    to: u32,
    spare: u32,
    out: &mut [Move],
) {
    if disks == 0 {
        return;
    }
    let moves = out.len();
    let (before, rest) = out.split_at_mut(moves / 2);
    let (middle, after) = rest.split_at_mut(1);
    middle[0] = Move::pack(disks, from, to);
    fork.count(1);
    fork.show(&middle[0]);
    fork.join(
        moves,
        move || write_moves(fork, disks - 1, from, spare, to, before),
        move || write_moves(fork, disks - 1, spare, to, from, after),
    );
}
