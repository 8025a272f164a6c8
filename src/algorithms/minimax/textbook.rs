//! Minimax as it is taught: a position is worth as much as its best move, and a move is worth
//! the opposite of what it leaves the opponent.
//!
//! With b moves in every position, T(d) = b·T(d − 1) + 1: the work is Θ(b^d), the span Θ(d log b).

use super::game::Game;
use super::list::List;
use super::search::{Search, leaves, max_over};
use crate::algorithms::fork::{Fork, Sequential};

/// Visits every position up to `depth` plies ahead; `u32::MAX` searches to the end of the game.
///
/// To `fork`, the size of a problem is an estimate of its leaves, and every leaf counts as one
/// operation.
///
/// ```
/// use recurve::fork::{Parallel, trace};
/// use recurve::minimax::{BinaryTree, GRAIN, minimax};
///
/// let tree = BinaryTree::new(&[3, 5, 2, 9]).unwrap();
/// assert_eq!(minimax(Parallel::with_grain(GRAIN), &tree, u32::MAX).value, 3);
///
/// let (_, leaves) = trace(1, |fork| minimax(fork, &tree, u32::MAX));
/// assert_eq!((leaves.work, leaves.span), (4, 1));
/// ```
pub fn minimax<G: Game>(fork: impl Fork, position: &G, depth: u32) -> Search<G::Move> {
    let depth = depth.min(position.plies_left());
    if depth > 0
        && let moves @ [_, ..] = &*List::from_iter(position.moves())
    {
        // The same recursion, without the cost of asking at every node whether to fork.
        if fork.goes_sequential(leaves(moves.len(), depth)) {
            return minimax(Sequential, position, depth);
        }
        max_over(fork, moves, depth, move |legal| -minimax(fork, &position.play(legal), depth - 1))
    } else {
        fork.count(1);
        Search::leaf(position)
    }
}
