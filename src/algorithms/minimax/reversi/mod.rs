//! Reversi (Othello): its rules on bitboards, an evaluation, and an exact endgame solver.
//!
//! [`Position`] scores by discs and [`Positional`] by an estimate of the result. Both are a
//! [`Game`](super::Game) for any of the searches. With up to about 26 empty squares, [`solve`]
//! finds the result itself.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod discs;
mod endgame;
mod evaluation;
#[cfg(test)]
mod fit;
mod kernel;
mod notation;
#[cfg(feature = "cli")]
pub(crate) mod obf;
mod ordering;
#[cfg(feature = "cli")]
mod player;
mod position;
mod solver;
#[cfg(test)]
mod tests;
mod weights;

pub use evaluation::Positional;
#[cfg(feature = "cli")]
pub(crate) use player::{Evaluation, Player};
pub use position::{Move, Position};
pub use solver::{par_solve, solve};
