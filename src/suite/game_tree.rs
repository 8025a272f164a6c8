//! The `game-tree` experiment: complete binary trees with n leaves.

use super::board_game::{Method, with_parallel};
use super::{Entry, Steps, inputs};
use crate::algorithms::fork::Sequential;
use crate::algorithms::minimax::{BinaryTree, GRAIN, Search, minimax};
use crate::error::Error;
use crate::experiment::Experiment;
use crate::harness::Job;
use crate::harness::answer::Counted;
use crate::harness::benchmark::Operations;
use crate::recursion;

pub(super) const ENTRY: Entry = Entry {
    name: "game-tree",
    unit: "leaves",
    inputs: &["random", "best-order", "worst-order"],
    steps: Steps::PowersOfTwo,
    sizes: 1 << 8..=1 << 20,
    allowed: 1..=1 << 28,
    budget_s: 6,
    by_default: true,
    headline: "minimax",
    build,
};

const ALL: u32 = u32::MAX;

#[rustfmt::skip]
fn build(kind: &'static str) -> Result<Job, Error> {
    // With random leaves alpha-beta tends to visit φ^d of the 2^d, φ being the golden ratio
    // (Pearl).
    let pruned = match kind {
        "best-order" => "T(n) = 2T(n/4) + 1",
        "worst-order" => "T(n) = 2T(n/2) + 1",
        _ => "n^0.694",
    };
    let [textbook, _] = Method::Minimax.variants();
    let experiment = Experiment::new(ENTRY.name, move |n, seed| leaves(kind, n, seed))
        .input_bytes(|n| n * size_of::<i32>())
        .oracle(|leaves| visited(minimax(Sequential, &tree(leaves), ALL)))
        .recursion(textbook.name, GRAIN, recursion!(|fork, leaves| visited(minimax(fork, &tree(leaves), ALL))))
            .describe(textbook.method.description())
            .theory("T(n) = 2T(n/2) + 1").operations("leaves").colour(textbook.method.colour());
    let experiment = with_parallel(experiment, Method::AlphaBeta, |experiment, variant| {
        experiment.reads(variant.name, move |leaves| visited(variant.plain(&tree(leaves), ALL)))
            .theory_if(!variant.parallel, pruned)
    });
    experiment.into_job()
}

fn visited<M>(found: Search<M>) -> Counted {
    Counted { answer: found.value, operations: Operations { unit: "leaves", count: found.leaves } }
}

fn leaves(kind: &str, n: usize, seed: u64) -> Vec<i32> {
    let mut leaves = inputs::keys("random", n, seed);
    match kind {
        "best-order" => BinaryTree::best_order(&mut leaves),
        "worst-order" => BinaryTree::worst_order(&mut leaves),
        _ => {}
    }
    leaves
}

fn tree(leaves: &[i32]) -> BinaryTree<'_> {
    BinaryTree::new(leaves).expect("the sizes are powers of two")
}
