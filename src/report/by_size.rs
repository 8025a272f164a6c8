//! The table of one series with a row for each size, as an exercise asks for it.

use super::escape::cell;
use super::reading::{divided, factor, is_adjusted, leading, thinned, yardstick};
use super::style::Reference;
use super::summary::{MARGIN, MEMORY, TIME, margin};
use super::table::{Column, Table};
use crate::analysis::interpolation::Abscissa;
use crate::results::{Class, Estimate, Measurement, PeakMemory, Quantity, Series};
use crate::units::{self, three_digits};

pub(super) const HEADER: &str = "experiment,input,variant,threads,n,seconds,low_s,high_s,adjusted,\
                                 growth,per_growth,ratio,ratio_of,operations,counted,instructions,\
                                 bytes,allocations";

/// The figures of a series. `per_growth` and `ratio` are of its leading quantity.
struct Sheet {
    quantity: Quantity,
    /// `t`, or what is counted.
    symbol: String,
    class: Class,
    /// `t(2n)/t(n)`, or `t(n+1)/t(n)` where n is a logarithm.
    ratio_of: String,
    rows: Vec<Row>,
}

struct Row {
    n: u64,
    time: Option<Estimate>,
    per_growth: Option<f64>,
    ratio: Option<f64>,
    /// The larger size of the ratio was not measured, but lies between two that were.
    interpolated: bool,
    operations: Option<u64>,
    instructions: Option<u64>,
    memory: Option<PeakMemory>,
}

impl Sheet {
    fn of(measurement: &Measurement, series: &Series, reference: Reference) -> Option<Self> {
        let (quantity, figures) = leading(series)?;
        let class = yardstick(series, reference).unwrap_or(Class::N_LOG_N);
        let abscissa = Abscissa::of(measurement);
        let by_one = measurement.is_exponential() || class.is_exponential();
        let operations = series.counts.as_ref().map_or(&[][..], |counts| &counts.points);
        let instructions = series.instructions.as_ref().map_or(&[][..], |counts| &counts.points);
        let mut sizes: Vec<u64> = series.points.iter().map(|point| point.n).collect();
        sizes.extend(operations.iter().map(|at| at.n).chain(instructions.iter().map(|at| at.n)));
        sizes.sort_unstable();
        sizes.dedup();
        let row = |n: u64| {
            let value = figures.at(n).map(|figure| figure.value);
            let next = n.checked_add(if by_one { 1 } else { n }).filter(|&next| next > n);
            let ratio = next.and_then(|next| Some(abscissa.read(&figures, next)?.value / value?));
            let ratio = ratio.filter(|ratio| ratio.is_finite());
            let operations_at = operations.binary_search_by_key(&n, |at| at.n);
            let instructions_at = instructions.binary_search_by_key(&n, |at| at.n);
            Row {
                n,
                time: series.at(n).map(|point| point.time()),
                per_growth: value.map(|value| divided(value, class, n)),
                ratio,
                interpolated: ratio.is_some() && next.and_then(|next| figures.at(next)).is_none(),
                operations: operations_at.ok().map(|place| operations[place].operations),
                instructions: instructions_at.ok().map(|place| instructions[place].instructions),
                memory: series.memory.as_ref().and_then(|memory| memory.at(n)),
            }
        };
        let (symbol, f) = if quantity.is_exact() { (figures.unit, "c") } else { ("t", "t") };
        let ratio_of = format!("{f}({})/{f}(n)", if by_one { "n+1" } else { "2n" });
        let rows = sizes.into_iter().map(row).collect();
        Some(Self { quantity, symbol: symbol.into(), class, ratio_of, rows })
    }
}

/// Each series with its table, of at most `most` rows. A series without figures has none.
pub(super) fn tables(
    measurement: &Measurement,
    reference: Reference,
    most: usize,
) -> Vec<(&Series, Table)> {
    let with_table = |series| {
        let sheet = Sheet::of(measurement, series, reference)?;
        Some((series, table(series, &sheet, most)))
    };
    measurement.series.iter().filter_map(with_table).collect()
}

