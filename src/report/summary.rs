//! The table of one experiment, with a row for each series at its largest size.

use super::reading::{divided, is_adjusted, leading, yardstick};
use super::style::Reference;
use super::table::Column;
use crate::analysis::measures;
use crate::results::{Class, Estimate, Measurement, Quantity, Scale, Series};
use crate::units;

/// When a column is shown. A column without any figure is always left out.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Shown {
    Always,
    /// Always on the page and in Markdown. A terminal takes as many as fit, lowest number first.
    IfRoom(u8),
    /// Only with `--wide`. These are the evidence behind other columns.
    OnRequest,
}

pub(super) const TIME: &str = "The usual time of one call, from repeated timings.";
pub(super) const MARGIN: &str =
    "How far off the time may be. We are 95% sure that it is within this.";

pub(super) const MEMORY: &str = "The most memory in use at one time. For a function, this is the \
                                 heap beyond its input. For a program, it is the whole process.";

type Cell = fn(&Measurement, &Series) -> Option<String>;

/// The columns from left to right. The verdict is the last.
pub(super) fn columns(measurement: &Measurement) -> Vec<(Shown, Column)> {
    use Shown::{Always, IfRoom, OnRequest};
    let untimed = measurement.series.iter().any(|s| s.points.is_empty() && s.counts.is_some());
    let counts = if untimed { Always } else { IfRoom(1) };
    // Title, whether it is numeric, when it is shown, the cell, and what the title means.
    #[rustfmt::skip]
    let columns: [(&str, bool, Shown, Cell, &str); _] = [
        ("variant", false, Always, |_, series| Some(series.variant.clone()), ""),
        ("threads", true, Always, threads, ""),
        ("n", true, Always, |_, series| Some(units::size(largest(series)?)),
            "The largest size that was measured. The figures beside it are for this size."),
        ("time", true, Always, |_, series| Some(units::seconds(time(series)?.value)), TIME),
        ("margin", true, Always, |_, series| margin(time(series)?), MARGIN),
        ("÷ fastest", true, Always, over_the_fastest,
            "Its time divided by the fastest one's, with the 95% interval of that ratio."),
        ("uncorrected", true, OnRequest, |_, series| uncorrected(series),
            "The median time, before the correction for changes in the machine's speed."),
        ("time ÷ growth", false, IfRoom(4), |_, series| per_unit(series),
            "The time for one unit of work. Logarithms are to base 2."),
        (counted(measurement), true, counts, |_, series| exact(series, Quantity::Operations),
            "How many of these one call makes."),
        ("branching", true, IfRoom(2), branching,
            "How many moves the search tries in a position, on average."),
        ("instructions", true, Always, |_, series| exact(series, Quantity::Instructions),
            "How many machine instructions one call executes."),
        ("memory", true, IfRoom(3), |_, series| memory(series), MEMORY),
        ("memory grows as", false, IfRoom(8), |_, series| classes(series, Quantity::Memory), ""),
        ("speed-up", true, Always, |_, s| Some(format!("{:.2}×", s.speedup?.estimate.value)),
            "The time of the sequential variant, divided by the time of this one."),
        ("machine's limit", true, IfRoom(7), |_, s| Some(format!("{:.2}×", s.speedup?.ceiling?)),
            "What the same cores gain when each runs its own copy of the sequential variant."),
        ("exponent", true, IfRoom(6), |_, series| exponent(series),
            "The k for which n^k is closest to the figures. For n log n it is a little over 1."),
        ("theory", false, IfRoom(5), |_, series| Some(series.expected?.to_string()),
            "The growth that the analysis of the algorithm gives."),
        ("by count", false, OnRequest, |_, series| classes(series, Quantity::Operations), ""),
        ("by instructions", false, IfRoom(0), |_, s| classes(s, Quantity::Instructions), ""),
        ("by time", false, OnRequest, |_, series| classes(series, Quantity::Time), ""),
        ("verdict", false, Always, |m, series| (!m.is_comparison_at_one_size()).then(|| verdict(series)),
            "How it grows, and what that was judged from. Where it names several kinds of growth, \
             the measurements cannot tell them apart."),
    ];
    let column = |&(title, numeric, shown, cell, meaning): &(&str, bool, Shown, Cell, _)| {
        let cells = measurement.series.iter().map(|series| cell(measurement, series));
        Some((shown, Column::sparse(title, numeric, cells.collect())?.meaning(meaning)))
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

/// `±4%`, for the wider side of the interval. A much wider one is far from even, and is given by
/// its ends.
pub(super) fn margin(Estimate { value, low, high }: Estimate) -> Option<String> {
    let share = (high - value).max(value - low) / value;
    match share {
        _ if !(share > 0.0 && value > 0.0) => None,
        ..=0.5 => Some(format!("±{:.0}%", (100.0 * share).ceil())),
        _ => Some(format!("{} to {}", units::seconds(low), units::seconds(high))),
    }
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

fn over_the_fastest(measurement: &Measurement, series: &Series) -> Option<String> {
    let point = series.points.first().filter(|_| measurement.is_comparison_at_one_size())?;
    // A time that a program reports itself leaves out its start-up, so it cannot be compared with
    // the time of another's whole process.
    let alike = measurement.series.iter().filter(|s| !s.limit && s.timed == series.timed);
    let timed = alike.filter_map(|other| Some((other, time(other)?.value)));
    let (fastest, _) = timed.min_by(|a, b| a.1.total_cmp(&b.1))?;
    let Estimate { value, low, high } = fastest.speedup_over(series, point.n)?;
    Some(match std::ptr::eq(fastest, series) || low == high {
        true => format!("{value:.2}×"),
        false => format!("{value:.2}× ({low:.2} to {high:.2})"),
    })
}

fn uncorrected(series: &Series) -> Option<String> {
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

fn memory(series: &Series) -> Option<String> {
    Some(exact(series, Quantity::Memory)?)
        .map(|bytes| if bytes == "0 B" { "none".into() } else { bytes })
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
    let exponent = measures::telling_exponent(series, leading(series)?.1.growth)?;
    Some(format!("{exponent:.2}").replace("-0.00", "0.00"))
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
