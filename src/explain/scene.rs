//! What an explanation shows, and from which step on. Places and colours are left to `render/`.

use std::ops::Range;

/// The end of the steps during which something is shown, if it is part of the finished drawing.
pub(super) const FOREVER: usize = usize::MAX;

/// A tree, and the steps that fill it in. Steps count from 1: at 0 nothing has happened yet.
#[derive(Default)]
pub(crate) struct Scene {
    /// What is explained. It must not give the answer away, and nor must the captions.
    pub(crate) title: String,
    /// The answer in a few words, which the page adds to the title only after the last step.
    pub(crate) outcome: String,
    pub(crate) captions: Vec<String>,
    /// A parent comes before its children, and those from the left.
    pub(crate) figures: Vec<Figure>,
    /// The depth below which the tree is not shown.
    pub(crate) cut: Option<usize>,
    /// From the root's level down. Levels beyond the last have none.
    pub(crate) bands: Vec<Band>,
    /// The page's close-up before the first step.
    pub(crate) start: Vec<Row>,
    pub(crate) steps: Vec<Step>,
    /// A table with a heading, which only the text has room for.
    pub(crate) levels: Vec<Vec<String>>,
    /// What stands under the tree after the last step.
    pub(crate) conclusions: Vec<String>,
    pub(crate) key: Vec<(Symbol, &'static str)>,
    /// How to read the drawing.
    pub(crate) footnote: &'static str,
    /// The same steps in a narrower tree, for a phone.
    pub(crate) narrow: Option<Box<Scene>>,
}

impl Scene {
    /// The title with the outcome.
    pub(crate) fn heading(&self) -> String {
        if self.outcome.is_empty() {
            self.title.clone()
        } else {
            format!("{}: {}", self.title, self.outcome)
        }
    }

    /// Adds a figure that is there once the steps so far are done, and returns its index.
    pub(crate) fn add(&mut self, parent: Option<usize>, shape: Shape) -> usize {
        self.figures.push(Figure {
            parent,
            depth: parent.map_or(0, |parent| self.figures[parent].depth + 1),
            shape,
            rows: Vec::new(),
            since: self.steps.len(),
            style: (Style::Plain, 0),
            hides_subtree: false,
        });
        self.figures.len() - 1
    }

    /// Adds a step at `figure`, and returns it for the details.
    pub(crate) fn step(&mut self, figure: usize, words: String) -> &mut Step {
        let (focus, indent) = (Focus::Figure(figure), self.figures[figure].depth);
        self.steps.push_mut(Step { focus, indent, words, result: String::new(), panel: Vec::new() })
    }

    /// Puts `row` on a `line` of `figure` as of the latest step, in place of what stood there.
    pub(crate) fn write(&mut self, figure: usize, line: usize, row: Row) {
        let now = self.steps.len();
        self.figures[figure].write(line, now, row);
    }

    /// Says that the tree goes on below the last level that is shown.
    pub(crate) fn say_cut(&mut self, depth: usize, deepest: usize) {
        self.cut = Some(depth);
        self.captions.push(format!(
            "The tree is shown down to depth {depth} of {deepest}. The deeper calls are counted, but not shown."
        ));
    }
}

/// One node of the tree.
pub(crate) struct Figure {
    pub(super) parent: Option<usize>,
    pub(crate) depth: usize,
    pub(super) shape: Shape,
    /// For each line, what it shows in turn, and from which step on.
    pub(super) rows: Vec<Vec<(usize, Row)>>,
    /// The step with which it appears.
    pub(crate) since: usize,
    /// How it is drawn, and from which step on. Until then it is plain.
    pub(crate) style: (Style, usize),
    pub(crate) hides_subtree: bool,
}

impl Figure {
    /// Puts `row` on `line` from step `since` on.
    pub(crate) fn write(&mut self, line: usize, since: usize, row: Row) {
        self.rows.resize_with(self.rows.len().max(line + 1), Vec::new);
        self.rows[line].push((since, row));
    }

