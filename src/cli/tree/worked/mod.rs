//! The alpha-beta exercise, worked: as text, as JSON and as a drawing.

mod json;
mod layout;
mod scene;
mod svg;
mod text;

pub(crate) use json::Json;
pub(crate) use svg::{MAX_DRAWN_NODES, Svg};
pub(crate) use text::Text;

use crate::minimax::tree::walk::{Place, Token};
use crate::minimax::tree::{Bound, Cutoff, Explanation, Rules, Tree, Value, Window};

/// A tree, the rules it was searched by, and what came of that.
pub(crate) struct Worked {
    tree: Tree,
    rules: Rules,
    answer: Explanation,
}

impl Worked {
    pub(crate) fn new(tree: Tree, rules: Rules) -> Self {
        Self { answer: tree.explain(rules), tree, rules }
    }

    /// The nodes of the best path, from the root to its leaf.
    fn best_nodes(&self) -> impl Iterator<Item = Token> {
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

    fn condition(&self) -> &'static str {
        match self.rules.cutoff {
            Cutoff::Weak => "α ≥ β",
            Cutoff::Strict => "β < α",
        }
    }

    fn rules_in_words(&self) -> String {
        let (player, condition, window) = (self.tree.player(), self.condition(), self.rules.window);
        let mut words = format!("{player} moves first, and a node cuts off when {condition}.");
        if window != Window::default() {
            let (alpha, beta) = (number(window.alpha()), number(window.beta()));
            words += &format!(" The search starts from α = {alpha}, β = {beta}.");
        }
        words
    }

    /// What to add to the value where the window kept the search from proving it.
    fn caveat(&self) -> Option<String> {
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

/// The letters of inner node `number`, as a spreadsheet names its columns: A to Z, then AA.
fn name(number: usize) -> String {
    let letter = char::from(b'A' + (number % 26) as u8);
    let mut name = (number / 26).checked_sub(1).map_or_else(String::new, name);
    name.push(letter);
    name
}

fn number(value: Value) -> String {
    match value {
        Value::INFINITY => "+∞".into(),
        _ if value.is_finite() => value.to_string(),
        _ => "-∞".into(),
    }
}

/// How a node's minimax value compares with what it returned.
fn relation(bound: Bound) -> char {
    match bound {
        Bound::Exact => '=',
        Bound::AtMost => '≤',
        Bound::AtLeast => '≥',
        Bound::Unknown => '?',
    }
}

#[cfg(test)]
mod tests {
    use std::thread;

    use super::*;

    #[test]
    fn names_go_on_after_z() {
        assert_eq!([0, 25, 26, 27, 701, 702].map(name), ["A", "Z", "AA", "AB", "ZZ", "AAA"]);
    }

    #[test]
    fn every_form_of_the_deepest_tree_fits_a_small_stack() {
        let deepest = || {
            let text = "[".repeat(Tree::MAX_DEPTH) + "1" + &",1]".repeat(Tree::MAX_DEPTH);
            let worked = Worked::new(text.parse().unwrap(), Rules::default());
            assert!(Text(&worked).to_string().contains(&text));
            assert!(Json(&worked).to_string().contains(&text));
            let svg = Svg::new(&worked).unwrap().to_string();
            assert_eq!(svg.matches("<g class=\"leaf").count(), Tree::MAX_DEPTH + 1);
        };
        thread::Builder::new().stack_size(2 << 20).spawn(deepest).unwrap().join().unwrap();
    }
}
