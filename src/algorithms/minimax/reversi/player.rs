//! A Reversi player: a search, an evaluation, and the solver once the end is near.

use super::solver::solve_until;
use super::{Move, Position, Positional};
use crate::minimax::{Analysis, Game, Limit, Table, Variant};

/// A search that stops this many plies before the board is full takes a good part of the time
/// that the solver needs to go all the way.
const SOLVER_REACH: u32 = 10;

/// What the leaves of a search are scored by.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Evaluation {
    Discs,
    Positional,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Player {
    pub(crate) variant: Variant,
    pub(crate) evaluation: Evaluation,
}

impl Player {
    /// The plain searches count discs, and the tuned ones know better.
    pub(crate) fn new(variant: Variant) -> Self {
        let evaluation =
            if variant.is_tuned() { Evaluation::Positional } else { Evaluation::Discs };
        Self { variant, evaluation }
    }

    /// The best move within `limit`. Whatever the evaluation, the value is in
    /// [`Positional::DISC`]s.
    pub(crate) fn think(
        self,
        position: &Position,
        limit: Limit,
        table: &mut Table,
    ) -> Analysis<Move> {
        if !self.variant.is_tuned() || limit.depth < position.plies_left() {
            return self.search(position, limit, table);
        }
        // Against the clock, the solver may not finish, so an answer is laid by first.
        let depth =
            limit.deadline.map_or(0, |_| position.empties().saturating_sub(SOLVER_REACH).max(1));
        let known = self.search(position, Limit { depth, ..limit }, table);
        if known.solved || known.depth < depth {
            return known;
        }
        match solve_until(position, table, limit.deadline, self.variant.is_parallel()) {
            Ok(exact) if depth == 0 => in_hundredths(exact),
            Ok(exact) => in_hundredths(Analysis { nodes: known.nodes + exact.nodes, ..exact }),
            Err(nodes) => Analysis { nodes: known.nodes + nodes, ..known },
        }
    }

    fn search(self, position: &Position, limit: Limit, table: &mut Table) -> Analysis<Move> {
        match self.evaluation {
            Evaluation::Discs => in_hundredths(self.variant.search(position, limit, table)),
            Evaluation::Positional => self.variant.search(&Positional(*position), limit, table),
        }
    }
}

fn in_hundredths(discs: Analysis<Move>) -> Analysis<Move> {
    Analysis { value: discs.value * Positional::DISC, ..discs }
}

#[cfg(test)]
mod tests {
    use std::time::{Duration, Instant};

    use super::*;
    use crate::minimax::alpha_beta;
    use crate::minimax::reversi::tests::random_game;

    #[test]
    fn without_any_time_there_is_still_a_legal_move_all_through_a_game() {
        for (variant, position) in Variant::ALL.iter().cycle().zip((0..6).flat_map(random_game)) {
            let limit = Limit::NONE.until(Instant::now());
            let best = Player::new(*variant).think(&position, limit, &mut Table::new(64)).best;
            let legal: Vec<Move> = position.moves().collect();
            assert!(best.map_or(legal.is_empty(), |best| legal.contains(&best)), "{position}");
        }
    }

    #[test]
    fn with_a_day_to_think_an_endgame_or_a_wipe_out_is_solved_at_once() {
        let limit = Limit::NONE.until(Instant::now() + Duration::from_secs(86_400));
        let think = |variant, position| {
            let found = Player::new(variant).think(&position, limit, &mut Table::new(1 << 16));
            (found.value / Positional::DISC, found.solved)
        };
        let endgame = random_game(1)[52];
        for variant in Variant::ALL {
            assert_eq!(think(variant, endgame), (alpha_beta(&endgame, u32::MAX).value, true));
        }
        for variant in [Variant::Tuned, Variant::TunedPar] {
            assert_eq!(think(variant, "e6f4e3f6g5d6e7f5".parse().unwrap()), (64, true));
        }
    }
}
