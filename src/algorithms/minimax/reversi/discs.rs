//! The discs on the board as the side to move sees them, and the geometry of sets of squares.

use super::kernel::{INNER_COLUMNS, Kernel};
use crate::minimax::board::Square;

pub(super) const CORNERS: u64 = 0x8100_0000_0000_0081;
pub(super) const CENTRE: u64 = 0x0000_0018_1800_0000;
const COLUMN_A: u64 = 0x0101_0101_0101_0101;
const COLUMN_H: u64 = COLUMN_A << 7;
const END_ROWS: u64 = 0xff00_0000_0000_00ff;
pub(super) const EDGES: u64 = END_ROWS | !INNER_COLUMNS;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Discs {
    pub(super) own: u64,
    pub(super) other: u64,
}

impl Discs {
    #[inline(always)]
    pub(super) fn empty(self) -> u64 {
        !(self.own | self.other)
    }

    #[inline(always)]
    pub(super) fn moves(self, kernel: impl Kernel) -> u64 {
        kernel.moves(self.own, self.other)
    }

    #[inline(always)]
    pub(super) fn play(self, kernel: impl Kernel, square: Square) -> Self {
        self.flipped(kernel.flips(self.own, self.other, square), square)
    }

    #[inline(always)]
    pub(super) fn flipped(self, flips: u64, square: Square) -> Self {
        Self { own: self.other ^ flips, other: self.own | flips | square.bit() }
    }

    #[inline(always)]
    pub(super) fn pass(self) -> Self {
        Self { own: self.other, other: self.own }
    }

    #[inline(always)]
    pub(super) fn is_over(self, kernel: impl Kernel) -> bool {
        self.moves(kernel) == 0 && self.pass().moves(kernel) == 0
    }

    #[inline(always)]
    pub(super) fn difference(self) -> i32 {
        count(self.own) - count(self.other)
    }

    /// The score of a finished game: empty squares go to the winner. It is always even.
    #[inline(always)]
    pub(super) fn result(self) -> i32 {
        self.difference() + self.difference().signum() * count(self.empty())
    }

    /// A 64-bit hash. Each half is scrambled on its own, so that no change to one is undone by
    /// a related change to the other.
    #[inline(always)]
    pub(super) fn key(self) -> u64 {
        let fold = |set: u64, factor: u64| {
            let product = u128::from(set ^ factor.rotate_left(32)) * u128::from(factor);
            product as u64 ^ (product >> 64) as u64
        };
        fold(self.own, 0x9e37_79b9_7f4a_7c15).wrapping_add(fold(self.other, 0xd1b5_4a32_d192_ed03))
    }

    /// Discs of the opponent that can never be flipped: along each of the four directions, the
    /// line is full, or a neighbour is the rim or another such disc.
    #[inline(always)]
    pub(super) fn stable_for_other(self) -> u64 {
        let empty = self.empty();
        let row = !line_through(empty, 1, !COLUMN_A, !COLUMN_H) | !INNER_COLUMNS;
        let column = !line_through(empty, 8, !0, !0) | END_ROWS;
        let diagonal = !line_through(empty, 9, !COLUMN_A, !COLUMN_H) | EDGES;
        let antidiagonal = !line_through(empty, 7, !COLUMN_H, !COLUMN_A) | EDGES;
        let mut stable = 0u64;
        loop {
            let grown = self.other
                & (row | stable << 1 | stable >> 1)
                & (column | stable << 8 | stable >> 8)
                & (diagonal | stable << 9 | stable >> 9)
                & (antidiagonal | stable << 7 | stable >> 7);
            if grown == stable {
                return stable;
            }
            stable = grown;
        }
    }
}

#[inline(always)]
pub(super) fn count(set: u64) -> i32 {
    set.count_ones() as i32
}

/// The whole lines through `set`. A step up may land on `up`, a step down on `down`.
#[inline(always)]
fn line_through(set: u64, step: u32, mut up: u64, mut down: u64) -> u64 {
    let (mut above, mut below) = (set, set);
    for step in [step, 2 * step, 4 * step] {
        above |= up & above << step;
        below |= down & below >> step;
        up &= up << step;
        down &= down >> step;
    }
    above | below
}

/// The squares that have a neighbour in `set`.
#[inline(always)]
pub(super) fn around(set: u64) -> u64 {
    let sides = (set << 1 & !COLUMN_A) | (set >> 1 & !COLUMN_H);
    sides | (sides | set) << 8 | (sides | set) >> 8
}

/// The quarters of the board with an odd number of `empty` squares. Who plays there first can
/// hope to play there last.
#[inline(always)]
pub(super) fn odd_quarters(empty: u64) -> u64 {
    let mut parity = empty ^ empty >> 1;
    for step in [2, 8, 16] {
        parity ^= parity >> step;
    }
    (parity & 0x11_0000_0011) * 0x0f0f_0f0f
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::minimax::reversi::tests::random_game;

    #[test]
    fn stable_discs_keep_their_colour_to_the_end() {
        let mut found = 0;
        for seed in 0..300 {
            let (mut own, mut other) = (0, 0);
            for position in random_game(seed) {
                let discs = position.discs;
                other |= discs.stable_for_other();
                assert_eq!((own & !discs.own, other & !discs.other), (0, 0), "{position}");
                (own, other) = (other, own);
            }
            found += count(own | other);
        }
        assert!(found > 300 * 48, "{found}");
    }

    #[test]
    fn quarters_are_odd_by_their_own_empty_squares() {
        assert_eq!(odd_quarters(1 << 3 | 1 << 4 | 1 << 31), 0x0f0f_0f0f);
        assert_eq!(odd_quarters(1 << 63 | 1 << 32), 0xffff_ffff << 32);
    }
}
