//! What the board games share: the names of squares, and the error of a misread position.

use std::fmt;

/// A square of a board of up to 8×8. It prints as `a1`, the top left one, to `h8`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Square(pub(super) u8);

impl Square {
    /// The row, from 0 at the top.
    pub const fn row(self) -> usize {
        self.0 as usize / 8
    }

    /// The column, from 0 at the left.
    pub const fn column(self) -> usize {
        self.0 as usize % 8
    }

    /// The lowest square of a set that is not empty.
    #[inline(always)]
    pub(super) const fn first(set: u64) -> Self {
        Self(set.trailing_zeros() as u8)
    }

    #[inline(always)]
    pub(super) const fn index(self) -> usize {
        self.0 as usize % 64
    }

    #[inline(always)]
    pub(super) const fn bit(self) -> u64 {
        1 << self.index()
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{}{}", char::from(b'a' + self.0 % 8), self.row() + 1))
    }
}

impl fmt::Debug for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// The squares of a set, in reading order.
pub(super) struct Squares(pub(super) u64);

impl Iterator for Squares {
    type Item = Square;

    #[inline(always)]
    fn next(&mut self) -> Option<Square> {
        let set = self.0;
        self.0 &= set.wrapping_sub(1);
        (set != 0).then_some(Square::first(set))
    }
}

/// Whether `symbol` only lays a board out: spaces, separators of rows, quotes and the like.
pub(super) fn is_layout(symbol: char) -> bool {
    symbol.is_whitespace() || "/|,\"'“”‘’\u{feff}\u{200b}".contains(symbol)
}

/// Why a text is no position, and where.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParseError(pub(super) String);

impl fmt::Display for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for ParseError {}
