//! `recurve reversi`.

mod best;
mod matches;
mod perft;
mod play;
mod position;
mod solve;

use super::failure::Outcome;

/// Find a Reversi move, solve endgames, count the tree, hold a match, or play yourself
///
/// a1 is the top left square. Values are differences in discs, for the side to move.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  recurve reversi best f5d6c3 --time 1s
  recurve reversi solve endgames.obf --threads 2
  recurve reversi perft 11
  recurve reversi match tuned minimax --games 10
  recurve reversi play")]
pub(super) struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    Best(best::Args),
    Solve(solve::Args),
    Perft(perft::Args),
    Match(matches::Args),
    Play(play::Args),
}

pub(super) fn run(args: Args, json: bool) -> Outcome {
    match args.command {
        Command::Best(args) => best::run(args, json),
        Command::Solve(args) => solve::run(args, json),
        Command::Perft(args) => perft::run(args, json),
        Command::Match(args) => matches::run(args, json),
        Command::Play(args) => play::run(args, json),
    }
}
