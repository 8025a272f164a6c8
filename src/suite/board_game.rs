//! What the `tictactoe` and `reversi` experiments share: six searches of one position, n plies
//! deep. All score the leaves alike, so their values must agree.

use crate::harness::Job;
use crate::minimax::{
    Analysis, GRAIN, Game, Limit, Table, alpha_beta, minimax, par_alpha_beta, par_tuned, tuned,
};
use crate::seeded::Seeded;
use crate::{Error, Experiment, recursion};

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
    let nodes_of = |search: fn(&G, Limit, &mut Table) -> Analysis<G::Move>| move |task: &Task<G>| {
        let (position, limit, mut table) = task.with_table();
        search(&position, limit, &mut table).nodes
    };
    Experiment::new(name, move |plies, seed| Task { position: position(seed), depth: plies as u32 })
        .input_bytes(table_bytes)
        .recursion("minimax", GRAIN, recursion!(|fork, task| minimax(fork, &task.position, task.depth).value))
            .operations("leaves").bench_up_to(bench_depths[0])
        .reads("alpha-beta", |task| alpha_beta(&task.position, task.depth).value)
            .counts("nodes", |task| alpha_beta(&task.position, task.depth).nodes)
            .bench_up_to(bench_depths[1])
        .reads("alpha-beta-par", |task| par_alpha_beta(&task.position, task.depth).value)
            .counts("nodes", |task| par_alpha_beta(&task.position, task.depth).nodes)
            .bench_up_to(bench_depths[1]).parallel_of("alpha-beta")
        .prepares("tuned", Task::with_table, |(position, limit, table)| tuned(position, *limit, table).value)
            .counts("nodes", nodes_of(tuned))
        .prepares("tuned-par", Task::with_table, |(position, limit, table)| par_tuned(position, *limit, table).value)
            .counts("nodes", nodes_of(par_tuned)).parallel_of("tuned")
        .into_job()
}
