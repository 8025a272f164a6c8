//! Alpha-beta as game programs play it.
//!
//! The search deepens step by step, and the table hands each depth the best moves of the one
//! before. With the best move probably first, the others need only be shown to be no better,
//! which a null window does cheaply. A stored value is used only at the depth that it was found
//! at, or if it is final: so the result is always plain minimax's.

mod worker;

use self::worker::Worker;
use super::game::{self, Game, INFINITY};
use super::limit::{Analysis, Limit, has_passed};
use super::siblings::{Cancel, in_pool};
use super::table::Table;

/// Searches ever deeper, up to `limit` or until the game is solved, with a transposition table,
/// move ordering and null windows. The table needs [`Game::key`].
///
/// ```
/// use recurve::minimax::{Limit, Table, TicTacToe, tuned};
///
/// let analysis = tuned(&TicTacToe::FOUR_BY_FOUR, Limit::NONE, &mut Table::new(1 << 20));
/// assert_eq!((analysis.value, analysis.solved), (0, true));
/// ```
pub fn tuned<G: Game>(position: &G, limit: Limit, table: &mut Table) -> Analysis<G::Move> {
    deepen(position, limit, table.begin_search(), false)
}

/// [`tuned`] on the current rayon pool. The value is the same; of equally good moves, it may
/// choose another.
///
/// ```
/// use recurve::minimax::{Limit, Table, TicTacToe, par_tuned};
///
/// let board: TicTacToe = "xx. oo. ...".parse()?;
/// let analysis = par_tuned(&board, Limit::depth(1), &mut Table::new(1 << 20));
/// assert_eq!(analysis.best.unwrap().to_string(), "c1");
/// # Ok::<(), recurve::minimax::ParseError>(())
/// ```
pub fn par_tuned<G: Game>(position: &G, limit: Limit, table: &mut Table) -> Analysis<G::Move> {
    let table = table.begin_search();
    in_pool(|| deepen(position, limit, table, rayon::current_num_threads() > 1))
}

fn deepen<G: Game>(position: &G, limit: Limit, table: &Table, parallel: bool) -> Analysis<G::Move> {
    let mut known = Analysis::of_root(position);
    let last = limit.depth.min(position.plies_left());
    let (cancel, mut first) = (Cancel::default(), None);
    while known.depth < last && !known.solved {
        // Without a deadline, only the last depth gives the answer. The earlier ones only order the
        // moves, and every second depth does that as well at less cost.
        let step = if limit.deadline.is_some() { 1 } else { 2 - (last - known.depth) % 2 };
        let depth = known.depth + step;
        let deadline = limit.deadline.filter(|_| depth > 1);
        if has_passed(deadline) {
            break;
        }
        let mut worker =
            Worker { table, deadline, parallel, cancel: &cancel, nodes: 1, guessed: false };
        let found = worker.choose(position, depth, (-INFINITY, game::bounds(position).1), first);
        known.nodes += worker.nodes;
        let Some(best) = found else { break };
        first = Some(best.index);
        known.best = position.moves().nth(best.index);
        (known.value, known.depth, known.solved) = (best.value, depth, !worker.guessed);
    }
    known
}
