//! Minimax on a board explained: the positions that it looks at, and the value that each gets.

use std::fmt::Display;

use serde_json::{Value, json};

use crate::algorithms::fork::{Sequential, record};
use crate::algorithms::minimax::tree::Player;
use crate::algorithms::minimax::{Game, Score, minimax};
use crate::explain::calls::Visit;
use crate::explain::explained::{Explained, raw};
use crate::explain::scene::{Mark, Row, Scene, Style, Tone, counted};

/// The side of a square of the board, in pixels.
const SQUARE: f64 = 15.0;

/// Explains the search of `position`, `moves` ahead. The game's `name` goes into the title, and
/// the sentence on its `scoring` under it. A position must print as its squares, row after row.
pub(crate) fn explain<G: Game<Move: Display> + Display>(
    (name, scoring): (&str, &str),
    x_moves_first: bool,
    position: &G,
    moves: u32,
    depth: Option<usize>,
) -> Explained {
    let moves = moves.min(position.plies_left());
    let (found, recording) = record(|fork| minimax(fork, position, moves));
    let best = found.best.map(|best| best.to_string());
    let first = if x_moves_first { 'X' } else { 'O' };
    let mut scene = Scene {
        title: format!("Minimax in {name}, {} ahead", counted(moves.into(), "move")),
        outcome: format!("value {}", found.value),
        captions: vec![format!(
            "{first} moves first here, and is called MAX. The other player is MIN. MAX takes the \
             move with the highest value, and MIN the one with the lowest. {scoring}"
        )],
        footnote: "Each box shows a move, the board after it, and the value of that board for MAX. \
                   Thick lines follow the best moves.",
        ..Scene::default()
    };
    let (mut calls, first) = (Vec::new(), Visit::first(&recording, depth));
    let (_, path) = narrate(&mut scene, &mut calls, None, first, position, moves);
    for figure in path {
        scene.figures[figure].style = (Style::Best, scene.steps.len());
    }
    scene.conclusions.push(match &best {
        Some(best) => format!("A best move is {best}, and its value is {}.", found.value),
        None => format!("The game is over, and its value is {}.", found.value),
    });
    let explained = Explained::new(scene, recording.levels(), "leaves", &raw(&calls));
    explained.with_answer(raw(&json!({ "move": best, "value": found.value })))
}

/// Describes the call after a move from `parent`. Returns its value for MAX, and the figures along
/// its best moves.
fn narrate<G: Game<Move: Display> + Display>(
    scene: &mut Scene,
    calls: &mut Vec<Value>,
    parent: Option<(usize, String)>,
    visit: Visit<'_>,
    position: &G,
    moves: u32,
) -> (Score, Vec<usize>) {
    let (player, text) = (Player::Max.after(visit.depth), position.to_string());
    let sign = if player == Player::Max { 1 } else { -1 };
    let value = sign * minimax(Sequential, position, moves).value;
    calls.push(json!({ "depth": visit.depth, "position": text, "value": value }));
    let figure = scene.add_call(parent.as_ref().map(|parent| parent.0), visit);
    scene.figures[figure].since += usize::from(parent.is_some());
    let place = parent.map_or("at the start".into(), |(_, legal)| format!("after {legal}"));
    scene.write(figure, 0, Row::Text(place.clone(), Tone::Plain));
    scene.write(figure, 1, board(&text));

    let (children, mut path) = (visit.children(), Vec::new());
    let words = if !children.is_empty() {
        scene.step(
            figure,
            format!("{place}, {player} has {}", counted(children.len() as u64, "move")),
        );
        let mut values = Vec::new();
        for (legal, &child) in position.moves().zip(&children) {
            let parent = Some((figure, format!("{legal}")));
            let (found, below) =
                narrate(scene, calls, parent, child, &position.play(legal), moves - 1);
            values.push(found.to_string());
            if found == value && path.is_empty() {
                path = below;
            }
        }
        let end = if player == Player::Max { "highest" } else { "lowest" };
        format!("{place}, {player} takes the {end} of {}", values.join(", "))
    } else if visit.is_cut() {
        format!("{place}, the rest of the search is not shown")
    } else if position.moves().next().is_none() {
        format!("{place}, the game is over")
    } else {
        format!("{place}, the search looks no further")
    };
    scene.step(figure, words).result(format!("value {value}"));
    scene.write(figure, 2, Row::Text(format!("value {value}"), Tone::Chosen));
    (value, [vec![figure], path].concat())
}

/// The squares at the start of `text`, of which `x` and `o` are taken.
fn board(text: &str) -> Row {
    let squares = text.split(' ').next().unwrap_or_default().to_ascii_uppercase();
    let side = squares.len().isqrt();
    let (end, mut marks) = (SQUARE * side as f64, Vec::new());
    for at in (0..=side).map(|line| SQUARE * line as f64) {
        marks.push(Mark::Line((at, 0.0), (at, end), Tone::Faded));
        marks.push(Mark::Line((0.0, at), (end, at), Tone::Faded));
    }
    for (square, stone) in squares.chars().enumerate().filter(|(_, stone)| stone.is_alphabetic()) {
        let (column, row) = ((square % side) as f64, (square / side) as f64);
        marks.push(Mark::Label((SQUARE * (column + 0.5), SQUARE * (row + 0.82)), stone.into()));
    }
    Row::Sketch((end, end), marks)
}
