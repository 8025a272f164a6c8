//! Boards as text: 64 squares, the side to move, and perhaps moves from there.

use super::transcript::{self, quote};
use crate::algorithms::minimax::board::{Square, is_layout};
use crate::algorithms::minimax::reversi::discs::Discs;
use crate::algorithms::minimax::reversi::geometry::{CENTRE, around};
use crate::algorithms::minimax::reversi::position::Position;

const BLACK: &str = "XxBb*●";
const WHITE: &str = "OoWw○";
const EMPTY: &str = "-._·–−";

/// Tells a board from a transcript. Only a transcript has row numbers, and its first one comes
/// early.
pub(super) fn is_board(text: &str) -> bool {
    let early = || symbols(text).take(8);
    early().any(is_square) && !early().any(|symbol| matches!(symbol, '1'..='9'))
}

fn symbols(text: &str) -> impl Iterator<Item = char> {
    text.chars().filter(|&symbol| !is_layout(symbol))
}

fn is_square(symbol: char) -> bool {
    [BLACK, WHITE, EMPTY].iter().any(|symbols| symbols.contains(symbol))
}

pub(super) fn read(text: &str) -> Result<Position, String> {
    let wrong_length = || {
        let found = symbols(text).count();
        format!("expected 64 squares and the side to move (X or O), found {found} symbols in all")
    };
    let (mut black, mut white, mut rest) = (0, 0, text.chars());
    for square in (0..64).map(Square) {
        match rest.find(|&symbol| !is_layout(symbol)).ok_or_else(wrong_length)? {
            symbol if BLACK.contains(symbol) => black |= square.bit(),
            symbol if WHITE.contains(symbol) => white |= square.bit(),
            symbol if EMPTY.contains(symbol) => {}
            symbol => return Err(format!("square {square} is {symbol:?}: expected X, O or -")),
        }
    }
    let rest = rest.as_str().trim_start_matches(is_layout);
    // One square too many must not pass for the side to move.
    let squares = symbols(rest).take_while(|&symbol| is_square(symbol)).count();
    if squares != 1 && squares == symbols(rest).count() {
        return Err(wrong_length());
    }
    let after = |symbols: &str, name: &str| match rest.split_at_checked(name.len()) {
        Some((word, moves)) if word.eq_ignore_ascii_case(name) => Some(moves),
        _ => rest.strip_prefix(|symbol| symbols.contains(symbol)),
    };
    let (discs, moves) = match (after(BLACK, "black"), after(WHITE, "white")) {
        (Some(moves), _) => (Discs { own: black, other: white }, moves),
        (_, Some(moves)) => (Discs { own: white, other: black }, moves),
        _ => return Err(format!("the side to move is {}: expected X or O", quote(rest))),
    };
    check(black | white).map_err(|reason| format!("impossible board: {reason}"))?;
    let position = Position { discs, black_to_move: discs.own == black };
    transcript::read(position, moves).map_err(|reason| format!("after the board, {reason}"))
}

/// Every game starts in the centre, and every disc is placed next to another.
fn check(discs: u64) -> Result<(), String> {
    if CENTRE & !discs != 0 {
        return Err(format!("{} is empty, but it starts filled", Square::first(CENTRE & !discs)));
    }
    let connected = (0..60).fold(CENTRE, |reached, _| reached | around(reached) & discs);
    match discs & !connected {
        0 => Ok(()),
        apart => Err(format!("the disc on {} is cut off from the centre", Square::first(apart))),
    }
}
