//! The rows of a table whose roles are known, as samples and gaps.

use std::fmt;

use super::{Columns, Roles};
use crate::import::collector::Collector;
use crate::import::names::{Benchmark, Benchmarks};
use crate::import::series::{Figure, Label};
use crate::import::text::table::{is_summary, parse_size};
use crate::import::text::{Error, Outcome, is_missing, quote};
use crate::import::values::{Figures, Role, Stated, Unit, Value};
use crate::results::Reason;

/// Hands the rows to `collector`, or to `benchmarks` if n has still to be found in their names.
/// `section` tells this table from the others in its file.
pub(super) fn read(
    columns: &Columns,
    roles: &Roles,
    section: &str,
    benchmarks: &mut Benchmarks,
    collector: &mut Collector,
) -> Outcome {
    let (table, options) = (&columns.table, collector.options);
    let times: Vec<usize> = roles.times.iter().map(|time| time.0).collect();
    let notation =
        table.notation(options.decimal_mark.get().copied(), &times, roles.size.as_slice());
    let above = columns.stated_above();
    let stated = |&at: &usize| {
        Unit::of_heading(columns.heading(at))?.map_or_else(|| above.clone(), |unit| Ok(Some(unit)))
    };
    let mut reader = Reader {
        columns,
        roles,
        figures: Figures::new(notation),
        stated: times.iter().map(stated).collect(),
        row_unit: ("", Ok(None)),
        // Under `## n = 1000`, a table may repeat that size in a column.
        section: match roles.size.filter(|&at| !columns.profiles[at].varies()) {
            Some(size) => section.replace(table.cell(0, size), "").trim().into(),
            None => section.into(),
        },
        label: Label::default(),
        names: vec![String::new(); roles.keys.len()],
        n: None,
        units: Vec::new(),
    };
    for row in 0..table.rows() {
        reader.read(row, benchmarks, collector).map_err(|error| error.within(&table.place(row)))?;
    }
    if reader.units.contains(&None) {
        collector.warn(
            "the times have no unit, and are shown as seconds. If that is wrong, give --unit",
        );
    }
    collector.say(reader.summary(&times));
    Ok(())
}

struct Reader<'a> {
    columns: &'a Columns,
    roles: &'a Roles,
    figures: Figures,
    /// For each column of times.
    stated: Vec<Stated>,
    /// The latest cell in the column of units, and what it states.
    row_unit: (&'a str, Stated),
    section: String,
    /// The label, the keys and the size of the latest row. A blank repeats them.
    label: Label,
    names: Vec<String>,
    n: Option<u64>,
    /// The units that figures turned out to have.
    units: Vec<Option<Unit>>,
}

