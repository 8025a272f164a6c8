//! Lays a chart out as a picture: headings, axes, layers and labels.

use super::chart::{Chart, Role};
use super::frame::{BELOW, Frame, TICKS};
use super::picture::{Picture, Text, font};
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
    let x = chart.x.spanning(&mut chart.data().map(|dot| dot.x));
    let y = chart.y.spanning(&mut chart.data().flat_map(|dot| [dot.low, dot.high]));
    let mut frame = Frame::new(x, y, top, (sheet.width - MARGIN - 20.0, top + sheet.axes_height));
    let entries = legend::entries(chart);
    let lines = entries.iter().take_while(|entry| entry.role == Role::Data).count();
    let at_ends = sheet.headed.then(|| ends::lay_out(chart, &entries[..lines], &mut frame));
    let at_ends = at_ends.flatten().unwrap_or_default();
    frame.x.make_room(frame.bottom_right.0 - frame.top_left.0, TICKS);
    let below = &entries[at_ends.len()..];
    let (places, legend_height) = legend::lay_out(below, room);
    let legend_top = frame.bottom_right.1 + BELOW + 12.0;
    let legend_end = legend_top + legend_height;

    let footnote = chart.footnote();
    let size = (sheet.width, legend_end + MARGIN + if footnote.is_some() { 14.0 } else { -4.0 });
    let mut picture = Picture::new(size, chart.title.clone());
    if sheet.headed {
        heading(&mut picture, &chart.title, 16.0, 20.0);
        heading(&mut picture, &chart.subtitle, 11.5, 40.0);
    }
    frame.draw(&mut picture);
    for layer in &chart.layers {
        marks::layer(&mut picture, layer, &frame);
    }
    for (entry, label) in entries.iter().zip(at_ends) {
        label.draw(&mut picture, entry);
    }
    for (entry, (x, y)) in below.iter().zip(places) {
        legend::draw(&mut picture, entry, (MARGIN + x, legend_top + y), room - x);
    }
    heading(&mut picture, footnote.unwrap_or_default(), 11.5, legend_end + 10.0);
    picture
}

/// A long heading is first set smaller, and then shortened.
fn heading(picture: &mut Picture, text: &str, largest: f64, y: f64) {
    let room = picture.size.0 - 2.0 * MARGIN;
    let size = ((room - 1.0) / font::width(text, 1.0)).clamp(0.7 * largest, largest);
    picture.write(Text::from((MARGIN, y), font::fit(text, size, room), size));
}
