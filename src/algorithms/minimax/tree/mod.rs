//! Explicit trees of any shape, searched step by step.
//!
//! A [`Tree`] is read from nested lists. [`Tree::explain`] works the alpha-beta exercise on it,
//! and since it is a [`Game`](super::Game), every other search runs on it too.
//!
//! ```
//! use recurve::minimax::tree::{Rules, Tree};
//!
//! let tree: Tree = "[[3,12,8],[2,4,6],[14,5,2]]".parse()?;
//! let answer = tree.explain(Rules::default());
//! assert_eq!(answer.value, 3.into());
//! assert_eq!(answer.path, [0, 0]);
//! assert_eq!(answer.pruned_leaves, [4, 5]);
//! assert_eq!(answer.pruned_tree.to_string(), "[[3,12,8],[2],[14,5,2]]");
//! # Ok::<(), recurve::minimax::tree::ParseError>(())
//! ```

mod error;
mod explain;
mod gaps;
mod nodes;
mod parse;
mod rules;
mod scale;
mod scores;
mod steps;
#[cfg(test)]
mod tests;
mod value;
pub(crate) mod walk;

pub use error::ParseError;
pub use explain::Explanation;
pub use nodes::{Player, Tree};
pub use rules::{Cutoff, Rules, Window};
pub use steps::{Bound, Event, Step};
pub use value::Value;
