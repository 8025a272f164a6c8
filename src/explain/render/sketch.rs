//! A small picture within a row: points in the plane, or the butterfly of a transform.

use super::canvas::{Area, Canvas, Font, PALE_BLUE, Point, VERMILION};
use crate::explain::scene::{Mark, Tone};

/// Draws `marks`, whose places are counted from `corner`.
pub(super) fn draw(canvas: &mut Canvas, corner: Point, marks: &[Mark]) {
    let place = |(x, y): Point| (corner.0 + x, corner.1 + y);
    let line = |canvas: &mut Canvas, from, to, paint: &str| {
        let ((x, y), (to_x, to_y)) = (place(from), place(to));
        canvas.put(format_args!(r#"<path d="M{x:.1} {y:.1}L{to_x:.1} {to_y:.1}" {paint}/>"#));
    };
    for mark in marks {
        match *mark {
            Mark::Strip(from, to) => {
                let (left, top) = place(from);
                let area = Area { left, top, width: to.0 - from.0, height: to.1 - from.1 };
                canvas.rectangle(area, 0.0, format_args!(r#"class="strip" fill="{PALE_BLUE}""#));
            }
            Mark::Cut(from, to) => {
                line(canvas, from, to, &format!(r#"stroke="{VERMILION}" stroke-dasharray="5 3""#));
            }
            Mark::Line(from, to, tone) => {
                let width = match tone {
                    Tone::Faded => 0.6,
                    Tone::Plain => 1.4,
                    Tone::Chosen | Tone::Marked => 2.6,
                };
                line(
                    canvas,
                    from,
                    to,
                    &format!(r#"stroke="{}" stroke-width="{width}""#, tone.ink()),
                );
            }
            Mark::Dot(at, tone) => {
                let (x, y) = place(at);
                let (radius, fill) =
                    if tone == Tone::Faded { (2, "#bbb") } else { (3, tone.ink()) };
                canvas.put(format_args!(
                    r#"<circle cx="{x:.1}" cy="{y:.1}" r="{radius}" fill="{fill}"/>"#
                ));
            }
            Mark::Label(at, ref text) => canvas.text(place(at), Font::SMALL.centred(), text),
        }
    }
}
