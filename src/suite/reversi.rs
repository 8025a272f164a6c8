//! The `reversi` experiment: positions searched n plies deep, and scored by their discs.

use super::{Entry, Steps, board_game};
use crate::algorithms::minimax::reversi::Position;
use crate::error::Error;
use crate::harness::Job;

pub(super) const ENTRY: Entry = Entry {
    name: "reversi",
    unit: "plies",
    inputs: &["opening", "midgame"],
    steps: Steps::ByOne,
    sizes: 2..=10,
    allowed: 1..=24,
    budget_s: 6,
    by_default: true,
    headline: "minimax",
    build,
};

fn build(kind: &'static str) -> Result<Job, Error> {
    let plies = if kind == "opening" { 4 } else { 24 };
    let position = move |seed| board_game::after_random_moves(Position::START, plies, seed);
    board_game::job(ENTRY.name, position, [7, 10])
}
