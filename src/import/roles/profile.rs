//! What the cells of a column show, whatever its heading says.

use std::collections::HashMap;

use crate::import::table::Table;
use crate::import::text::table::{is_numeric, size_with};
use crate::import::text::{Mark, Number, failure, is_missing, seconds_in, split_figure};

pub(super) struct Profile {
    /// Each cell's number, with whichever decimal mark fits and without its unit; NaN if it has
    /// none. This serves to compare columns, and is never a result.
    pub(super) values: Vec<f64>,
    /// At least half of the cells that say anything are numbers.
    pub(super) is_numeric: bool,
    /// All of its numbers could be sizes.
    pub(super) is_whole: bool,
    pub(super) has_time_unit: bool,
    /// Some of its numbers have another unit, as `32 KB` does.
    pub(super) has_other_unit: bool,
    pub(super) has_failures: bool,
    pub(super) has_words: bool,
}

impl Profile {
    pub(super) fn of(table: &Table, column: usize) -> Self {
        let (mut numbers, mut words, mut fractions, mut failures) = (0, 0, 0, 0);
        let (mut has_time_unit, mut has_other_unit) = (false, false);
        let value = |cell: &str| {
            if let Ok(whole) = cell.parse::<i64>() {
                numbers += 1;
                return whole as f64;
            } else if !cell.contains(char::is_numeric) || !is_numeric(cell) {
                let has_failed = failure::named(cell).is_some();
                failures += usize::from(has_failed);
                words += usize::from(!has_failed && !is_missing(cell));
                return f64::NAN;
            }
            let (number, unit) = split_figure(cell);
            let is_time = number.contains(':') || unit.split('/').any(|u| seconds_in(u).is_some());
            has_time_unit |= is_time;
            has_other_unit |= !is_time && !unit.is_empty();
            let size = || size_with(cell, Mark::Point).or_else(|| size_with(cell, Mark::Comma));
            numbers += 1;
            fractions += usize::from(fractions > 0 || is_time || size().is_none());
            let plain =
                Number::parse(number, Mark::Point).or_else(|_| Number::parse(number, Mark::Comma));
            match plain {
                Ok(plain) if unit.is_empty() || is_time => plain.to_f64(),
                _ => size().map_or(f64::NAN, |size| size as f64),
            }
        };
        let values = table.cells(column).map(value).collect();
        let is_numeric = numbers > 0 && (numbers >= words || has_time_unit && 3 * numbers >= words);
        Self {
            values,
            is_numeric,
            is_whole: is_numeric && fractions == 0,
            has_time_unit: has_time_unit && is_numeric,
            has_other_unit,
            has_failures: failures > 0,
            has_words: words > 0 && !is_numeric,
        }
    }

    pub(super) fn numbers(&self) -> impl Iterator<Item = f64> {
        self.values.iter().copied().filter(|value| !value.is_nan())
    }

    pub(super) fn varies(&self) -> bool {
        let first = self.numbers().next();
        self.numbers().any(|value| Some(value) != first)
    }

    /// Whether it numbers the rows: 0, 1, 2 or 1, 2, 3.
    pub(super) fn counts_rows(&self) -> bool {
        let first = self.numbers().next().filter(|&first| first <= 1.0);
        first.is_some_and(|first| self.numbers().zip(0..).all(|(v, at)| v == first + f64::from(at)))
    }
}

/// The rows of a table, divided into groups that agree in some columns.
#[derive(Clone)]
pub(super) struct Groups {
    /// The group of each row.
    pub(super) of_row: Vec<u32>,
    pub(super) count: usize,
}

impl Groups {
    pub(super) fn one(rows: usize) -> Self {
        Self { of_row: vec![0; rows], count: 1 }
    }

    /// The rows with equal cells. If `blanks_repeat`, a blank stands for the cell above it.
    pub(super) fn by(table: &Table, column: usize, blanks_repeat: bool) -> Self {
        let (mut known, mut above) = (HashMap::new(), "");
        let group = |cell| {
            above = if blanks_repeat && str::is_empty(cell) { above } else { cell };
            let next = known.len() as u32;
            *known.entry(above).or_insert(next)
        };
        let of_row = table.cells(column).map(group).collect();
        Self { of_row, count: known.len() }
    }

    /// The rows that are together both here and in `other`.
    pub(super) fn and(&self, other: &Self) -> Self {
        let mut known = HashMap::new();
        let group = |pair| {
            let next = known.len() as u32;
            *known.entry(pair).or_insert(next)
        };
        let of_row = self.of_row.iter().zip(&other.of_row).map(group).collect();
        Self { of_row, count: known.len() }
    }

    /// Whether at least half of the groups are found at several `sizes`, as a series is.
    pub(super) fn recur_over(&self, sizes: &Self) -> bool {
        let (mut first, mut recurs) = (vec![None; self.count], vec![false; self.count]);
        for (&group, &size) in self.of_row.iter().zip(&sizes.of_row) {
            recurs[group as usize] |= *first[group as usize].get_or_insert(size) != size;
        }
        2 * recurs.iter().filter(|&&recurs| recurs).count() >= self.count
    }
}
