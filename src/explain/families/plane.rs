//! Points in the plane, as a sketch: with a dividing line, the strip around it, and pairs.

use std::ops::Range;

use crate::algorithms::closest_pair::Point;
use crate::explain::scene::{Mark, Row, Tone, letters};

/// Of up to this many points all are drawn, with their names. Of more, only those of the call.
const FEW: usize = 26;

/// Around the points, for their names.
const MARGIN: f64 = 16.0;

/// What one step of the closest pair shows.
#[derive(Clone)]
pub(super) struct Plane<'a> {
    /// All the points, in order of x.
    pub(super) points: &'a [Point],
    /// Those of the call.
    pub(super) range: Range<usize>,
    /// The x of the dividing line.
    pub(super) line: Option<f64>,
    /// How far the strip reaches to each side of the line.
    pub(super) strip: Option<f64>,
    pub(super) pairs: Vec<([Point; 2], Tone)>,
}

impl Plane<'_> {
    /// The sketch, at most `room` wide. Both axes have one scale, so that distances look right.
    pub(super) fn sketch(&self, room: f64) -> Row {
        let is_few = self.points.len() <= FEW;
        let shown = if is_few { 0..self.points.len() } else { self.range.clone() };
        let extent = |of: fn(&Point) -> f64| {
            let values = self.points[shown.clone()].iter().map(of);
            values.fold((f64::MAX, f64::MIN), |(least, most), value| {
                (least.min(value), most.max(value))
            })
        };
        let ((left, right), (bottom, top)) = (extent(|point| point.x), extent(|point| point.y));
        let span = (right - left).max(1.6 * (top - bottom)).max(f64::MIN_POSITIVE);
        let pixels = |length: f64| length / span * (room - 2.0 * MARGIN);
        let size = (pixels(right - left) + 2.0 * MARGIN, pixels(top - bottom) + 2.0 * MARGIN);
        let across = |x: f64| (MARGIN + pixels(x - left)).clamp(0.0, size.0);
        let place = |point: &Point| (across(point.x), MARGIN + pixels(top - point.y));

        let mut marks = Vec::new();
        if let Some(line) = self.line {
            let strip =
                |reach| Mark::Strip((across(line - reach), 0.0), (across(line + reach), size.1));
            marks.extend(self.strip.map(strip));
            marks.push(Mark::Cut((across(line), 0.0), (across(line), size.1)));
        }
        marks.extend(self.pairs.iter().map(|([p, q], tone)| Mark::Line(place(p), place(q), *tone)));
        for at in shown {
            let ((x, y), is_own) = (place(&self.points[at]), self.range.contains(&at));
            marks.push(Mark::Dot((x, y), if is_own { Tone::Plain } else { Tone::Faded }));
            if is_own && self.range.len() <= FEW {
                marks.push(Mark::Label((x - 7.0, y - 5.0), letters(self.points[at].index)));
            }
        }
        Row::Sketch(size, marks)
    }
}
