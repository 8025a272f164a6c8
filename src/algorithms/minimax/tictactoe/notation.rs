//! Reading and printing boards.

use std::fmt;
use std::str::FromStr;

use super::rules::{LINES_3, LINES_4, Stones, TicTacToe};
use crate::algorithms::minimax::board::{ParseError, Square, Squares, is_layout};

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

impl TicTacToe {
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
