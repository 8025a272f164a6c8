//! A question, its solution, and the prompts through which a student can try it.

use crate::explain::render::text;
use crate::explain::scene::{Row, Scene, Shape};

/// Where the lines of a question are broken, to fit any editor or sheet of paper.
const COLUMNS: usize = 80;

/// A question that is not solved yet.
pub(crate) struct Draft {
    /// All that tells it from other questions of its kind, in one line.
    pub(super) summary: String,
    /// In a unit of its kind, such as comparisons or pruned leaves.
    pub(super) difficulty: usize,
    pub(super) solve: Box<dyn FnOnce() -> Question>,
}

impl Draft {
    pub(super) fn solve(self, id: String) -> Question {
        let mut question = Question { summary: self.summary, ..(self.solve)() };
        question.posed.title = format!("Exercise {id}: {}", question.posed.title);
        question.solution.title = format!("Solution {id}. {}", question.solution.title);
        Question { id, ..question }
    }
}

#[derive(Default)]
pub(crate) struct Question {
    /// The kind, the seed and, in a class, the question's number: `tree-7-12`.
    pub(crate) id: String,
    pub(super) summary: String,
    /// What the question is about, as the command of the same name reads it.
    pub(crate) input: String,
    /// The drawing of the question. Its captions are the tasks.
    pub(crate) posed: Scene,
    pub(crate) solution: Scene,
    pub(crate) solution_text: String,
    /// In one line, for the key.
    pub(super) answer: String,
    pub(super) prompts: Vec<Prompt>,
}

impl Question {
    /// A question on a `topic` whose drawing is the one row that is `shown`.
    pub(super) fn new(topic: &str, task: String, shown: Row, solution: Scene) -> Self {
        let mut posed = Scene { title: topic.into(), captions: vec![task], ..Scene::default() };
        let figure = posed.add(None, Shape::Card);
        posed.write(figure, 0, shown);
        Self { posed, solution_text: text(&solution), solution, ..Self::default() }
    }

    /// The tasks are comments, so that a command can read the file as it is.
    pub(crate) fn text(&self) -> String {
        let comment = textwrap::Options::new(COLUMNS).initial_indent("# ").subsequent_indent("# ");
        let lines = [&self.posed.title].into_iter().chain(&self.posed.captions);
        String::from_iter(lines.map(|line| textwrap::fill(line, &comment) + "\n"))
            + &self.input
            + "\n"
    }
}

/// One thing that the question's page asks for.
pub(super) struct Prompt {
    pub(super) words: String,
    pub(super) expected: Expected,
}

pub(super) enum Expected {
    Numbers(Vec<i128>),
    /// The pegs that a disk leaves and lands on.
    Move(char, char),
    /// For each leaf, whether it is to be marked.
    Leaves(Vec<bool>),
    /// The options, and the index of the right one.
    Choice(Vec<String>, usize),
}

impl Prompt {
    pub(super) fn numbers(words: impl Into<String>, numbers: impl Into<Vec<i128>>) -> Self {
        Self { words: words.into(), expected: Expected::Numbers(numbers.into()) }
    }
}

/// `3, -1, 2`.
pub(super) fn listed<T: ToString>(items: &[T]) -> String {
    Vec::from_iter(items.iter().map(T::to_string)).join(", ")
}
