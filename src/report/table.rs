//! The table of one experiment, before it is set as text, Markdown or HTML.

use crate::analysis::witnesses;
use crate::results::{Class, Measurement, Point, Series, Timed};
use crate::units::{self, three_digits};

/// Marks a cell that has no figure.
const NONE: &str = "–";

pub(super) struct Table {
    pub(super) columns: Vec<Column>,
    /// Sentences for below the table.
    pub(super) notes: Vec<String>,
}

pub(super) struct Column {
    pub(super) title: &'static str,
    pub(super) numeric: bool,
    pub(super) cells: Vec<String>,
}

type Cell = fn(&Measurement, &Series) -> Option<String>;

/// Title, whether it is set flush right, and the cell. A column without any figure is left out.
const COLUMNS: [(&str, bool, Cell); 15] = [
    ("variant", false, |_, series| Some(series.variant.clone())),
    ("threads", true, threads),
    ("n", true, |_, series| Some(units::size(last(series)?.n))),
    ("time", true, |_, series| Some(units::seconds(last(series)?.median_s))),
    ("95%", true, |_, series| interval(last(series)?)),
    ("per unit of work", false, |_, series| per_unit(series)),
    ("nodes", true, |m, series| Some(units::count(nodes(m, series)?.1))),
    ("branching", true, branching),
    ("heap", true, |_, series| Some(units::bytes(series.heap?.peak_bytes))),
    ("speed-up", true, |_, series| Some(format!("{:.2}×", series.speedup?.estimate.value))),
    ("ceiling", true, |_, series| Some(format!("{:.2}×", series.speedup?.ceiling?))),
    ("exponent", true, |_, series| exponent(series)),
    ("theory", false, |_, series| Some(series.expected?.to_string())),
    ("count", false, |_, series| Some(series.counts.as_ref()?.growth.classes())),
    ("clock", false, |_, series| Some(series.growth.to_string())),
];

impl Column {
    pub(super) fn new(title: &'static str, numeric: bool, cells: Vec<String>) -> Self {
        Self { title, numeric, cells }
    }
}

impl Table {
    pub(super) fn of(measurement: &Measurement) -> Self {
        let column = |(title, numeric, cell): (&'static str, bool, Cell)| {
            let cells: Vec<_> = measurement.series.iter().map(|s| cell(measurement, s)).collect();
            cells.iter().any(Option::is_some).then(|| {
                let cells = cells.into_iter().map(|cell| cell.unwrap_or_else(|| NONE.into()));
                Column::new(title, numeric, cells.collect())
            })
        };
        let notes = measurement.series.iter().flat_map(|series| {
            let label = measurement.label(series);
            notes(measurement, series).into_iter().map(move |note| format!("{label}: {note}."))
        });
        Self { columns: COLUMNS.into_iter().filter_map(column).collect(), notes: notes.collect() }
    }

    pub(super) fn rows(&self) -> usize {
        self.columns.first().map_or(0, |column| column.cells.len())
    }
}

/// What n counts, the seed, the machine and the tool, as far as they are known.
pub(super) fn setting(measurement: &Measurement) -> Vec<String> {
    let unit = Some(&measurement.unit).filter(|unit| !unit.is_empty());
    let parts = [
        unit.map(|unit| format!("n counts {unit}")),
        measurement.seed.map(|seed| format!("seed {seed}")),
        measurement.machine.as_ref().map(ToString::to_string),
        measurement.version.clone(),
    ];
    parts.into_iter().flatten().collect()
}

/// The class that a series' times are divided by: theory's, or else the clock's.
pub(super) fn yardstick(series: &Series) -> Option<Class> {
    series.expected.or(series.growth.best)
}

fn last(series: &Series) -> Option<&Point> {
    series.points.last()
}

fn threads(measurement: &Measurement, series: &Series) -> Option<String> {
    measurement.series.iter().any(|series| series.threads > 1).then(|| series.threads.to_string())
}

fn interval(point: &Point) -> Option<String> {
    let widest = (point.high_s - point.median_s).max(point.median_s - point.low_s);
    (widest > 0.0 && point.median_s > 0.0)
        .then(|| format!("±{:.0}%", (100.0 * widest / point.median_s).ceil()))
}

fn per_unit(series: &Series) -> Option<String> {
    if let (None, Some(counts)) = (series.expected, &series.counts) {
        let count = counts.points.last()?;
        let time = series.at(count.n)?.median_s / count.operations.max(1) as f64;
        return Some(format!("{} / {}", units::seconds(time), units::singular(&counts.unit)));
    }
    let (point, class) = (last(series)?, yardstick(series)?);
    let time = (point.median_s.ln() - class.ln_at(point.n as f64)).exp();
    let unit = if class == Class::CONSTANT { "call".into() } else { class.to_string() };
    Some(format!("{} / {unit}", units::seconds(time)))
}

/// The plies and nodes of a game search at the size in the series' row.
fn nodes(measurement: &Measurement, series: &Series) -> Option<(u64, f64)> {
    let counts = series.counts.as_ref().filter(|_| measurement.unit == "plies")?;
    let count = counts.points.last().filter(|count| Some(count.n) == last(series).map(|p| p.n))?;
    Some((count.n, count.operations as f64))
}

/// The b of a uniform tree with as many nodes: b^plies = nodes.
fn branching(measurement: &Measurement, series: &Series) -> Option<String> {
    let (plies, nodes) = nodes(measurement, series).filter(|&(plies, _)| plies > 0)?;
    Some(format!("{:.2}", nodes.powf(1.0 / plies as f64)))
}

fn exponent(series: &Series) -> Option<String> {
    let growth = &series.growth;
    let base = growth.base.map(|base| format!("{base:.2}^n"));
    base.or_else(|| Some(format!("{:.2}", growth.exponent?).replace("-0.00", "0.00")))
}

fn notes(measurement: &Measurement, series: &Series) -> Vec<String> {
    let mut notes = Vec::from_iter(witnesses::disagreement(series));
    let end = |series: &Series| last(series).map(|point| point.n);
    let with_twin = measurement.baseline_of(series).is_some_and(|twin| end(twin) == end(series));
    if let Some(why) = series.stopped.as_ref().filter(|_| series.failed || !with_twin) {
        notes.push(format!("stopped, because {why}"));
    }
    if let Some(speedup) = series.speedup.filter(|s| Some(s.n) != last(series).map(|p| p.n)) {
        notes.push(format!(
            "its speed-up is at n = {}, where its twin ends",
            units::size(speedup.n)
        ));
    }
    if series.timed == Some(Timed::ByItself) {
        notes.push("the times are those that the program reported".into());
    }
    if let Some(overhead) = series.growth.overhead_s {
        notes.push(format!(
            "a fixed {} a call is set aside in the verdict",
            units::seconds(overhead)
        ));
    }
    let widest = measurement.variant(&series.variant).map(|widest| widest.threads);
    if let (Some(shape), Some(_)) = (&series.shape, &series.baseline)
        && widest == Some(series.threads)
    {
        notes.push(format!(
            "at n = {} and grain {}, work {} {}, span {}, parallelism {}",
            units::size(shape.n),
            units::size(shape.grain),
            units::count(shape.work as f64),
            shape.unit,
            units::count(shape.span as f64),
            three_digits(shape.work as f64 / shape.span.max(1) as f64),
        ));
    }
    notes
}
