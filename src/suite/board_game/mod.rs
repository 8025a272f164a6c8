//! What the `tictactoe` and `reversi` experiments share: six searches of one position, n plies
//! deep. All score the leaves alike, so their values must agree.

mod variants;

#[cfg(feature = "cli")]
pub(crate) use self::variants::VARIANTS;
pub(crate) use self::variants::{Method, Variant};
use crate::algorithms::minimax::{Analysis, GRAIN, Game, Limit, Score, Search, Table, minimax};
use crate::error::Error;
use crate::experiment::Experiment;
use crate::harness::Job;
use crate::harness::answer::Counted;
use crate::harness::benchmark::Operations;
use crate::recursion;
use crate::seeded::Seeded;

#[derive(Clone, Copy, PartialEq)]
struct Task<G> {
    position: G,
    depth: u32,
}

impl<G: Copy> Task<G> {
    fn with_table(&self) -> (G, Limit, Table) {
        (self.position, Limit::depth(self.depth), Table::new(table_bytes(self.depth as usize)))
    }
}

/// Grows with the search, since clearing a large table for a small one would use up the budget.
fn table_bytes(depth: usize) -> usize {
    256 << depth.min(16)
}

/// The position after `plies` seeded random moves, or at the end of the game if that is sooner.
pub(super) fn after_random_moves<G: Game>(start: G, plies: usize, seed: u64) -> G {
    let mut random = Seeded::new(seed);
    (0..plies).fold(start, |position, _| {
        let chosen = position.moves().nth(random.below(position.moves().count()));
        chosen.map(|chosen| position.play(chosen)).unwrap_or(position)
    })
}

/// The experiment on the positions that `position` makes of seeds. Under criterion, minimax and
/// alpha-beta go only as deep as `bench_depths`.
#[rustfmt::skip]
pub(super) fn job<G: Game + Copy + PartialEq + 'static>(
    name: &str,
    position: impl Fn(u64) -> G + 'static,
    bench_depths: [usize; 2],
) -> Result<Job, Error> {
    let nodes = |answer: Score, count: u64| Counted { answer, operations: Operations { unit: "nodes", count } };
    let searched = move |found: Search<G::Move>| nodes(found.value, found.nodes);
    let analysed = move |found: Analysis<G::Move>| nodes(found.value, found.nodes);
    let [textbook, _] = Method::Minimax.variants();
    let experiment = Experiment::new(name, move |plies, seed| Task { position: position(seed), depth: plies as u32 })
        .input_bytes(table_bytes).with_one_seed()
        .recursion(textbook.name, GRAIN, recursion!(move |fork, task| searched(minimax(fork, &task.position, task.depth))))
        .describe(textbook.method.description()).operations("leaves").bench_up_to(bench_depths[0]).colour(textbook.method.colour());
    let experiment = with_parallel(experiment, Method::AlphaBeta, |experiment, variant| {
        experiment.reads(variant.name, move |task| searched(variant.plain(&task.position, task.depth))).bench_up_to(bench_depths[1])
    });
    let experiment = with_parallel(experiment, Method::Tuned, |experiment, variant| {
        experiment.prepares(variant.name, Task::with_table, move |(position, limit, table)| analysed(variant.tuned(position, *limit, table)))
    });
    experiment.into_job()
}

/// Lets `add` add both variants of `method`.
pub(super) fn with_parallel<I: Send + Sync + 'static>(
    experiment: Experiment<I>,
    method: Method,
    add: impl Fn(Experiment<I>, Variant) -> Experiment<I>,
) -> Experiment<I> {
    let [sequential, parallel] = method.variants();
    let experiment = add(experiment, sequential).describe(method.description());
    add(experiment.colour(method.colour()), parallel).parallel_form_of(sequential.name)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::algorithms::minimax::TicTacToe;
    use crate::algorithms::minimax::reversi::Position;

    #[test]
    fn positions_never_change() {
        let plain = |board: String| board.split_whitespace().collect::<String>();
        assert_eq!(
            [
                plain(after_random_moves(TicTacToe::FOUR_BY_FOUR, 5, 1).to_string()),
                plain(after_random_moves(Position::START, 24, 1).to_string())
            ],
            [
                ".x.x......oox...",
                "-XO------OXX--X-O-OX--X---OXOOX---OOOO-----OOOO--XXO--X----O----X"
            ]
        );
    }
}
