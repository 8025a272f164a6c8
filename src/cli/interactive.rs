//! A person against the computer, in the terminal.

use std::fmt::Display;
use std::io::{self, BufRead};

use super::failure::{Failure, Outcome};
use super::output;
use crate::algorithms::minimax::Game;
use crate::tokens::quote;

/// How a game's position is shown.
pub(super) trait Board: Game<Move: Display> + Copy {
    fn diagram(&self) -> String;
    fn side_to_move(&self) -> &'static str;
    /// What follows "You win", once the game is over.
    fn margin(&self) -> String;
}

/// Plays until the game is over, or the person leaves. `think` is the computer's choice of a move.
pub(super) fn play<B: Board>(
    mut board: B,
    computer_begins: bool,
    json: bool,
    mut think: impl FnMut(&B) -> Option<B::Move>,
) -> Outcome {
    if json {
        return Err(Failure::usage("a game in the terminal cannot be printed as --json"));
    }
    output::line("Type a move such as b2, or one of hint, undo and quit.")?;
    let (mut persons_turn, mut earlier) = (!computer_begins, Vec::new());
    let first_move = |board: B| board.moves().next();
    while let Some(first) = first_move(board) {
        let chosen = if !persons_turn {
            let chosen = think(&board).unwrap_or(first);
            output::line(format_args!("The computer's move is {chosen}."))?;
            chosen
        } else if first.to_string() == "pass" {
            output::line(format_args!("\n{}\n\nYou have no move, so you pass.", board.diagram()))?;
            first
        } else {
            let Some(chosen) = ask(&mut board, &mut earlier, &mut think)? else {
                return output::line("You left the game unfinished.");
            };
            earlier.push(board);
            chosen
        };
        (board, persons_turn) = (board.play(chosen), !persons_turn);
    }
    let result = match if persons_turn { board.score() } else { -board.score() } {
        0 => "It is a draw".into(),
        1.. => format!("You win{}", board.margin()),
        _ => format!("The computer wins{}", board.margin()),
    };
    output::line(format_args!("\n{}\n\n{result}.", board.diagram()))
}

/// Asks until it gets a legal move; `None` if the person leaves. `undo` takes `board` back to the
/// last of `earlier`.
fn ask<B: Board>(
    board: &mut B,
    earlier: &mut Vec<B>,
    think: &mut impl FnMut(&B) -> Option<B::Move>,
) -> Outcome<Option<B::Move>> {
    output::line(format_args!("\n{}\n", board.diagram()))?;
    loop {
        let legal = board.moves().map(|legal| legal.to_string()).collect::<Vec<_>>().join(" ");
        output::stream(|out| {
            write!(out, "You are {}, and can play {legal}: ", board.side_to_move())
        })?;
        let Some(Ok(line)) = io::stdin().lock().split(b'\n').next() else { return Ok(None) };
        let typed = String::from_utf8_lossy(&line).to_lowercase().replace(char::is_whitespace, "");
        if let Some(chosen) = board.moves().find(|legal| legal.to_string() == typed) {
            return Ok(Some(chosen));
        }
        output::line(match typed.as_str() {
            "" => continue,
            "quit" | "q" | "exit" => return Ok(None),
            "hint" => think(board)
                .map(|best| format!("The computer would play {best}."))
                .unwrap_or_default(),
            "undo" if earlier.is_empty() => "You have made no move to take back.".into(),
            "undo" => {
                *board = earlier.pop().unwrap_or(*board);
                format!("\n{}\n", board.diagram())
            }
            _ => format!("{} is not a legal move here.", quote(&typed)),
        })?;
    }
}
