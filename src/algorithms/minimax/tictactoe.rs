//! Tic-tac-toe on 4×4 and 3×3 cells.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use super::board::{ParseError, Square, Squares, is_layout};
use super::game::{Game, Score};

/// The points for a full line.
const LINE: Score = 100;

/// Rows, columns and diagonals, as sets of squares with 8 bits to a row.
const LINES_3: [u32; 8] = [0x7, 0x700, 0x7_0000, 0x1_0101, 0x2_0202, 0x4_0404, 0x4_0201, 0x1_0204];
#[rustfmt::skip]
const LINES_4: [u32; 10] = [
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
struct Stones {
    squares: u32,
    /// Four bits a line, which count the stones on it. On 3×3 they start at 1, so that 4 always
    /// means a full line.
    counts: u64,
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

/// The least of the eight images of two 4×4 boards that lie side by side in rows of 8 bits.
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
    own: Stones,
    other: Stones,
    side: u8,
    empty_cells: u8,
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
    fn cells(&self) -> u32 {
        if self.side == 4 { 0x0f0f_0f0f } else { 0x07_0707 }
    }

    #[inline]
    fn lines_through(&self, square: Square) -> u64 {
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

    /// Refuses a board that no game leads to.
    fn check(&self) -> Result<(), String> {
        let lines: &[u32] = if self.side == 4 { &LINES_4 } else { &LINES_3 };
        let full = |stones: Stones| lines.iter().filter(move |&&line| line & !stones.squares == 0);
        let name = |&line: &u32| {
            format!("from {} to {}", Square::first(line.into()), Square(line.ilog2() as u8))
        };
        let (mover, waiter) = if self.x_to_move() { ('x', 'o') } else { ('o', 'x') };
        if let Some(line) = full(self.own).next() {
            return Err(format!("{waiter} moved after {mover} had won {}", name(line)));
        }
        if full(self.other).fold(u32::MAX, |shared, line| shared & line) == 0 {
            let names: Vec<String> = full(self.other).map(name).collect();
            return Err(format!("no one move gives {waiter} the lines {}", names.join(" and ")));
        }
        Ok(())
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

impl FromStr for TicTacToe {
    type Err = ParseError;

    /// Case, spaces and `/`, `|` or `,` between cells do not matter; `-` and `_` are empty too.
    fn from_str(text: &str) -> Result<Self, ParseError> {
        let symbols = || text.chars().filter(|&symbol| !is_layout(symbol));
        let known = |symbol: &char| "xXoO.-_·".contains(*symbol);
        if let Some((i, symbol)) = symbols().enumerate().find(|(_, symbol)| !known(symbol)) {
            return Err(ParseError(format!("cell {} is {symbol:?}: expected x, o or .", i + 1)));
        }
        let empty = match symbols().count() {
            9 => Self::THREE_BY_THREE,
            16 => Self::FOUR_BY_FOUR,
            cells => return Err(ParseError(format!("expected 16 or 9 cells, found {cells}"))),
        };
        let (mut x, mut o) = (empty.own, empty.own);
        for (square, symbol) in Squares(empty.cells().into()).zip(symbols()) {
            let stones = match symbol {
                'x' | 'X' => &mut x,
                'o' | 'O' => &mut o,
                _ => continue,
            };
            stones.squares |= square.bit() as u32;
            stones.counts += empty.lines_through(square);
        }
        let impossible = |reason: String| ParseError(format!("impossible board: {reason}"));
        let (xs, os) = (x.squares.count_ones(), o.squares.count_ones());
        if xs != os && xs != os + 1 {
            let reason = format!("{xs} x and {os} o, but x begins and the players take turns");
            return Err(impossible(reason));
        }
        let (own, other) = if xs == os { (x, o) } else { (o, x) };
        let board = Self { own, other, empty_cells: empty.empty_cells - (xs + os) as u8, ..empty };
        board.check().map(|()| board).map_err(impossible)
    }
}

impl fmt::Display for TicTacToe {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (x, o) = if self.x_to_move() { (self.own, self.other) } else { (self.other, self.own) };
        let symbol = |square: Square| match square.bit() as u32 {
            bit if x.squares & bit != 0 => 'x',
            bit if o.squares & bit != 0 => 'o',
            _ => '.',
        };
        f.pad(&Squares(self.cells().into()).map(symbol).collect::<String>())
    }
}

impl fmt::Debug for TicTacToe {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "TicTacToe({self})")
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::fork::Sequential;
    use crate::minimax::minimax;
    use crate::seeded::Seeded;

    /// Points as the rules state them, from the board's text.
    fn points(cells: &[u8], player: u8) -> Score {
        let n = cells.len().isqrt();
        let rows = (0..n).map(|i| (i * n, 1));
        let lines = rows.chain((0..n).map(|i| (i, n))).chain([(0, n + 1), (n - 1, n - 1)]);
        let stones = |(start, step)| (0..n).filter(|i| cells[start + i * step] == player).count();
        lines.map(stones).map(|count| if count == n { 100 } else { Score::from(count == 3) }).sum()
    }

    #[test]
    fn three_by_three_has_the_known_games_and_nodes() {
        let all = minimax(Sequential, &TicTacToe::THREE_BY_THREE, u32::MAX);
        assert_eq!((all.value, all.leaves, all.nodes), (0, 255_168, 549_946));
    }

    #[test]
    fn four_by_four_has_the_known_positions() {
        fn visit(board: TicTacToe, code: usize, seen: &mut [u64]) {
            seen[code / 64] |= 1 << (code % 64);
            let stone = if board.x_to_move() { 1 } else { 2 };
            for square in board.moves() {
                let code = code + stone * 3usize.pow((4 * square.row() + square.column()) as u32);
                if seen[code / 64] >> (code % 64) & 1 == 0 {
                    visit(board.play(square), code, seen);
                }
            }
        }
        let mut seen = vec![0; 3usize.pow(16).div_ceil(64)];
        visit(TicTacToe::FOUR_BY_FOUR, 0, &mut seen);
        assert_eq!(seen.iter().map(|word| word.count_ones()).sum::<u32>(), 9_722_011);
    }

    #[test]
    fn scores_follow_the_rules_and_stay_within_all_earlier_bounds() {
        let mut random = Seeded::new(4);
        for empty in [TicTacToe::THREE_BY_THREE, TicTacToe::FOUR_BY_FOUR].repeat(2000) {
            let (mut board, mut lower, mut upper) = (empty, Score::MIN + 1, Score::MAX);
            loop {
                let text = board.to_string();
                let for_x = points(text.as_bytes(), b'x') - points(text.as_bytes(), b'o');
                assert_eq!(board.score(), if board.x_to_move() { for_x } else { -for_x }, "{text}");
                assert_eq!(text.parse(), Ok(board));
                lower = lower.max(*board.bounds().start());
                upper = upper.min(*board.bounds().end());
                assert!((lower..=upper).contains(&board.score()), "{text}");
                let Some(square) = board.moves().nth(random.below(board.moves().count())) else {
                    break;
                };
                (board, lower, upper) = (board.play(square), -upper, -lower);
            }
        }
    }

    #[test]
    fn boards_share_a_key_exactly_if_they_are_images_of_each_other() {
        let mut boards = vec![TicTacToe::FOUR_BY_FOUR];
        // The orbits of the square's symmetries, by Burnside's lemma.
        for orbits in [3, 33, 219] {
            let children =
                |&board: &TicTacToe| Vec::from_iter(board.moves().map(|m| board.play(m)));
            boards = boards.iter().flat_map(children).collect();
            assert_eq!(boards.iter().map(Game::key).collect::<HashSet<_>>().len(), orbits);
        }
    }

    #[test]
    fn exactly_the_reachable_boards_are_read() {
        let (mut reachable, mut open) = (HashSet::new(), vec![TicTacToe::THREE_BY_THREE]);
        while let Some(board) = open.pop() {
            if reachable.insert(board) {
                open.extend(board.moves().map(|square| board.play(square)));
            }
        }
        let text = |code: usize| -> String {
            (0..9).map(|cell| ['.', 'x', 'o'][code / 3usize.pow(cell) % 3]).collect()
        };
        let read: HashSet<TicTacToe> = (0..19_683).filter_map(|i| text(i).parse().ok()).collect();
        assert_eq!((read.len(), read), (5478, reachable));
    }

    #[test]
    fn errors_name_the_place() {
        for (text, message) in [
            ("xo.?.....", "cell 4 is '?'"),
            ("xo.", "found 3"),
            ("oo.......", "0 x and 2 o"),
            ("xxxoo.o..", "o moved after x had won from a1 to c1"),
            ("xxxx ooo. xxxx oooo", "x moved after o had won from a4 to d4"),
        ] {
            let error = text.parse::<TicTacToe>().unwrap_err().to_string();
            assert!(error.contains(message), "{text}: {error}");
        }
        assert_eq!("X-O / _x. |...".parse(), "x.o.x....".parse::<TicTacToe>());
    }
}
