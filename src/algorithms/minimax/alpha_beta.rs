//! Alpha-beta: minimax without the moves that cannot change the answer.
//!
//! The side to move is already sure of `alpha`, and the opponent can hold it to `beta`. Once a
//! move reaches `beta`, the opponent will avoid this position, and the other moves do not matter.
//! With the best move always first, b^⌈d/2⌉ + b^⌊d/2⌋ − 1 of the b^d leaves remain.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::game::{Game, LIMIT, Score, Search};
use super::list::List;
use super::siblings::{self, Best, Cancel};

/// The leaves, before pruning, of a tree that stays on one thread. Pruning leaves far fewer.
const GRAIN: usize = 1 << 14;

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
fn within<G: Game>(position: &G, depth: u32, mut alpha: Score, beta: Score) -> Search<G::Move> {
    let depth = depth.min(position.plies_left());
    if depth == 0 {
        return Search::leaf(position);
    }
    let mut best = Search { value: Score::MIN, best: None, nodes: 1, leaves: 0 };
    for legal in position.moves() {
        best = best.or(within(&position.play(legal), depth - 1, -beta, -alpha).after(legal));
        alpha = alpha.max(best.value);
        if alpha >= beta {
            break;
        }
    }
    if best.best.is_some() { best } else { Search::leaf(position) }
}

/// [`alpha_beta`] on the current rayon pool: the eldest child first, for its bound, and then its
/// siblings side by side. The value and the move are the same; the work varies from run to run.
///
/// A single sibling would leave nothing to share. So where a position has just two moves and no
/// cut-off is expected, an idle thread may start on the second without waiting.
///
/// ```
/// use recurve::minimax::{BinaryTree, par_alpha_beta};
///
/// let tree = BinaryTree::new(&[3, 5, 6, 9, 1, 2, 0, -1]).unwrap();
/// assert_eq!(par_alpha_beta(&tree, 3).value, 5);
/// ```
pub fn par_alpha_beta<G: Game>(position: &G, depth: u32) -> Search<G::Move> {
    let team = Team { nodes: AtomicU64::new(0), leaves: AtomicU64::new(0) };
    let (value, best) = team
        .within(position, depth, (-LIMIT, LIMIT), Expect::Exact, &Cancel::default())
        .expect("nothing above the root can cancel it");
    Search { value, best, nodes: team.nodes.into_inner(), leaves: team.leaves.into_inner() }
}

/// Knuth and Moore's three kinds of node: what happens in it if the moves are in the best order.
#[derive(Clone, Copy, PartialEq)]
enum Expect {
    Exact,
    Cut,
    NoCut,
}

impl Expect {
    fn of_child(self, index: usize) -> Self {
        match self {
            Self::Exact if index == 0 => Self::Exact,
            Self::Exact | Self::NoCut => Self::Cut,
            Self::Cut => Self::NoCut,
        }
    }
}

/// What the threads share. Cancelled work counts too.
struct Team {
    nodes: AtomicU64,
    leaves: AtomicU64,
}

impl Team {
    fn within<G: Game>(
        &self,
        position: &G,
        depth: u32,
        (alpha, beta): (Score, Score),
        expect: Expect,
        cancel: &Cancel<'_>,
    ) -> Option<(Score, Option<G::Move>)> {
        if cancel.is_raised() {
            return None;
        }
        let depth = depth.min(position.plies_left());
        let moves: List<G::Move> = position.moves().collect();
        // A forced move says nothing about the size of the tree behind it.
        if moves.is_empty() || moves.len().max(2).saturating_pow(depth) <= GRAIN {
            let search = within(position, depth, alpha, beta);
            self.nodes.fetch_add(search.nodes, Relaxed);
            self.leaves.fetch_add(search.leaves, Relaxed);
            return Some((search.value, search.best));
        }
        self.nodes.fetch_add(1, Relaxed);
        let try_move = |index: usize, alpha: Score, cancel: &Cancel<'_>| {
            let (child, expect) = (position.play(moves[index]), expect.of_child(index));
            Some(-self.within(&child, depth - 1, (-beta, -alpha), expect, cancel)?.0)
        };
        let (eldest, rest) = if moves.len() == 2 && expect == Expect::NoCut {
            (Best::NONE, 0..2)
        } else {
            (Best { value: try_move(0, alpha, cancel)?, index: 0 }, 1..moves.len())
        };
        let best = siblings::search(rest, eldest, (alpha, beta), cancel, try_move)?;
        Some((best.value, Some(moves[best.index])))
    }
}
