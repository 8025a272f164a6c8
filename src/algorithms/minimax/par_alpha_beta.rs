//! Alpha-beta on several threads, by the "young brothers wait" rule: a position's first move is
//! searched alone, since its value lets the searches of the others prune.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::alpha_beta::within;
use super::game::{Game, INFINITY, Score};
use super::list::List;
use super::search::Search;
use super::siblings::{self, Best, Cancel};

/// The leaves, before pruning, of a tree that stays on one thread. Pruning leaves far fewer.
const GRAIN: usize = 1 << 14;

/// [`alpha_beta`](super::alpha_beta()) on the current rayon pool: it searches the first move alone,
/// to get a bound, and then the other moves in parallel. The value and the move are the same; the
/// work varies from run to run.
///
/// A single sibling would leave nothing to share. So where a position has just two moves and no
/// cut-off is expected, an idle thread may start on the second without waiting.
///
/// ```
/// use recurve::minimax::{TicTacToe, par_alpha_beta};
///
/// assert_eq!(par_alpha_beta(&TicTacToe::THREE_BY_THREE, 9).value, 0);
/// ```
pub fn par_alpha_beta<G: Game>(position: &G, depth: u32) -> Search<G::Move> {
    let counts = Counts { nodes: AtomicU64::new(0), leaves: AtomicU64::new(0) };
    let (value, best) = counts
        .within(position, depth, (-INFINITY, INFINITY), NodeType::Pv, &Cancel::default())
        .expect("nothing above the root can cancel it");
    Search { value, best, nodes: counts.nodes.into_inner(), leaves: counts.leaves.into_inner() }
}

/// Knuth and Moore's three kinds of node: what happens in it if the moves are in the best order.
#[derive(Clone, Copy, PartialEq)]
enum NodeType {
    /// On the principal variation: its value is exact.
    Pv,
    /// One move cuts the others off.
    Cut,
    /// All moves are searched.
    All,
}

impl NodeType {
    fn of_child(self, index: usize) -> Self {
        match self {
            Self::Pv if index == 0 => Self::Pv,
            Self::Pv | Self::All => Self::Cut,
            Self::Cut => Self::All,
        }
    }
}

/// The work of all threads. Cancelled work counts too.
struct Counts {
    nodes: AtomicU64,
    leaves: AtomicU64,
}

impl Counts {
    fn within<G: Game>(
        &self,
        position: &G,
        depth: u32,
        (alpha, beta): (Score, Score),
        expect: NodeType,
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
        let (eldest, rest) = if moves.len() == 2 && expect == NodeType::All {
            (Best::NONE, 0..2)
        } else {
            (Best { value: try_move(0, alpha, cancel)?, index: 0 }, 1..moves.len())
        };
        let best = siblings::search(rest, eldest, (alpha, beta), cancel, &try_move)?;
        Some((best.value, Some(moves[best.index])))
    }
}
