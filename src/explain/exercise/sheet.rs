//! A question and its solution.

use crate::explain::render::text;
use crate::explain::scene::{Row, Scene, Shape};

/// Where the lines of a question are broken, to fit any editor or sheet of paper.
const COLUMNS: usize = 80;

pub(crate) struct Sheet {
    /// What the question is about, as the command of the same name reads it.
    pub(crate) input: String,
    /// Its captions are the tasks.
    pub(crate) question: Scene,
    pub(crate) solution: Scene,
    pub(crate) solution_text: String,
}

impl Sheet {
    /// A question whose drawing is the one row that is `shown`.
    pub(crate) fn new(
        title: &str,
        task: String,
        input: String,
        shown: Row,
        solution: Scene,
    ) -> Self {
        let mut question = Scene { title: title.into(), captions: vec![task], ..Scene::default() };
        let figure = question.add(None, Shape::Card);
        question.write(figure, 0, shown);
        Self { input, question, solution_text: text(&solution), solution }
    }

    /// The tasks are comments, so that a command can read the file as it is.
    pub(crate) fn question_text(&self) -> String {
        let comment = textwrap::Options::new(COLUMNS).initial_indent("# ").subsequent_indent("# ");
        let lines = [&self.question.title].into_iter().chain(&self.question.captions);
        String::from_iter(lines.map(|line| textwrap::fill(line, &comment) + "\n"))
            + &self.input
            + "\n"
    }
}
