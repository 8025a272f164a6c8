//! How much room a row takes, and how it is drawn.

use std::ops::Range;

use super::canvas::{Area, BLUE, Canvas, FADED, Font, INK, PALE_BLUE, Point, VERMILION, WHITE};
use crate::explain::scene::{Cell, Row, Style, Tone};

const CELL_HEIGHT: f64 = 26.0;
/// Between the cells on both sides of a cut.
const CUT_GAP: f64 = 9.0;
/// Under cells that an index points at.
const POINTER_HEIGHT: f64 = 18.0;
/// The column for the names of arrays that stand under each other.
const NAME_WIDTH: f64 = 66.0;
/// Under a row that is a picture.
const GAP: f64 = 4.0;
/// Under the pegs, for their letters.
const LETTER_HEIGHT: f64 = 16.0;

impl Row {
    pub(super) fn size(&self) -> Point {
        match self {
            Self::Heading(text) => (Font::LARGE.bold().width(text), 18.0),
            Self::Text(text, tone) => (font(Font::SMALL, *tone).width(text), 16.0),
            Self::Cells(name, cells) => {
                let gaps = cells.iter().filter(|cell| cell.follows_cut).count() as f64;
                let width = cells.iter().map(cell_width).sum::<f64>() + gaps * CUT_GAP;
                match *name {
                    "" => (width, CELL_HEIGHT + GAP),
                    _ => (NAME_WIDTH + width, CELL_HEIGHT + POINTER_HEIGHT),
                }
            }
            Self::Pegs { stacks, large, .. } => {
                let Pegs { pitch, height, .. } = Pegs::of(stacks, *large);
                (pitch * stacks.len() as f64, height + LETTER_HEIGHT + GAP)
            }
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
            Self::Cells("", cells) => draw_cells(canvas, (left, top), cells),
            Self::Cells(name, cells) => {
                canvas.text((left, top + 18.0), Font::SMALL, name);
                draw_cells(canvas, (left + NAME_WIDTH, top), cells);
            }
            Self::Pegs { stacks, moved, large } => {
                Pegs::of(stacks, *large).draw(canvas, (left, top), stacks, moved);
            }
        }
    }
}

fn font(plain: Font, tone: Tone) -> Font {
    match tone {
        Tone::Plain => plain,
        Tone::Chosen => plain.bold().coloured(BLUE),
        Tone::Faded => plain.coloured(FADED),
    }
}

/// The same in every tone, so that a cell stays put from step to step.
fn cell_width(cell: &Cell) -> f64 {
    (Font::MEDIUM.bold().width(&cell.text) + 6.0).max(CELL_HEIGHT)
}

fn draw_cells(canvas: &mut Canvas, (mut left, top): Point, cells: &[Cell]) {
    for cell in cells {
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
            Tone::Faded => ("#eee", "#ccc"),
        };
        let width = cell_width(cell);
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

/// The measures of a picture of pegs.
struct Pegs {
    disks: f64,
    /// From one peg to the next.
    pitch: f64,
    /// Of one disk.
    thickness: f64,
    height: f64,
}

impl Pegs {
    fn of(stacks: &[Vec<u32>], large: bool) -> Self {
        let disks = stacks.iter().map(Vec::len).sum::<usize>().max(1) as f64;
        let (pitch, thickest, room) = if large { (110.0, 16.0, 112.0) } else { (36.0, 6.0, 48.0) };
        let thickness = f64::min(thickest, room / disks);
        Self { disks, pitch, thickness, height: (thickness * disks + 6.0).ceil() }
    }

    fn draw(&self, canvas: &mut Canvas, corner: Point, stacks: &[Vec<u32>], moved: &Range<u32>) {
        let (left, top) = corner;
        let floor = top + self.height;
        canvas.edge((left, floor), (left + self.pitch * stacks.len() as f64, floor), Style::Plain);
        for ((peg, stack), letter) in stacks.iter().enumerate().zip('A'..) {
            let x = left + self.pitch * (peg as f64 + 0.5);
            canvas.edge((x, top + 2.0), (x, floor), Style::Plain);
            let font = Font { size: 11.0, ..Font::SMALL.centred().coloured(FADED) };
            canvas.text((x, floor + 13.0), font, &letter.to_string());
            for (below, disk) in stack.iter().enumerate() {
                let width = self.pitch * (0.2 + 0.72 * f64::from(*disk) / self.disks);
                let y = floor - self.thickness * (below + 1) as f64;
                let (fill, ink) = if moved.contains(disk) { (BLUE, WHITE) } else { ("#ddd", INK) };
                canvas.rectangle(
                    Area::under((x, y), (width, self.thickness)),
                    2.0,
                    format_args!(
                        r#"fill="{fill}" stroke="{INK}" stroke-width="{:.2}""#,
                        (self.thickness / 8.0).min(1.0)
                    ),
                );
                if self.thickness >= font.size {
                    let baseline = y + self.thickness / 2.0 + 4.0;
                    canvas.text((x, baseline), font.coloured(ink), &disk.to_string());
                }
            }
        }
    }
}
