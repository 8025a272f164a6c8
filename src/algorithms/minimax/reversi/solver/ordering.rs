//! The solver's choice of which move to try first.
//!
//! A test needs just one move that passes it, and the best such move is the one with the smallest
//! proof. A short search over estimates tells how likely a move is to pass, and the replies that
//! it leaves how much work that will be.
//!
//! The constants suit positions with about 20 empty squares. Their exact values matter little.

use crate::algorithms::minimax::board::Squares;
use crate::algorithms::minimax::reversi::back_end::BackEnd;
use crate::algorithms::minimax::reversi::discs::Discs;
use crate::algorithms::minimax::reversi::evaluation::{DISC, estimate};
use crate::algorithms::minimax::reversi::geometry::{CORNERS, around};
use crate::algorithms::minimax::reversi::move_list::{Child, FastestFirst, MOST_MOVES, MoveList};

/// Beyond every estimate.
pub(super) const INFINITE: i32 = 65 * DISC;
/// From this many empty squares on, moves are searched: one ply, and one more for every two
/// squares.
const LOOK_AHEAD_FROM: i32 = 13;
/// A move or a position this far below the bar is not worth a closer look.
const HOPELESS: i32 = 16 * DISC;
/// A move whose priority is this far below the best so far needs no exact value.
const OUTCLASSED: i32 = 4 * DISC;
/// Beyond this margin above the bar, each further disc counts only five eighths, since the move
/// will pass the test anyway.
const AMPLE: i32 = 6 * DISC;
/// Where all moves are expected to fail, their order matters little, and the search is this much
/// shorter.
const ALL_NODE_PLIES: i32 = 4;
/// With more empty squares, a wrong expectation costs more than the full search.
const ALL_NODES_UP_TO: i32 = 17;
/// This weight makes leaving the opponent one reply fewer worth as much as 1.6 more discs.
pub(super) const FASTEST_FIRST: i32 = 10;

/// Plain alpha-beta over estimates.
pub(super) struct LookAhead<B> {
    pub(super) cpu: B,
    pub(super) nodes: u64,
}

impl<B: BackEnd> LookAhead<B> {
    /// Adds its estimate to the priority of each of the moves from `discs`, for a test against
    /// `bar`.
    #[inline(always)]
    pub(super) fn rank(
        &mut self,
        list: &mut MoveList<MOST_MOVES>,
        discs: Discs,
        bar: i32,
        empties: i32,
        expect_cut: bool,
    ) {
        if empties < LOOK_AHEAD_FROM || list.len() < 2 {
            return;
        }
        let (mut depth, hopeless) = (1 + (empties - LOOK_AHEAD_FROM) / 2, bar * DISC - HOPELESS);
        if !expect_cut && empties <= ALL_NODES_UP_TO {
            depth -= ALL_NODE_PLIES;
        } else if self.value(discs, 0, -INFINITE, INFINITE) < hopeless {
            depth = (depth - 2).max(0);
        }
        if depth < 0 {
            return;
        }
        // Good moves first raise the floor for the others.
        list.sort();
        let mut best = -2 * INFINITE;
        for place in 0..list.len() {
            let floor = hopeless.max(best - list.priority(place) - OUTCLASSED);
            let value = -self.value(list.get(place).discs, depth, -INFINITE, -floor);
            best = best.max(value + list.priority(place));
            list.promote(place, value - (value - bar * DISC - AMPLE).max(0) * 3 / 8);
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
        let (mut list, rank) = (MoveList::<MOST_MOVES>::new(discs), FastestFirst::new(discs));
        for square in Squares(moves) {
            let child = Child::new(self.cpu, discs, square);
            let priority = match depth {
                ..3 => rank.of(child),
                _ => -self.value(child.discs, (depth - 3) / 2, -INFINITE, INFINITE),
            };
            list.push(child, priority);
        }
        let mut best = -INFINITE;
        while best < beta
            && let Some(child) = list.next()
        {
            best = best.max(-self.value(child.discs, depth - 1, -beta, -alpha.max(best)));
        }
        best
    }
}
