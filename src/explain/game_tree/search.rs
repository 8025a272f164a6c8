//! A search, and what all forms of its answer say about it.

use super::words::number;
use crate::algorithms::minimax::tree::walk::{Place, Token};
use crate::algorithms::minimax::tree::{Bound, Cutoff, Explanation, Rules, Tree, Window};

/// A tree, the rules it was searched by, and what came of that.
pub(crate) struct Worked {
    pub(super) tree: Tree,
    pub(super) rules: Rules,
    pub(super) answer: Explanation,
}

impl Worked {
    pub(crate) fn new(tree: Tree, rules: Rules) -> Self {
        Self { answer: tree.explain(rules), tree, rules }
    }

    /// The nodes of the best path, from the root to its leaf.
    pub(super) fn best_nodes(&self) -> impl Iterator<Item = Token> {
        let mut found = 0;
        self.tree.walk().filter(move |token| {
            let (Token::Open(Place { depth, index, .. })
            | Token::Leaf(Place { depth, index, .. }, _)) = *token
            else {
                return false;
            };
            let is_next = depth == found
                && depth.checked_sub(1).is_none_or(|up| self.answer.path.get(up) == Some(&index));
            found += usize::from(is_next);
            is_next
        })
    }

    pub(super) fn condition(&self) -> &'static str {
        match self.rules.cutoff {
            Cutoff::Weak => "α ≥ β",
            Cutoff::Strict => "β < α",
        }
    }

    pub(super) fn rules_in_words(&self) -> String {
        let (player, condition, window) = (self.tree.player(), self.condition(), self.rules.window);
        if self.rules.visits_all {
            return format!(
                "{player} moves first. Plain minimax visits every leaf, and prunes nothing."
            );
        }
        let mut words = format!("{player} moves first, and a node cuts off when {condition}.");
        if window != Window::default() {
            let (alpha, beta) = (number(window.alpha()), number(window.beta()));
            words += &format!(" The search starts from α = {alpha}, β = {beta}.");
        }
        words
    }

    /// What to add to the value where the window kept the search from proving it.
    pub(super) fn caveat(&self) -> Option<String> {
        let (value, truth) = (number(self.answer.value), number(self.answer.minimax_value));
        let shown = match self.answer.bound {
            Bound::Exact => return None,
            Bound::AtMost => format!("only that the value is at most {value}"),
            Bound::AtLeast => format!("only that the value is at least {value}"),
            Bound::Unknown => "nothing about the value".into(),
        };
        Some(format!("This window proves {shown}. The best path leads to {truth}."))
    }
}
