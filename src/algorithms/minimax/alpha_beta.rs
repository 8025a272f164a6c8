//! Alpha-beta: minimax without the moves that cannot change the answer.
//!
//! The side to move is already sure of `alpha`, and the opponent can hold it to `beta`. Once a
//! move reaches `beta`, the opponent will avoid this position, and the other moves do not matter.
//! With the best move always first, b^⌈d/2⌉ + b^⌊d/2⌋ − 1 of the b^d leaves remain.

use super::game::{Game, LIMIT, Score};
use super::search::Search;

/// Gives [`minimax`](super::minimax)'s value and move from a fraction of its leaves.
///
/// ```
/// use recurve::minimax::{BinaryTree, alpha_beta};
///
/// let mut leaves: Vec<i32> = (0..1024).collect();
/// BinaryTree::best_order(&mut leaves);
/// assert_eq!(alpha_beta(&BinaryTree::new(&leaves).unwrap(), 10).leaves, 32 + 32 - 1);
/// ```
pub fn alpha_beta<G: Game>(position: &G, depth: u32) -> Search<G::Move> {
    within(position, depth, -LIMIT, LIMIT)
}

/// The value if it lies between `alpha` and `beta`; otherwise a bound on the same side of them.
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
        alpha = alpha.max(best.value);
        if alpha >= beta {
            break;
        }
    }
    let game_over = best.best.is_none();
    if game_over { Search::leaf(position) } else { best }
}
