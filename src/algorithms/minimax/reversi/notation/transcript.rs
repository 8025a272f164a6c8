//! Moves as text: `f5d6c3`, or `1. F5 D6 2. C3`.

use crate::algorithms::minimax::board::{Square, is_layout};
use crate::algorithms::minimax::game::Game;
use crate::algorithms::minimax::reversi::position::{Move, Position};

/// The position after the moves in `rest`.
pub(super) fn read(mut position: Position, mut rest: &str) -> Result<Position, String> {
    let is_gap = |symbol: char| is_layout(symbol) || ".;:-–()".contains(symbol);
    for number in 1.. {
        rest = rest.trim_start_matches(is_gap);
        let after_digits = rest.trim_start_matches(|symbol: char| symbol.is_ascii_digit());
        if after_digits.starts_with(['.', ')', ':']) {
            rest = after_digits.trim_start_matches(is_gap);
        }
        if rest.is_empty() {
            break;
        }
        let Some((written, after)) = read_move(rest) else {
            return Err(format!("move {number} is {}: expected a1 to h8, or pass", quote(rest)));
        };
        position = before(position, written);
        check_move(&position, written).map_err(|reason| format!("move {number}, {reason}"))?;
        (position, rest) = (position.play(written), after);
    }
    Ok(position)
}

/// The move at the start of `text`, and what follows it.
pub(super) fn read_move(text: &str) -> Option<(Move, &str)> {
    for pass in ["pass", "pa", "ps"] {
        if text.get(..pass.len()).is_some_and(|start| start.eq_ignore_ascii_case(pass)) {
            return Some((Move::Pass, &text[pass.len()..]));
        }
    }
    let column = text.bytes().next()?.to_ascii_lowercase().checked_sub(b'a').filter(|&c| c < 8)?;
    let rest = text[1..].trim_start();
    let row = rest.bytes().next()?.checked_sub(b'1').filter(|&row| row < 8)?;
    Some((Move::Place(Square(8 * row + column)), &rest[1..]))
}

/// The position that `written` is played in: after a pass, if one is forced and was left out.
pub(super) fn before(position: Position, written: Move) -> Position {
    let left_out = written != Move::Pass && position.moves().eq([Move::Pass]);
    if left_out { position.play(Move::Pass) } else { position }
}

pub(super) fn colour(black: bool) -> &'static str {
    if black { "Black" } else { "White" }
}

/// Says what could be played instead, if `written` is illegal.
pub(super) fn check_move(position: &Position, written: Move) -> Result<(), String> {
    if position.moves().any(|legal| legal == written) {
        return Ok(());
    }
    let legal: Vec<String> = position.moves().map(|legal| legal.to_string()).collect();
    Err(match colour(position.black_to_move) {
        _ if legal.is_empty() => format!("{written}, is illegal: the game is over"),
        mover => format!("{written}, is illegal: {mover} can play {}", legal.join(", ")),
    })
}

/// The start of `text`, fit for a message.
pub(super) fn quote(text: &str) -> String {
    let word = text.split_whitespace().next().unwrap_or_default();
    format!("{:?}", word.chars().take(12).collect::<String>())
}
