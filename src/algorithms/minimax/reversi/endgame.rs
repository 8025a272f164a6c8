//! The last few empty squares, where most of a solver's nodes are.
//!
//! Every search here and in the solver is a test: is the final score above `bar`? Scores are even
//! and the bar is odd, so there are no ties, and the opponent's test is simply `-bar`. The answer
//! is a bound on the score, on the side of the bar where the score lies.

use super::discs::{Discs, around, count, odd_quarters};
use super::kernel::{Kernel, with_kernel};
use super::ordering::{Agenda, haste};
use crate::minimax::board::{Square, Squares};
use crate::minimax::game::Score;

/// The most empty squares that are searched without a table or a look at the clock.
pub(super) const EMPTIES: i32 = 6;
/// With fewer empty squares, stable discs take longer to find than the search that they save.
const STABILITY_FROM: i32 = 4;
/// With fewer, so does ranking the moves by their replies.
const RANK_FROM: i32 = 5;
/// Below every score.
pub(super) const NO_SCORE: i32 = -65;

/// [`Game::finish`](crate::minimax::Game::finish) for Reversi, by bisection.
pub(super) fn finish(discs: Discs, alpha: Score, beta: Score) -> Option<(Score, u64)> {
    let empties = count(discs.empty());
    if empties > EMPTIES {
        return None;
    }
    let (alpha, beta) = (alpha.clamp(-66, 64) as i32 & !1, (beta.clamp(-64, 66) as i32 + 1) & !1);
    with_kernel!(|kernel| {
        let (mut endgame, mut lower, mut upper) = (Endgame { kernel, nodes: 0 }, -64, 64);
        while lower.max(alpha) < upper.min(beta) {
            let bar = lower.max(alpha).midpoint(upper.min(beta)) | 1;
            let bound = endgame.test(discs, bar, empties);
            *(if bound > bar { &mut lower } else { &mut upper }) = bound;
        }
        Some((if upper <= alpha { upper } else { lower }.into(), endgame.nodes))
    })
}

/// A bound below `bar`, if the opponent's stable discs alone prove one.
#[inline(always)]
pub(super) fn stability_bound(discs: Discs, bar: i32) -> Option<i32> {
    // Seldom are all of the discs stable, so a margin of four spares most of the counting.
    if 64 - 2 * (count(discs.other) - 4) > bar {
        return None;
    }
    Some(64 - 2 * count(discs.stable_for_other())).filter(|&most| most < bar)
}

pub(super) struct Endgame<K> {
    pub(super) kernel: K,
    /// Every position that a move or a pass led to, down to those with one empty square.
    pub(super) nodes: u64,
}

impl<K: Kernel> Endgame<K> {
    /// Tests a position with `empties` empty squares, at most [`EMPTIES`].
    #[inline(always)]
    pub(super) fn test(&mut self, discs: Discs, bar: i32, empties: i32) -> i32 {
        self.kernel.enter(
            #[inline(always)]
            move || match empties {
                0 => discs.difference(),
                1 => self.last(discs, Square::first(discs.empty())),
                2 => self.last_two(discs, bar),
                _ => self.several(discs, bar, empties),
            },
        )
    }

    #[inline(always)]
    fn several(&mut self, discs: Discs, bar: i32, empties: i32) -> i32 {
        let kernel = self.kernel;
        if empties >= STABILITY_FROM
            && let Some(bound) = stability_bound(discs, bar)
        {
            return bound;
        }
        let moves = discs.moves(kernel);
        if moves == 0 {
            if discs.pass().moves(kernel) == 0 {
                return discs.result();
            }
            self.nodes += 1;
            return -self.test(discs.pass(), -bar, empties);
        }
        let (odd, mut best) = (odd_quarters(discs.empty()), NO_SCORE);
        if empties >= RANK_FROM && count(moves) > 1 {
            let mut agenda = Agenda::<{ EMPTIES as usize }>::new();
            for square in Squares(moves) {
                let child = discs.play(kernel, square);
                agenda.push(square, child, haste(kernel, child, square, odd));
            }
            for (_, child) in agenda {
                self.nodes += 1;
                best = best.max(-self.test(child, -bar, empties - 1));
                if best > bar {
                    break;
                }
            }
            return best;
        }
        let mut moves = moves;
        // Lone empty squares first, then the others in odd quarters.
        let lone = !around(discs.empty());
        while moves != 0 && best < bar {
            let mut choice = moves;
            for preferred in [odd, lone] {
                choice = if choice & preferred != 0 { choice & preferred } else { choice };
            }
            let square = Square::first(choice);
            moves ^= square.bit();
            let child = discs.play(kernel, square);
            self.nodes += 1;
            best = best.max(-match empties {
                3 => self.last_two(child, -bar),
                _ => self.test(child, -bar, empties - 1),
            });
        }
        best
    }

    #[inline(always)]
    fn last_two(&mut self, discs: Discs, bar: i32) -> i32 {
        let best = self.either(discs, bar);
        if best != NO_SCORE {
            return best;
        }
        match self.either(discs.pass(), -bar) {
            NO_SCORE => discs.result(),
            reply => {
                self.nodes += 1;
                -reply
            }
        }
    }

    /// The better of the last two squares, or [`NO_SCORE`] if neither can be played.
    #[inline(always)]
    fn either(&mut self, discs: Discs, bar: i32) -> i32 {
        let empty = discs.empty();
        let (a, b) = (Square::first(empty), Square::first(empty & (empty - 1)));
        let mut best = NO_SCORE;
        for (square, last) in [(a, b), (b, a)] {
            let flips = self.kernel.flips(discs.own, discs.other, square);
            if flips != 0 {
                self.nodes += 1;
                best = best.max(-self.last(discs.flipped(flips, square), last));
                if best > bar {
                    break;
                }
            }
        }
        best
    }

    /// The exact score when only `square` is empty.
    #[inline(always)]
    fn last(&self, discs: Discs, square: Square) -> i32 {
        let lead = 2 * count(discs.own) - 63;
        match count(self.kernel.flips(discs.own, discs.other, square)) {
            0 => match count(self.kernel.flips(discs.other, discs.own, square)) {
                0 => lead + lead.signum(),
                lost => lead - 2 * lost - 1,
            },
            won => lead + 2 * won + 1,
        }
    }
}
