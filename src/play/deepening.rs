//! The plain searches against the clock, or under the positional evaluation.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Instant;

use super::engine::Evaluation;
use crate::algorithms::minimax::reversi::{DISC, Move, Position, Positional};
use crate::algorithms::minimax::{Analysis, Game, Score};
use crate::suite::board_game::Variant;

/// How a search scores its leaves, and when it must end.
pub(super) struct Deepening {
    evaluation: Evaluation,
    deadline: Option<Instant>,
    /// An unfinished game was scored.
    guessed: AtomicBool,
}

impl Deepening {
    pub(super) fn new(evaluation: Evaluation, deadline: Option<Instant>) -> Self {
        Self { evaluation, deadline, guessed: AtomicBool::new(false) }
    }

    fn is_late(&self) -> bool {
        self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }

    /// Searches `last` plies deep. With a deadline, it deepens one ply at a time, and answers from
    /// the last depth that it finished. The value is in hundredths of a disc.
    pub(super) fn deepen(&self, variant: Variant, position: Position, last: u32) -> Analysis<Move> {
        let last = last.min(position.plies_left());
        let mut known = Analysis::of_root(&Clocked { position, depth: 0, search: self });
        while known.depth < last && !known.solved {
            let depth = if self.deadline.is_some() { known.depth + 1 } else { last };
            self.guessed.store(false, Relaxed);
            let found = variant.plain(&Clocked { position, depth, search: self }, depth);
            known.nodes = found.nodes + if known.depth > 0 { known.nodes } else { 0 };
            if depth > 1 && self.is_late() {
                break;
            }
            let solved = !self.guessed.load(Relaxed);
            known = Analysis { value: found.value, best: found.best, depth, solved, ..known };
        }
        known
    }
}

/// A game that has no more moves once the deadline has passed. That ends a search that never looks
/// at the clock, whose answer is then thrown away. It serves both evaluations, so that the searches
/// are compiled once.
struct Clocked<'a> {
    position: Position,
    depth: u32,
    search: &'a Deepening,
}

impl Game for Clocked<'_> {
    type Move = Move;

    #[inline]
    fn moves(&self) -> impl Iterator<Item = Move> {
        // The last two plies take microseconds, and are most of the nodes.
        let late = self.depth > 2 && self.search.is_late();
        self.position.moves().take_while(move |_| !late)
    }

    #[inline]
    fn play(&self, legal: Move) -> Self {
        Self { position: self.position.play(legal), depth: self.depth - 1, search: self.search }
    }

    #[inline]
    fn score(&self) -> Score {
        if !self.search.guessed.load(Relaxed) && self.position.moves().next().is_some() {
            self.search.guessed.store(true, Relaxed);
        }
        match self.search.evaluation {
            Evaluation::Discs => self.position.score() * DISC,
            Evaluation::Positional => Positional(self.position).score(),
        }
    }

    #[inline]
    fn plies_left(&self) -> u32 {
        self.position.plies_left()
    }
}
