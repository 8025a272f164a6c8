//! The table of one experiment, with a row for each series at its largest size.

use super::reading::{divided, is_adjusted, leading, yardstick};
use super::style::Reference;
use super::table::Column;
use crate::results::{Class, Estimate, Measurement, Quantity, Scale, Series};
use crate::units;

/// When a column is shown. One without any figure never is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Shown {
    Always,
    /// On paper, and in a terminal as far as there is room, the lowest number first.
    IfRoom(u8),
    /// The evidence behind other columns, which would seem to compete with them.
    OnRequest,
}

type Cell = fn(&Measurement, &Series) -> Option<String>;

/// The columns from left to right. The verdict is the last.
pub(super) fn columns(measurement: &Measurement) -> Vec<(Shown, Column)> {
    use Shown::{Always, IfRoom, OnRequest};
    let untimed = measurement.series.iter().any(|s| s.points.is_empty() && s.counts.is_some());
    let counts = if untimed { Always } else { IfRoom(1) };
    // Title, whether it is numeric, when it is shown, and the cell.
    let columns: [(&str, bool, Shown, Cell); _] = [
        ("variant", false, Always, |_, series| Some(series.variant.clone())),
        ("threads", true, Always, threads),
        ("n", true, Always, |_, series| Some(units::size(largest(series)?))),
        ("time", true, Always, |_, series| Some(units::seconds(time(series)?.value))),
        ("95%", true, Always, |_, series| interval(time(series)?)),
        ("plain median", true, OnRequest, |_, series| plain_median(series)),
        ("per unit of work", false, IfRoom(4), |_, series| per_unit(series)),
        (counted(measurement), true, counts, |_, series| exact(series, Quantity::Operations)),
        ("branching", true, IfRoom(2), branching),
        ("instructions", true, Always, |_, series| exact(series, Quantity::Instructions)),
        ("heap", true, IfRoom(3), |_, series| Some(units::bytes(series.heap?.peak_bytes))),
        ("speed-up", true, Always, |_, s| Some(format!("{:.2}×", s.speedup?.estimate.value))),
        ("ceiling", true, IfRoom(7), |_, s| Some(format!("{:.2}×", s.speedup?.ceiling?))),
        ("exponent", true, IfRoom(6), |_, series| exponent(series)),
        ("theory", false, IfRoom(5), |_, series| Some(series.expected?.to_string())),
        ("by count", false, OnRequest, |_, series| classes(series, Quantity::Operations)),
        ("by instructions", false, IfRoom(0), |_, series| classes(series, Quantity::Instructions)),
        ("by clock", false, OnRequest, |_, series| classes(series, Quantity::Time)),
        ("verdict", false, Always, |_, series| Some(verdict(series))),
    ];
    let column = |&(title, numeric, shown, cell): &(&str, bool, Shown, Cell)| {
        let cells = measurement.series.iter().map(|series| cell(measurement, series));
        Some((shown, Column::sparse(title, numeric, cells.collect())?))
    };
    columns.iter().filter_map(column).collect()
}

/// The columns for a page or a document, which has room.
pub(super) fn on_paper(measurement: &Measurement) -> Vec<Column> {
    let columns = columns(measurement).into_iter().filter(|(shown, _)| *shown != Shown::OnRequest);
    columns.map(|(_, column)| column).collect()
}

/// What the series count, if all count the same.
pub(super) fn counted(measurement: &Measurement) -> &str {
    let mut units =
        measurement.series.iter().filter_map(|s| Some(s.counts.as_ref()?.unit.as_str()));
    let first = units.next().filter(|first| !first.is_empty() && units.all(|unit| unit == *first));
    first.unwrap_or("operations")
}

/// `±4%`: the wider side of the interval.
pub(super) fn interval(Estimate { value, low, high }: Estimate) -> Option<String> {
    let widest = (high - value).max(value - low);
    (widest > 0.0 && value > 0.0).then(|| format!("±{:.0}%", (100.0 * widest / value).ceil()))
}

fn largest(series: &Series) -> Option<u64> {
    Some(leading(series)?.1.points.last()?.0)
}

fn time(series: &Series) -> Option<Estimate> {
    Some(series.points.last()?.time())
}

fn threads(measurement: &Measurement, series: &Series) -> Option<String> {
    measurement.series.iter().any(|series| series.threads > 1).then(|| series.threads.to_string())
}

fn plain_median(series: &Series) -> Option<String> {
    series.points.last().filter(|_| is_adjusted(series)).map(|last| units::seconds(last.median_s))
}

/// The count at the size of the row, or else at the largest size that was counted.
fn exact(series: &Series, quantity: Quantity) -> Option<String> {
    let figures = series.by_size(quantity)?;
    let &(n, last) = figures.points.last()?;
    Some(match figures.at(largest(series)?) {
        Some(count) => quantity.show(count.value),
        None => format!("{} at {}", quantity.show(last.value), units::size(n)),
    })
}

fn per_unit(series: &Series) -> Option<String> {
    if let (None, Some(counts)) = (series.expected, &series.counts) {
        let count = counts.points.last()?;
        let time = series.at(count.n)?.time().value / count.operations.max(1) as f64;
        return Some(format!("{} / {}", units::seconds(time), units::singular(&counts.unit)));
    }
    let (point, class) = (series.points.last()?, yardstick(series, Reference::Expected)?);
    let unit = if class == Class::CONSTANT { "call".into() } else { class.to_string() };
    Some(format!("{} / {unit}", units::seconds(divided(point.time().value, class, point.n))))
}

/// The b of a uniform tree with as many nodes: b^depth = nodes.
fn branching(measurement: &Measurement, series: &Series) -> Option<String> {
    let depth = largest(series).filter(|&n| n > 0 && measurement.scale() == Scale::Depth)?;
    let nodes = series.by_size(Quantity::Operations)?.at(depth)?;
    Some(format!("{:.2}", nodes.value.powf(1.0 / depth as f64)))
}

fn exponent(series: &Series) -> Option<String> {
    let growth = leading(series)?.1.growth;
    // The verdict has the base of an exponential, with the digits that are known.
    Some(format!("{:.2}", growth.exponent?).replace("-0.00", "0.00"))
}

fn classes(series: &Series, quantity: Quantity) -> Option<String> {
    Some(series.by_size(quantity)?.growth.classes())
}

fn verdict(series: &Series) -> String {
    match leading(series) {
        Some(_) => series.verdict.to_string(),
        None if series.failed => "failed".into(),
        None => "not measured".into(),
    }
}
