//! How much room a row takes, and how it is drawn.

use super::canvas::{Area, BLUE, Canvas, FADED, Font, PALE_BLUE, Point, VERMILION, WHITE};
use super::pegs::Pegs;
use super::sketch;
use crate::explain::scene::{Cell, Row, Tone};

const CELL_HEIGHT: f64 = 26.0;
/// Between the cells on both sides of a cut.
const CUT_GAP: f64 = 9.0;
/// Under cells that an index points at.
const POINTER_HEIGHT: f64 = 18.0;
/// The column for the names of arrays that stand under each other.
const NAME_WIDTH: f64 = 66.0;
/// Under a row that is a picture.
const GAP: f64 = 4.0;
/// Between rows that stand side by side, and after a name.
const SPACE: f64 = 8.0;

/// The room for things of these `sizes` under each other.
pub(super) fn stacked(sizes: impl Iterator<Item = Point>) -> Point {
    sizes.fold((0.0, 0.0), |all, size| (all.0.max(size.0), all.1 + size.1))
}

impl Row {
    pub(super) fn size(&self) -> Point {
        match self {
            Self::Heading(text) => (Font::LARGE.bold().width(text), 18.0),
            Self::Text(text, tone) => (font(Font::SMALL, *tone).width(text), 16.0),
            Self::Cells(name, cells) => {
                let width = row_width(cells, &widths(cells));
                let is_pointed_at = cells.iter().any(|cell| cell.pointer.is_some());
                match *name {
                    "" if !is_pointed_at => (width, CELL_HEIGHT + GAP),
                    "" => (width, CELL_HEIGHT + POINTER_HEIGHT),
                    _ => (NAME_WIDTH + width, CELL_HEIGHT + POINTER_HEIGHT),
                }
            }
            Self::Grid(lines) => {
                let (names, columns) = grid_widths(lines);
                let cells = lines.iter().map(|(_, cells)| row_width(cells, &columns));
                (names + cells.fold(0.0, f64::max), CELL_HEIGHT * lines.len() as f64 + GAP)
            }
            Self::Beside(rows) => {
                let (height, width) =
                    stacked(rows.iter().map(Self::size).map(|size| (size.1, size.0 + SPACE)));
                (width - SPACE, height)
            }
            Self::Sketch((width, height), _) => (*width, height + GAP),
            Self::Pegs { stacks, large, .. } => Pegs::of(stacks, *large).size(stacks.len()),
        }
    }

    /// Draws the row from its top left corner or, if `centred`, from the middle of its top edge.
    pub(super) fn draw(&self, canvas: &mut Canvas, (x, top): Point, centred: bool) {
        let left = if centred { x - self.size().0 / 2.0 } else { x };
        match self {
            Self::Heading(text) => {
                canvas.text((x, top + 14.0), Font { centred, ..Font::LARGE.bold() }, text);
            }
            Self::Text(text, tone) => {
                canvas.text((x, top + 12.0), Font { centred, ..font(Font::SMALL, *tone) }, text);
            }
            Self::Cells("", cells) => draw_cells(canvas, (left, top), cells, &widths(cells)),
            Self::Cells(name, cells) => {
                canvas.text((left, top + 18.0), Font::SMALL, name);
                draw_cells(canvas, (left + NAME_WIDTH, top), cells, &widths(cells));
            }
            Self::Grid(lines) => {
                let (names, columns) = grid_widths(lines);
                for (index, (name, cells)) in lines.iter().enumerate() {
                    let top = top + CELL_HEIGHT * index as f64;
                    if !name.is_empty() {
                        canvas.text((left, top + 18.0), Font::SMALL, name);
                    }
                    draw_cells(canvas, (left + names, top), cells, &columns);
                }
            }
            Self::Beside(rows) => {
                let (mut left, tallest) = (left, self.size().1);
                for row in rows {
                    let (width, height) = row.size();
                    row.draw(canvas, (left, top + (tallest - height) / 2.0), false);
                    left += width + SPACE;
                }
            }
            Self::Sketch(_, marks) => sketch::draw(canvas, (left, top), marks),
            Self::Pegs { stacks, moved, large } => {
                Pegs::of(stacks, *large).draw(canvas, (left, top), stacks, moved);
            }
        }
    }
}

fn font(plain: Font, tone: Tone) -> Font {
    Font { bold: matches!(tone, Tone::Chosen | Tone::Marked), ..plain.coloured(tone.ink()) }
}

/// The same in every tone, so that a cell stays put from step to step.
fn widths(cells: &[Cell]) -> Vec<f64> {
    cells
        .iter()
        .map(|cell| (Font::MEDIUM.bold().width(&cell.text) + 6.0).max(CELL_HEIGHT))
        .collect()
}

fn row_width(cells: &[Cell], widths: &[f64]) -> f64 {
    let gap = |cell: &Cell| if cell.follows_cut { CUT_GAP } else { 0.0 };
    cells.iter().zip(widths).map(|(cell, width)| gap(cell) + width).sum()
}

/// The room for the names of a grid, and for each of its columns.
fn grid_widths(lines: &[(String, Vec<Cell>)]) -> (f64, Vec<f64>) {
    let (mut names, mut columns) = (0.0_f64, Vec::new());
    for (name, cells) in lines {
        if !name.is_empty() {
            names = names.max(Font::SMALL.width(name) + SPACE);
        }
        columns.resize(columns.len().max(cells.len()), 0.0_f64);
        columns.iter_mut().zip(widths(cells)).for_each(|(column, cell)| *column = column.max(cell));
    }
    (names, columns)
}

fn draw_cells(canvas: &mut Canvas, (mut left, top): Point, cells: &[Cell], widths: &[f64]) {
    for (cell, &width) in cells.iter().zip(widths) {
        if cell.follows_cut {
            canvas.put(format_args!(
                r#"<path d="M{:.1} {:.1}v{}" stroke="{VERMILION}" stroke-width="2.5"/>"#,
                left + CUT_GAP / 2.0,
                top - 2.0,
                CELL_HEIGHT + 4.0
            ));
            left += CUT_GAP;
        }
        let (fill, stroke) = match cell.tone {
            Tone::Plain => (WHITE, FADED),
            Tone::Chosen => (PALE_BLUE, BLUE),
            Tone::Marked => ("#fde9db", VERMILION),
            Tone::Faded => ("#eee", "#ccc"),
        };
        let area = Area { left, top, width, height: CELL_HEIGHT };
        canvas.rectangle(area, 0.0, format_args!(r#"fill="{fill}" stroke="{stroke}""#));
        let middle = left + width / 2.0;
        canvas.text((middle, top + 18.5), font(Font::MEDIUM, cell.tone).centred(), &cell.text);
        if let Some(name) = cell.pointer {
            let font = Font::SMALL.bold().centred().coloured(VERMILION);
            canvas.text((middle, top + CELL_HEIGHT + 13.0), font, &format!("↑{name}"));
        }
        left += width;
    }
}