    /// The rows of one line, each with the steps during which it is shown.
    pub(super) fn line(&self, line: usize) -> impl Iterator<Item = (Range<usize>, &Row)> {
        let rows = &self.rows[line];
        let ends = rows.iter().skip(1).map(|next| next.0).chain([FOREVER]);
        rows.iter().zip(ends).map(|((since, row), end)| (self.since.max(*since)..end, row))
    }
}

pub(crate) enum Shape {
    /// A box around its rows.
    Card,
    /// A value in a square, over its number.
    Leaf { number: usize, value: String },
    /// A node of a game tree, with its rows beside it. MAX points up and MIN down.
    Triangle { points_up: bool, name: String },
}

/// How a figure and the edge to it are drawn.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Style {
    Plain,
    Best,
    Pruned,
    /// On the best path, and yet never visited.
    PrunedBest,
}

impl Style {
    pub(super) fn is_best(self) -> bool {
        matches!(self, Self::Best | Self::PrunedBest)
    }

    pub(super) fn is_pruned(self) -> bool {
        matches!(self, Self::Pruned | Self::PrunedBest)
    }
}

/// One line of a figure, or of the panel that goes with a step.
#[derive(Clone)]
pub(crate) enum Row {
    Heading(String),
    Text(String, Tone),
    /// An array, after a name that may be empty.
    Cells(&'static str, Vec<Cell>),
    /// Arrays whose cells stand in columns, each after a name that may be empty.
    Grid(Vec<(String, Vec<Cell>)>),
    /// Rows side by side.
    Beside(Vec<Row>),
    /// A small picture of this width and height.
    Sketch(Point, Vec<Mark>),
    /// Each peg's disks from the bottom up, with those that have just `moved`.
    Pegs {
        stacks: Vec<Vec<u32>>,
        moved: Range<u32>,
        large: bool,
    },
}

/// To the right and down, in pixels.
pub(crate) type Point = (f64, f64);

/// A part of a [`Row::Sketch`].
#[derive(Clone)]
pub(crate) enum Mark {
    /// A shaded rectangle, from its top left corner to its bottom right.
    Strip(Point, Point),
    Cut(Point, Point),
    Line(Point, Point, Tone),
    Dot(Point, Tone),
    Label(Point, String),
}

#[derive(Clone)]
pub(crate) struct Cell {
    pub(crate) text: String,
    pub(crate) tone: Tone,
    /// The name of the index that points at it.
    pub(crate) pointer: Option<&'static str>,
    pub(crate) follows_cut: bool,
}

impl Cell {
    pub(crate) fn new(text: String, tone: Tone) -> Self {
        Self { text, tone, pointer: None, follows_cut: false }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Tone {
    Plain,
    Chosen,
    /// What the others are compared with, such as a pivot.
    Marked,
    Faded,
}

/// The strip behind one level: its name on the left, and from step `since` its `cost` on the right.
pub(crate) struct Band {
    pub(crate) name: String,
    pub(crate) cost: String,
    pub(crate) since: usize,
}

pub(crate) struct Step {
    pub(crate) focus: Focus,
    pub(crate) indent: usize,
    pub(crate) words: String,
    /// What follows from it. The text gives these a column of their own.
    pub(crate) result: String,
    /// A close-up for the page.
    pub(crate) panel: Vec<Row>,
}

impl Step {
    pub(crate) fn result(&mut self, result: String) -> &mut Self {
        self.result = result;
        self
    }

    pub(crate) fn panel(&mut self, panel: Vec<Row>) -> &mut Self {
        self.panel = panel;
        self
    }

    /// Makes it a part of the step before.
    pub(crate) fn indented(&mut self) -> &mut Self {
        self.indent += 1;
        self
    }
}

/// Where a step happens.
#[derive(Clone, Copy)]
pub(crate) enum Focus {
    Figure(usize),
    /// A leaf together with its parent, whose α or β it may change.
    WithParent(usize),
    Level(usize),
}

/// What the key can explain.
#[derive(Clone, Copy)]
pub(crate) enum Symbol {
    Triangle { points_up: bool },
    Square,
    Edge(Style),
    CutOff,
}

/// `1 call`, `2 calls`.
pub(crate) fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// The name of node or point `number`, as a spreadsheet names its columns: A to Z, then AA.
pub(crate) fn letters(number: usize) -> String {
    let mut name = (number / 26).checked_sub(1).map_or_else(String::new, letters);
    name.push(char::from(b'A' + (number % 26) as u8));
    name
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_go_on_after_z() {
        assert_eq!([0, 25, 26, 27, 701, 702].map(letters), ["A", "Z", "AA", "AB", "ZZ", "AAA"]);
    }
}
