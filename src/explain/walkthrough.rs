//! The explanation of a user's own recursion.

use std::fmt;

use super::calls::Visit;
use super::render;
use super::scene::{Row, Scene, Tone, counted};
use crate::algorithms::fork::{Recording, Remark};
use crate::report::escape::shorten;

/// The lines of a box. Further labels replace the last.
const MAX_LINES: usize = 6;

/// The characters of a label in a box, and of any text in a step.
const LABEL_LENGTH: usize = 60;
const STEP_LENGTH: usize = 400;

/// A [recorded](crate::fork::record) recursion, explained: it prints as text, and gives a drawing
/// and a page that steps through it.
///
/// Each call is a box with its [labels](crate::fork::Fork::label), or else its size. Each label and
/// each [note](crate::fork::Fork::note) is a step. A tree of more than 127 calls is cut at a depth
/// that all three forms state.
///
/// ```
/// use recurve::Walkthrough;
/// use recurve::fork::{Fork, record};
///
/// fn sum(fork: impl Fork, values: &[u64]) -> u64 {
///     fork.label(|| format!("{values:?}"));
///     if values.len() < 2 {
///         return values.iter().sum();
///     }
///     let (left, right) = values.split_at(values.len() / 2);
///     let (a, b) = fork.join(values.len(), || sum(fork, left), || sum(fork, right));
///     fork.count(1);
///     fork.label(|| format!("{a} + {b} = {}", a + b));
///     a + b
/// }
///
/// let (_, recording) = record(|fork| sum(fork, &[1, 2, 3, 4]));
/// let walkthrough = Walkthrough::new("A sum by halves", &recording).operations("additions");
/// assert!(walkthrough.to_string().contains("3 + 7 = 10"));
/// assert!(walkthrough.svg().contains("additions: 2"));
/// assert!(walkthrough.html().starts_with("<!DOCTYPE html>"));
/// ```
#[derive(Clone, Debug)]
pub struct Walkthrough<'a> {
    title: String,
    recording: &'a Recording,
    operations: String,
    depth: Option<usize>,
}

impl<'a> Walkthrough<'a> {
    /// Explains `recording` under a `title`.
    pub fn new(title: impl Into<String>, recording: &'a Recording) -> Self {
        Self { title: title.into(), recording, operations: "operations".into(), depth: None }
    }

    /// Names what the recursion [counts](crate::fork::Fork::count), such as `comparisons`.
    #[must_use]
    pub fn operations(self, operations: impl Into<String>) -> Self {
        Self { operations: operations.into(), ..self }
    }

    /// Shows the calls down to `depth`, or as far as the recording has kept them. The first call
    /// is at depth 0.
    #[must_use]
    pub fn depth(self, depth: usize) -> Self {
        Self { depth: Some(depth), ..self }
    }

    /// The finished tree of calls, as an SVG document.
    pub fn svg(&self) -> String {
        render::svg(&self.scene())
    }

    /// A page that needs no other file, and steps forward and back by buttons and arrow keys.
    pub fn html(&self) -> String {
        render::html(&self.scene())
    }

    fn scene(&self) -> Scene {
        let mut scene = Scene { title: shorten(&self.title, STEP_LENGTH), ..Scene::default() };
        narrate(&mut scene, None, Visit::first(self.recording, self.depth));
        scene.count_levels(self.recording.levels(), &self.operations);
        scene
    }
}

/// The steps, indented by their depth, and a table of the levels.
impl fmt::Display for Walkthrough<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&render::text(&self.scene()))
    }
}

fn narrate(scene: &mut Scene, parent: Option<usize>, visit: Visit<'_>) {
    let figure = scene.add_call(parent, visit);
    scene.figures[figure].since += 1;
    let observations = &visit.call.observations;
    let mut lines = 0;
    let mut label = |scene: &mut Scene, text: &str| {
        scene.step(figure, shorten(text, STEP_LENGTH));
        let tone = if lines == 0 { Tone::Plain } else { Tone::Chosen };
        scene.write(figure, lines.min(MAX_LINES - 1), Row::Text(shorten(text, LABEL_LENGTH), tone));
        lines += 1;
    };

    let first = observations.first().filter(|seen| seen.after == 0);
    if !matches!(first.and_then(|seen| seen.value.downcast_ref()), Some(Remark::Label(_))) {
        let name = match (visit.call.size, visit.call.children.is_empty()) {
            (Some(size), _) => format!("size {size}"),
            (None, true) => "base".into(),
            (None, false) => "call".into(),
        };
        label(scene, &name);
    }
    let children = visit.children();
    let mut solved = 0;
    let mut solve_up_to = |scene: &mut Scene, count: usize| {
        for &child in children.iter().take(count).skip(solved) {
            narrate(scene, Some(figure), child);
        }
        solved = count;
    };
    for (index, seen) in observations.iter().enumerate() {
        solve_up_to(scene, seen.after);
        let Some(remark) = seen.value.downcast_ref() else { continue };
        if index + 1 == observations.len() && visit.call.omitted > 0 {
            let omitted = counted(visit.call.omitted, "step");
            scene.step(figure, format!("… {omitted} left out")).indent += 1;
        }
        match remark {
            Remark::Label(text) => label(scene, text),
            Remark::Note(text) => scene.step(figure, shorten(text, STEP_LENGTH)).indent += 1,
        }
    }
    solve_up_to(scene, children.len());
}
