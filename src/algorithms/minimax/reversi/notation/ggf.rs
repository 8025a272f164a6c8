//! The Generic Game Format of the game server GGS: `(;GM[Othello]BO[8 SQUARES *]B[E6]W[F4];)`.

use super::board;
use super::transcript::{before, check_move, colour, quote, read_move};
use crate::algorithms::minimax::board::is_layout;
use crate::algorithms::minimax::game::Game;
use crate::algorithms::minimax::reversi::position::{Move, Position};

/// The position at the end of a game or on a lone board, unless `text` is neither.
pub(super) fn read(text: &str) -> Option<Result<Position, String>> {
    let text = text.trim_matches(is_layout);
    if let Some((_, properties)) = text.split_once("(;").filter(|_| text.contains("GM[")) {
        return Some(game(properties));
    }
    let inside = text.trim_start_matches("BO[").trim_start_matches('[').trim_end_matches(']');
    let (size, squares) = inside.split_once(char::is_whitespace)?;
    (size.parse::<u8>().is_ok() && board::is_board(squares)).then(|| sized_board(inside))
}

fn sized_board(text: &str) -> Result<Position, String> {
    match text.trim_start().split_once(char::is_whitespace) {
        Some(("8", squares)) => {
            board::read(squares).map_err(|reason| format!("GGS board: {reason}"))
        }
        _ => Err(format!("the GGS board has the size {}: only 8 is played", quote(text))),
    }
}

fn game(mut rest: &str) -> Result<Position, String> {
    let (mut position, mut number) = (Position::START, 0);
    while let Some((name, after)) = rest.split_once('[') {
        if name.contains("(;") {
            return Err("there is more than one GGF game: give one".into());
        }
        let name = name.rsplit(|symbol: char| !symbol.is_ascii_uppercase()).next().unwrap_or(name);
        let (value, after) =
            after.split_once(']').ok_or_else(|| format!("GGF game: {} has no `]`", quote(name)))?;
        match name {
            "GM" if value == "2" => {
                return Err("this is an SGF game: save it as GGF or as a transcript".into());
            }
            "GM" if !["othello", "reversi"].contains(&&*value.to_lowercase()) => {
                return Err(format!("the game is {}: expected Othello in GGF", quote(value)));
            }
            "TY" if value.contains('a') => {
                return Err("the GGF game is anti-Othello, which is not played".into());
            }
            "BO" => position = sized_board(value)?,
            "B" | "W" => {
                number += 1;
                position = play(position, name == "B", value)
                    .map_err(|reason| format!("GGF game: move {number}, {reason}"))?;
            }
            _ => {}
        }
        rest = after;
    }
    if rest.contains(";)") {
        Ok(position)
    } else {
        Err("the GGF game is cut off before its `;)`".into())
    }
}

/// A move may have its evaluation and its time behind it: `E6/-1.5/0.2`.
fn play(position: Position, black: bool, text: &str) -> Result<Position, String> {
    let Some((written, "")) = read_move(text.split('/').next().unwrap_or(text).trim()) else {
        return Err(format!("{}, is not a1 to h8, or pass", quote(text)));
    };
    // Some servers record a pass after the last move.
    if written == Move::Pass && position.moves().next().is_none() {
        return Ok(position);
    }
    let position = before(position, written);
    if black != position.black_to_move {
        return Err(format!("{written}, is {}'s on {}'s turn", colour(black), colour(!black)));
    }
    check_move(&position, written).map(|()| position.play(written))
}
