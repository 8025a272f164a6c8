//! Exact scores of endgames.
//!
//! The score is found by a series of tests, as in the `endgame` module, that starts at an
//! estimate and walks towards it (MTD(f)). The table carries each test's work over to the next.

mod deep;
mod ordering;

use std::time::Instant;

use self::deep::{Shared, Solver};
use super::back_end::with_back_end;
use super::position::{Move, Position};
use crate::algorithms::minimax::game::Game;
use crate::algorithms::minimax::limit::Analysis;
use crate::algorithms::minimax::siblings::Cancel;
use crate::algorithms::minimax::table::Table;

/// The final score under best play and a move that reaches it, or else the nodes that were spent in
/// vain until `deadline`. The depth of the result is the number of empty squares. Each one more at
/// least doubles the time. A `parallel` search should be called on a thread of the pool.
pub(crate) fn solve_until(
    position: &Position,
    table: &mut Table,
    deadline: Option<Instant>,
    parallel: bool,
) -> Result<Analysis<Move>, u64> {
    match position.moves().next() {
        None => return Ok(Analysis::of_root(position)),
        Some(Move::Pass) => {
            let reply = solve_until(&position.play(Move::Pass), table, deadline, parallel)?;
            let (value, nodes) = (-reply.value, reply.nodes + 1);
            return Ok(Analysis { value, best: Some(Move::Pass), nodes, ..reply });
        }
        Some(Move::Place(_)) => {}
    }
    let threads = if parallel { rayon::current_num_threads() } else { 1 };
    let (shared, cancel) =
        (&Shared::new(table.begin_search(), threads, deadline), &Cancel::default());
    let (found, nodes) = with_back_end!(|cpu| {
        let mut solver = Solver { cpu, shared, cancel, nodes: 1 };
        (solver.score(position.discs), solver.nodes)
    });
    let (value, square) = found.ok_or(nodes)?;
    let (best, depth) = (Some(Move::Place(square)), position.empties());
    Ok(Analysis { value: value.into(), best, depth, solved: true, nodes })
}
