//! A position's moves, to be taken in the order of their priorities.

use super::back_end::BackEnd;
use super::discs::Discs;
use super::geometry::{CORNERS, EDGES, around, count, odd_quadrants};
use crate::algorithms::minimax::board::Square;

/// No position has more moves than empty squares.
pub(super) const MOST_MOVES: usize = 60;

/// A move, the position that it leads to, and the opponent's moves there.
#[derive(Clone, Copy)]
pub(super) struct Child {
    pub(super) square: Square,
    pub(super) discs: Discs,
    pub(super) moves: u64,
}

impl Child {
    #[inline(always)]
    pub(super) fn new(cpu: impl BackEnd, parent: Discs, square: Square) -> Self {
        let discs = parent.play(cpu, square);
        Self { square, discs, moves: discs.moves(cpu) }
    }
}

/// The fastest-first heuristic for the moves of one position: the fewer replies a move leaves, now
/// and later, the sooner the opponent is refuted.
#[derive(Clone, Copy)]
pub(super) struct FastestFirst {
    odd: u64,
    /// Diagonally next to an empty corner.
    x_squares: u64,
    /// Corners, and empty squares that no other touches.
    prized: u64,
}

impl FastestFirst {
    #[inline(always)]
    pub(super) fn new(parent: Discs) -> Self {
        let empty = parent.empty();
        Self {
            odd: odd_quadrants(empty),
            x_squares: around(empty & CORNERS) & !EDGES,
            prized: CORNERS | !around(empty),
        }
    }

    /// A reply counts 16, and the other weights are relative to that. Their exact values hardly
    /// change the number of nodes.
    #[inline(always)]
    pub(super) fn of(self, Child { square, discs, moves }: Child) -> i32 {
        let is_on = |set: u64| (set >> square.index() & 1) as i32;
        8 * is_on(CORNERS) + 6 * is_on(self.odd)
            - 10 * is_on(self.x_squares)
            - 16 * count(moves)
            - 14 * count(moves & self.prized)
            - 2 * count(discs.empty() & around(discs.other))
            - count(discs.other)
    }
}

/// Up to `N` moves from one position. As an iterator, it gives the highest priority first.
pub(super) struct MoveList<const N: usize> {
    parent: Discs,
    /// Each move's flips and replies.
    sets: [[u64; 2]; N],
    /// Each move's priority in the high bits, and its square and its place in `sets` in the low
    /// bits.
    ranks: [i32; N],
    len: usize,
}

impl<const N: usize> MoveList<N> {
    #[inline(always)]
    pub(super) fn new(parent: Discs) -> Self {
        Self { parent, sets: [[0; 2]; N], ranks: [0; N], len: 0 }
    }

    #[inline(always)]
    pub(super) fn push(&mut self, child: Child, priority: i32) {
        self.sets[self.len] = [child.discs.own ^ self.parent.other, child.moves];
        self.ranks[self.len] = priority << 12 | i32::from(child.square.0) << 6 | self.len as i32;
        self.len += 1;
    }

    #[inline(always)]
    pub(super) fn len(&self) -> usize {
        self.len
    }

    /// The move at `place`, in no particular order.
    #[inline(always)]
    pub(super) fn get(&self, place: usize) -> Child {
        self.unpack(self.ranks[place])
    }

    #[inline(always)]
    pub(super) fn priority(&self, place: usize) -> i32 {
        self.ranks[place] >> 12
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
    fn unpack(&self, rank: i32) -> Child {
        let square = Square((rank >> 6 & 63) as u8);
        let [flips, moves] = self.sets[rank as usize & 63];
        Child { square, discs: self.parent.flipped(flips, square), moves }
    }
}

impl<const N: usize> Iterator for MoveList<N> {
    type Item = Child;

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
