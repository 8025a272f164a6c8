//! The recursion with block copies for leaves.
//!
//! Towers of one height differ only in the names of their pegs, and there are six ways to name
//! them. So the moves of six small towers are worked out at compile time, and a leaf copies one.

use super::store::{Stores, Writer};
use super::{Error, Move, check_buffer};
use crate::algorithms::fork::{Fork, Parallel, Sequential};

/// The height of a leaf. All leaves of one tower use three of the tables, 24 KiB, which stay in L1.
pub(super) const LEAF: u32 = 12;

/// The grain of [`par_solve_into`], in moves: some 30 µs of work.
const TUNED_GRAIN: usize = 1 << 19;

/// Lower towers stay on one thread, since waking a second one would cost more than it saves.
const PARALLEL_FROM: u32 = 22;

/// The same for a caller outside the pool, who has to be woken too when the work is done.
const PARALLEL_FROM_OUTSIDE: u32 = 24;

/// Writes the 2^`disks` − 1 moves into `out`, about as fast as memory can take them.
///
/// # Errors
///
/// If there are too many disks, or `out` has any other length.
///
/// ```
/// use recurve::hanoi::{self, Move};
///
/// let mut moves = vec![Move::default(); (1 << 20) - 1];
/// hanoi::solve_into(20, &mut moves)?;
/// hanoi::check(20, moves)?;
/// # Ok::<(), hanoi::Error>(())
/// ```
#[inline]
pub fn solve_into(disks: u32, out: &mut [Move]) -> Result<(), Error> {
    start(disks, out, false)
}

/// Like [`solve_into`], on the current rayon pool once the tower is tall enough to gain from it.
///
/// # Errors
///
/// If there are too many disks, or `out` has any other length.
///
/// ```
/// use recurve::hanoi::{self, Move};
///
/// let mut moves = vec![Move::default(); (1 << 24) - 1];
/// hanoi::par_solve_into(24, &mut moves)?;
/// assert_eq!(moves[999_999], hanoi::nth_move(24, 1_000_000)?);
/// # Ok::<(), hanoi::Error>(())
/// ```
#[inline]
pub fn par_solve_into(disks: u32, out: &mut [Move]) -> Result<(), Error> {
    start(disks, out, true)
}

/// `solve_into` and `par_solve_into` both start here, so that a low tower costs the same in both.
#[inline(never)]
fn start(disks: u32, out: &mut [Move], may_fork: bool) -> Result<(), Error> {
    let alone = disks < PARALLEL_FROM
        || !may_fork
        || (disks < PARALLEL_FROM_OUTSIDE && rayon::current_thread_index().is_none())
        || rayon::current_num_threads() == 1;
    if alone {
        tuned(Sequential, disks, out)
    } else {
        tuned(Parallel::with_grain(TUNED_GRAIN), disks, out)
    }
}

/// The tuned recursion, for any fork. Counts moves.
pub(super) fn tuned(fork: impl Fork, disks: u32, out: &mut [Move]) -> Result<(), Error> {
    check_buffer(disks, out)?;
    solve(fork, disks, 0, 2, Stores::for_buffer(out.len()), out);
    Ok(())
}

/// Splits the buffer while the parts are large enough to be worth a thread of their own.
pub(super) fn solve(
    fork: impl Fork,
    disks: u32,
    from: u32,
    to: u32,
    stores: Stores,
    out: &mut [Move],
) {
    let (moves, spare) = (out.len(), 3 - from - to);
    if disks <= LEAF || !fork.splits(moves) {
        fork.count(moves as u64);
        return append(disks, from, to, &mut Writer::new(out, stores));
    }
    let (before, rest) = out.split_at_mut(moves / 2);
    let (middle, after) = rest.split_at_mut(1);
    middle[0] = Move::pack(disks, from, to);
    fork.count(1);
    fork.join(
        moves,
        move || solve(fork, disks - 1, from, spare, stores, before),
        move || solve(fork, disks - 1, spare, to, stores, after),
    );
}

/// Writes one part from front to back.
fn append(disks: u32, from: u32, to: u32, writer: &mut Writer<'_>) {
    let spare = 3 - from - to;
    if disks <= LEAF {
        // A tower begins by moving the next lower one to its spare peg, so a table begins with
        // the moves of every lower tower.
        let goal = if (LEAF - disks).is_multiple_of(2) { to } else { spare };
        return writer.extend(&TOWERS[table(from, goal)][..(1 << disks) - 1]);
    }
    append(disks - 1, from, spare, writer);
    writer.push(Move::pack(disks, from, to));
    append(disks - 1, spare, to, writer);
}

/// The place in `TOWERS` of the tower that goes between these two pegs.
const fn table(from: u32, to: u32) -> usize {
    (2 * from) as usize + (to == (from + 1) % 3) as usize
}

/// The moves of the six towers of `LEAF` disks.
static TOWERS: [[Move; (1 << LEAF) - 1]; 6] = {
    const fn write(out: &mut [Move], disks: u32, from: u32, to: u32) {
        if disks > 0 {
            let (before, rest) = out.split_at_mut((1 << (disks - 1)) - 1);
            rest[0] = Move::pack(disks, from, to);
            write(before, disks - 1, from, 3 - from - to);
            write(rest.split_at_mut(1).1, disks - 1, 3 - from - to, to);
        }
    }
    let mut towers = [[Move::pack(1, 0, 0); (1 << LEAF) - 1]; 6];
    let mut pair = 0;
    while pair < 9 {
        let (from, to) = (pair / 3, pair % 3);
        if from != to {
            write(&mut towers[table(from, to)], LEAF, from, to);
        }
        pair += 1;
    }
    towers
};
