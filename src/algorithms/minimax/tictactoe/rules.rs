//! The rules. A position keeps a count of the stones on each line.

use std::ops::RangeInclusive;

use crate::algorithms::minimax::board::{Square, Squares};
use crate::algorithms::minimax::game::{Game, Score};

/// The points for a full line.
const LINE: Score = 100;

/// Rows, columns and diagonals, as sets of squares with 8 bits to a row.
pub(super) const LINES_3: [u32; 8] =
    [0x7, 0x700, 0x7_0000, 0x1_0101, 0x2_0202, 0x4_0404, 0x4_0201, 0x1_0204];
#[rustfmt::skip]
pub(super) const LINES_4: [u32; 10] = [
    0xf, 0xf00, 0xf_0000, 0xf00_0000,
    0x101_0101, 0x202_0202, 0x404_0404, 0x808_0808,
    0x804_0201, 0x102_0408,
];

/// For each square, a 1 in the counter of every line through it.
const fn counters(lines: &[u32]) -> [u64; 32] {
    let (mut counters, mut i) = ([0; 32], 0);
    while i < 32 * lines.len() {
        counters[i % 32] |= ((lines[i / 32] >> (i % 32) & 1) as u64) << (4 * (i / 32));
        i += 1;
    }
    counters
}

static COUNTERS: [[u64; 32]; 2] = [counters(&LINES_3), counters(&LINES_4)];
/// A 1 in each of the ten counters.
const ONES: u64 = 0x11_1111_1111;

/// One player's stones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Stones {
    pub(super) squares: u32,
    /// Four bits a line, which count the stones on it. On 3×3 they start at 1, so that 4 always
    /// means a full line.
    pub(super) counts: u64,
}

impl Stones {
    /// A 1 in the counter of each line that holds at least `count`.
    #[inline]
    fn lines_with(self, count: u64) -> u64 {
        (self.counts + (8 - count) * ONES) >> 3 & ONES
    }
}

/// The number of counters that hold a 1.
#[inline]
fn total(lines: u64) -> Score {
    (lines.wrapping_mul(ONES) >> 36 & 0xf) as Score
}

/// The smallest of the eight rotations and reflections of two 4×4 boards, which lie side by side in
/// rows of 8 bits.
#[inline]
fn least_image(boards: u32) -> u32 {
    let swap = |bits: u32, lower: u32, distance: u32| {
        let differing = (bits ^ bits >> distance) & lower;
        bits ^ differing ^ differing << distance
    };
    let mirror = |bits| swap(swap(bits, 0x5555_5555, 1), 0x3333_3333, 2);
    let transposed = swap(swap(boards, 0x00aa_00aa, 7), 0x0000_cccc, 14);
    let upright = [boards, mirror(boards), transposed, mirror(transposed)];
    upright.into_iter().fold(u32::MAX, |least, image| least.min(image).min(image.swap_bytes()))
}

/// A position of tic-tac-toe. x begins, and a full line or a full board ends the game.
///
/// A full line gives its player 100 points. On 4×4, a line with exactly three of a player's
/// stones gives 1 point, whatever the fourth cell holds. The score is the points of the side to
/// move minus the opponent's.
///
/// A position is written as 16 or 9 of `x`, `o` and `.`, row by row.
///
/// ```
/// use recurve::minimax::{Game, TicTacToe};
///
/// let full: TicTacToe = "ooxx oxoo oxxo xoxx".parse()?;
/// assert_eq!((full.x_to_move(), full.score()), (true, 2));
/// # Ok::<(), recurve::minimax::ParseError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct TicTacToe {
    pub(super) own: Stones,
    pub(super) other: Stones,
    pub(super) side: u8,
    pub(super) empty_cells: u8,
}

impl TicTacToe {
    /// The empty 3×3 board.
    pub const THREE_BY_THREE: Self = Self::empty(3, ONES >> 8);
    /// The empty 4×4 board.
    pub const FOUR_BY_FOUR: Self = Self::empty(4, 0);

