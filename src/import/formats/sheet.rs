//! A tool's CSV, which may have passed through a spreadsheet.

use crate::import::table::Table;
use crate::import::text::table::{Notation, is_numeric};
use crate::import::text::{Error, Mark, Number, Outcome, is_missing};

pub(super) struct Sheet<'a> {
    table: &'a Table,
    notation: Notation,
    /// Each parameter's name and column.
    parameters: Vec<(&'a str, usize)>,
}

/// The rows of all `tables`, which are several where the files of several runs were joined.
pub(super) fn joined(mut tables: Vec<Table>) -> Outcome<Table> {
    let mut all = tables.remove(0);
    for mut table in tables {
        let headings =
            |table: &Table| Vec::from_iter(table.columns.iter().map(|c| c.heading.clone()));
        if headings(&table) != headings(&all) {
            let line = table.lines.first().copied().unwrap_or(0);
            return Err(Error::at(
                line,
                "a table with other columns starts here: give it as a file of its own",
            ));
        }
        all.fault = all.fault.or(table.fault.take());
        for row in 0..table.rows() {
            all.add_row(table.lines[row])?;
            (0..table.columns.len()).for_each(|column| all.set(column, table.cell(row, column)));
        }
    }
    all.fault.take().map_or(Ok(all), Err)
}

impl<'a> Sheet<'a> {
    /// `times` are the columns of figures, and a parameter's heading starts with the word `prefix`.
    pub(super) fn new(table: &'a Table, mark: Option<Mark>, times: &[usize], prefix: &str) -> Self {
        let parameter = |column: usize| {
            let (first, name) = table.columns[column].heading.split_once(['_', ' '])?;
            first.eq_ignore_ascii_case(prefix).then_some((name, column))
        };
        let parameters = (0..table.columns.len()).filter_map(parameter).collect();
        Self { table, notation: table.notation(mark, times, &[]), parameters }
    }

    /// The number in a cell; `None` if it is blank.
    pub(super) fn number(&mut self, row: usize, column: usize) -> Outcome<Option<f64>> {
        let cell = Some(self.table.cell(row, column)).filter(|cell| !is_missing(cell));
        let number = cell.map(|cell| self.notation.value(cell)).transpose();
        Ok(number.map_err(|why| why.within(&self.table.place(row)))?.map(Number::to_f64))
    }

    /// What a step of the last digit in a cell is worth.
    pub(super) fn step(&self, row: usize, column: usize) -> f64 {
        self.notation.step(self.table.cell(row, column))
    }

    /// The parameters that `row` has. A spreadsheet may have turned 16000 into 16,000 or 16000.0,
    /// unless the benchmark's `name` spells it so too.
    pub(super) fn parameters(&mut self, row: usize, name: &str) -> Vec<(String, String)> {
        let cells =
            self.parameters.iter().map(|&(key, column)| (key, self.table.cell(row, column)));
        let mut value = |cell: &str| match is_numeric(cell).then(|| self.notation.count(cell)) {
            Some(Ok(Number::Whole(whole))) if !name.contains(cell) => whole.to_string(),
            _ => cell.into(),
        };
        cells
            .filter(|(_, cell)| !cell.is_empty())
            .map(|(key, cell)| (key.into(), value(cell)))
            .collect()
    }
}
