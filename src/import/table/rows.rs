//! What a row says beside its size and its times.

use super::columns::Columns;
use crate::import::series::Label;
use crate::import::text::table::{Layout, Row};
use crate::import::text::{Error, Failure, Outcome, quote};
use crate::import::unit::Unit;

/// Makes `label` that of `row`, in the memory that it has. A blank name repeats the one `above`.
pub(super) fn label(
    columns: &Columns,
    row: &Row,
    layout: &Layout,
    above: &mut [String],
    label: &mut Label,
) -> Outcome {
    let name = |column: usize| unescape(row.cell(column));
    if let Some(experiment) = columns.experiment.map(name).filter(|name| !name.is_empty()) {
        experiment.clone_into(&mut label.experiment);
    }
    columns.input.map_or("", name).clone_into(&mut label.input);
    label.variant.clear();
    for (&(column, ref prefix), above) in columns.variant.iter().zip(above) {
        if !name(column).is_empty() {
            prefix.clone_into(above);
            above.push_str(name(column));
        } else if above.is_empty() {
            let why = format!("the cell in {} is empty: name the variant", layout.describe(column));
            return Err(Error::at(row.line, why));
        }
        append(&mut label.variant, above);
    }
    label.threads = match columns.threads.map(|column| row.cell(column)) {
        None | Some("") => 1,
        Some(cell) => whole(cell).filter(|&threads| threads > 0).ok_or_else(|| {
            Error::at(row.line, format!("{} is not a number of threads", quote(cell)))
        })? as usize,
    };
    Ok(())
}

pub(super) fn unit(columns: &Columns, row: &Row) -> Outcome<Option<Unit>> {
    let cell = columns.unit.map(|column| row.cell(column)).filter(|cell| !cell.is_empty());
    let unknown = |cell| Error::at(row.line, format!("{} is not a unit of time", quote(cell)));
    cell.map(|cell| Unit::named(cell).ok_or_else(|| unknown(cell))).transpose()
}

/// The word that stands in for the row's times, if its status is a failure.
pub(super) fn failure<'a>(columns: &Columns, row: &'a Row) -> Option<&'a str> {
    let (column, is_exit_code) = columns.status?;
    match row.cell(column) {
        code if is_exit_code && code.parse::<i32>().is_ok_and(|code| code != 0) => Some("failed"),
        word => Failure::named(word).map(|_| word),
    }
}

pub(super) fn pairing(columns: &Columns, row: &Row) -> Option<(u32, u32)> {
    columns.pairing.and_then(|(round, batch)| whole(row.cell(round)).zip(whole(row.cell(batch))))
}

/// A small count, which a data frame may have turned into `2.0`.
fn whole(cell: &str) -> Option<u32> {
    cell.strip_suffix(".0").unwrap_or(cell).parse().ok()
}

pub(super) fn append(name: &mut String, part: &str) {
    if !name.is_empty() && !part.is_empty() {
        name.push(' ');
    }
    name.push_str(part);
}

/// Drops the apostrophe that keeps a spreadsheet from running a name such as `=1+1`.
fn unescape(cell: &str) -> &str {
    cell.strip_prefix('\'').filter(|rest| rest.starts_with(['=', '+', '-', '@'])).unwrap_or(cell)
}
