//! `recurve reversi play`.

use std::time::{Duration, Instant};

use super::position::{self, PositionArgs};
use crate::algorithms::minimax::Game;
use crate::algorithms::minimax::reversi::Position;
use crate::cli::board_game::Search;
use crate::cli::failure::Outcome;
use crate::cli::interactive::{self, Board};
use crate::play::engine::Engine;
use crate::play::limits;
use crate::units;

/// Play against the computer in the terminal
///
/// You have the side that is to move, which at the start is Black (X).
#[derive(clap::Args)]
#[command(after_help = "Examples:
  recurve reversi play
  recurve reversi play --second --variant minimax --time 10ms")]
pub(super) struct Args {
    #[command(flatten)]
    position: PositionArgs,
    /// Let the computer move first
    #[arg(long)]
    second: bool,
    /// The computer's time for each move
    #[arg(long, default_value = "500ms", value_parser = units::parse_duration)]
    time: Duration,
    #[command(flatten)]
    search: Search,
}

pub(super) fn run(args: Args, json: bool) -> Outcome {
    let (start, variant) = (args.position.read()?, args.search.variant());
    let mut table = args.search.resources.table(variant, limits::table_for(args.time))?;
    args.search.resources.run(&[variant], || {
        interactive::play(start, args.second, json, |position| {
            let limit = limits::in_time(Instant::now(), args.time);
            Engine::new(variant).think(position, limit, &mut table).best
        })
    })
}

impl Board for Position {
    fn diagram(&self) -> String {
        position::diagram(self)
    }

    fn side_to_move(&self) -> &'static str {
        position::side(self.black_to_move())
    }

    fn margin(&self) -> String {
        format!(" by {}", units::plural(self.score().unsigned_abs(), "disc"))
    }
}
