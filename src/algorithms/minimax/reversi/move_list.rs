//! A position's moves, to be taken in the order of their priorities.

use super::back_end::BackEnd;
use super::discs::Discs;
use super::geometry::{CORNERS, EDGES, around, count};
use crate::minimax::board::Square;

/// No position has more moves than empty squares.
pub(super) const MOST_MOVES: usize = 60;

/// The fastest-first heuristic: how small a tree the move to `square` promises, if it leads to
/// `after`. The fewer replies, now and later, the sooner the opponent is refuted.
///
/// A reply counts 16. The other weights were varied one by one on positions of self-play with 18
/// empty squares, and none moved the nodes by more than 4%.
#[inline(always)]
pub(super) fn fastest_first(cpu: impl BackEnd, after: Discs, square: Square, odd: u64) -> i32 {
    let (replies, empty) = (after.moves(cpu), after.empty());
    let is_on = |set: u64| count(square.bit() & set);
    let x_squares = around(empty & CORNERS) & !EDGES;
    8 * is_on(CORNERS) + 6 * is_on(odd)
        - 10 * is_on(x_squares)
        - 16 * (count(replies) + count(replies & CORNERS))
        - 2 * count(empty & around(after.other))
        - count(after.other)
}

/// Up to `N` moves from one position. As an iterator, it gives each square and the position that
/// it leads to, highest priority first.
pub(super) struct MoveList<const N: usize> {
    parent: Discs,
    flips: [u64; N],
    /// A move's priority, above its square and its place in `flips`.
    ranks: [i32; N],
    len: usize,
}

impl<const N: usize> MoveList<N> {
    #[inline(always)]
    pub(super) fn new(parent: Discs) -> Self {
        Self { parent, flips: [0; N], ranks: [0; N], len: 0 }
    }

    #[inline(always)]
    pub(super) fn push(&mut self, square: Square, child: Discs, priority: i32) {
        self.flips[self.len] = child.own ^ self.parent.other;
        self.ranks[self.len] = priority << 12 | i32::from(square.0) << 6 | self.len as i32;
        self.len += 1;
    }

    #[inline(always)]
    pub(super) fn len(&self) -> usize {
        self.len
    }

    /// The move at `place`, in no particular order.
    #[inline(always)]
    pub(super) fn get(&self, place: usize) -> (Square, Discs) {
        self.unpack(self.ranks[place])
    }

    /// Adds to the priority of the move at `place`.
    #[inline(always)]
    pub(super) fn promote(&mut self, place: usize, by: i32) {
        self.ranks[place] += by << 12;
    }

    /// Puts the highest priorities in the first places.
    #[inline(always)]
    pub(super) fn sort(&mut self) {
        for end in 1..self.len {
            let mut rank = self.ranks[end];
            for earlier in &mut self.ranks[..end] {
                (*earlier, rank) = (rank.max(*earlier), rank.min(*earlier));
            }
            self.ranks[end] = rank;
        }
    }

    #[inline(always)]
    fn unpack(&self, rank: i32) -> (Square, Discs) {
        let square = Square((rank >> 6 & 63) as u8);
        (square, self.parent.flipped(self.flips[rank as usize & 63], square))
    }
}

impl<const N: usize> Iterator for MoveList<N> {
    type Item = (Square, Discs);

    /// A selection, not a sort: the first move is usually the only one needed.
    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        self.len = self.len.checked_sub(1)?;
        let mut top = self.ranks[self.len];
        for rank in &mut self.ranks[..self.len] {
            (top, *rank) = (top.max(*rank), top.min(*rank));
        }
        Some(self.unpack(top))
    }
}
