//! The rules of Reversi, as a [`Game`] that counts discs.

use std::fmt;
use std::ops::RangeInclusive;

use super::back_end::{BackEnd, with_back_end};
use super::discs::Discs;
use super::endgame;
use super::geometry::{CORNERS, count};
use crate::algorithms::fork::Fork;
use crate::algorithms::minimax::board::{Square, Squares};
use crate::algorithms::minimax::game::{Game, Score};

/// A move of Reversi. It prints as `f5` or `pass`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Move {
    /// Puts a disc on the square.
    Place(Square),
    /// The only move of a player who cannot place a disc while the opponent can.
    Pass,
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Place(square) => square.fmt(f),
            Self::Pass => f.pad("pass"),
        }
    }
}

/// A position of Reversi, scored by the difference in discs. At the end of the game, empty
/// squares go to the winner. A pass is a ply.
///
/// It is read from a transcript, from a GGF game, or from 64 squares (`X` black, `O` white, `-`
/// empty) and the side to move, which is also how it prints.
///
/// ```
/// use recurve::minimax::Game;
/// use recurve::minimax::reversi::Position;
///
/// let position: Position = "f5 d6 c3".parse()?;
/// assert_eq!((position.black_to_move(), position.score()), (false, -3));
/// assert_eq!(position.to_string().parse(), Ok(position));
/// # Ok::<(), recurve::minimax::ParseError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Position {
    pub(super) discs: Discs,
    pub(super) black_to_move: bool,
}

impl Position {
    /// Four discs in the centre, and Black to move.
    pub const START: Self = Self {
        discs: Discs { own: 1 << 28 | 1 << 35, other: 1 << 27 | 1 << 36 },
        black_to_move: true,
    };

    /// Whether it is Black's turn, or would be if the game went on.
    pub fn black_to_move(&self) -> bool {
        self.black_to_move
    }

    /// The number of empty squares.
    #[inline]
    pub fn empties(&self) -> u32 {
        self.discs.empty().count_ones()
    }

    /// The leaves of the game tree at `depth`, where a finished game is one leaf. To `fork`, the
    /// size of a problem is its depth.
    pub(crate) fn perft(&self, fork: impl Fork, depth: u32) -> u64 {
        if !fork.splits(depth as usize) || depth == 0 {
            return with_back_end!(|cpu| leaves(cpu, self.discs, depth));
        }
        let moves: Vec<Move> = self.moves().collect();
        let below = |i: usize| self.play(moves[i]).perft(fork, depth - 1);
        fork.join_all(depth as usize, 0..moves.len(), below, |a, b| a + b).unwrap_or(1)
    }
}

#[inline(always)]
fn leaves(cpu: impl BackEnd, discs: Discs, depth: u32) -> u64 {
    let moves = discs.moves(cpu);
    match depth {
        0 => 1,
        1 => moves.count_ones().max(1).into(),
        _ => cpu.enter(
            #[inline(always)]
            move || {
                if moves == 0 {
                    // A finished game is treated as an endless series of passes, so it stays one
                    // leaf.
                    return leaves(cpu, discs.pass(), depth - 1);
                }
                let mut sum = 0;
                for square in Squares(moves) {
                    sum += leaves(cpu, discs.play(cpu, square), depth - 1);
                }
                sum
            },
        ),
    }
}

/// The squares to play on, or else one pass.
struct Moves {
    squares: Squares,
    pass: bool,
}

impl Iterator for Moves {
    type Item = Move;

    #[inline]
    fn next(&mut self) -> Option<Move> {
        let pass = || std::mem::take(&mut self.pass).then_some(Move::Pass);
        self.squares.next().map(Move::Place).or_else(pass)
    }
}

impl Game for Position {
    type Move = Move;

    #[inline]
    fn moves(&self) -> impl Iterator<Item = Move> {
        let discs = &self.discs;
        let (squares, pass) = with_back_end!(|cpu| {
            let squares = discs.moves(cpu);
            (squares, squares == 0 && discs.pass().moves(cpu) != 0)
        });
        Moves { squares: Squares(squares), pass }
    }

    #[inline]
    fn play(&self, legal: Move) -> Self {
        let before = &self.discs;
        let discs = match legal {
            Move::Place(square) => {
                let flips = with_back_end!(|cpu| cpu.flips(before.own, before.other, square));
                before.flipped(flips, square)
            }
            Move::Pass => before.pass(),
        };
        Self { discs, black_to_move: !self.black_to_move }
    }

    #[inline]
    fn score(&self) -> Score {
        let discs = &self.discs;
        with_back_end!(|cpu| if discs.is_over(cpu) { discs.result() } else { discs.difference() })
            .into()
    }

    #[inline]
    fn key(&self) -> Option<u64> {
        Some(self.discs.key())
    }

    /// There may be a pass before every disc.
    #[inline]
    fn plies_left(&self) -> u32 {
        2 * self.empties()
    }

    /// Near the leaves, discs are what counts. Further up, a move that leaves few replies has a
    /// small tree, and is often good as well.
    #[inline]
    fn priority(&self, legal: Move, depth: u32) -> i32 {
        let (Move::Place(square), discs) = (legal, &self.discs) else { return 0 };
        with_back_end!(|cpu| {
            let after = discs.play(cpu, square);
            let replies = after.moves(cpu);
            let corner = count(square.bit() & CORNERS) - count(replies & CORNERS);
            2 * corner - 2 * after.difference() - count(replies) * depth.min(3) as i32
        })
    }

    #[inline]
    fn bounds(&self) -> RangeInclusive<Score> {
        -64..=64
    }

    #[inline]
    fn finish(&self, alpha: Score, beta: Score) -> Option<(Score, u64)> {
        endgame::finish(self.discs, alpha, beta)
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (mover, waiter) = if self.black_to_move { ('X', 'O') } else { ('O', 'X') };
        let symbol = |square: Square| match square.bit() {
            bit if self.discs.own & bit != 0 => mover,
            bit if self.discs.other & bit != 0 => waiter,
            _ => '-',
        };
        write!(f, "{} {mover}", Squares(!0).map(symbol).collect::<String>())
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Position({self})")
    }
}
