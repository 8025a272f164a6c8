//! Tables of timings: long, wide, or with the sizes across the top.

mod chooser;
mod columns;
mod doubts;
mod keys;
mod rows;

use columns::Columns;

use super::cells::{Cell, Cells};
use super::collector::Collector;
use super::options::Options;
use super::pattern::ADVICE;
use super::series::Label;
use super::text::table::{self, Hints, Layout, Row};
use super::text::{Error, Outcome, per_time, unit_of_heading};
use super::unit::Unit;
use super::vocabulary::{Role, role};

/// Finds the table in `text`.
pub(super) fn layout(text: &str, options: &Options) -> Outcome<Layout> {
    let is_heading = |cell: &str| match options.size_column.peek() {
        Some(name) if table::likeness(cell, name).is_some() => true,
        _ => matches!(role(cell), Role::Size(..=3)),
    };
    let mark = options.decimal_mark.get().copied();
    let hints = Hints { single_column: false, mark, is_heading: &is_heading };
    Layout::detect(table::head(text), &hints).ok_or_else(|| {
        let expected = "expected rows with a size and a time, as in `1000,0.25`";
        Error::new(format!("found no timings: {expected}; {ADVICE}"))
    })
}

pub(super) fn read(
    text: &str,
    layout: &Layout,
    options: &Options,
    collector: &mut Collector,
) -> Outcome {
    let outcome = if has_sizes_across(layout) && options.size_column.peek().is_none() {
        read_across(text, layout, options, collector)
    } else {
        read_down(text, layout, options, collector)
    };
    outcome.map_err(|error| doubts::or_no_table(error, layout))
}

/// A row for each size, or for each sample.
fn read_down(text: &str, layout: &Layout, options: &Options, collector: &mut Collector) -> Outcome {
    let columns = Columns::choose(text, layout, options, collector)?;
    let times: Vec<usize> = columns.times.iter().map(|&(column, _)| column).collect();
    let titled = unit_in_titles(layout);
    let units: Vec<_> = times.iter().map(|&c| stated(&heading(layout, c), &titled)).collect();
    let notation = layout.notation(options.decimal_mark.get().copied(), &times, &[columns.size]);
    let mut cells = Cells::new(notation, options);
    let (mut names, mut label) = (vec![String::new(); columns.variant.len()], Label::default());
    let notes = layout.for_each_row(&mut text.as_bytes(), &mut |row| {
        let n = cells.size(row.cell(columns.size), row.line)?;
        rows::label(&columns, row, layout, &mut names, &mut label)?;
        let (row_unit, stem) = (Ok(rows::unit(&columns, row)?), label.variant.len());
        for ((column, name), unit) in columns.times.iter().zip(&units) {
            label.variant.truncate(stem);
            rows::append(&mut label.variant, name);
            let cell = Cell {
                text: rows::failure(&columns, row).unwrap_or(row.cell(*column)),
                line: row.line,
                stated: if row_unit == Ok(None) { unit } else { &row_unit },
                pairing: rows::pairing(&columns, row),
            };
            cells.add(&cell, (&mut label, n), collector)?;
        }
        Ok(())
    })?;
    notes.into_iter().for_each(|note| collector.warn(note));
    cells.finish(collector)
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
    let (top, titled) = (&layout.sample[0], unit_in_titles(layout));
    let notation = layout.notation(options.decimal_mark.get().copied(), &layout.numeric, &[]);
    let mut cells = Cells::new(notation, options);
    let sized = (1..layout.width).filter(|&column| !top.cell(column).is_empty());
    let sizes = sized.map(|column| Ok((column, cells.size(top.cell(column), top.line)?)));
    let sizes: Vec<(usize, u64)> = sizes.collect::<Outcome<_>>()?;
    let mut heading = String::new();
    let notes = layout.for_each_row(&mut text.as_bytes(), &mut |row| {
        if row.line <= top.line {
            return Ok(());
        }
        if !row.cell(0).is_empty() {
            row.cell(0).clone_into(&mut heading);
        }
        let mut label = Label { variant: unit_of_heading(&heading).0.into(), ..Label::default() };
        let stated = &stated(&heading, &titled);
        sizes.iter().try_for_each(|&(column, n)| {
            let cell = Cell { text: row.cell(column), line: row.line, stated, pairing: None };
            cells.add(&cell, (&mut label, n), collector)
        })
    })?;
    notes.into_iter().for_each(|note| collector.warn(note));
    cells.finish(collector)
}

/// The heading of `column`. Without one, its neighbour may say what it holds: `7 moves`, `ops/s:
/// 9`.
fn heading(layout: &Layout, column: usize) -> String {
    if layout.header.is_some() {
        return layout.heading(column);
    }
    let row = &layout.sample[0];
    let is_label = |cell: &&str| cell.ends_with([':', '=']);
    let before = column.checked_sub(1).map(|column| row.cell(column)).filter(is_label);
    let after = Some(row.cell(column + 1))
        .filter(|cell| !is_label(cell) && !cell.contains(char::is_numeric));
    let says = |cell: &&str| Unit::of_heading(cell) != Ok(None);
    after.filter(says).or(before).unwrap_or("").into()
}

type Stated = Result<Option<Unit>, String>;

fn stated(heading: &str, titled: &Stated) -> Stated {
    Unit::of_heading(heading)?.map_or_else(|| titled.clone(), |unit| Ok(Some(unit)))
}

/// The unit in a title such as `Sorting times in ms` or `Lookups (ops/s)`, if the titles name just
/// one.
fn unit_in_titles(layout: &Layout) -> Stated {
    let titles = || layout.titles.iter().flat_map(Row::cells);
    let phrases = titles().flat_map(|cell| {
        let ends = cell.match_indices([' ', ',', ';', '\t']).map(|(at, _)| at).chain([cell.len()]);
        ends.take(100).map(|end| &cell[..end])
    });
    let mut units = phrases.filter_map(|phrase| {
        let (name, unit) = unit_of_heading(phrase);
        // `budget 10 s` is a time, and `plan s` a name: a unit needs `in`, a bracket or two
        // letters.
        let marked =
            phrase[name.len()..].contains(['(', '[']) || phrase[name.len()..].contains("in ");
        unit.filter(|_| {
            marked || (phrase.len() > name.len() + 2 && !name.ends_with(char::is_numeric))
        })
    });
    if let Some(seconds) = units.next() {
        return Ok(units.all(|unit| unit == seconds).then_some(Unit::Time(seconds)));
    }
    // `Memory: 25 GB/s` describes the machine.
    let mut wordy = titles().filter(|title| !title.contains(char::is_numeric));
    let is_counted = |title: &str| title.to_lowercase().starts_with("number of ");
    let title = wordy.find(|title| per_time(title).is_some() || is_counted(title));
    title.map_or(Ok(None), Unit::of_heading)
}
