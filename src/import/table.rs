//! The records that a format is turned into: a table of cells that are still text.

use std::collections::HashMap;

use super::text::table::{Notation, describe, find_column, is_numeric, likeness};
use super::text::{Error, Mark, Outcome, enumerate};
use super::values::{Role, role};

/// Keeps a table, and the numbers that are read from it, under 1 GB.
const MAX_CELLS: usize = 50_000_000;
const MAX_TEXT_BYTES: usize = 512 << 20;

/// The rows by which the decimal mark is judged.
const SAMPLE_ROWS: usize = 500;

#[derive(Clone, Debug, Default)]
pub(super) struct Table {
    /// The headings that the table stands under, the outermost first.
    pub(super) titles: Vec<String>,
    /// The sentences above it, which may state its unit.
    pub(super) captions: Vec<String>,
    pub(super) columns: Vec<Column>,
    /// The line of each row. In JSON it is the number of the record.
    pub(super) lines: Vec<u64>,
    /// The file gives no headings, so the order of the columns is all that is known of them.
    pub(super) lacks_header: bool,
    /// A row has only some of the columns, so an empty cell is not a missing figure.
    pub(super) is_sparse: bool,
    /// A pattern has given the columns their roles, and no flag can change them.
    pub(super) is_settled: bool,
    pub(super) is_json: bool,
    /// Whether the delimiter suggests that the point in `1.234` sets off thousands.
    pub(super) points_may_group: Option<bool>,
    /// Why the rows end early. It is reported only if this turns out to be a table of timings.
    pub(super) fault: Option<Error>,
    places: HashMap<String, usize>,
    bytes: usize,
}

#[derive(Clone, Debug)]
pub(super) struct Column {
    pub(super) heading: String,
    pub(super) role: Role,
    /// The cells, one after another, and where each of them ends.
    text: String,
    ends: Vec<u32>,
}

impl Column {
    pub(super) fn new(heading: &str) -> Self {
        Self { heading: heading.into(), role: role(heading), text: String::new(), ends: Vec::new() }
    }

    /// The cell in `row`, which is empty if none was set.
    pub(super) fn cell(&self, row: usize) -> &str {
        let start = || row.checked_sub(1).map_or(0, |above| self.ends[above] as usize);
        self.ends.get(row).map_or("", |&end| &self.text[start()..end as usize])
    }

    /// Sets the cell in `row`. Cells are set from the top down.
    pub(super) fn set(&mut self, row: usize, cell: &str) {
        self.ends.resize(row, self.text.len() as u32);
        self.text.truncate(self.ends.last().map_or(0, |&end| end as usize));
        self.text += cell;
        self.ends.push(self.text.len() as u32);
    }
}

impl Table {
    pub(super) fn rows(&self) -> usize {
        self.lines.len()
    }

    pub(super) fn cell(&self, row: usize, column: usize) -> &str {
        self.columns[column].cell(row)
    }

    pub(super) fn cells(&self, column: usize) -> impl Iterator<Item = &str> + Clone {
        (0..self.rows()).map(move |row| self.cell(row, column))
    }

    /// Starts a row, whose cells [`set`](Self::set) fills.
    pub(super) fn add_row(&mut self, line: u64) -> Outcome {
        self.lines.push(line);
        if self.rows() * self.columns.len() > MAX_CELLS || self.bytes > MAX_TEXT_BYTES {
            let why =
                format!("the table is larger than the limit of {MAX_CELLS} cells and 512 MiB");
            return Err(Error::at(line, why));
        }
        Ok(())
    }

    /// Sets a cell of the last row.
    pub(super) fn set(&mut self, column: usize, cell: &str) {
        self.bytes += cell.len();
        self.columns[column].set(self.lines.len() - 1, cell);
    }

    /// The column with this heading, which is added if it is new.
    pub(super) fn column(&mut self, heading: &str) -> usize {
        if let Some(&place) = self.places.get(heading) {
            return place;
        }
        self.places.insert(heading.into(), self.columns.len());
        self.columns.push(Column::new(heading));
        self.columns.len() - 1
    }

    /// Sets the cell of the last row under `heading`.
    pub(super) fn set_under(&mut self, heading: &str, cell: &str) {
        let column = self.column(heading);
        self.set(column, cell);
    }

    /// Moves a first row of words into the headings, where it says what the columns under a wide
    /// heading hold: `Merge,,Heap,` over `time,swaps,time,swaps`.
    pub(super) fn join_second_header(&mut self) {
        let first = || self.columns.iter().map(|column| column.cell(0));
        let is_heading = |cell: &&str| !cell.is_empty() && role(cell) != Role::Unknown;
        if self.rows() < 2
            || self.is_sparse
            || first().any(is_numeric)
            || first().filter(is_heading).count() < 2
        {
            return;
        }
        let mut wide = String::new();
        for column in &mut self.columns {
            if !column.heading.is_empty() {
                wide.clone_from(&column.heading);
            }
            let mut joined = Column::new(format!("{wide} {}", column.cell(0)).trim());
            (1..self.lines.len()).for_each(|row| joined.set(row - 1, column.cell(row)));
            *column = joined;
        }
        self.lines.remove(0);
    }

    /// The column that the user means by `name`: a heading, or a number from 1.
    pub(super) fn find(&self, name: &str) -> Outcome<usize> {
        let headings: Vec<String> = self.columns.iter().map(|c| c.heading.clone()).collect();
        find_column(&headings, name)
    }

    /// What a flag can call `column`.
    pub(super) fn flag_name(&self, column: usize) -> String {
        let heading = &self.columns[column].heading;
        let namesakes = self.columns.iter().filter(|c| likeness(&c.heading, heading) == Some(2));
        if namesakes.count() == 1 { heading.clone() } else { (column + 1).to_string() }
    }

    /// What a message calls `columns`.
    pub(super) fn describe(&self, columns: &[usize]) -> String {
        let mut names =
            Vec::from_iter(columns.iter().map(|&at| describe(at, &self.columns[at].heading)));
        names.dedup();
        enumerate(names)
    }

    /// What a message calls `row`. A table may have no row at all, not even a first one.
    pub(super) fn place(&self, row: usize) -> String {
        match self.lines.get(row) {
            Some(line) => format!("{} {line}", if self.is_json { "record" } else { "line" }),
            None => "a heading without rows".into(),
        }
    }

    /// The notation that is `given`, or that the first cells of these columns show.
    pub(super) fn notation(
        &self,
        given: Option<Mark>,
        values: &[usize],
        sizes: &[usize],
    ) -> Notation {
        let cells = |columns: &[usize]| -> Vec<&str> {
            let rows = 0..self.rows().min(SAMPLE_ROWS);
            rows.flat_map(|row| columns.iter().map(move |&column| self.cell(row, column))).collect()
        };
        Notation::new(given, &cells(values), &cells(sizes), self.points_may_group)
    }
}
