//! The legend, which stands below the axes and so never covers data.

use unicode_width::UnicodeWidthStr;

use super::chart::{Chart, Layer};
use crate::report::escape::shorten;

const LONGEST_LABEL: usize = 64;
/// A generous mean width of a character, in ems of DejaVu Sans.
const EM: f64 = 0.56;

pub(super) const FONT: f64 = 12.5;
pub(super) const ROW: f64 = 19.0;
/// The room for the sample of a line before its label.
pub(super) const KEY: f64 = 34.0;

pub(super) struct Entry<'a> {
    pub(super) layer: &'a Layer,
    pub(super) label: String,
    pub(super) x: f64,
    pub(super) row: usize,
}

pub(super) fn text_width(text: &str, font: f64) -> f64 {
    text.width() as f64 * font * EM
}

/// Sets the entries in rows on a grid of columns; a long one takes several.
pub(super) fn lay_out(chart: &Chart, width: f64) -> Vec<Entry<'_>> {
    const COLUMNS: f64 = 4.0;
    let column = width / COLUMNS;
    let mut entries: Vec<Entry> = Vec::new();
    let (mut used, mut row) = (0.0, 0);
    let mut layers: Vec<&Layer> = chart.layers.iter().collect();
    layers.sort_by_key(|layer| layer.role as u8);
    for layer in layers {
        let Some(label) = &layer.label else { continue };
        if entries.iter().any(|entry| entry.layer.label == layer.label) {
            continue;
        }
        let label = shorten(label, LONGEST_LABEL);
        let columns = ((KEY + text_width(&label, FONT) + 4.0) / column).ceil();
        if used > 0.0 && used + columns > COLUMNS {
            (used, row) = (0.0, row + 1);
        }
        entries.push(Entry { layer, label, x: used * column, row });
        used += columns;
    }
    entries
}