impl Reader<'_> {
    fn read(
        &mut self,
        row: usize,
        benchmarks: &mut Benchmarks,
        collector: &mut Collector,
    ) -> Outcome {
        let (roles, columns) = (self.roles, self.columns);
        let (table, cell) = (&columns.table, |column: usize| columns.table.cell(row, column));
        match roles.size.map(cell) {
            Some(size) if is_summary(size) => return Ok(()),
            Some("") if self.n.is_some() && !roles.keys.is_empty() => {}
            Some(size) if is_missing(size) => {
                collector.add_file_gap(Reason::NoSize, &table.place(row));
                return Ok(());
            }
            Some(size) => self.n = Some(parse_size(size, &mut |n| self.figures.notation.count(n))?),
            None => {}
        }
        self.name_series(row)?;
        if let Some(unit) = roles.unit.map(cell).filter(|&unit| unit != self.row_unit.0) {
            self.row_unit = (unit, unit_in_cell(unit));
        }
        let trouble = roles
            .statuses
            .iter()
            .filter_map(|&(at, status)| Some((status.check(cell(at)).err()?, cell(at))));
        let trouble = trouble.max_by_key(|(reason, _)| reason.is_failure());
        let whole = |column: usize| cell(column).trim_end_matches(".0").parse::<u32>().ok();
        let pairing =
            roles.round_and_batch.and_then(|(round, batch)| whole(round).zip(whole(batch)));

        let stem = self.label.variant.len();
        for ((column, name), stated) in roles.times.iter().zip(&self.stated) {
            let text = cell(*column);
            if text.is_empty() && table.is_sparse {
                continue;
            }
            let stated = if self.row_unit.1 == Ok(None) { stated } else { &self.row_unit.1 };
            self.figures.unit =
                collector.options.unit.peek().cloned().or(stated.clone().unwrap_or(None));
            let is_unknown =
                self.figures.unit.is_none() && !columns.profiles[*column].has_time_unit;
            let value = match trouble {
                Some((reason, _)) => Value::Gap(reason),
                None => self.figures.read(text, stated, collector)?,
            };
            let (label, unit) = (&mut self.label, &self.figures.unit);
            if let Value::Figure(figure) = value {
                if unit.is_none() && !is_unknown && figure.value != 0.0 {
                    return Err(Figures::ask_for_unit());
                } else if !self.units.contains(unit) && (unit.is_some() || is_unknown) {
                    self.units.push(unit.clone());
                }
            }
            label.variant.truncate(stem);
            if roles.times.len() > 1 || stem == 0 {
                append(&mut label.variant, name, roles.size.is_some());
            }
            label.unit_unknown = is_unknown;
            label.counted.clear();
            if let Some(Unit::Count(what)) = unit {
                label.counted += what;
            }
            let shown = trouble.map_or(text, |(_, status)| status);
            let place = fmt::from_fn(|f| match shown {
                "" => f.write_str(&table.place(row)),
                _ => write!(f, "{} ({})", table.place(row), quote(shown)),
            });
            match (value, self.n) {
                (Value::Figure(figure), Some(n)) => {
                    collector.add(label, n, Figure { pairing, ..figure }, &place)?
                }
                (Value::Gap(reason), Some(n)) => {
                    collector.add_gap(label, Some(n), reason, &place)?
                }
                (value, None) => {
                    let new =
                        || Benchmark { label: label.clone(), ..Benchmark::named(&label.variant) };
                    benchmarks.entry(format!("{label:?}"), &new)?.values.push(value);
                }
            }
        }
        Ok(())
    }

    /// Makes the label that of `row`.
    fn name_series(&mut self, row: usize) -> Outcome {
        let Self { columns, roles, label, .. } = self;
        let cell = |column: usize| unescape(columns.table.cell(row, column));
        if let Some(experiment) = roles.experiment.map(cell).filter(|name| !name.is_empty()) {
            experiment.clone_into(&mut label.experiment);
        }
        roles.input.map_or("", cell).clone_into(&mut label.input);
        label.threads = match roles.threads.map(cell).filter(|cell| !is_missing(cell)) {
            Some(cell) => cell
                .trim_end_matches(".0")
                .parse()
                .map_err(|_| Error::new(format!("{} is not a number of threads", quote(cell))))?,
            None => 1,
        };
        label.variant.clone_from(&self.section);
        for (&column, name) in roles.keys.iter().zip(&mut self.names) {
            let is_setting = columns.profiles[column].is_numeric
                && columns.role(column) != Role::Variant
                && !columns.heading(column).is_empty();
            match cell(column) {
                "" if columns.table.is_sparse => name.clear(),
                "" if name.is_empty() => {
                    let column = columns.table.describe(&[column]);
                    return Err(Error::new(format!(
                        "the cell in {column} is empty: name the variant"
                    )));
                }
                "" => {}
                cell if is_setting => *name = format!("{}={cell}", columns.heading(column)),
                cell => cell.clone_into(name),
            }
            append(&mut label.variant, name, roles.size.is_some());
        }
        Ok(())
    }

    /// What was read, in a sentence or two.
    fn summary(&self, times: &[usize]) -> String {
        let Self { columns: Columns { table, free, profiles }, roles, .. } = self;
        let mut parts =
            Vec::from_iter(roles.size.map(|size| format!("n from {}", table.describe(&[size]))));
        let figures = match &self.units[..] {
            [Some(unit)] => unit.describe(),
            [None] => "times with no unit".into(),
            _ => "times".into(),
        };
        parts.push(format!("{figures} from {}", table.describe(times)));
        parts.extend(
            (!roles.keys.is_empty()).then(|| format!("names from {}", table.describe(&roles.keys))),
        );
        let left =
            Vec::from_iter(free.iter().copied().filter(|&at| {
                profiles[at].is_numeric || profiles[at].has_words && !table.is_sparse
            }));
        let left = if left.is_empty() {
            String::new()
        } else {
            format!(" Not used: {}.", table.describe(&left))
        };
        format!("Read {}.{left}", parts.join("; "))
    }
}

fn unit_in_cell(cell: &str) -> Stated {
    match Unit::named(cell).map_or_else(|| Unit::of_heading(cell), |unit| Ok(Some(unit)))? {
        None if !cell.is_empty() => {
            Err(Error::new(format!("{} is not a unit of time", quote(cell))))
        }
        unit => Ok(unit),
    }
}

/// Joins the parts of a name. Those of a name that may hold n are set off by slashes.
fn append(name: &mut String, part: &str, has_size: bool) {
    if !name.is_empty() && !part.is_empty() {
        name.push(if has_size { ' ' } else { '/' });
    }
    name.push_str(part);
}

/// Drops the apostrophe that keeps a spreadsheet from running a name such as `=1+1`.
fn unescape(cell: &str) -> &str {
    cell.strip_prefix('\'').filter(|rest| rest.starts_with(['=', '+', '-', '@'])).unwrap_or(cell)
}
