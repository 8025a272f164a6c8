//! The discs on the board, as the side to move sees them.

use super::back_end::BackEnd;
use super::geometry::count;
use crate::algorithms::minimax::board::Square;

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
    pub(super) fn moves(self, cpu: impl BackEnd) -> u64 {
        cpu.moves(self.own, self.other)
    }

    #[inline(always)]
    pub(super) fn play(self, cpu: impl BackEnd, square: Square) -> Self {
        self.flipped(cpu.flips(self.own, self.other, square), square)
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
    pub(super) fn is_over(self, cpu: impl BackEnd) -> bool {
        self.moves(cpu) == 0 && self.pass().moves(cpu) == 0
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
}
