//! An estimate of the final score: a weighted sum of what Reversi players look at.

use std::ops::RangeInclusive;

use super::discs::{CORNERS, Discs, EDGES, around, count, odd_quarters};
use super::kernel::{Kernel, with_kernel};
use super::position::{Move, Position};
use super::weights::WEIGHTS;
use crate::minimax::game::{Game, Score};

pub(super) const FEATURES: usize = 20;
/// One row of weights serves this many numbers of empty squares.
pub(super) const STAGE: usize = 6;
/// Estimates are in hundredths of a disc.
pub(super) const DISC: i32 = 100;
/// Features are in sixteenths, for the sake of the square roots.
pub(super) const ONE: i32 = 16;

/// A Reversi position, scored by an estimate of the final disc difference from mobility, corners,
/// stable discs, frontier and parity. A finished game has its exact result.
///
/// ```
/// use recurve::minimax::reversi::{Position, Positional};
/// use recurve::minimax::{Limit, Table, tuned};
///
/// let analysis = tuned(&Positional(Position::START), Limit::depth(6), &mut Table::new(1 << 20));
/// assert!(analysis.value.abs() < 10 * Positional::DISC);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Positional(pub Position);

impl Positional {
    /// The score of one disc.
    pub const DISC: Score = DISC as Score;
}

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
        with_kernel!(|kernel| estimate(kernel, *discs)).into()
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
        -64 * Self::DISC..=64 * Self::DISC
    }

    #[inline]
    fn finish(&self, alpha: Score, beta: Score) -> Option<(Score, u64)> {
        let (alpha, beta) = (alpha.div_euclid(Self::DISC), -(-beta).div_euclid(Self::DISC));
        self.0.finish(alpha, beta).map(|(discs, nodes)| (discs * Self::DISC, nodes))
    }
}

/// The final score that the side to move can expect, in [`DISC`]s.
#[inline(always)]
pub(super) fn estimate(kernel: impl Kernel, discs: Discs) -> i32 {
    let (moves, replies) = (discs.moves(kernel), discs.pass().moves(kernel));
    if moves | replies == 0 {
        return discs.result() * DISC;
    }
    let weights = &WEIGHTS[(count(discs.empty()) as usize / STAGE).min(WEIGHTS.len() - 1)];
    let (features, mut sum) = (features(discs, moves, replies), 0);
    for i in 0..FEATURES {
        sum += features[i] * i32::from(weights[i]);
    }
    // Only a finished game is worth all 64 discs.
    (sum / ONE).clamp(-63 * DISC, 63 * DISC)
}

/// What the weights apply to, given the moves that each side has.
#[inline(always)]
pub(super) fn features(discs: Discs, moves: u64, replies: u64) -> [i32; FEATURES] {
    let (Discs { own, other }, empty) = (discs, discs.empty());
    // The squares next to an empty corner tend to give it away.
    let risky = around(empty & CORNERS);
    let (frontier, odd) = (around(empty), odd_quarters(empty));
    let anchored = anchored(own) | anchored(other);
    // A gap in an edge between two discs of one colour lets the other colour wedge in.
    let gaps = |set: u64| ONE * count(empty & between(set));
    let lead = |set: u64| ONE * (count(own & set) - count(other & set));
    [
        ONE,
        ONE * (count(empty) & 1),
        root(moves),
        root(replies),
        root(moves & !risky),
        root(replies & !risky),
        root(moves & CORNERS),
        root(replies & CORNERS),
        root(moves & !replies & odd),
        root(replies & !moves & odd),
        root(empty & around(other)) - root(empty & around(own)),
        lead(!0),
        lead(frontier),
        lead(CORNERS),
        lead(risky & !EDGES),
        lead(risky & EDGES),
        lead(EDGES),
        lead(anchored),
        gaps(own) - gaps(other),
        lead(around(anchored) & !EDGES),
    ]
}

/// The square root of the size of `set`: the first moves matter more than the tenth.
#[inline(always)]
fn root(set: u64) -> i32 {
    static ROOTS: [u8; 65] = {
        let (mut roots, mut n) = ([0; 65], 0);
        while n <= 64 {
            roots[n as usize] = (n * ONE * ONE).isqrt() as u8;
            n += 1;
        }
        roots
    };
    ROOTS[set.count_ones() as usize].into()
}

/// The discs of `set` that an unbroken run along an edge ties to a corner. They are stable.
#[inline(always)]
fn anchored(set: u64) -> u64 {
    let mut all = 0;
    for (step, edges) in [(1, 0x7e00_0000_0000_007e), (8, 0x0081_8181_8181_8100)] {
        let (mut up, mut down) = (set & CORNERS, set & CORNERS);
        let (mut through_up, mut through_down) = (set & edges, set & edges);
        for step in [step, 2 * step, 4 * step] {
            up |= through_up & up << step;
            down |= through_down & down >> step;
            through_up &= through_up << step;
            through_down &= through_down >> step;
        }
        all |= up | down;
    }
    all
}

/// The squares of the edges whose two neighbours along the edge are in `set`.
#[inline(always)]
fn between(set: u64) -> u64 {
    set << 1 & set >> 1 & 0x7e00_0000_0000_007e | set << 8 & set >> 8 & 0x0081_8181_8181_8100
}
