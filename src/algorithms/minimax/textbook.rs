//! Minimax as it is taught: a position is worth as much as its best move, and a move is worth
//! the opposite of what it leaves the opponent.
//!
//! With b moves in every position, T(d) = b·T(d − 1) + 1: the work is Θ(b^d), the span Θ(d log b).

use std::cmp::max;

use super::game::{Game, INFINITY, Score, is_over, score};
use super::list::List;
use super::search::{Search, leaves};
use crate::algorithms::fork::{Fork, Sequential};

/// What `position` is worth to the side to move, looking `depth` plies ahead.
pub fn minimax_value(position: &impl Game, depth: u32) -> Score {
    if depth == 0 || is_over(position) {
        return score(position);
    }
    let mut best = -INFINITY;
    for legal in position.moves() {
        let value = -minimax_value(&position.play(legal), depth - 1);
        best = max(best, value);
    }
    best
}

/// The same recursion over [`Fork`], which may search the moves side by side. It also finds the
/// best move, and counts the positions. A `depth` of `u32::MAX` searches to the end of the game.
///
/// To `fork`, the size of a problem is an estimate of its leaves, and every leaf counts as one
/// operation.
///
/// ```
/// use recurve::fork::{Parallel, trace};
/// use recurve::minimax::{GRAIN, TicTacToe, minimax, minimax_value};
///
/// let board = TicTacToe::THREE_BY_THREE;
/// assert_eq!(minimax(Parallel::with_grain(GRAIN), &board, 5).value, minimax_value(&board, 5));
///
/// let (_, leaves) = trace(1, |fork| minimax(fork, &board, 2));
/// assert_eq!((leaves.work, leaves.span), (9 * 8, 1));
/// ```
pub fn minimax<G: Game>(fork: impl Fork, position: &G, depth: u32) -> Search<G::Move> {
    let depth = depth.min(position.plies_left());
    if depth == 0 {
        return leaf(fork, position);
    }
    let moves = &*List::from_iter(position.moves());
    if moves.is_empty() {
        return leaf(fork, position);
    }
    // A small tree is spared the cost of asking at every node whether to fork.
    let size = leaves(moves.len(), depth);
    if fork.goes_sequential(size) {
        return minimax(Sequential, position, depth);
    }
    let value = move |i: usize| -minimax(fork, &position.play(moves[i]), depth - 1).by(moves[i]);
    let best = fork.join_all(size, 0..moves.len(), value, Search::max);
    best.expect("there is a move").counting_the_root()
}

#[inline]
fn leaf<G: Game>(fork: impl Fork, position: &G) -> Search<G::Move> {
    fork.count(1);
    Search::leaf(position)
}
