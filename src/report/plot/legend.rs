//! The legend, which stands below the axes and so never covers data.

use super::chart::{Chart, Layer, Role};
use super::marks;
use super::picture::{Picture, Spot, Text, font};

pub(super) const FONT: f64 = 12.5;
const ROW: f64 = 19.0;
/// The room for the sample of a line before its label.
const SAMPLE: f64 = 34.0;
/// The least width of a column, which holds a label of some 18 letters.
const COLUMN: f64 = 160.0;

/// The first layer with each label, data first.
pub(super) fn entries(chart: &Chart) -> Vec<&Layer> {
    let mut entries: Vec<&Layer> = Vec::new();
    for role in Role::ALL {
        for layer in chart.layers.iter().filter(|layer| layer.role == role) {
            if entries.iter().all(|entry| entry.label != layer.label) {
                entries.push(layer);
            }
        }
    }
    entries
}

/// Draws an entry's sample and label within `room`.
pub(super) fn draw(picture: &mut Picture, entry: &Layer, (x, y): Spot, room: f64) {
    marks::sample(picture, entry, (x, y), SAMPLE - 6.0);
    let label = font::fit(&entry.label, FONT, room - SAMPLE);
    picture.write(Text::from((x + SAMPLE, y), label, FONT));
}

/// Sets the entries in rows on a grid of columns, of which a long one takes several. Gives where
/// each starts, from the legend's corner, and the height of all.
pub(super) fn lay_out(entries: &[&Layer], width: f64) -> (Vec<Spot>, f64) {
    let columns = (width / COLUMN).floor();
    let (mut used, mut rows) = (columns, 0.0);
    let place = |entry: &&Layer| {
        let needed = ((SAMPLE + font::width(&entry.label, FONT) + 8.0) * columns / width).ceil();
        if used + needed > columns {
            (used, rows) = (0.0, rows + 1.0);
        }
        used += needed;
        ((used - needed) * width / columns, (rows - 0.5) * ROW)
    };
    (entries.iter().map(place).collect(), rows * ROW)
}
