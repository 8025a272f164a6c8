//! When a deepening search ends, and what it then knows.

use std::time::Instant;

use super::game::{Game, Score, is_over, score};

/// How far a deepening search may go.
///
/// ```
/// use std::time::{Duration, Instant};
/// use recurve::minimax::Limit;
///
/// let eight_plies = Limit::depth(8);
/// let one_second = Limit::NONE.until(Instant::now() + Duration::from_secs(1));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limit {
    pub(crate) depth: u32,
    pub(crate) deadline: Option<Instant>,
}

impl Limit {
    /// Until the game is solved.
    pub const NONE: Self = Self::depth(u32::MAX);

    /// Up to `plies` ahead.
    pub const fn depth(plies: u32) -> Self {
        Self { depth: plies, deadline: None }
    }

    /// The same, but no longer than until `deadline`. The first ply is always finished, so that
    /// there is a move to play.
    #[must_use]
    pub const fn until(self, deadline: Instant) -> Self {
        Self { deadline: Some(deadline), ..self }
    }
}

#[inline]
pub(crate) fn has_passed(deadline: Option<Instant>) -> bool {
    deadline.is_some_and(|deadline| Instant::now() >= deadline)
}

/// What a deepening search knew after the last depth that it finished.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Analysis<M> {
    /// The minimax value at `depth`, for the side to move.
    pub value: Score,
    /// A move that reaches the value; `None` at depth 0 or if the game is over.
    pub best: Option<M>,
    /// The last depth that was finished.
    pub depth: u32,
    /// The search proved that no greater depth changes the value.
    pub solved: bool,
    /// The positions visited at all depths, an unfinished one included.
    pub nodes: u64,
}

impl<M> Analysis<M> {
    /// The analysis at depth 0.
    pub(crate) fn of_root<G: Game<Move = M>>(position: &G) -> Self {
        let solved = is_over(position);
        Self { value: score(position), best: None, depth: 0, solved, nodes: 1 }
    }
}