    const fn empty(side: u8, counts: u64) -> Self {
        let none = Stones { squares: 0, counts };
        Self { own: none, other: none, side, empty_cells: side * side }
    }

    /// The cells in a row: 3 or 4.
    pub fn side(&self) -> usize {
        self.side.into()
    }

    /// Whether it is x's turn, or would be if the game went on.
    pub fn x_to_move(&self) -> bool {
        (self.side * self.side - self.empty_cells).is_multiple_of(2)
    }

    #[inline]
    pub(super) fn cells(&self) -> u32 {
        if self.side == 4 { 0x0f0f_0f0f } else { 0x07_0707 }
    }

    #[inline]
    pub(super) fn lines_through(&self, square: Square) -> u64 {
        COUNTERS[usize::from(self.side == 4)][square.index() % 32]
    }

    #[inline]
    fn is_won(&self) -> bool {
        self.other.lines_with(4) != 0
    }

    #[inline]
    fn points(&self, threes: u64, fours: u64) -> Score {
        LINE * total(fours) + if self.side == 4 { total(threes & !fours) } else { 0 }
    }

    /// The points that `stones` have, and the most that `moves` more can make of them.
    #[inline]
    fn prospects(&self, stones: Stones, against: Stones, moves: u8) -> (Score, Score) {
        let head_start = u64::from(4 - self.side);
        let within_reach = |count: u64| {
            let room = !against.lines_with(5 - count + head_start);
            stones.lines_with(count.saturating_sub(moves.into())) & room
        };
        let now = self.points(stones.lines_with(3), stones.lines_with(4));
        (now, self.points(within_reach(3), within_reach(4)))
    }
}

impl Game for TicTacToe {
    type Move = Square;

    #[inline]
    fn moves(&self) -> impl Iterator<Item = Square> {
        let free = self.cells() & !(self.own.squares | self.other.squares);
        Squares(if self.is_won() { 0 } else { free.into() })
    }

    #[inline]
    fn play(&self, square: Square) -> Self {
        let squares = self.own.squares | square.bit() as u32;
        let other = Stones { squares, counts: self.own.counts + self.lines_through(square) };
        Self { own: self.other, other, side: self.side, empty_cells: self.empty_cells - 1 }
    }

    #[inline]
    fn score(&self) -> Score {
        let points = |stones: Stones| self.points(stones.lines_with(3), stones.lines_with(4));
        points(self.own) - points(self.other)
    }

    /// On 4×4, a board shares its key with its turned and mirrored images.
    #[inline]
    fn key(&self) -> Option<u64> {
        let both = self.own.squares | self.other.squares << 4;
        Some(if self.side == 4 { least_image(both).into() } else { u64::from(both) | 1 << 32 })
    }

    #[inline]
    fn plies_left(&self) -> u32 {
        if self.is_won() { 0 } else { self.empty_cells.into() }
    }

    /// Wins first, then blocks, then the cells on the lines that are closest to scoring.
    #[inline]
    fn priority(&self, square: Square, _depth: u32) -> i32 {
        let (through, head_start) = (self.lines_through(square), u64::from(4 - self.side));
        let urgency = |stones: Stones, against: Stones, win: Score| {
            let free = through & !against.lines_with(1 + head_start);
            let scoring = through & !against.lines_with(2 + head_start);
            win * total(free & stones.lines_with(3))
                + 4 * total(scoring & stones.lines_with(2))
                + 2 * total(scoring & stones.lines_with(1))
                + total(scoring)
        };
        (urgency(self.own, self.other, 1000) + urgency(self.other, self.own, 200)) as i32
    }

    /// Points are never lost, and only the lines with room left can bring more.
    #[inline]
    fn bounds(&self) -> RangeInclusive<Score> {
        let (own, own_most) = self.prospects(self.own, self.other, self.empty_cells.div_ceil(2));
        let (other, other_most) = self.prospects(self.other, self.own, self.empty_cells / 2);
        own - other_most..=own_most - other
    }
}
