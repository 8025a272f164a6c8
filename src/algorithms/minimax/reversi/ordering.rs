//! The solver's choice of which move to try first.
//!
//! A test needs just one move that passes it, and the best such move is the one with the smallest
//! proof. A shallow search tells how likely a move is to pass, and the replies that it leaves how
//! much work that will be.
//!
//! The constants here and in the rest of the solver gave the fewest nodes, without costing time,
//! on seeded positions with 18 and 21 empty squares.

use super::discs::{CORNERS, Discs, around, count, odd_quarters};
use super::endgame::Endgame;
use super::evaluation::{DISC, estimate};
use super::kernel::Kernel;
use crate::minimax::board::{Square, Squares};

/// Beyond every estimate.
pub(super) const INFINITE: i32 = 65 * DISC;
/// No position has more moves than empty squares.
pub(super) const MOVES: usize = 60;
/// From this many empty squares on, moves are estimated, and one ply deeper for every two more.
const ESTIMATE_FROM: i32 = 12;
/// A move or a position this far below the bar is not worth a closer look.
const HOPELESS: i32 = 16 * DISC;
/// A move this far below the best so far will not be tried first, however few replies it leaves.
const OUTCLASSED: i32 = 8 * DISC;
/// Makes a reply less as good as 1.6 discs more.
const HASTE: i32 = 10;

/// How small a tree the move to `square` promises, if it leads to `after`: the fewer replies, now
/// and later, the sooner the opponent is refuted. A reply counts 16.
#[inline(always)]
pub(super) fn haste(kernel: impl Kernel, after: Discs, square: Square, odd: u64) -> i32 {
    let replies = after.moves(kernel);
    let later_replies = after.empty() & around(after.other);
    8 * (count(square.bit() & CORNERS) + count(square.bit() & odd))
        - 16 * (count(replies) + count(replies & CORNERS))
        - 3 * count(later_replies)
}

/// Moves with their children, to be taken best first.
pub(super) struct Agenda<const N: usize> {
    children: [Discs; N],
    /// A move's priority, above its square and its place in `children`.
    ranks: [i32; N],
    len: usize,
}

impl<const N: usize> Agenda<N> {
    #[inline(always)]
    pub(super) fn new() -> Self {
        Self { children: [Discs { own: 0, other: 0 }; N], ranks: [0; N], len: 0 }
    }

    #[inline(always)]
    pub(super) fn push(&mut self, square: Square, child: Discs, priority: i32) {
        self.children[self.len] = child;
        self.ranks[self.len] = priority << 12 | i32::from(square.0) << 6 | self.len as i32;
        self.len += 1;
    }
}

impl<const N: usize> Iterator for Agenda<N> {
    type Item = (Square, Discs);

    /// A selection, not a sort: the first move is usually the only one needed.
    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        self.len = self.len.checked_sub(1)?;
        let mut top = self.ranks[self.len];
        for rank in &mut self.ranks[..self.len] {
            (top, *rank) = (top.max(*rank), top.min(*rank));
        }
        Some((Square((top >> 6 & 63) as u8), self.children[top as usize & 63]))
    }
}

impl<K: Kernel> Endgame<K> {
    /// Ranks `moves` for a test against `bar`.
    #[inline(always)]
    pub(super) fn rank<const N: usize>(
        &mut self,
        agenda: &mut Agenda<N>,
        discs: Discs,
        moves: u64,
        bar: i32,
        empties: i32,
    ) {
        let (kernel, odd) = (self.kernel, odd_quarters(discs.empty()));
        let estimated = empties >= ESTIMATE_FROM && count(moves) > 1;
        let (mut depth, mut floor) = ((empties + 1 - ESTIMATE_FROM) / 2, bar * DISC - HOPELESS);
        if estimated && depth > 0 && estimate(kernel, discs) < floor {
            // All moves will probably fail, and then their order does not matter.
            depth = (depth - 2).max(0);
        }
        for square in Squares(moves) {
            let child = discs.play(kernel, square);
            let mut priority = HASTE * haste(kernel, child, square, odd);
            if estimated {
                let value = -self.foresee(child, depth, -INFINITE, -floor);
                floor = floor.max(value - OUTCLASSED);
                priority += value;
            }
            agenda.push(square, child, priority);
        }
    }

    /// Plain alpha-beta over estimates.
    #[inline(always)]
    pub(super) fn foresee(&mut self, discs: Discs, depth: i32, alpha: i32, beta: i32) -> i32 {
        self.nodes += 1;
        self.kernel.enter(
            #[inline(always)]
            move || {
                let kernel = self.kernel;
                if depth == 0 || discs.is_over(kernel) {
                    return estimate(kernel, discs);
                }
                let moves = discs.moves(kernel);
                if moves == 0 {
                    return -self.foresee(discs.pass(), depth, -beta, -alpha);
                }
                let (mut agenda, odd) = (Agenda::<MOVES>::new(), odd_quarters(discs.empty()));
                for square in Squares(moves) {
                    let child = discs.play(kernel, square);
                    let priority = match depth {
                        ..3 => haste(kernel, child, square, odd),
                        _ => -self.foresee(child, (depth - 3) / 2, -INFINITE, INFINITE),
                    };
                    agenda.push(square, child, priority);
                }
                let mut best = -INFINITE;
                for (_, child) in agenda {
                    best = best.max(-self.foresee(child, depth - 1, -beta, -alpha.max(best)));
                    if best >= beta {
                        break;
                    }
                }
                best
            },
        )
    }
}
