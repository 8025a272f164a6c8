//! Alpha-beta: minimax without the moves that cannot change the answer.
//!
//! The side to move is already sure of `alpha`, and the opponent can hold it to `beta`. Once a
//! move reaches `beta`, the opponent will avoid this position, and the other moves do not matter.
//! With the best move always first, b^⌈d/2⌉ + b^⌊d/2⌋ − 1 of the b^d leaves remain.

use std::cmp::max;

use super::game::{Game, INFINITY, Score, is_over, score};
use super::search::Search;

/// The minimax value if it lies between `alpha` and `beta`, and otherwise a bound on the same side
/// of them. Begin with `-Score::MAX` and `Score::MAX`.
pub fn alpha_beta_value(position: &impl Game, depth: u32, mut alpha: Score, beta: Score) -> Score {
    if depth == 0 || is_over(position) {
        return score(position);
    }
    let mut best = -INFINITY;
    for legal in position.moves() {
        let value = -alpha_beta_value(&position.play(legal), depth - 1, -beta, -alpha);
        best = max(best, value);
        alpha = max(alpha, best);
        if alpha >= beta {
            break;
        }
    }
    best
}

/// The same search, which also finds the best move and counts the positions. It gives
/// [`minimax`](super::minimax())'s value and move from a fraction of its leaves.
///
/// ```
/// use recurve::minimax::{TicTacToe, alpha_beta};
///
/// let found = alpha_beta(&TicTacToe::THREE_BY_THREE, u32::MAX);
/// assert_eq!(found.value, 0);
/// assert!(found.leaves < 255_168 / 10);
/// ```
pub fn alpha_beta<G: Game>(position: &G, depth: u32) -> Search<G::Move> {
    within(position, depth, -INFINITY, INFINITY)
}

pub(super) fn within<G: Game>(
    position: &G,
    depth: u32,
    mut alpha: Score,
    beta: Score,
) -> Search<G::Move> {
    let depth = depth.min(position.plies_left());
    if depth == 0 {
        return Search::leaf(position);
    }
    let mut best = Search::MINUS_INFINITY;
    for legal in position.moves() {
        let value = -within(&position.play(legal), depth - 1, -beta, -alpha);
        best = best.max(value.by(legal));
        alpha = max(alpha, best.value);
        if alpha >= beta {
            break;
        }
    }
    // Asking only now saves generating the moves twice.
    let is_over = best.best.is_none();
    if is_over { Search::leaf(position) } else { best }
}
