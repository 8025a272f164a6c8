//! Reversi (Othello): its rules on bitboards, an evaluation, and an exact endgame solver.
//!
//! A [`Position`] is a [`Game`](super::Game) for any of the searches, and is scored by its discs.
//! The `recurve reversi` commands add the evaluation and the solver.

mod back_end;
mod discs;
mod endgame;
mod evaluation;
mod features;
#[cfg(test)]
mod fit;
mod geometry;
mod move_list;
mod notation;
mod position;
mod positional;
mod solver;
mod stability;
#[cfg(test)]
pub(crate) mod tests;
mod weights;

pub(crate) use notation::obf;
pub use position::{Move, Position};
pub(crate) use positional::{DISC, Positional};
pub(crate) use solver::solve_until;
