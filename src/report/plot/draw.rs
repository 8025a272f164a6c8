//! Lays a chart out as a picture: headings, axes, layers and labels.

use super::chart::{Chart, Role};
use super::frame::{Frame, LABELS};
use super::picture::{Part, Picture, Text, font};
use super::{ends, legend, marks};

const MARGIN: f64 = 16.0;

/// The room for a chart, in pixels. The legend adds its rows below.
#[derive(Clone, Copy)]
pub(super) struct Sheet {
    width: f64,
    axes_height: f64,
    headed: bool,
}

/// The width of a printed page's text, or half a slide.
pub(super) const FULL: Sheet = Sheet { width: 680.0, axes_height: 332.0, headed: true };
/// Still legible on a phone. The card has the heading.
pub(super) const CARD: Sheet = Sheet { width: 440.0, axes_height: 210.0, headed: false };

pub(super) fn picture(chart: &Chart, sheet: Sheet) -> Picture {
    let (top, room) = (if sheet.headed { 56.0 } else { 12.0 }, sheet.width - 2.0 * MARGIN);
    let mut frame = Frame {
        x: chart.x.spanning(&mut chart.data().map(|dot| dot.x)),
        y: chart.y.spanning(&mut chart.data().flat_map(|dot| [dot.low, dot.high])),
        top_left: (MARGIN - 4.0 + LABELS.0, top),
        bottom_right: (sheet.width - MARGIN - 8.0, top + sheet.axes_height),
    };
    let entries = legend::entries(chart);
    let lines = entries.iter().take_while(|entry| entry.layer.role == Role::Data).count();
    let at_ends = sheet.headed.then(|| ends::lay_out(chart, &entries[..lines], &mut frame));
    let at_ends = at_ends.flatten().unwrap_or_default();
    let below = &entries[at_ends.len()..];
    let (places, legend_height) = legend::lay_out(below, room);
    let legend_top = frame.bottom_right.1 + LABELS.1 + 12.0;

    let size = (sheet.width, legend_top + legend_height + MARGIN - 4.0);
    let mut picture = Picture::new(size, chart.title.clone());
    if sheet.headed {
        heading(&mut picture, &chart.title, 16.0, 20.0);
        heading(&mut picture, &chart.subtitle, 11.5, 40.0);
    }
    frame.draw(&mut picture);
    for layer in &chart.layers {
        let covering = entries.iter().filter(|entry| entry.covers(layer));
        picture.begin(Part::Of(covering.map(|entry| entry.number).collect()));
        marks::layer(&mut picture, layer, &frame);
    }
    for (entry, label) in entries.iter().zip(at_ends) {
        picture.begin(Part::Switch(entry.number));
        label.draw(&mut picture, entry);
    }
    for (entry, (x, y)) in below.iter().zip(places) {
        picture.begin(Part::Switch(entry.number));
        entry.draw(&mut picture, (MARGIN + x, legend_top + y), room - x);
    }
    picture
}

/// A long heading is first set smaller, and then shortened.
fn heading(picture: &mut Picture, text: &str, largest: f64, y: f64) {
    let room = picture.size.0 - 2.0 * MARGIN;
    let size = ((room - 1.0) / font::width(text, 1.0)).clamp(0.7 * largest, largest);
    picture.write(Text::from((MARGIN, y), font::fit(text, size, room), size));
}
