//! `recurve reversi perft`.

use std::time::Instant;

use serde::Serialize;

use super::position::PositionArgs;
use crate::algorithms::fork::Parallel;
use crate::cli::board_game::{self, Search};
use crate::cli::failure::Outcome;
use crate::cli::output;

/// From the start, this depth has 2·10^13 leaves, and takes hours.
const MAX_DEPTH: u32 = 16;
/// Trees of this depth take some tens of microseconds.
const GRAIN: usize = 5;

/// Count the leaves of the game tree
///
/// A pass is a ply, and a finished game is one leaf. All variants count the same way; those that
/// end in -par do it in parallel.
#[derive(clap::Args)]
#[command(mut_arg("table", |unused| unused.hide(true)))]
#[command(after_help = "Examples:
  recurve reversi perft 11
  recurve reversi perft 9 f5d6c3 --threads 2")]
pub(super) struct Args {
    /// Plies to look ahead
    #[arg(value_parser = board_game::between(0, MAX_DEPTH))]
    depth: u32,
    #[command(flatten)]
    position: PositionArgs,
    #[command(flatten)]
    search: Search,
}

#[derive(Serialize)]
struct Answer {
    leaves: u64,
    depth: u32,
    seconds: f64,
}

pub(super) fn run(args: Args, json: bool) -> Outcome {
    let position = args.position.read()?;
    let (variant, depth) = (args.search.variant(), args.depth);
    let answer = args.search.resources.run(&[variant], || {
        let start = Instant::now();
        let grain = if variant.parallel { GRAIN } else { usize::MAX };
        let leaves = position.perft(Parallel::with_grain(grain), depth);
        Ok(Answer { leaves, depth, seconds: start.elapsed().as_secs_f64() })
    })?;
    if json { output::json(&answer) } else { output::line(answer.leaves) }
}
