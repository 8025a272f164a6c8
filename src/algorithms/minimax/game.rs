//! What the searches ask of a game.

use std::ops::RangeInclusive;

/// What a position is worth to the side to move; its negation is the worth to the opponent.
///
/// Every value is safe. `Score::MIN`, which has no negation, counts as `-Score::MAX`.
pub type Score = i64;

/// No score lies beyond `±INFINITY`, so a window this wide gives an exact value.
pub(super) const INFINITY: Score = Score::MAX;

/// A position in a game for two players who move in turn, one's gain being the other's loss.
///
/// Three methods make a game. The others are hints that make the searches faster.
///
/// ```
/// use recurve::minimax::{Game, Score, alpha_beta};
///
/// /// Take one to three matches. Who takes the last one wins.
/// struct Matches(u32);
///
/// impl Game for Matches {
///     type Move = u32;
///
///     fn moves(&self) -> impl Iterator<Item = u32> {
///         1..=self.0.min(3)
///     }
///
///     fn play(&self, taken: u32) -> Self {
///         Matches(self.0 - taken)
///     }
///
///     fn score(&self) -> Score {
///         if self.0 == 0 { -1 } else { 0 }
///     }
/// }
///
/// let search = alpha_beta(&Matches(10), u32::MAX);
/// assert_eq!((search.value, search.best), (1, Some(2)));
/// ```
pub trait Game: Sized + Send + Sync {
    /// A move. Where a player may have to pass, passing is a move too.
    type Move: Copy + Send + Sync;

    /// The legal moves, in the same order on every call. The game is over when there are none.
    fn moves(&self) -> impl Iterator<Item = Self::Move>;

    /// The position after one of [`moves`](Game::moves), with the other side to move.
    #[must_use]
    fn play(&self, legal: Self::Move) -> Self;

    /// The result for the side to move if the game is over, and an estimate of it otherwise.
    fn score(&self) -> Score;

    /// A number that identifies the position, so that a table can remember it: the position's
    /// own bits, or a good hash of them. Positions with the same key are taken to be worth the
    /// same to their sides to move.
    fn key(&self) -> Option<u64> {
        None
    }

    /// The most plies that the game can still last. A search takes it as a limit on its depth.
    fn plies_left(&self) -> u32 {
        u32::MAX
    }

    /// How promising a move looks with `depth` plies to go. The tuned searches try the highest
    /// first. Unless a game knows better, that is the score which the move leads to.
    fn priority(&self, legal: Self::Move, depth: u32) -> i32 {
        let _ = depth;
        (-score(&self.play(legal))).clamp(i32::MIN.into(), i32::MAX.into()) as i32
    }

    /// A range that holds the score of this position and of all that can follow from it, each
    /// taken for the side that is to move now. The tuned searches skip what cannot matter.
    fn bounds(&self) -> RangeInclusive<Score> {
        -INFINITY..=INFINITY
    }

    /// A fast way to the exact result, which the tuned searches try once their depth reaches
    /// [`plies_left`](Game::plies_left). Returns the value and the positions visited below this
    /// one. As in alpha-beta, a value of `alpha` or less need only be an upper bound, and one of
    /// `beta` or more a lower bound.
    fn finish(&self, alpha: Score, beta: Score) -> Option<(Score, u64)> {
        let _ = (alpha, beta);
        None
    }
}

pub(super) fn is_over(position: &impl Game) -> bool {
    position.moves().next().is_none()
}

/// The position's score, safe to negate.
#[inline]
pub(super) fn score(position: &impl Game) -> Score {
    position.score().max(-INFINITY)
}

/// The position's bounds, safe to negate.
#[inline]
pub(super) fn bounds(position: &impl Game) -> (Score, Score) {
    let (lower, upper) = position.bounds().into_inner();
    (lower.max(-INFINITY), upper.max(-INFINITY))
}
