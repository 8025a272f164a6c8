//! Sizes and times in the cells of a table.

use crate::import::collector::{Collector, Failure, Label, Time};
use crate::import::text::table::{Layout, Notation, Row, parse_size};
use crate::import::text::{Error, is_missing, quote, seconds_in, split_unit, unit_of_heading};
use crate::import::{Options, Outcome};

pub(super) struct Cells {
    notation: Notation,
    /// The unit that the user gave, which overrides a heading.
    given: Option<f64>,
    /// The unit that a title gives, for times that have none of their own.
    titled: Option<f64>,
    /// The first lines with a time that has a unit in its cell, and that has no unit anywhere.
    first_with_unit: Option<u64>,
    first_without: Option<u64>,
    overridden: bool,
}

impl Cells {
    pub(super) fn new(
        layout: &Layout,
        options: &Options,
        times: &[usize],
        sizes: &[usize],
    ) -> Self {
        Self {
            notation: Notation::new(layout, options.decimal_mark, times, sizes),
            given: options.unit,
            titled: unit_in_titles(layout),
            first_with_unit: None,
            first_without: None,
            overridden: false,
        }
    }

    pub(super) fn size(&mut self, row: &Row, column: usize) -> Outcome<u64> {
        parse_size(row.cell(column), |number| self.notation.count(number))
            .map_err(|why| Error::at(row.line, why))
    }

    /// The seconds in a cell whose heading or row states the unit `stated`; `None` if it is blank.
    pub(super) fn seconds(
        &mut self,
        row: &Row,
        column: usize,
        stated: Option<f64>,
    ) -> Outcome<Option<f64>> {
        let cell = row.cell(column);
        if is_missing(cell) {
            return Ok(None);
        }
        let fail = |why: String| Error::at(row.line, why);
        let (number, suffix) = split_unit(cell);
        let unit = if suffix.is_empty() {
            self.overridden |= stated.is_some() && self.given.is_some() && stated != self.given;
            self.given.or(stated).or(self.titled).unwrap_or_else(|| {
                self.first_without.get_or_insert(row.line);
                1.0
            })
        } else {
            self.first_with_unit.get_or_insert(row.line);
            let unit = seconds_in(suffix).filter(|_| !number.is_empty());
            unit.ok_or_else(|| fail(format!("{} is not a time", quote(cell))))?
        };
        // The shell's `time` prints 1m2.500s.
        let minutes = number.split_once('m').filter(|_| suffix == "s");
        let minutes =
            minutes.and_then(|(minutes, rest)| Some((minutes.parse::<u32>().ok()?, rest)));
        let (minutes, number) = minutes.unwrap_or((0, number));
        let value = self.notation.value(number).map_err(fail)?.to_f64();
        // Dividing by 1000 rounds once, and multiplying by 0.001 twice.
        let seconds = if unit < 1.0 { value / unit.recip().round() } else { value * unit };
        Ok(Some(60.0 * f64::from(minutes) + seconds))
    }

    /// Reports what was assumed about units.
    pub(super) fn finish(self, warnings: &mut Vec<String>) -> Outcome {
        match (self.first_without, self.first_with_unit) {
            (Some(bare), Some(line)) => {
                let why = format!("this time has no unit, though line {line} has one: give --unit");
                return Err(Error::at(bare, why));
            }
            (Some(_), None) => warnings.push(
                "the times have no unit, and are taken for seconds: if not, give --unit".into(),
            ),
            _ => {}
        }
        if self.overridden {
            warnings.push("--unit overrides another unit that the table states".into());
        }
        Ok(())
    }
}

/// Adds the time of one cell, or notes that the cell has none.
pub(super) fn add(
    collector: &mut Collector,
    label: &Label,
    n: u64,
    time: Option<Time>,
    (row, column): (&Row, usize),
) -> Outcome {
    let place = format_args!("line {}", row.line);
    match time {
        Some(time) => collector.add(label, n, time, &place)?,
        None if row.cell(column).eq_ignore_ascii_case("timeout") => {
            collector.fail(label, n, Failure::Timeout)?
        }
        None => collector.omit("a cell that holds no time", &place),
    }
    Ok(())
}

/// The unit in a title such as `Sorting times in ms`, if the titles name just one.
fn unit_in_titles(layout: &Layout) -> Option<f64> {
    let phrases = layout.titles.iter().flat_map(Row::cells).flat_map(|cell| {
        let ends = cell.match_indices([' ', ',', ';', '\t']).map(|(at, _)| at).chain([cell.len()]);
        ends.take(100).map(|end| &cell[..end])
    });
    let mut units = phrases.filter_map(|phrase| {
        let (name, unit) = unit_of_heading(phrase);
        // `budget 10 s` is a time, and `plan s` a name: a unit needs `in`, a bracket or two letters.
        let marked =
            phrase[name.len()..].contains(['(', '[']) || phrase[name.len()..].contains("in ");
        unit.filter(|_| {
            marked || (phrase.len() > name.len() + 2 && !name.ends_with(char::is_numeric))
        })
    });
    units.next().filter(|&first| units.all(|unit| unit == first))
}
