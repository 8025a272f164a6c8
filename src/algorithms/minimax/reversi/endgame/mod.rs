//! The last nine empty squares, where most of a solver's nodes are.
//!
//! Every search here and in the solver is a null-window test: is the final score above `bar`?
//! Scores are even and the bar is odd, so there are no ties, and the opponent's test is simply
//! `-bar`. The answer is a bound on the score, on the side of the bar where the score lies.

mod cache;
mod last_flip;
mod last_four;
mod shallow;

pub(super) use cache::Cache;
pub(super) use last_four::NO_SCORE;
pub(super) use shallow::{SHALLOW, Shallow};

use super::back_end::with_back_end;
use super::discs::Discs;
use super::geometry::count;
use crate::algorithms::minimax::game::Score;

/// The most empty squares that are finished without a table, a cache or a look at the clock.
const FINISH_UP_TO: i32 = 6;

/// [`Game::finish`](crate::minimax::Game::finish) for Reversi, by bisection.
pub(super) fn finish(discs: Discs, alpha: Score, beta: Score) -> Option<(Score, u64)> {
    let empties = count(discs.empty());
    if empties > FINISH_UP_TO {
        return None;
    }
    let (alpha, beta) = (alpha.clamp(-66, 64) as i32 & !1, (beta.clamp(-64, 66) as i32 + 1) & !1);
    with_back_end!(|cpu| {
        let mut search = Shallow { cpu, cache: &mut Cache::default(), nodes: 0 };
        let (mut lower, mut upper) = (-64, 64);
        while lower.max(alpha) < upper.min(beta) {
            let bar = lower.max(alpha).midpoint(upper.min(beta)) | 1;
            let bound = search.test(discs, bar, empties);
            *(if bound > bar { &mut lower } else { &mut upper }) = bound;
        }
        Some((if upper <= alpha { upper } else { lower }.into(), search.nodes))
    })
}
