//! Tables as aligned text.

use unicode_width::UnicodeWidthStr;

use super::escape::{printable, shorten};
use super::table::{self, Column, Table};
use crate::results::{Class, Measurement, Point, Series};
use crate::units;

const WIDEST_CELL: usize = 80;

/// An experiment's heading, table and notes.
pub(crate) fn text(measurement: &Measurement) -> String {
    let mut heading = vec![measurement.title()];
    heading.extend(table::setting(measurement));
    format!("{}\n{}", printable(&heading.join(" · ")), align(&Table::of(measurement)))
}

/// A series' times beside `bound`: the last column rises if it grows faster.
pub(crate) fn against(series: &Series, bound: Class) -> String {
    let scaled = |point: &Point| point.median_s.ln() - bound.ln_at(point.n as f64);
    let first = series.points.first().map_or(0.0, scaled);
    let column = |title: &'static str, cell: &dyn Fn(&Point) -> String| Column {
        title,
        numeric: true,
        cells: series.points.iter().map(cell).collect(),
    };
    let columns = vec![
        column("n", &|point| units::size(point.n)),
        column("time", &|point| units::seconds(point.median_s)),
        column("time ÷ bound", &|point| units::three_digits((scaled(point) - first).exp())),
    ];
    let notes = vec![format!("The last column starts at 1, and would not rise for {bound}.")];
    align(&Table { columns, notes })
}

pub(super) fn align(table: &Table) -> String {
    let mut lines = vec![String::new(); table.rows() + 1];
    for column in &table.columns {
        let cells = std::iter::once(column.title).chain(column.cells.iter().map(String::as_str));
        let cells: Vec<String> = cells.map(|cell| shorten(cell, WIDEST_CELL)).collect();
        let width = cells.iter().map(|cell| cell.width()).max().unwrap_or(0);
        for (line, cell) in lines.iter_mut().zip(&cells) {
            let padding = " ".repeat(width - cell.width());
            line.extend(if column.numeric {
                ["  ", &padding, cell]
            } else {
                ["  ", cell, &padding]
            });
        }
    }
    lines.extend(table.notes.iter().map(|note| format!("  * {}", printable(note))));
    lines.iter().map(|line| line.trim_end()).collect::<Vec<_>>().join("\n")
}
