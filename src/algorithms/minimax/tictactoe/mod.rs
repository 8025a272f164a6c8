//! Tic-tac-toe on 4×4 and 3×3 cells.

mod notation;
mod rules;
#[cfg(test)]
mod tests;

pub use rules::TicTacToe;
