//! What a search answers: a value, with the move and the work that gave it. Negating one and taking
//! the greater of two also update the move and the counts, so a search deals in values alone.

use std::ops::Neg;

use super::game::{Game, INFINITY, Score, score};

/// What a search to a fixed depth found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
// The two counts are kept apart in memory. Side by side, they would be stored one at a time and
// loaded as one vector, which stalls the processor at every return of a recursion.
#[repr(C)]
pub struct Search<M> {
    /// The positions visited, the root and the leaves included.
    pub nodes: u64,
    /// The minimax value for the side to move.
    pub value: Score,
    /// The positions scored.
    pub leaves: u64,
    /// The first move that reaches the value; `None` at depth 0 or if the game is over.
    pub best: Option<M>,
}

/// The same search, with its value for the opponent.
impl<M> Neg for Search<M> {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        Self { value: self.value.wrapping_neg(), ..self }
    }
}

impl<M> Search<M> {
    /// A position of which no move has been tried yet. Any move is better.
    pub(super) const MINUS_INFINITY: Self =
        Self { value: -INFINITY - 1, best: None, nodes: 1, leaves: 0 };

    #[inline]
    pub(super) fn leaf(position: &impl Game) -> Self {
        Self { value: score(position), best: None, nodes: 1, leaves: 1 }
    }

    /// The same value, as that of playing `chosen`.
    #[inline]
    pub(super) fn by<N>(self, chosen: N) -> Search<N> {
        Search { value: self.value, best: Some(chosen), nodes: self.nodes, leaves: self.leaves }
    }

    /// The best of a position's moves, as the search of that position.
    #[inline]
    pub(super) fn counting_the_root(self) -> Self {
        Self { nodes: self.nodes + 1, ..self }
    }

    /// The better of two choices, or the first if they are equal, with the work of both.
    #[inline]
    pub(super) fn max(self, later: Self) -> Self {
        let (nodes, leaves) = (self.nodes + later.nodes, self.leaves + later.leaves);
        Self { nodes, leaves, ..if later.value > self.value { later } else { self } }
    }
}

/// `moves` to the power of `depth`. Most nodes are near the leaves, where a loop would be
/// mispredicted.
#[inline]
pub(super) fn leaves(moves: usize, depth: u32) -> usize {
    static POWERS: [[u32; 8]; 16] = {
        let (mut powers, mut i) = ([[0; 8]; 16], 0);
        while i < 16 * 8 {
            powers[i / 8][i % 8] = (i as u32 / 8).pow(i as u32 % 8);
            i += 1;
        }
        powers
    };
    let known = POWERS.get(moves).and_then(|powers| powers.get(depth as usize));
    known.map_or_else(|| moves.saturating_pow(depth), |&power| power as usize)
}
