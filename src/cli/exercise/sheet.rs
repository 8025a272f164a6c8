//! A question and its solution.

use crate::report::explain::{Row, Scene, Shape, text};

/// Where the lines of a question are broken, to fit any editor or sheet of paper.
const COLUMNS: usize = 80;

pub(super) struct Sheet {
    /// What the question is about, as the command of the same name reads it.
    pub(super) input: String,
    /// Its captions are the tasks.
    pub(super) question: Scene,
    pub(super) solution: Scene,
    pub(super) solution_text: String,
}

impl Sheet {
    /// A question whose drawing is the one row that is `shown`.
    pub(super) fn new(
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
    pub(super) fn question_text(&self) -> String {
        let comment = textwrap::Options::new(COLUMNS).initial_indent("# ").subsequent_indent("# ");
        let lines = [&self.question.title].into_iter().chain(&self.question.captions);
        String::from_iter(lines.map(|line| textwrap::fill(line, &comment) + "\n"))
            + &self.input
            + "\n"
    }
}
