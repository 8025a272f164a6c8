//! The solver's choice of which move to try first.
//!
//! A test needs just one move that passes it, and the best such move is the one with the smallest
//! proof. A short search over estimates tells how likely a move is to pass, and the replies that
//! it leaves how much work that will be.
//!
//! The constants were varied one by one on positions of self-play with 18 and 20 empty squares, and
//! no other value was more than 3% quicker.

use crate::minimax::board::Squares;
use crate::minimax::reversi::back_end::BackEnd;
use crate::minimax::reversi::discs::Discs;
use crate::minimax::reversi::evaluation::{DISC, estimate};
use crate::minimax::reversi::geometry::{CORNERS, around, odd_quadrants};
use crate::minimax::reversi::move_list::{MOST_MOVES, MoveList, fastest_first};

/// Beyond every estimate.
pub(super) const INFINITE: i32 = 65 * DISC;
/// From this many empty squares on, moves are searched: one ply, and one more for every two squares.
const LOOK_AHEAD_FROM: i32 = 13;
/// A move or a position this far below the bar is not worth a closer look.
const HOPELESS: i32 = 16 * DISC;
/// A move this far below the best so far will not be tried first, however few replies it leaves.
const OUTCLASSED: i32 = 5 * DISC;
/// Makes a reply less as good as about two discs more.
pub(super) const FASTEST_FIRST: i32 = 12;

/// Plain alpha-beta over estimates.
pub(super) struct LookAhead<B> {
    pub(super) cpu: B,
    pub(super) nodes: u64,
}

impl<B: BackEnd> LookAhead<B> {
    /// Adds its estimate to the priority of each of the moves from `discs`, for a test against `bar`.
    #[inline(always)]
    pub(super) fn rank(
        &mut self,
        list: &mut MoveList<MOST_MOVES>,
        discs: Discs,
        bar: i32,
        empties: i32,
    ) {
        if empties < LOOK_AHEAD_FROM || list.len() < 2 {
            return;
        }
        let (mut depth, mut floor) = (1 + (empties - LOOK_AHEAD_FROM) / 2, bar * DISC - HOPELESS);
        if self.value(discs, 0, -INFINITE, INFINITE) < floor {
            // All moves will probably fail, and then their order does not matter.
            depth = (depth - 2).max(0);
        }
        // Good moves first raise the floor for the others.
        list.sort();
        for place in 0..list.len() {
            let value = -self.value(list.get(place).1, depth, -INFINITE, -floor);
            floor = floor.max(value - OUTCLASSED);
            list.promote(place, value);
        }
    }

    /// The estimate `depth` plies ahead if it lies between `alpha` and `beta`, or else a bound.
    #[inline(always)]
    pub(super) fn value(&mut self, discs: Discs, depth: i32, alpha: i32, beta: i32) -> i32 {
        let cpu = self.cpu;
        self.nodes += 1;
        if depth == 0 {
            return cpu.enter(
                #[inline(always)]
                move || estimate(cpu, discs),
            );
        }
        cpu.enter(
            #[inline(always)]
            move || match discs.moves(cpu) {
                0 if discs.pass().moves(cpu) == 0 => discs.result() * DISC,
                0 => -self.value(discs.pass(), depth, -beta, -alpha),
                moves if depth == 1 => self.last_ply(discs, moves, beta),
                moves => self.ranked(discs, moves, depth, alpha, beta),
            },
        )
    }

    /// Ranking would cost as much as the estimates that it saves. So corners simply go first, and
    /// the squares that give one away last.
    #[inline(always)]
    fn last_ply(&mut self, discs: Discs, moves: u64, beta: i32) -> i32 {
        let (risky, mut best) = (around(discs.empty() & CORNERS), -INFINITE);
        for kind in [CORNERS, !(CORNERS | risky), risky] {
            for square in Squares(moves & kind) {
                best = best.max(-self.value(discs.play(self.cpu, square), 0, -INFINITE, INFINITE));
                if best >= beta {
                    return best;
                }
            }
        }
        best
    }

    #[inline(always)]
    fn ranked(&mut self, discs: Discs, moves: u64, depth: i32, alpha: i32, beta: i32) -> i32 {
        let (mut list, odd) = (MoveList::<MOST_MOVES>::new(discs), odd_quadrants(discs.empty()));
        for square in Squares(moves) {
            let child = discs.play(self.cpu, square);
            let priority = match depth {
                ..3 => fastest_first(self.cpu, child, square, odd),
                _ => -self.value(child, (depth - 3) / 2, -INFINITE, INFINITE),
            };
            list.push(square, child, priority);
        }
        let mut best = -INFINITE;
        while best < beta
            && let Some((_, child)) = list.next()
        {
            best = best.max(-self.value(child, depth - 1, -beta, -alpha.max(best)));
        }
        best
    }
}
