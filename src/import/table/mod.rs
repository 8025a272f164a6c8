//! Tables of timings: long, wide, or with the sizes across the top.

mod cells;
mod columns;

use cells::Cells;
use columns::Columns;

use super::collector::{Collector, Label, Time};
use super::vocabulary::{Role, role};
use super::{Options, Outcome, hyperfine};
use crate::import::text::table::{self, Hints, Layout, Row};
use crate::import::text::{Error, quote, seconds_in, unit_of_heading};

pub(super) fn read(text: &str, options: &Options, collector: &mut Collector) -> Outcome {
    let is_heading = |cell: &str| match &options.size_column {
        Some(name) if table::likeness(cell, name).is_some() => true,
        _ => matches!(role(cell), Role::Size(..=3)),
    };
    let hints = Hints { single_column: false, mark: options.decimal_mark, is_heading: &is_heading };
    let layout = Layout::detect(table::head(text), &hints).ok_or_else(|| {
        Error::new(
            "found no timings: expected rows with a size and a time, as in `1000,0.25`, or the \
             JSON of recurve, Google Benchmark or hyperfine",
        )
    })?;
    if hyperfine::wrote(&layout, options) {
        hyperfine::read_csv(text, &layout, options, collector)
    } else if has_sizes_across(&layout) && options.size_column.is_none() {
        read_across(text, &layout, options, collector)
    } else {
        read_down(text, &layout, options, collector)
    }
}

/// A row for each size, or for each sample.
fn read_down(text: &str, layout: &Layout, options: &Options, collector: &mut Collector) -> Outcome {
    let columns = Columns::choose(text, layout, options, &mut collector.warnings)?;
    let times: Vec<usize> = columns.times.iter().map(|&(column, _)| column).collect();
    let units: Vec<_> = times.iter().map(|&c| unit_of_heading(&layout.heading(c)).1).collect();
    let mut cells = Cells::new(layout, options, &times, &[columns.size]);
    let mut label = Label::default();
    let notes = layout.for_each_row(text.as_bytes(), |row| {
        let n = cells.size(row, columns.size)?;
        columns.label(row, layout, &mut label)?;
        let (row_unit, pairing, stem) =
            (columns.unit(row)?, columns.pairing(row), label.variant.len());
        for ((column, name), unit) in columns.times.iter().zip(&units) {
            label.variant.truncate(stem);
            append(&mut label.variant, name);
            let time =
                cells.seconds(row, *column, row_unit.or(*unit))?.map(|seconds| match pairing {
                    Some((round, batch)) => Time::Paired { seconds, round, batch },
                    None => Time::Sample(seconds),
                });
            cells::add(collector, &label, n, time, (row, *column))?;
        }
        Ok(())
    })?;
    collector.warnings.extend(notes);
    cells.finish(&mut collector.warnings)
}

/// Whether the first row is one such as `algorithm, 1000, 2000, 4000`.
fn has_sizes_across(layout: &Layout) -> bool {
    let corner = layout.sample[0].cell(0);
    layout.header.is_none()
        && layout.numeric.len() >= 3
        && layout.numeric[0] == 1
        && (corner.is_empty() || matches!(role(corner), Role::Size(_) | Role::Variant))
}

/// A column for each size, and a row for each variant.
fn read_across(
    text: &str,
    layout: &Layout,
    options: &Options,
    collector: &mut Collector,
) -> Outcome {
    let top = &layout.sample[0];
    let mut cells = Cells::new(layout, options, &layout.numeric, &[]);
    let sized = (1..layout.width).filter(|&column| !top.cell(column).is_empty());
    let sizes = sized.map(|column| Ok((column, cells.size(top, column)?)));
    let sizes: Vec<(usize, u64)> = sizes.collect::<Outcome<_>>()?;
    let notes = layout.for_each_row(text.as_bytes(), |row| {
        let (name, unit) = unit_of_heading(row.cell(0));
        let label = Label { variant: name.into(), threads: 1, ..Label::default() };
        for &(column, n) in sizes.iter().filter(|_| row.line > top.line) {
            let time = cells.seconds(row, column, unit)?.map(Time::Sample);
            cells::add(collector, &label, n, time, (row, column))?;
        }
        Ok(())
    })?;
    collector.warnings.extend(notes);
    cells.finish(&mut collector.warnings)
}

impl Columns {
    /// Makes `label` that of `row`, in the memory that it has.
    fn label(&self, row: &Row, layout: &Layout, label: &mut Label) -> Outcome {
        let name = |column: usize| unescape(row.cell(column));
        self.experiment.map_or("", name).clone_into(&mut label.experiment);
        self.input.map_or("", name).clone_into(&mut label.input);
        label.variant.clear();
        for &column in &self.variant {
            if name(column).is_empty() {
                let why =
                    format!("the cell in {} is empty: name the variant", layout.describe(column));
                return Err(Error::at(row.line, why));
            }
            append(&mut label.variant, name(column));
        }
        label.threads = match self.threads.map(|column| row.cell(column)) {
            None | Some("") => 1,
            Some(cell) => whole(cell).filter(|&threads| threads > 0).ok_or_else(|| {
                Error::at(row.line, format!("{} is not a number of threads", quote(cell)))
            })? as usize,
        };
        Ok(())
    }

    fn unit(&self, row: &Row) -> Outcome<Option<f64>> {
        let cell = self.unit.map(|column| row.cell(column)).filter(|cell| !cell.is_empty());
        let unknown = |cell| Error::at(row.line, format!("{} is not a unit of time", quote(cell)));
        cell.map(|cell| seconds_in(cell).ok_or_else(|| unknown(cell))).transpose()
    }

    fn pairing(&self, row: &Row) -> Option<(u32, u32)> {
        self.pairing.and_then(|(round, batch)| whole(row.cell(round)).zip(whole(row.cell(batch))))
    }
}

/// A small count, which a data frame may have turned into `2.0`.
fn whole(cell: &str) -> Option<u32> {
    cell.strip_suffix(".0").unwrap_or(cell).parse().ok()
}

fn append(name: &mut String, part: &str) {
    if !name.is_empty() && !part.is_empty() {
        name.push(' ');
    }
    name.push_str(part);
}

/// Drops the apostrophe that keeps a spreadsheet from running a name such as `=1+1`.
fn unescape(cell: &str) -> &str {
    cell.strip_prefix('\'').filter(|rest| rest.starts_with(['=', '+', '-', '@'])).unwrap_or(cell)
}
