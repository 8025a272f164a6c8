//! The recursion with block copies for leaves.

use super::{Error, Move, textbook};
use crate::fork::{Fork, Parallel, Sequential};

pub(crate) const TUNED_GRAIN: usize = 1 << 20;

/// Writes the 2^`disks` − 1 moves into `out`.
pub fn solve_into(disks: u32, out: &mut [Move]) -> Result<(), Error> {
    tuned(Sequential, disks, out)
}

/// Like [`solve_into`], on the current rayon pool.
pub fn par_solve_into(disks: u32, out: &mut [Move]) -> Result<(), Error> {
    tuned(Parallel::with_grain(TUNED_GRAIN), disks, out)
}

pub(crate) fn tuned(fork: impl Fork, disks: u32, out: &mut [Move]) -> Result<(), Error> {
    textbook(fork, disks, out)
}

/// Sets every element to `1 A C`.
#[cfg(feature = "harness")]
pub(crate) fn fill(out: &mut [Move]) {
    out.fill(Move::pack(1, 0, 2));
}
