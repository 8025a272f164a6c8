//! Reversi as a [`Game`] that is scored by the evaluation.

use std::ops::RangeInclusive;

use super::back_end::with_back_end;
use super::evaluation::{self, steady_estimate};
use super::position::{Move, Position};
use crate::algorithms::minimax::game::{Game, Score};

/// A Reversi position, scored by an estimate of the final disc difference from mobility, corners,
/// stable discs, frontier and parity. A finished game has its exact result.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Positional(pub(crate) Position);

/// The score of one disc.
pub(crate) const DISC: Score = evaluation::DISC as Score;

impl Game for Positional {
    type Move = Move;

    #[inline]
    fn moves(&self) -> impl Iterator<Item = Move> {
        self.0.moves()
    }

    #[inline]
    fn play(&self, legal: Move) -> Self {
        Self(self.0.play(legal))
    }

    #[inline]
    fn score(&self) -> Score {
        let discs = &self.0.discs;
        with_back_end!(|cpu| steady_estimate(cpu, *discs)).into()
    }

    /// Not the key of the plain position, so that both can use one table.
    #[inline]
    fn key(&self) -> Option<u64> {
        Some(!self.0.discs.key())
    }

    #[inline]
    fn plies_left(&self) -> u32 {
        self.0.plies_left()
    }

    #[inline]
    fn bounds(&self) -> RangeInclusive<Score> {
        -64 * DISC..=64 * DISC
    }

    #[inline]
    fn finish(&self, alpha: Score, beta: Score) -> Option<(Score, u64)> {
        let (alpha, beta) = (alpha.div_euclid(DISC), -(-beta).div_euclid(DISC));
        self.0.finish(alpha, beta).map(|(discs, nodes)| (discs * DISC, nodes))
    }
}
