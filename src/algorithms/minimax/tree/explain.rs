//! The answers to the usual alpha-beta exercise: the value, the best path and the pruned leaves.

use std::iter::successors;

use super::nodes::{Builder, Tree};
use super::rules::Rules;
use super::steps::{Bound, Event};
use super::value::Value;
use super::walk::{Place, Token};

/// What alpha-beta makes of a tree. Values are in the leaves' own sign, whoever moves first.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Explanation {
    /// What the root returned, clamped into the starting window.
    pub value: Value,
    /// What the search proved with `value`. It is exact if that lies strictly inside the window.
    pub bound: Bound,
    /// The root's value by plain minimax, whatever the window.
    pub minimax_value: Value,
    /// The best path: the index of the child chosen at each level, the leftmost among equals.
    ///
    /// It is plain minimax's path, so a bound that happens to equal the best value never diverts
    /// it. If the window does not hold `minimax_value` strictly inside, it may enter a cut subtree.
    pub path: Vec<usize>,
    /// The leaves never visited, numbered from 0 at the far left.
    pub pruned_leaves: Vec<usize>,
    /// The tree with every cut subtree deleted.
    pub pruned_tree: Tree,
}

impl Tree {
    /// Searches with alpha-beta, from left to right. [`steps`](Self::steps) has the working.
    ///
    /// ```
    /// use recurve::minimax::tree::{Player, Rules, Tree};
    ///
    /// let tree = "[[3,12,8],[2,4,6],[14,5,2]]".parse::<Tree>()?.with_root(Player::Min);
    /// let answer = tree.explain(Rules::default());
    /// assert_eq!((answer.value, answer.path), (6.into(), vec![1, 2]));
    /// assert_eq!(answer.pruned_leaves, [7, 8]);
    /// # Ok::<(), recurve::minimax::tree::ParseError>(())
    /// ```
    pub fn explain(&self, rules: Rules) -> Explanation {
        let (minimax_value, path) = self.best_path();
        let (mut returned, mut proved) = (minimax_value, Bound::Exact);
        let mut pruned_leaves = Vec::new();
        for step in self.steps(rules) {
            match step.event {
                Event::Cut { leaves } => pruned_leaves.extend(leaves),
                Event::Return { value, bound } => (returned, proved) = (value, bound),
                _ => {}
            }
        }
        let value = returned.clamp(rules.window.alpha(), rules.window.beta());
        let bound = match proved {
            _ if value == returned => proved,
            Bound::Exact | Bound::AtMost if value > returned => Bound::AtMost,
            Bound::Exact | Bound::AtLeast if value < returned => Bound::AtLeast,
            _ => Bound::Unknown,
        };
        let pruned_tree = self.pruned(rules);
        Explanation { value, bound, minimax_value, path, pruned_leaves, pruned_tree }
    }

    /// The tree with every subtree deleted that alpha-beta cuts off.
    ///
    /// ```
    /// use recurve::minimax::tree::{Rules, Tree};
    ///
    /// let tree: Tree = "[[[3,5],[6,9]],[[1,2],[0,-1]]]".parse()?;
    /// assert_eq!(tree.pruned(Rules::default()).to_string(), "[[[3,5],[6]],[[1,2]]]");
    /// # Ok::<(), recurve::minimax::tree::ParseError>(())
    /// ```
    #[must_use]
    pub fn pruned(&self, rules: Rules) -> Self {
        if self.leaf().is_some() {
            return self.clone();
        }
        let mut builder = Builder::default();
        for step in self.steps(rules) {
            match step.event {
                Event::Enter => builder.open(),
                Event::Leaf { value, .. } => builder.leaf(value),
                Event::Return { .. } => builder.close(),
                Event::Child { .. } | Event::Cut { .. } => {}
            }
        }
        builder.finish().with_root(self.player())
    }

    /// Plain minimax: the value, and the leftmost path to it.
    fn best_path(&self) -> (Value, Vec<usize>) {
        // By the number of an inner node: the index of its best child, and that child's number
        // unless it is a leaf.
        let mut choices: Vec<(usize, Option<usize>)> = Vec::new();
        let mut open: Vec<(Place, Value)> = Vec::new();
        for token in self.walk() {
            let (child, value, inner) = match token {
                Token::Open(place) => {
                    choices.resize(choices.len().max(place.number + 1), (0, None));
                    open.push((place, -self.player().after(place.depth).ideal()));
                    continue;
                }
                Token::Leaf(place, value) => (place, value, None),
                Token::Close => {
                    let (place, value) = open.pop().expect("what closes was opened");
                    (place, value, Some(place.number))
                }
            };
            let Some((parent, best)) = open.last_mut() else {
                let line = successors(inner, |&node| choices[node].1);
                return (value, line.map(|node| choices[node].0).collect());
            };
            if child.index == 0 || self.player().after(parent.depth).prefers(value, *best) {
                (*best, choices[parent.number]) = (value, (child.index, inner));
            }
        }
        unreachable!("a walk ends with the root")
    }
}
