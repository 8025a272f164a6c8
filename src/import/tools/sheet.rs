//! A tool's CSV, which may have passed through a spreadsheet.

use crate::import::text::table::{Layout, Notation, Row, is_numeric};
use crate::import::text::{Error, Mark, Number, Outcome, is_missing};

pub(super) struct Sheet {
    notation: Notation,
    /// Each parameter's name and column.
    parameters: Vec<(String, usize)>,
}

impl Sheet {
    /// `times` are the columns of figures, and a parameter's heading starts with the word `prefix`.
    pub(super) fn new(layout: &Layout, mark: Option<Mark>, times: &[usize], prefix: &str) -> Self {
        let parameter = |column: usize| {
            let heading = layout.heading(column);
            let (first, name) = heading.split_once(['_', ' '])?;
            first.eq_ignore_ascii_case(prefix).then(|| (name.to_owned(), column))
        };
        let parameters = (0..layout.width).filter_map(parameter).collect();
        Self { notation: layout.notation(mark, times, &[]), parameters }
    }

    /// The number in a cell; `None` if it is blank.
    pub(super) fn number(&mut self, row: &Row, column: usize) -> Outcome<Option<f64>> {
        let cell = Some(row.cell(column)).filter(|cell| !is_missing(cell));
        let number = cell.map(|cell| self.notation.value(cell)).transpose();
        Ok(number.map_err(|why| Error::at(row.line, why))?.map(Number::to_f64))
    }

    /// The parameters that `row` has. A spreadsheet may have turned 16000 into 16,000 or 16000.0,
    /// unless the benchmark's `name` spells it so too.
    pub(super) fn parameters(&mut self, row: &Row, name: &str) -> Vec<(String, String)> {
        let filled = self.parameters.iter().filter(|(_, column)| !row.cell(*column).is_empty());
        let mut value = |cell: &str| match is_numeric(cell).then(|| self.notation.count(cell)) {
            Some(Ok(Number::Whole(whole))) if !name.contains(cell) => whole.to_string(),
            _ => cell.into(),
        };
        filled.map(|(key, column)| (key.clone(), value(row.cell(*column)))).collect()
    }
}
