//! A tree as a [`Game`], whose scores are whole numbers for the side to move.

use super::nodes::{Player, Tree};
use super::scale::Scale;
use super::value::Value;
use crate::algorithms::minimax::{Game, Score};

impl Tree {
    /// What a search's `score` for this tree means in the leaves' own terms, if anything.
    ///
    /// Scores are for the side to move. If every leaf is a whole number within `±i64::MAX`, its
    /// score for MAX is that number; otherwise it is its rank among the leaves.
    ///
    /// ```
    /// use recurve::minimax::alpha_beta;
    /// use recurve::minimax::tree::{Player, Tree};
    ///
    /// let tree = "[[0.5, 2.5], [1.5, -1]]".parse::<Tree>()?.with_root(Player::Min);
    /// let search = alpha_beta(&tree, u32::MAX);
    /// assert_eq!(search.best, Some(1));
    /// assert_eq!(tree.value_of(search.value), Some("1.5".parse()?));
    /// # Ok::<(), recurve::minimax::tree::ParseError>(())
    /// ```
    pub fn value_of(&self, score: Score) -> Option<Value> {
        self.scale().value(score.checked_mul(self.sign())?)
    }

    fn scale(&self) -> &Scale {
        let leaves = self.shared.nodes.iter().filter_map(|node| node.value());
        self.shared.scale.get_or_init(|| Scale::of(leaves))
    }

    fn sign(&self) -> Score {
        if self.player() == Player::Max { 1 } else { -1 }
    }
}

/// A move is the index of a child, and [`Tree::value_of`] reads a score. An inner node has no
/// estimate: a search that stops there scores it 0.
impl Game for Tree {
    type Move = usize;

    fn moves(&self) -> impl Iterator<Item = usize> {
        0..self.node().children().len()
    }

    fn play(&self, legal: usize) -> Self {
        self.child(legal)
    }

    fn score(&self) -> Score {
        self.leaf().map_or(0, |leaf| self.sign() * self.scale().score(leaf))
    }

    fn plies_left(&self) -> u32 {
        self.node().height()
    }
}
