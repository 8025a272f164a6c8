//! Game-tree search, from plain minimax to a tuned parallel alpha-beta.
//!
//! Implement [`Game`] for a position, and every search here plays it. At equal depth they all
//! give the same value, for the side to move.
//!
//! ```
//! use recurve::fork::Sequential;
//! use recurve::minimax::{BinaryTree, alpha_beta, minimax};
//!
//! let tree = BinaryTree::new(&[3, 5, 6, 9, 1, 2, 0, -1]).unwrap();
//! let (all, pruned) = (minimax(Sequential, &tree, 3), alpha_beta(&tree, 3));
//! assert_eq!((all.value, all.leaves), (5, 8));
//! assert_eq!((pruned.value, pruned.leaves), (5, 5));
//! ```

mod alpha_beta;
mod binary_tree;
mod board;
mod game;
mod limit;
mod list;
mod memory;
mod par_alpha_beta;
pub mod reversi;
mod search;
mod siblings;
mod table;
mod textbook;
mod tictactoe;
pub mod tree;
mod tuned;

pub use alpha_beta::alpha_beta;
pub use binary_tree::BinaryTree;
pub use board::{ParseError, Square};
pub use game::{Game, Score};
pub use limit::{Analysis, Limit};
pub use par_alpha_beta::par_alpha_beta;
pub use search::Search;
pub use table::Table;
pub use textbook::minimax;
pub use tictactoe::TicTacToe;
pub use tuned::{par_tuned, tuned};

/// A grain, in leaves, for running [`minimax()`] in parallel.
// The recursion takes some tens of microseconds for this many.
pub const GRAIN: usize = 1 << 12;
