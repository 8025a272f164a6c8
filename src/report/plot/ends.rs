//! Labels at the ends of lines, so that a reader need not look each line up in the legend.

use super::chart::{Chart, Layer, Role};
use super::frame::Frame;
use super::legend::FONT;
use super::picture::{Outline, Pen, Picture, Spot, Text, font};

/// More labels than this make a column that is harder to read than a legend.
const MOST_LINES: usize = 6;
/// The share of the axes' width that labels may take from them.
const MOST_ROOM: f64 = 0.3;
/// From the end of a line to its label.
const GAP: f64 = 16.0;
const ROW: f64 = 15.0;
/// A label that its neighbours push further than this no longer points at its line.
const FURTHEST: f64 = 2.0 * ROW;

pub(super) struct EndLabel {
    end: Spot,
    at: Spot,
}

/// A label for each of `lines`, if all of them find a clear place. In that case the frame is made
/// narrower, to leave room for them.
pub(super) fn lay_out(chart: &Chart, lines: &[&Layer], frame: &mut Frame) -> Option<Vec<EndLabel>> {
    let widths = || lines.iter().map(|line| font::width(&line.label, FONT));
    let (room, right) = (widths().reduce(f64::max)?, frame.bottom_right.0);
    let has_areas = chart.layers.iter().any(|layer| layer.role == Role::Band);
    if has_areas || lines.len() > MOST_LINES || room > MOST_ROOM * (right - frame.top_left.0) {
        return None;
    }
    frame.bottom_right.0 -= room;
    let mut labels = Vec::new();
    for dot in lines.iter().filter_map(|line| line.dots.last()) {
        let end = frame.place(dot.x, dot.y);
        labels.push(EndLabel { end, at: (end.0 + GAP, end.1) });
    }
    spread(&mut labels, room);
    let reads_well = |(label, width): (&EndLabel, f64)| {
        (label.at.1 - label.end.1).abs() <= FURTHEST
            && (frame.top_left.1 - ROW / 2.0..=frame.bottom_right.1).contains(&label.at.1)
            && is_clear(chart, frame, label.at, width)
    };
    if labels.iter().zip(widths()).all(reads_well) {
        return Some(labels);
    }
    frame.bottom_right.0 = right;
    None
}

/// Pushes apart the labels that would overlap, each pair by equal steps, until none does.
fn spread(labels: &mut [EndLabel], width: f64) {
    const PASSES: usize = 50;
    for _ in 0..PASSES {
        for (a, b) in (0..labels.len()).flat_map(|a| (0..a).map(move |b| (a, b))) {
            let (upper, lower) = if labels[a].end.1 < labels[b].end.1 { (a, b) } else { (b, a) };
            let overlap = ROW - (labels[lower].at.1 - labels[upper].at.1);
            if overlap > 0.0 && (labels[a].at.0 - labels[b].at.0).abs() < width {
                labels[upper].at.1 -= overlap / 2.0;
                labels[lower].at.1 += overlap / 2.0;
            }
        }
    }
}

/// Whether no line of data runs through a label that starts at `(left, y)`.
fn is_clear(chart: &Chart, frame: &Frame, (left, y): Spot, width: f64) -> bool {
    let lines = chart.layers.iter().filter(|layer| layer.role == Role::Data);
    lines.flat_map(|layer| layer.dots.windows(2)).all(|pair| {
        let [from, to] = [&pair[0], &pair[1]].map(|dot| frame.place(dot.x, dot.y));
        let (enter, leave) = (from.0.max(left), to.0.min(left + width));
        let above = |x: f64| y - from.1 - (to.1 - from.1) * (x - from.0) / (to.0 - from.0);
        let (a, b) = (above(enter), above(leave));
        enter >= leave || a.min(b) > ROW / 2.0 || a.max(b) < -ROW / 2.0
    })
}

impl EndLabel {
    pub(super) fn draw(&self, picture: &mut Picture, entry: &Layer) {
        let leader = [(self.end.0 + 6.0, self.end.1), (self.at.0 - 3.0, self.at.1)];
        picture.stroke(Outline::default().line(&leader), Pen::solid(entry.look.colour, 1.0));
        picture.write(Text::from(self.at, font::fit(&entry.label, FONT, f64::MAX), FONT));
    }
}
