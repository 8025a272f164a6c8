//! Reading positions, in the forms that Reversi players and programs write them.

mod board;
mod ggf;
pub(crate) mod obf;
#[cfg(test)]
mod tests;
mod transcript;

use std::str::FromStr;

use super::position::Position;
use crate::algorithms::minimax::board::ParseError;

impl FromStr for Position {
    type Err = ParseError;

    /// Reads a transcript, a board, a board and then a transcript, or a game or a board in GGF.
    ///
    /// Case and spacing do not matter. A transcript may number its moves and leave its passes
    /// out. A board may be followed by `;` and anything else, as in an `.obf` file.
    fn from_str(text: &str) -> Result<Self, ParseError> {
        let head = text.split(';').next().unwrap_or(text);
        match ggf::read(text) {
            Some(read) => read,
            None if board::is_board(head) => board::read(head),
            None => transcript::read(Position::START, text),
        }
        .map_err(ParseError)
    }
}
