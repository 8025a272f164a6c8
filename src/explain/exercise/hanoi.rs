//! Questions on the Towers of Hanoi.

use super::question::{Draft, Expected, Prompt, Question};
use super::{Generator, within};
use crate::algorithms::hanoi::{self, letter};
use crate::error::Error;
use crate::explain::families;
use crate::explain::scene::{Row, counted};

/// A prime that divides no number of questions. Steps of this size visit each question once, and
/// neighbours in a class get questions that are far apart.
const STRIDE: u64 = 97;

/// The moves that are asked about: not the first and the last, if there are enough others.
fn asked_moves(disks: u32) -> std::ops::Range<u64> {
    if disks < 3 { 1..1 << disks } else { 2..(1 << disks) - 1 }
}

/// A tower has few questions, so they are taken in turn and not at random. Each asks for one move,
/// and for the pegs after one. Unless `size` says otherwise, the tower has enough for `count`.
pub(crate) fn generator(size: Option<usize>, count: usize) -> Result<Generator, Error> {
    let least = (4..7).find(|&disks| asked_moves(disks).count().pow(2) >= count).unwrap_or(7);
    let disks = within("--size", size.unwrap_or(least as usize), 1..=7)? as u32;
    Ok(Box::new(move |_, serial| {
        let (first, choices) = (asked_moves(disks).start, asked_moves(disks).count() as u64);
        let index = serial % choices.pow(2) * STRIDE % choices.pow(2);
        let (asked, after) = (first + index / choices, first + index % choices);
        let tower = counted(disks.into(), "disk");
        Draft {
            summary: format!("{tower}: move {asked}, and the pegs after move {after}"),
            difficulty: disks as usize,
            solve: Box::new(move || solve(disks, asked, after).expect("these moves exist")),
        }
    }))
}

fn solve(disks: u32, asked: u64, after: u64) -> Result<Question, hanoi::Error> {
    let (step, position) = (hanoi::nth_move(disks, asked)?, hanoi::position(disks, after)?);
    let (disk, from, to) = (step.disk(), letter(step.from()), letter(step.to()));
    let answer = format!(
        "Move {asked} takes disk {disk} from {from} to {to}. After move {after} the pegs are {}",
        position.to_string().replace('\n', " | ")
    );
    let mut solution = families::hanoi::explain(disks, 3, None)?.scene;
    solution.conclusions.push(answer.clone());
    let task = format!(
        "Move a tower of {} from peg A to peg C in the fewest moves, and never put a disk on a \
         smaller one. Draw the tree of calls, and list the moves. Which is move {asked}? Where are \
         the disks after move {after}?",
        counted(disks.into(), "disk")
    );
    let prompt = |(step, number): (hanoi::Move, u64)| Prompt {
        words: format!("From which peg to which does move {number} go?"),
        expected: Expected::Move(letter(step.from()), letter(step.to())),
    };
    let prompts = hanoi::moves(disks)?.zip(1..=asked.max(after)).map(prompt).collect();
    let stacks = vec![(1..=disks).rev().collect(), Vec::new(), Vec::new()];
    let shown = Row::Pegs { stacks, moved: 0..0, large: true };
    let question = Question::new("the Towers of Hanoi", task, shown, solution);
    Ok(Question { input: disks.to_string(), answer, prompts, ..question })
}
