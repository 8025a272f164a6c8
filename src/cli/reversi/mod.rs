//! `recurve reversi`.

mod best;
mod duel;
mod perft;
mod solve;

use std::time::{Duration, Instant};

use super::engine;
use super::failure::Outcome;
use crate::minimax::reversi::Position;
use crate::minimax::{Limit, Variant};

/// How long before its time is up a search stops, to allow for a busy machine.
const MARGIN: Duration = Duration::from_millis(10);

/// Play Reversi against the clock, solve endgames, count the tree, or hold a match
///
/// a1 is the top left square. Values are differences in discs, for the side to move.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  recurve reversi best f5d6c3 --time 1s
  recurve reversi solve endgames.obf --threads 2
  recurve reversi perft 11
  recurve reversi match tuned minimax --games 10")]
pub(super) struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    Best(best::Args),
    Solve(solve::Args),
    Perft(perft::Args),
    Match(duel::Args),
}

pub(super) fn run(args: Args, json: bool) -> Outcome {
    match args.command {
        Command::Best(args) => best::run(args, json),
        Command::Solve(args) => solve::run(args, json),
        Command::Perft(args) => perft::run(args, json),
        Command::Match(args) => duel::run(args, json),
    }
}

#[derive(clap::Args)]
struct PositionArgs {
    /// The moves so far, or 64 squares (X, O, -) and the side to move [default: the start]
    #[arg(allow_hyphen_values = true)]
    position: Option<String>,
    #[arg(hide = true)]
    more: Vec<String>,
}

impl PositionArgs {
    fn read(&self) -> Outcome<Position> {
        engine::read_position(self.position.as_deref().unwrap_or_default(), &self.more)
    }
}

/// The limit of a move that is due `time` after `start`. The margin takes at most half of it.
fn in_time(start: Instant, time: Duration) -> Limit {
    Limit::NONE.until(start + (time - MARGIN.min(time / 2)))
}

/// The table that a search can fill in `time`. Clearing it takes a few percent of that.
fn table_for(time: Duration) -> u64 {
    (time.as_secs_f64() * f64::from(32 << 20)) as u64
}

/// The most discs ahead that `variant` is asked to look without a clock. That can take hours.
fn reach(variant: Variant) -> u32 {
    match variant.sequential() {
        Variant::Minimax => 16,
        Variant::AlphaBeta => 26,
        _ => 36,
    }
}
