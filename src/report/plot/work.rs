//! Exact counts: against size, and by level of the recursion.

use super::axis::{Axis, Spacing, Unit};
use super::chart::{Chart, Dot, Layer, Role, shown, thinned};
use super::look::Look;
use crate::report::escape::shorten;
use crate::results::{Count, Measurement, Series};
use crate::units;

pub(super) fn counts(measurement: &Measurement) -> Option<Chart> {
    let counted = || distinct(measurement, |series| series.counts.as_ref());
    let unit = &counted().next()?.1.unit;
    let shared = counted().all(|(_, counts)| counts.unit == *unit);
    let y = Axis::new(if shared { unit } else { "operations" }, Spacing::Log, Unit::Count);
    let mut chart = Chart::new(measurement, "exact counts", Axis::of_sizes(measurement, true), y);
    for (series, counts) in counted() {
        let name = shorten(&series.variant, 40);
        let dot = |&Count { n, operations }: &Count| Dot {
            tip: format!("{name}, n = {n}: {operations} {}", counts.unit),
            ..Dot::at(n as f64, operations as f64)
        };
        let dots = thinned(&counts.points).into_iter().map(dot).collect();
        let label = format!("{name}: {}", counts.growth.classes());
        chart.add(Layer::new(Role::Data, label, Look::of(measurement, series), dots));
    }
    Some(chart)
}

pub(super) fn levels(measurement: &Measurement) -> Option<Chart> {
    let x = Axis::new("level of the recursion (0 is the first call)", Spacing::Linear, Unit::Count);
    let y = Axis::new("work, as a share of the busiest level", Spacing::FromZero, Unit::Percent);
    let mut chart = Chart::new(measurement, "work by level", x, y);
    for (series, shape) in distinct(measurement, |series| series.shape.as_ref()) {
        let Some(&busiest) = shape.levels.iter().max() else { continue };
        let unit = &shape.unit;
        let (name, look) = (shorten(&series.variant, 24), Look::of(measurement, series));
        let mut bars = Vec::new();
        for (level, &work) in shape.levels.iter().enumerate() {
            let (level, share) = (level as f64, 100.0 * work as f64 / busiest as f64);
            let tip = format!("{name}, level {level}: {work} {unit}");
            // A band with steps in it is a row of bars.
            let edge = |offset: f64, high: f64| Dot { low: 0.0, ..Dot::at(level + offset, high) };
            let top = Dot { tip, ..edge(0.0, share) };
            bars.extend([
                edge(-0.4, 0.0),
                edge(-0.4, share),
                top,
                edge(0.4, share),
                edge(0.4, 0.0),
            ]);
        }
        let label = format!(
            "{name}, n = {}: 100% is {} {unit}",
            units::size(shape.n),
            units::count(busiest as f64)
        );
        chart.add(Layer::new(Role::Band, label, look, bars));
    }
    Some(chart)
}

/// Each variant with its `part`, but for those that repeat another: a parallel variant is left
/// out if it is a recursion and its twin is there.
fn distinct<'a, T: 'a>(
    measurement: &'a Measurement,
    part: impl Fn(&'a Series) -> Option<&'a T>,
) -> impl Iterator<Item = (&'a Series, &'a T)> {
    let repeats = |series: &Series| {
        let widest = measurement.variant(&series.variant).map(|widest| widest.threads);
        let twin = measurement.baseline_of(series);
        widest != Some(series.threads) || series.shape.is_some() && twin.is_some()
    };
    shown(measurement)
        .filter(move |series| !repeats(series))
        .filter_map(move |s| Some((s, part(s)?)))
}
