//! A quantity against size: as it is, and divided by its expected growth.

use super::axis::{Axis, Spacing, Unit};
use super::chart::{Chart, Dot, Layer, MOST_POINTS, Role, shown};
use super::{curves, forecast, landmarks};
use crate::report::escape::shorten;
use crate::report::forecasts;
use crate::report::reading::{divided, factor, leading, thinned, yardstick};
use crate::report::style::Reference;
use crate::report::summary::counted;
use crate::report::words::raised;
use crate::results::{Class, Estimate, Measurement, Quantity, Series};
use crate::units;

/// Where the fixed cost is more than four fifths of a time, what is left of the time is noise.
const LEAST_WORK: f64 = 0.2;

/// Every series that has `quantity`, beside the reference curves.
pub(super) fn of_all(
    measurement: &Measurement,
    quantity: Quantity,
    spacing: Spacing,
    reference: Reference,
) -> Chart {
    let series = distinct(measurement, quantity);
    let mut chart = lines(measurement, &series, quantity, spacing);
    if spacing == Spacing::Log && matches!(quantity, Quantity::Time | Quantity::Memory) {
        for &series in series.iter().filter(|series| !series.limit) {
            forecast::add(
                &mut chart,
                (measurement, series),
                quantity,
                &measurement.questions.sizes,
            );
        }
    }
    let curves = curves::chosen(measurement, &series, quantity, reference);
    curves::add(&mut chart, measurement, &curves, quantity);
    if quantity == Quantity::Time && spacing == Spacing::Log {
        landmarks::jumps(&mut chart, measurement, &|_, _, time| time);
        landmarks::fixed_costs(&mut chart, measurement);
        landmarks::crossovers(&mut chart, measurement);
    }
    chart
}

/// A few series, each with its own curve and its forecast.
pub(super) fn of_few(
    measurement: &Measurement,
    series: &[&Series],
    reference: Reference,
) -> Option<Chart> {
    let quantity = leading(series.first()?)?.0;
    let mut chart = lines(measurement, series, quantity, Spacing::Log);
    chart.layers.iter_mut().flat_map(|layer| &mut layer.dots).for_each(|dot| dot.unused = false);
    for &series in series {
        let next = Vec::from_iter(forecasts::next_size(measurement, series));
        forecast::add(&mut chart, (measurement, series), quantity, &next);
    }
    curves::add(&mut chart, measurement, &curves::followed(series, quantity, reference), quantity);
    Some(chart)
}

/// The times or, where there are none, the counts.
pub(super) fn normalised(measurement: &Measurement, reference: Reference) -> Option<Chart> {
    let is_there = |&quantity: &Quantity| !distinct(measurement, quantity).is_empty();
    let quantity = Quantity::ALL.into_iter().find(is_there)?;
    let all = distinct(measurement, quantity);
    let class = |series: &Series| yardstick(series, reference).unwrap_or(Class::N_LOG_N);
    let shared = all.iter().all(|series| class(series) == class(all[0]));
    let by = if shared { raised(&factor(class(all[0]))) } else { "expected growth".into() };
    let (name, symbol) = names(measurement, quantity);
    let unit = if quantity.is_exact() { Unit::Factor } else { Unit::Seconds };
    let y = Axis::new(format!("{name} ÷ {by}"), Spacing::Log, unit);
    let x = Axis::of_sizes(measurement, true);
    let mut chart = Chart::new(measurement, &format!("{symbol} ÷ {by}"), x, y);
    let overhead = |series: &Series| series.growth.overhead_s.unwrap_or(0.0);
    let scale = |series: &Series, n: u64, value: f64| match value - overhead(series) {
        work if work > LEAST_WORK * value => divided(work, class(series), n),
        _ => f64::NAN,
    };
    let show = if quantity.is_exact() { units::three_digits } else { units::seconds };
    for &series in &all {
        let less = if overhead(series) > 0.0 { ", less its fixed cost" } else { "" };
        let suffix =
            if shared { String::new() } else { format!(" ÷ {}", raised(&factor(class(series)))) };
        let label = measurement.label(series);
        let scale = |n: u64, value: f64| scale(series, n, value);
        let dots = dots(series, quantity, &label, &scale, &show);
        chart.add(Layer::of((measurement, series), Role::Data, label + less + &suffix, dots));
    }
    landmarks::jumps(&mut chart, measurement, &scale);
    Some(chart)
}

/// The series that have `quantity`. Counts that repeat those of a baseline, or of the same variant
/// on more threads, would only hide its line.
fn distinct(measurement: &Measurement, quantity: Quantity) -> Vec<&Series> {
    let points = |series: &Series| Some(series.by_size(quantity)?.points);
    let repeats = |series: &Series| match measurement.baseline_of(series) {
        _ if !measurement.is_widest(series) => true,
        Some(baseline) => baseline.variant != series.variant && points(baseline) == points(series),
        None => false,
    };
    let is_wanted = |s: &&Series| points(s).is_some() && !(quantity.is_exact() && repeats(s));
    shown(measurement).filter(is_wanted).collect()
}

/// What an axis and a title call the quantity.
fn names(measurement: &Measurement, of: Quantity) -> (&str, &str) {
    match of {
        Quantity::Time => ("time", "t(n)"),
        Quantity::Operations => (counted(measurement), counted(measurement)),
        Quantity::Instructions => ("instructions", "instructions"),
        Quantity::Memory => ("peak memory", "memory"),
    }
}

fn lines(
    measurement: &Measurement,
    all: &[&Series],
    quantity: Quantity,
    spacing: Spacing,
) -> Chart {
    let (name, symbol) = names(measurement, quantity);
    let unit = match quantity {
        Quantity::Time => Unit::Seconds,
        Quantity::Operations | Quantity::Instructions => Unit::Count,
        Quantity::Memory => Unit::Bytes,
    };
    let y = Axis::new(format!("{name} of one call"), spacing, unit);
    let x = Axis::of_sizes(measurement, spacing == Spacing::Log);
    let mut chart = Chart::new(measurement, symbol, x, y);
    for &series in all {
        let Some(figures) = series.by_size(quantity) else { continue };
        let show = |value: f64| match unit {
            Unit::Count => units::size(value as u64),
            _ => quantity.show(value),
        };
        let mut label = measurement.label(series);
        let dots = dots(series, quantity, &label, &|_, value| value, &show);
        if quantity.is_exact() && figures.growth.best.is_some() {
            label =
                format!("{}: {}", shorten(&series.variant, 40), raised(&figures.growth.classes()));
        }
        chart.add(Layer::of((measurement, series), Role::Data, label, dots));
    }
    chart
}

fn dots(
    series: &Series,
    quantity: Quantity,
    label: &str,
    scale: &dyn Fn(u64, f64) -> f64,
    show: &dyn Fn(f64) -> String,
) -> Vec<Dot> {
    let Some(figures) = series.by_size(quantity) else { return Vec::new() };
    let fitted = figures.growth.fitted_range.filter(|_| !quantity.is_exact());
    let dot = |&(n, Estimate { value, low, high }): &(u64, Estimate)| {
        let [value, low, high] = [value, low, high].map(|value| scale(n, value));
        // Once the fixed cost is subtracted, the lower end of an interval may not be positive.
        let low = if low.is_nan() { value } else { low };
        let unused = fitted.is_some_and(|(first, last)| !(first..=last).contains(&n));
        Dot { unused, ..Dot::of(label, n, Estimate { value, low, high }, show) }
    };
    thinned(&figures.points, MOST_POINTS).into_iter().map(dot).collect()
}
