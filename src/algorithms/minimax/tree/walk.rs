//! A tree's nodes in the order of its text, without recursion.

use std::fmt;
use std::ops::Range;

use super::nodes::{Node, Tree};
use super::value::Value;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Token {
    /// An inner node begins. Inner nodes are numbered level by level, as textbooks letter them.
    Open(Place),
    /// Leaves are numbered from the left.
    Leaf(Place, Value),
    /// The innermost open node ends.
    Close,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Place {
    /// Among the inner nodes or among the leaves, from 0.
    pub(crate) number: usize,
    /// Among its siblings, from 0.
    pub(crate) index: usize,
    pub(crate) depth: usize,
}

pub(crate) struct Walk<'a> {
    nodes: &'a [Node],
    /// For each level down to the current one: the first sibling, and those still to come.
    levels: Vec<(usize, Range<usize>)>,
    /// The number of the next inner node on each level.
    next_inner: Vec<usize>,
    next_leaf: usize,
}

impl Iterator for Walk<'_> {
    type Item = Token;

    fn next(&mut self) -> Option<Token> {
        let (first, rest) = self.levels.last_mut()?;
        let Some(at) = rest.next() else {
            self.levels.pop();
            return (!self.levels.is_empty()).then_some(Token::Close);
        };
        let (index, depth) = (at - *first, self.levels.len() - 1);
        let place = |counter: &mut usize| {
            *counter += 1;
            Place { number: *counter - 1, index, depth }
        };
        Some(match self.nodes[at] {
            Node::Leaf(value) => Token::Leaf(place(&mut self.next_leaf), value),
            inner => {
                self.levels.push((inner.children().start, inner.children()));
                Token::Open(place(&mut self.next_inner[depth]))
            }
        })
    }
}

impl Tree {
    pub(crate) fn walk(&self) -> Walk<'_> {
        let nodes = &self.shared.nodes;
        let (mut next_inner, mut above) = (Vec::new(), 0);
        let mut level = vec![self.root];
        while !level.is_empty() {
            next_inner.push(above);
            above += level.len();
            let below = level.iter().flat_map(|&at| nodes[at].children());
            level = below.filter(|&at| nodes[at].value().is_none()).collect();
        }
        let levels = vec![(self.root, self.root..self.root + 1)];
        Walk { nodes, levels, next_inner, next_leaf: 0 }
    }

    /// Writes nested lists, and leaves the spelling of a value to `leaf`.
    pub(crate) fn write_lists(
        &self,
        f: &mut fmt::Formatter<'_>,
        leaf: impl Fn(&mut fmt::Formatter<'_>, Value) -> fmt::Result,
    ) -> fmt::Result {
        self.walk().try_for_each(|token| {
            if matches!(token, Token::Open(place) | Token::Leaf(place, _) if place.index > 0) {
                f.write_str(",")?;
            }
            match token {
                Token::Open(_) => f.write_str("["),
                Token::Leaf(_, value) => leaf(f, value),
                Token::Close => f.write_str("]"),
            }
        })
    }
}
