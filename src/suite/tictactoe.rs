//! The `tictactoe` experiment: the 4×4 board, searched n plies deep.

use super::{Entry, Steps, board_game};
use crate::algorithms::minimax::TicTacToe;
use crate::error::Error;
use crate::harness::Job;

pub(super) const ENTRY: Entry = Entry {
    name: "tictactoe",
    unit: "plies",
    inputs: &["opening", "empty"],
    steps: Steps::ByOne,
    sizes: 1..=10,
    allowed: 1..=16,
    budget_s: 5,
    by_default: true,
    headline: "minimax",
    build,
};

fn build(kind: &'static str) -> Result<Job, Error> {
    let stones = if kind == "opening" { 2 } else { 0 };
    let position =
        move |seed| board_game::after_random_moves(TicTacToe::FOUR_BY_FOUR, stones, seed);
    board_game::job(ENTRY.name, position, [6, 10])
}
