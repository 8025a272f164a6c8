//! Reversi (Othello): its rules on bitboards, an evaluation, and an exact endgame solver.
//!
//! [`Position`] scores by discs and [`Positional`] by an estimate of the result. Both are a
//! [`Game`](super::Game) for any of the searches. With up to about 26 empty squares, [`solve`]
//! finds the result itself.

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

#[cfg(feature = "cli")]
pub(crate) use notation::obf;
pub use position::{Move, Position};
pub use positional::Positional;
#[cfg(feature = "cli")]
pub(crate) use solver::solve_until;
pub use solver::{par_solve, solve};
