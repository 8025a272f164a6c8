//! The six searches behind one call, for those who choose one by name.

use std::fmt;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Instant;

use super::limit::has_passed;
use super::{
    Analysis, GRAIN, Game, Limit, Score, Search, Table, alpha_beta, minimax, par_alpha_beta,
    par_tuned, tuned,
};
use crate::fork::{Parallel, Sequential};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Variant {
    Minimax,
    MinimaxPar,
    AlphaBeta,
    AlphaBetaPar,
    Tuned,
    TunedPar,
}

impl Variant {
    pub(crate) const ALL: [Self; 6] = [
        Self::Minimax,
        Self::MinimaxPar,
        Self::AlphaBeta,
        Self::AlphaBetaPar,
        Self::Tuned,
        Self::TunedPar,
    ];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Minimax => "minimax",
            Self::MinimaxPar => "minimax-par",
            Self::AlphaBeta => "alpha-beta",
            Self::AlphaBetaPar => "alpha-beta-par",
            Self::Tuned => "tuned",
            Self::TunedPar => "tuned-par",
        }
    }

    /// The same search on one thread.
    pub(crate) fn sequential(self) -> Self {
        match self {
            Self::Minimax | Self::MinimaxPar => Self::Minimax,
            Self::AlphaBeta | Self::AlphaBetaPar => Self::AlphaBeta,
            Self::Tuned | Self::TunedPar => Self::Tuned,
        }
    }

    pub(crate) fn is_parallel(self) -> bool {
        self != self.sequential()
    }

    pub(crate) fn is_tuned(self) -> bool {
        self.sequential() == Self::Tuned
    }

    /// Searches up to `limit`. Only the tuned variants use `table`.
    pub(crate) fn search<G: Game + Copy>(
        self,
        position: &G,
        limit: Limit,
        table: &mut Table,
    ) -> Analysis<G::Move> {
        let last = limit.depth.min(position.plies_left());
        match (self, limit.deadline) {
            (Self::Tuned, _) => tuned(position, limit, table),
            (Self::TunedPar, _) => par_tuned(position, limit, table),
            (_, Some(deadline)) => self.deepen(position, last, deadline),
            (_, None) => {
                let Search { value, best, nodes, .. } = self.plain(position, last);
                let over = position.moves().next().is_none();
                let (depth, solved) = (if over { 0 } else { last }, last == position.plies_left());
                Analysis { value, best, depth, solved: solved || over, nodes }
            }
        }
    }

    fn plain<G: Game>(self, position: &G, depth: u32) -> Search<G::Move> {
        match self {
            Self::Minimax => minimax(Sequential, position, depth),
            Self::MinimaxPar => minimax(Parallel::with_grain(GRAIN), position, depth),
            Self::AlphaBeta | Self::Tuned => alpha_beta(position, depth),
            Self::AlphaBetaPar | Self::TunedPar => par_alpha_beta(position, depth),
        }
    }

    /// Repeats a plain search one ply deeper each time, until `last` or `deadline`.
    fn deepen<G: Game + Copy>(
        self,
        position: &G,
        last: u32,
        deadline: Instant,
    ) -> Analysis<G::Move> {
        let mut known = Analysis::of_root(position);
        while known.depth < last && !known.solved {
            let depth = known.depth + 1;
            let watch = Watch { deadline, guessed: AtomicBool::new(false) };
            let search = self.plain(&Watched { position: *position, depth, watch: &watch }, depth);
            known.nodes += search.nodes;
            if depth > 1 && has_passed(Some(deadline)) {
                break;
            }
            let solved = !watch.guessed.into_inner();
            known = Analysis { value: search.value, best: search.best, depth, solved, ..known };
        }
        known
    }
}

impl fmt::Display for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

struct Watch {
    deadline: Instant,
    /// An unfinished game was scored.
    guessed: AtomicBool,
}

/// A game that runs out of moves at the deadline. That ends a search which knows of no clock, and
/// makes its answer worthless.
struct Watched<'a, G> {
    position: G,
    depth: u32,
    watch: &'a Watch,
}

impl<G: Game> Game for Watched<'_, G> {
    type Move = G::Move;

    #[inline]
    fn moves(&self) -> impl Iterator<Item = G::Move> {
        // The last two plies take microseconds, and are most of the nodes.
        let late = self.depth > 2 && has_passed(Some(self.watch.deadline));
        self.position.moves().take_while(move |_| !late)
    }

    #[inline]
    fn play(&self, legal: G::Move) -> Self {
        Self { position: self.position.play(legal), depth: self.depth - 1, watch: self.watch }
    }

    #[inline]
    fn score(&self) -> Score {
        if !self.watch.guessed.load(Relaxed) && self.position.moves().next().is_some() {
            self.watch.guessed.store(true, Relaxed);
        }
        self.position.score()
    }

    #[inline]
    fn plies_left(&self) -> u32 {
        self.position.plies_left()
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::minimax::TicTacToe;

    #[test]
    fn every_variant_has_a_move_when_its_time_is_already_up() {
        for variant in Variant::ALL {
            let limit = Limit::NONE.until(Instant::now());
            let found = variant.search(&TicTacToe::FOUR_BY_FOUR, limit, &mut Table::new(64));
            assert_eq!((found.depth, found.solved, found.best.is_some()), (1, false, true));
        }
    }

    #[test]
    fn every_variant_stops_once_the_game_is_solved() {
        let board: TicTacToe = "xo. ... ...".parse().unwrap();
        let exact = minimax(Sequential, &board, u32::MAX).value;
        for variant in Variant::ALL {
            let limit = Limit::NONE.until(Instant::now() + Duration::from_secs(86_400));
            let found = variant.search(&board, limit, &mut Table::new(1 << 12));
            assert_eq!((found.value, found.solved), (exact, true), "{variant}");
        }
    }
}
