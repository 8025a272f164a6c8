//! The tree of calls that a run made, from the first call down as far as there is room.

use std::any::Any;
use std::fmt;
use std::ops::Range;

/// The most calls that are kept: ten levels of a binary recursion, and more than can be read.
pub(crate) const MAX_CALLS: usize = 1023;

/// The most levels that are kept, so that whatever reads them may recurse.
const MAX_LEVELS: usize = 64;

/// The most observations that one call keeps: its first ones, and its last.
const MAX_OBSERVATIONS: usize = 128;

/// The calls of one run, as [`record`](super::record) returns them.
///
/// It keeps whole levels from the first call down: at most 64 of them, with 1,023 calls in all.
/// Of deeper levels it keeps only the number of calls and of operations.
pub struct Recording {
    /// Each level's calls, from the left. So the subproblems of a call lie side by side.
    calls: Vec<Vec<Call>>,
    levels: Vec<Level>,
    /// Levels from this one on are not kept.
    limit: usize,
    kept: usize,
    /// The level of the call that is running.
    depth: usize,
    operations: u64,
}

/// All calls at one depth.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Level {
    pub(crate) calls: u64,
    pub(crate) operations: u64,
}

#[derive(Default)]
pub(crate) struct Call {
    /// The size that it gave to a join.
    pub(crate) size: Option<usize>,
    /// Where its subproblems are in the list of the next level. If that level is not kept, only the
    /// length of this range has a meaning.
    pub(crate) children: Range<usize>,
    /// What it counted itself.
    pub(crate) operations: u64,
    /// What it and all the calls below it counted.
    pub(crate) total: u64,
    pub(crate) observations: Vec<Observation>,
    /// How many observations were dropped before the last one, for lack of room.
    pub(crate) omitted: u64,
}

pub(crate) struct Observation {
    /// How many of the call's subproblems had been solved.
    pub(crate) after: usize,
    pub(crate) value: Box<dyn Any + Send>,
}

impl Recording {
    /// How many calls were made on each level, kept or not, from the first call down.
    pub fn calls_by_level(&self) -> Vec<u64> {
        self.levels.iter().map(|level| level.calls).collect()
    }

    /// All that the recursion [counted](super::Fork::count).
    pub fn operations(&self) -> u64 {
        self.operations
    }

    /// The calls that are kept, level by level.
    pub(crate) fn calls(&self) -> &[Vec<Call>] {
        &self.calls
    }

    pub(crate) fn levels(&self) -> &[Level] {
        &self.levels
    }

    /// A recording in which the first call has just begun.
    pub(super) fn new() -> Self {
        Self {
            calls: vec![vec![Call::default()]],
            levels: vec![Level { calls: 1, operations: 0 }],
            limit: MAX_LEVELS,
            kept: 1,
            depth: 0,
            operations: 0,
        }
    }

    /// The running call, if it is kept.
    fn current(&mut self) -> Option<&mut Call> {
        self.calls.get_mut(self.depth)?.last_mut()
    }

    /// The running call starts a subproblem. Returns what [`leave`](Self::leave) needs.
    pub(super) fn enter(&mut self) -> u64 {
        let below = self.depth + 1;
        let index = self.calls.get(below).map_or(0, Vec::len);
        if let Some(Call { children, .. }) = self.current() {
            let first = if children.start == children.end { index } else { children.start };
            *children = first..first + children.len() + 1;
        }
        self.depth = below;
        if below == self.levels.len() {
            self.levels.push(Level::default());
        }
        self.levels[below].calls += 1;
        if below < self.limit {
            self.keep_call();
        }
        self.operations
    }

    fn keep_call(&mut self) {
        if self.depth == self.calls.len() {
            self.calls.push(Vec::new());
        }
        self.calls[self.depth].push(Call::default());
        self.kept += 1;
        if self.kept > MAX_CALLS {
            self.kept -= self.calls.pop().map_or(0, |deepest| deepest.len());
            self.limit = self.calls.len();
        }
    }

    /// The running call returns.
    pub(super) fn leave(&mut self, operations_before: u64) {
        let total = self.operations - operations_before;
        if let Some(call) = self.current() {
            call.total = total;
        }
        self.depth = self.depth.saturating_sub(1);
    }

    pub(super) fn count(&mut self, operations: u64) {
        self.operations += operations;
        self.levels[self.depth].operations += operations;
        if let Some(call) = self.current() {
            call.operations += operations;
        }
    }

    pub(super) fn set_size(&mut self, size: usize) {
        if let Some(call) = self.current() {
            call.size = Some(size);
        }
    }

    pub(super) fn keeps_current_call(&self) -> bool {
        self.depth < self.calls.len()
    }

    pub(super) fn observe(&mut self, value: Box<dyn Any + Send>) {
        let Some(call) = self.current() else { return };
        if call.observations.len() == MAX_OBSERVATIONS {
            call.observations.pop();
            call.omitted += 1;
        }
        call.observations.push(Observation { after: call.children.len(), value });
    }
}

impl fmt::Debug for Recording {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Recording").field("levels", &self.levels).finish_non_exhaustive()
    }
}