/// Whether the experiment is small enough for these tables to be shown unasked.
pub(super) fn is_default(measurement: &Measurement) -> bool {
    measurement.series.len() <= 2 && !measurement.is_comparison_at_one_size()
}

fn table(series: &Series, sheet: &Sheet, most: usize) -> Table {
    let rows = thinned(&sheet.rows, most);
    let column = |title: &str, meaning, cell: &dyn Fn(&Row) -> Option<String>| {
        Some(
            Column::sparse(title, true, rows.iter().map(|row| cell(row)).collect())?
                .meaning(meaning),
        )
    };
    let show = if sheet.quantity.is_exact() { three_digits } else { units::seconds };
    let counted = series.counts.as_ref().map_or("", |counts| &counts.unit);
    let divided = "If this column stays level, that is the growth. Logarithms are to base 2.";
    let ratio = match sheet.ratio_of.contains("2n") {
        true => "What doubling n costs: 2 for n, a little over 2 for n log n, and 4 for n^2.",
        false => "What adding 1 to n costs: 2 for 2^n, and 3 for 3^n.",
    };
    let columns = [
        column("n", "", &|row| Some(units::size(row.n))),
        column("time", TIME, &|row| Some(units::seconds(row.time?.value))),
        column("margin", MARGIN, &|row| margin(row.time?)),
        column(&format!("{} ÷ {}", sheet.symbol, factor(sheet.class)), divided, &|row| {
            row.per_growth.map(show)
        }),
        column(&sheet.ratio_of, ratio, &|row| {
            Some(format!("{}{:.2}", if row.interpolated { "≈ " } else { "" }, row.ratio?))
        }),
        column(counted, "", &|row| row.operations.map(units::size)),
        column("instructions", "", &|row| row.instructions.map(units::size)),
        column("memory", MEMORY, &|row| Some(units::bytes(row.memory?.bytes))),
        column("allocations", "", &|row| row.memory?.allocations.map(units::size)),
    ];
    let mut notes = Vec::new();
    if rows.iter().any(|row| row.interpolated) {
        notes.push(
            "≈ marks an estimate: the larger size lies between two that were measured.".into(),
        );
    }
    if rows.len() < sheet.rows.len() {
        let (shown, all) = (rows.len(), sheet.rows.len());
        notes.push(format!("These are {shown} of the {all} sizes. --by-size prints them all."));
    }
    Table { columns: columns.into_iter().flatten().collect(), notes }
}

/// The rows of every series, with all their digits.
pub(super) fn csv(measurement: &Measurement, reference: Reference) -> Vec<Vec<String>> {
    let real = |value: Option<f64>| value.map(|value| format!("{value:?}")).unwrap_or_default();
    let whole = |count: Option<u64>| count.map(|count| count.to_string()).unwrap_or_default();
    let mut records = Vec::new();
    for series in &measurement.series {
        let Some(sheet) = Sheet::of(measurement, series, reference) else { continue };
        let counted = cell(series.counts.as_ref().map_or("", |counts| &counts.unit));
        let adjusted = is_adjusted(series).to_string();
        records.extend(sheet.rows.iter().map(|row| {
            vec![
                cell(&measurement.name),
                cell(&measurement.input),
                cell(&series.variant),
                series.threads.to_string(),
                row.n.to_string(),
                real(row.time.map(|time| time.value)),
                real(row.time.map(|time| time.low)),
                real(row.time.map(|time| time.high)),
                adjusted.clone(),
                sheet.class.to_string(),
                real(row.per_growth),
                real(row.ratio),
                sheet.ratio_of.clone() + if row.interpolated { " interpolated" } else { "" },
                whole(row.operations),
                counted.clone(),
                whole(row.instructions),
                whole(row.memory.map(|peak| peak.bytes)),
                whole(row.memory.and_then(|peak| peak.allocations)),
            ]
        }));
    }
    records
}
