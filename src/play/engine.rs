//! Our Reversi engine: a search, an evaluation, and the solver once the end is near.

use super::deepening::Deepening;
use crate::algorithms::minimax::reversi::{DISC, Move, Position, Positional, solve_until};
use crate::algorithms::minimax::{Analysis, Game, Limit, Search, Table};
use crate::suite::board_game::{Method, Variant};

/// A search that stops this many plies before the board is full takes a good part of the time
/// that the solver needs to go all the way.
const SOLVER_REACH: u32 = 10;

/// What the leaves of a search are scored by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Evaluation {
    Discs,
    Positional,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Engine {
    pub(crate) variant: Variant,
    pub(crate) evaluation: Evaluation,
}

impl Engine {
    /// The plain searches count discs, and the tuned ones use the positional evaluation.
    pub(crate) fn new(variant: Variant) -> Self {
        let evaluation = if variant.method == Method::Tuned {
            Evaluation::Positional
        } else {
            Evaluation::Discs
        };
        Self { variant, evaluation }
    }

    /// The best move within `limit`. Whatever the evaluation, the value is in
    /// hundredths of a disc.
    pub(crate) fn think(
        self,
        position: &Position,
        limit: Limit,
        table: &mut Table,
    ) -> Analysis<Move> {
        if self.variant.method != Method::Tuned || limit.depth < position.plies_left() {
            return self.search(position, limit, table);
        }
        // Against the clock, the solver may not finish, so a shallower search comes first.
        let depth =
            limit.deadline.map_or(0, |_| position.empties().saturating_sub(SOLVER_REACH).max(1));
        let known = self.search(position, Limit { depth, ..limit }, table);
        if known.solved || known.depth < depth {
            return known;
        }
        match solve_until(position, table, limit.deadline, self.variant.parallel) {
            Ok(exact) if depth == 0 => in_hundredths(exact),
            Ok(exact) => in_hundredths(Analysis { nodes: known.nodes + exact.nodes, ..exact }),
            Err(nodes) => Analysis { nodes: known.nodes + nodes, ..known },
        }
    }

    fn search(self, position: &Position, limit: Limit, table: &mut Table) -> Analysis<Move> {
        match (self.variant.method, self.evaluation, limit.deadline) {
            (Method::Tuned, Evaluation::Positional, _) => {
                self.variant.tuned(&Positional(*position), limit, table)
            }
            (Method::Tuned, ..) | (_, Evaluation::Discs, None) => {
                in_hundredths(search(self.variant, position, limit, table))
            }
            _ => Deepening::new(self.evaluation, limit.deadline).deepen(
                self.variant,
                *position,
                limit.depth,
            ),
        }
    }
}

/// Searches up to `limit`. Only the tuned variants use `table` and heed a deadline.
pub(crate) fn search<G: Game>(
    variant: Variant,
    position: &G,
    limit: Limit,
    table: &mut Table,
) -> Analysis<G::Move> {
    if variant.method == Method::Tuned {
        return variant.tuned(position, limit, table);
    }
    let last = limit.depth.min(position.plies_left());
    let Search { value, best, nodes, .. } = variant.plain(position, last);
    let over = position.moves().next().is_none();
    let (depth, solved) = (if over { 0 } else { last }, over || last == position.plies_left());
    Analysis { value, best, depth, solved, nodes }
}

fn in_hundredths(discs: Analysis<Move>) -> Analysis<Move> {
    Analysis { value: discs.value * DISC, ..discs }
}

#[cfg(test)]
mod tests {
    use std::time::{Duration, Instant};

    use super::*;
    use crate::algorithms::minimax::alpha_beta;
    use crate::algorithms::minimax::reversi::tests::random_game;
    use crate::suite::board_game::VARIANTS;

    #[test]
    fn without_any_time_there_is_still_a_legal_move_all_through_a_game() {
        for (variant, position) in VARIANTS.iter().cycle().zip((0..6).flat_map(random_game)) {
            let limit = Limit::NONE.until(Instant::now());
            let Analysis { best, depth, solved, .. } =
                Engine::new(*variant).think(&position, limit, &mut Table::new(64));
            assert!(solved || depth == 1, "{variant} reached depth {depth}");
            let legal: Vec<Move> = position.moves().collect();
            assert!(best.map_or(legal.is_empty(), |best| legal.contains(&best)), "{position}");
        }
    }

    #[test]
    fn every_variant_has_the_same_value_at_a_depth_with_or_without_a_clock() {
        let position = random_game(2)[20];
        let limits =
            [Limit::depth(4), Limit::depth(4).until(Instant::now() + Duration::from_secs(86_400))];
        for (evaluation, value) in [
            (Evaluation::Discs, alpha_beta(&position, 4).value * DISC),
            (Evaluation::Positional, alpha_beta(&Positional(position), 4).value),
        ] {
            for (variant, limit) in
                VARIANTS.into_iter().flat_map(|v| limits.map(|limit| (v, limit)))
            {
                let found = Engine { variant, evaluation }.think(
                    &position,
                    limit,
                    &mut Table::new(1 << 12),
                );
                assert_eq!(
                    (found.value, found.depth, found.solved),
                    (value, 4, false),
                    "{variant}"
                );
            }
        }
    }

    #[test]
    fn the_value_does_not_swing_with_the_depth() {
        let engine = Engine::new(Method::Tuned.variants()[0]);
        let positions =
            (0..4).flat_map(|seed| [0, 3, 10, 20, 30].map(|ply| random_game(seed)[ply]));
        let swings = Vec::from_iter(positions.map(|position| {
            let [odd, even] = [3, 4].map(|depth| {
                engine.think(&position, Limit::depth(depth), &mut Table::new(1 << 12)).value
            });
            even - odd
        }));
        assert!(swings.iter().sum::<i64>().abs() < 2 * DISC * swings.len() as i64, "{swings:?}");
    }

    #[test]
    fn with_a_day_to_think_an_endgame_or_a_wipe_out_is_solved_at_once() {
        let limit = Limit::NONE.until(Instant::now() + Duration::from_secs(86_400));
        let think = |variant, position| {
            let found = Engine::new(variant).think(&position, limit, &mut Table::new(1 << 16));
            (found.value / DISC, found.solved)
        };
        let endgame = random_game(1)[52];
        for variant in VARIANTS {
            assert_eq!(think(variant, endgame), (alpha_beta(&endgame, u32::MAX).value, true));
        }
        for variant in Method::Tuned.variants() {
            assert_eq!(think(variant, "e6f4e3f6g5d6e7f5".parse().unwrap()), (64, true));
        }
    }
}
