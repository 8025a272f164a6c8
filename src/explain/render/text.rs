//! A scene as a teacher would hand it out on paper.

use crate::explain::scene::{Scene, Step};
use crate::report::escape::printable;

/// Deeper steps are indented no further, which keeps the lines of a lopsided recursion short.
const MAX_INDENT: usize = 16;

/// Where prose is broken.
const COLUMNS: usize = 100;

/// The title, the steps, the table of levels and the conclusions, without a last newline.
pub(crate) fn text(scene: &Scene) -> String {
    let paragraph = |lines: &[String]| {
        Vec::from_iter(lines.iter().map(|line| textwrap::fill(&printable(line), COLUMNS)))
    };
    let parts = [
        [vec![printable(&scene.heading())], paragraph(&scene.captions)].concat().join("\n"),
        steps(&scene.steps),
        table(&scene.levels),
        paragraph(&scene.conclusions).join("\n"),
    ];
    Vec::from_iter(parts.into_iter().filter(|part| !part.is_empty())).join("\n\n")
}

fn steps(steps: &[Step]) -> String {
    let indented = |step: &Step| {
        let indent = "  ".repeat(step.indent.min(MAX_INDENT));
        let depth = (step.indent > MAX_INDENT).then(|| format!("(depth {}) ", step.indent));
        indent + &depth.unwrap_or_default() + &printable(&step.words)
    };
    let with_results = steps.iter().filter(|step| !step.result.is_empty());
    let widths = with_results.map(|step| indented(step).chars().count());
    // One long step must not push all the results out of the terminal.
    let width = widths.filter(|&width| width <= COLUMNS * 2 / 3).max().unwrap_or(0);
    let line = |step: &Step| match &*step.result {
        "" => indented(step),
        result => format!("{:width$}   {result}", indented(step)),
    };
    Vec::from_iter(steps.iter().map(line)).join("\n")
}

/// Rows of cells, in columns that are flush right.
fn table(rows: &[Vec<String>]) -> String {
    let width = |column: usize| {
        let cells = rows.iter().filter_map(|row| row.get(column));
        cells.map(|cell| cell.chars().count()).max().unwrap_or(0)
    };
    let widths = Vec::from_iter((0..rows.first().map_or(0, Vec::len)).map(width));
    let line = |row: &Vec<String>| {
        let cells = row.iter().zip(&widths).map(|(cell, &width)| format!("{cell:>width$}"));
        printable(Vec::from_iter(cells).join("   ").trim_end())
    };
    Vec::from_iter(rows.iter().map(line)).join("\n")
}
