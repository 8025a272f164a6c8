//! Alpha-beta as it is worked on paper, one step at a time.
//!
//! MAX raises α, MIN lowers β, and a child starts from its parent's window. A node returns the
//! best value that it saw, even one outside its window (fail-soft).

use std::iter::Peekable;
use std::ops::Range;

use super::nodes::{Player, Tree};
use super::rules::Rules;
use super::value::Value;
use super::walk::{Token, Walk};

/// One thing that happens at an inner node.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// The node. Inner nodes are numbered from 0, level by level and from the left.
    pub node: usize,
    /// How far the node is below the root.
    pub depth: usize,
    /// Who chooses at the node.
    pub player: Player,
    /// What happens.
    pub event: Event,
    /// The node's α after the event.
    pub alpha: Value,
    /// The node's β after the event.
    pub beta: Value,
}

/// What happens in a [`Step`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event {
    /// The node starts, from its parent's window.
    Enter,
    /// It looks at a child that is a leaf.
    #[non_exhaustive]
    Leaf {
        /// The leaf's number, from 0 at the far left of the tree.
        leaf: usize,
        /// The leaf's value.
        value: Value,
    },
    /// A child that is an inner node returns its value to it.
    #[non_exhaustive]
    Child {
        /// The child's number.
        child: usize,
        /// What the child returned.
        value: Value,
        /// What that says of the child's minimax value.
        bound: Bound,
    },
    /// It gives up its remaining children, of which there is at least one.
    #[non_exhaustive]
    Cut {
        /// The leaves that are never visited as a result.
        leaves: Range<usize>,
    },
    /// It is done.
    #[non_exhaustive]
    Return {
        /// The best value that it saw, not clamped.
        value: Value,
        /// What that says of its minimax value.
        bound: Bound,
    },
}

/// What the visited leaves prove about a minimax value, compared with a reported one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bound {
    /// It is the reported value.
    Exact,
    /// It is the reported value or less.
    AtMost,
    /// It is the reported value or more.
    AtLeast,
    /// Nothing. This takes a search that starts from α = β and cuts off when α ≥ β.
    Unknown,
}

/// What a node returns, and the range in which its minimax value lies whatever the cut leaves hold.
#[derive(Clone, Copy)]
struct Finding {
    value: Value,
    low: Value,
    high: Value,
}

impl Finding {
    fn exactly(value: Value) -> Self {
        Self { value, low: value, high: value }
    }

    fn bound(self) -> Bound {
        match (self.low == self.value, self.high == self.value) {
            (true, true) => Bound::Exact,
            (false, true) => Bound::AtMost,
            (true, false) => Bound::AtLeast,
            (false, false) => Bound::Unknown,
        }
    }
}

/// A node that is being searched.
struct Frame {
    node: usize,
    player: Player,
    alpha: Value,
    beta: Value,
    best: Finding,
    has_seen_a_child: bool,
}

impl Frame {
    fn take(&mut self, child: Finding) {
        let better = |a: Value, b: Value| self.player.better(a, b);
        self.best = Finding {
            value: better(self.best.value, child.value),
            low: better(self.best.low, child.low),
            high: better(self.best.high, child.high),
        };
        match self.player {
            Player::Max => self.alpha = self.alpha.max(child.value),
            Player::Min => self.beta = self.beta.min(child.value),
        }
        self.has_seen_a_child = true;
    }

    /// The children that are left might hold anything.
    fn give_up(&mut self) {
        match self.player {
            Player::Max => self.best.high = Value::INFINITY,
            Player::Min => self.best.low = -Value::INFINITY,
        }
    }
}

struct Steps<'a> {
    tokens: Peekable<Walk<'a>>,
    root: Player,
    rules: Rules,
    stack: Vec<Frame>,
    /// The node that has just returned, and whose value has not yet been given to its parent.
    returned: Option<Frame>,
    next_leaf: usize,
}

impl Steps<'_> {
    fn advance(&mut self) -> Option<Event> {
        if let Some(Frame { node, best, .. }) = self.returned.take() {
            self.stack.last_mut()?.take(best);
            return Some(Event::Child { child: node, value: best.value, bound: best.bound() });
        }
        if let Some(frame) = self.stack.last_mut()
            && frame.has_seen_a_child
            && self.rules.cuts_off(frame.alpha, frame.beta)
            && self.tokens.peek() != Some(&Token::Close)
        {
            frame.give_up();
            return Some(Event::Cut { leaves: self.skip_children() });
        }
        Some(match self.tokens.next()? {
            Token::Open(place) => {
                let start = (self.rules.window.alpha(), self.rules.window.beta());
                let parent = self.stack.last().filter(|_| !self.rules.visits_all);
                let (alpha, beta) = parent.map_or(start, |up| (up.alpha, up.beta));
                let (node, player) = (place.number, self.root.after(place.depth));
                let best = Finding::exactly(-player.ideal());
                self.stack.push(Frame { node, player, alpha, beta, best, has_seen_a_child: false });
                Event::Enter
            }
            Token::Leaf(place, value) => {
                self.stack.last_mut()?.take(Finding::exactly(value));
                self.next_leaf = place.number + 1;
                Event::Leaf { leaf: place.number, value }
            }
            Token::Close => {
                let best = self.returned.insert(self.stack.pop()?).best;
                Event::Return { value: best.value, bound: best.bound() }
            }
        })
    }

    /// Passes over the rest of the current node's children, and returns the leaves among them.
    fn skip_children(&mut self) -> Range<usize> {
        let (first, mut open) = (self.next_leaf, 0);
        while let Some(token) = self.tokens.next_if(|&token| open > 0 || token != Token::Close) {
            match token {
                Token::Open(_) => open += 1,
                Token::Leaf(..) => self.next_leaf += 1,
                Token::Close => open -= 1,
            }
        }
        first..self.next_leaf
    }
}

impl Iterator for Steps<'_> {
    type Item = Step;

    fn next(&mut self) -> Option<Step> {
        let event = self.advance()?;
        let (frame, depth) = match &self.returned {
            Some(frame) => (frame, self.stack.len()),
            None => (self.stack.last()?, self.stack.len() - 1),
        };
        let Frame { node, player, alpha, beta, .. } = *frame;
        Some(Step { node, depth, player, event, alpha, beta })
    }
}

impl Tree {
    /// The alpha-beta search from left to right, with α and β at each step. A tree that is a
    /// single leaf takes no steps.
    ///
    /// ```
    /// use recurve::minimax::tree::{Event, Rules, Tree};
    ///
    /// let tree: Tree = "[[3,12,8],[2,4,6]]".parse()?;
    /// let mut steps = tree.steps(Rules::default());
    /// let cut = steps.find(|step| matches!(step.event, Event::Cut { .. })).unwrap();
    /// assert_eq!((cut.node, cut.alpha, cut.beta), (2, 3.into(), 2.into()));
    /// # Ok::<(), recurve::minimax::tree::ParseError>(())
    /// ```
    pub fn steps(&self, rules: Rules) -> impl Iterator<Item = Step> {
        let (tokens, root) = (self.walk().peekable(), self.player());
        Steps { tokens, root, rules, stack: Vec::new(), returned: None, next_leaf: 0 }
    }
}
