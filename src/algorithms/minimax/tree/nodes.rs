//! The tree itself. Its nodes lie in one flat list, so that nothing done to it needs recursion.

use std::fmt::{self, Debug, Display};
use std::ops::{Not, Range};
use std::sync::{Arc, OnceLock};

use super::scale::Scale;
use super::value::Value;

/// Who chooses at a node.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Player {
    /// Wants the highest leaf.
    Max,
    /// Wants the lowest leaf.
    Min,
}

impl Player {
    /// Whether this player would give up `held` for `offered`. A tie is no reason to.
    pub(super) fn prefers(self, offered: Value, held: Value) -> bool {
        match self {
            Self::Max => offered > held,
            Self::Min => offered < held,
        }
    }

    pub(super) fn better(self, a: Value, b: Value) -> Value {
        if self.prefers(b, a) { b } else { a }
    }

    /// The infinity that this player hopes for.
    pub(super) fn ideal(self) -> Value {
        self.better(Value::INFINITY, -Value::INFINITY)
    }

    /// Whose turn it is `plies` later.
    pub(crate) fn after(self, plies: usize) -> Self {
        if plies.is_multiple_of(2) { self } else { !self }
    }
}

/// The opponent.
impl Not for Player {
    type Output = Self;

    fn not(self) -> Self {
        match self {
            Self::Max => Self::Min,
            Self::Min => Self::Max,
        }
    }
}

impl Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Max => "MAX",
            Self::Min => "MIN",
        })
    }
}

/// A game tree with numbers at its leaves, and the player who moves at its root.
///
/// The text form is nested lists of any width. Leaves may lie at different depths, and the turn
/// alternates at every level, even where a node has one child. Clones and subtrees share their
/// nodes, and cost next to nothing.
///
/// ```
/// use recurve::minimax::tree::{Player, Tree};
///
/// let tree: Tree = "((3 -1.50) 7)".parse()?;
/// assert_eq!(tree.to_string(), "[[3,-1.5],7]");
///
/// let children: Vec<Tree> = tree.children().collect();
/// assert_eq!(children[0].player(), Player::Min);
/// assert_eq!(children[1].leaf(), Some(7.into()));
/// # Ok::<(), recurve::minimax::tree::ParseError>(())
/// ```
#[derive(Clone)]
pub struct Tree {
    pub(super) shared: Arc<Shared>,
    pub(super) root: usize,
    player: Player,
}

pub(super) struct Shared {
    /// Siblings lie side by side.
    pub(super) nodes: Vec<Node>,
    pub(super) scale: OnceLock<Scale>,
}

#[derive(Clone, Copy)]
pub(super) enum Node {
    Leaf(Value),
    Inner { first: u32, children: u32, height: u32, leaves: u32 },
}

impl Node {
    pub(super) fn children(self) -> Range<usize> {
        match self {
            Self::Leaf(_) => 0..0,
            Self::Inner { first, children, .. } => first as usize..(first + children) as usize,
        }
    }

    pub(super) fn value(self) -> Option<Value> {
        if let Self::Leaf(value) = self { Some(value) } else { None }
    }

    pub(super) fn height(self) -> u32 {
        if let Self::Inner { height, .. } = self { height } else { 0 }
    }

    fn leaves(self) -> u32 {
        if let Self::Inner { leaves, .. } = self { leaves } else { 1 }
    }
}

impl Tree {
    /// The deepest nesting that is read.
    ///
    /// Nothing in this module recurses, but the searches over [`Game`](crate::minimax::Game) do.
    /// Unoptimised and at this depth, `alpha_beta` needs half a MiB of stack, and `minimax` up to
    /// 8.
    pub(crate) const MAX_DEPTH: usize = 1000;

    /// The most nodes that are read, leaves included. They take about 100 MB.
    pub(crate) const MAX_NODES: usize = 4_000_000;

    /// The same tree with `player` to move at the root. A tree starts out with MAX there.
    #[must_use]
    pub fn with_root(self, player: Player) -> Self {
        Self { player, ..self }
    }

    /// Who moves at the root.
    pub fn player(&self) -> Player {
        self.player
    }

    /// The value, if this tree is a single leaf.
    pub fn leaf(&self) -> Option<Value> {
        self.node().value()
    }

    /// The subtrees below the root, from the left, each with the other player to move.
    pub fn children(&self) -> impl ExactSizeIterator<Item = Self> {
        (0..self.node().children().len()).map(|index| self.child(index))
    }

    /// How many leaves there are.
    pub fn leaf_count(&self) -> usize {
        self.node().leaves() as usize
    }

    pub(super) fn node(&self) -> Node {
        self.shared.nodes[self.root]
    }

    pub(super) fn child(&self, index: usize) -> Self {
        let root = self.node().children().nth(index).expect("a move is the index of a child");
        Self { shared: Arc::clone(&self.shared), root, player: !self.player }
    }
}

/// Nested lists without spaces, which parse to the same tree.
impl Display for Tree {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write_lists(f, |f, value| write!(f, "{value}"))
    }
}

impl Debug for Tree {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {self}", self.player)
    }
}

impl PartialEq for Tree {
    fn eq(&self, other: &Self) -> bool {
        self.player == other.player && self.walk().eq(other.walk())
    }
}

impl Eq for Tree {}

/// Makes a tree from its brackets and leaves, in the order of the text.
#[derive(Default)]
pub(super) struct Builder {
    nodes: Vec<Node>,
    /// Finished nodes whose parent is still open.
    waiting: Vec<Node>,
    /// Where the children of each open node start in `waiting`.
    starts: Vec<usize>,
}

impl Builder {
    pub(super) fn open(&mut self) {
        self.starts.push(self.waiting.len());
    }

    pub(super) fn leaf(&mut self, value: Value) {
        self.waiting.push(Node::Leaf(value));
    }

    /// Ends the innermost open node, or puts a root above all nodes if none is open.
    pub(super) fn close(&mut self) {
        let first = self.nodes.len();
        self.nodes.extend(self.waiting.drain(self.starts.pop().unwrap_or(0)..));
        let children = &self.nodes[first..];
        self.waiting.push(Node::Inner {
            first: first as u32,
            children: children.len() as u32,
            height: 1 + children.iter().map(|child| child.height()).max().unwrap_or(0),
            leaves: children.iter().map(|child| child.leaves()).sum(),
        });
    }

    pub(super) fn finish(mut self) -> Tree {
        debug_assert!(self.starts.is_empty() && self.waiting.len() == 1);
        let root = self.nodes.len();
        self.nodes.reserve_exact(1);
        self.nodes.append(&mut self.waiting);
        let shared = Arc::new(Shared { nodes: self.nodes, scale: OnceLock::new() });
        Tree { shared, root, player: Player::Max }
    }
}
