//! The pegs of the Towers of Hanoi, with their disks.

use std::ops::Range;

use super::canvas::{Area, BLUE, Canvas, FADED, Font, INK, Point, WHITE};
use crate::explain::scene::Style;

/// Under the pegs, for their letters.
const LETTER_HEIGHT: f64 = 20.0;

/// The measures of a picture of pegs.
pub(super) struct Pegs {
    disks: f64,
    /// From one peg to the next.
    pitch: f64,
    /// Of one disk.
    thickness: f64,
    height: f64,
}

impl Pegs {
    pub(super) fn of(stacks: &[Vec<u32>], large: bool) -> Self {
        let disks = stacks.iter().map(Vec::len).sum::<usize>().max(1) as f64;
        let (pitch, thickest, room) = if large { (110.0, 16.0, 112.0) } else { (36.0, 6.0, 48.0) };
        let thickness = f64::min(thickest, room / disks);
        Self { disks, pitch, thickness, height: (thickness * disks + 6.0).ceil() }
    }

    pub(super) fn size(&self, pegs: usize) -> Point {
        (self.pitch * pegs as f64, self.height + LETTER_HEIGHT)
    }

    pub(super) fn draw(
        &self,
        canvas: &mut Canvas,
        corner: Point,
        stacks: &[Vec<u32>],
        moved: &Range<u32>,
    ) {
        let (left, top) = corner;
        let floor = top + self.height;
        canvas.edge((left, floor), (left + self.pitch * stacks.len() as f64, floor), Style::Plain);
        for ((peg, stack), letter) in stacks.iter().enumerate().zip('A'..) {
            let x = left + self.pitch * (peg as f64 + 0.5);
            canvas.edge((x, top + 2.0), (x, floor), Style::Plain);
            let font = Font::SMALL.centred().coloured(FADED);
            canvas.text((x, floor + 14.0), font, &letter.to_string());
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
