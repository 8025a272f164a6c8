//! A tree as a [`Game`], whose scores are whole numbers for the side to move.

use super::nodes::{Node, Player, Tree};
use super::value::Value;
use crate::algorithms::minimax::{Game, Score};

/// How leaves become scores. Minimax only compares, so any map that keeps their order will do.
pub(super) enum Scale {
    /// Every leaf is a score as it stands.
    Whole,
    /// A leaf's score is its position in this sorted list.
    Ranks(Vec<Value>),
}

impl Scale {
    fn of(nodes: &[Node]) -> Self {
        let leaves = || nodes.iter().filter_map(|node| node.value());
        if leaves().all(|leaf| leaf.to_i64().is_some_and(|score| score != Score::MIN)) {
            return Self::Whole;
        }
        let mut ranks: Vec<Value> = leaves().collect();
        ranks.sort_unstable();
        ranks.dedup();
        Self::Ranks(ranks)
    }

    fn score(&self, leaf: Value) -> Score {
        match self {
            Self::Whole => leaf.to_i64().expect("every leaf is whole"),
            Self::Ranks(ranks) => ranks.partition_point(|&other| other < leaf) as Score,
        }
    }

    fn value(&self, score: Score) -> Option<Value> {
        match self {
            Self::Whole => Some(score.into()),
            Self::Ranks(ranks) => ranks.get(usize::try_from(score).ok()?).copied(),
        }
    }
}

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
        self.shared.scale.get_or_init(|| Scale::of(&self.shared.nodes))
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
