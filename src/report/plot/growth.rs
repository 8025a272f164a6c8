//! A quantity against size: as it is, and divided by its expected growth.

use super::axis::{Axis, Spacing, Unit};
use super::chart::{Chart, Dot, Layer, MOST_POINTS, Role, shown};
use super::look::Look;
use super::{curves, landmarks};
use crate::report::escape::shorten;
use crate::report::reading::{divided, factor, is_adjusted, leading, thinned, yardstick};
use crate::report::style::Reference;
use crate::report::summary::counted;
use crate::results::{Class, Estimate, Measurement, Quantity, Series};
use crate::units;

/// Where the overhead is nearly all of the time, what is left of it is noise.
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
    let curves = curves::chosen(measurement, &series, quantity, reference);
    curves::add(&mut chart, &curves, quantity);
    if quantity == Quantity::Time && spacing == Spacing::Log {
        landmarks::flaws(&mut chart, measurement, &|_, _, time| time);
        landmarks::overheads(&mut chart, measurement);
        landmarks::crossovers(&mut chart, measurement);
    }
    chart
}

/// A few series, each against its own curve, and nothing else.
pub(super) fn of_few(
    measurement: &Measurement,
    series: &[&Series],
    reference: Reference,
) -> Option<Chart> {
    let quantity = leading(series.first()?)?.0;
    let mut chart = lines(measurement, series, quantity, Spacing::Log);
    chart.layers.iter_mut().flat_map(|layer| &mut layer.dots).for_each(|dot| dot.faint = false);
    curves::add(&mut chart, &curves::followed(series, quantity, reference), quantity);
    Some(chart)
}

/// The times or, where there are none, the counts.
pub(super) fn normalised(measurement: &Measurement, reference: Reference) -> Option<Chart> {
    let is_there = |&quantity: &Quantity| !distinct(measurement, quantity).is_empty();
    let quantity = Quantity::ALL.into_iter().find(is_there)?;
    let all = distinct(measurement, quantity);
    let class = |series: &Series| yardstick(series, reference).unwrap_or(Class::N_LOG_N);
    let shared = all.iter().all(|series| class(series) == class(all[0]));
    let by = if shared { factor(class(all[0])) } else { "expected growth".into() };
    let (name, symbol) = names(measurement, &all, quantity);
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
        let less = if overhead(series) > 0.0 { ", less its overhead" } else { "" };
        let suffix = if shared { String::new() } else { format!(" ÷ {}", factor(class(series))) };
        let label = measurement.label(series);
        let scale = |n: u64, value: f64| scale(series, n, value);
        let dots = dots(series, quantity, &label, &scale, &show);
        chart.add(Layer::new(
            Role::Data,
            label + less + &suffix,
            Look::of(measurement, series),
            dots,
        ));
    }
    landmarks::flaws(&mut chart, measurement, &scale);
    Some(chart)
}

/// The series that have `quantity`. Counts that repeat those of a baseline, or of the same variant on
/// more threads, would only hide its line.
fn distinct(measurement: &Measurement, quantity: Quantity) -> Vec<&Series> {
    let points = |series: &Series| Some(series.by_size(quantity)?.points);
    let repeats = |series: &Series| match measurement.baseline_of(series) {
        _ if !measurement.is_widest(series) => true,
        Some(baseline) => baseline.variant != series.variant && points(baseline) == points(series),
        None => false,
    };
    let is_news = |s: &&Series| points(s).is_some() && !(quantity.is_exact() && repeats(s));
    shown(measurement).filter(is_news).collect()
}

/// What an axis and a title call the quantity.
fn names<'a>(measurement: &'a Measurement, all: &[&Series], of: Quantity) -> (&'a str, &'a str) {
    match of {
        Quantity::Time if all.iter().any(|series| is_adjusted(series)) => ("adjusted time", "t(n)"),
        Quantity::Time => ("time", "t(n)"),
        Quantity::Operations => (counted(measurement), counted(measurement)),
        Quantity::Instructions => ("instructions", "instructions"),
    }
}

fn lines(
    measurement: &Measurement,
    all: &[&Series],
    quantity: Quantity,
    spacing: Spacing,
) -> Chart {
    let (name, symbol) = names(measurement, all, quantity);
    let unit = if quantity.is_exact() { Unit::Count } else { Unit::Seconds };
    let y = Axis::new(format!("{name} of one call"), spacing, unit);
    let x = Axis::of_sizes(measurement, spacing == Spacing::Log);
    let mut chart = Chart::new(measurement, symbol, x, y);
    for &series in all {
        let Some(figures) = series.by_size(quantity) else { continue };
        let show = |value: f64| match quantity.is_exact() {
            true => format!("{value} {}", figures.unit),
            false => units::seconds(value),
        };
        let mut label = measurement.label(series);
        let dots = dots(series, quantity, &label, &|_, value| value, &show);
        if quantity.is_exact() && figures.growth.best.is_some() {
            label = format!("{}: {}", shorten(&series.variant, 40), figures.growth.classes());
        }
        chart.add(Layer::new(Role::Data, label, Look::of(measurement, series), dots));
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
    let (label, clean) =
        (shorten(label, 60), figures.growth.clean.filter(|_| !quantity.is_exact()));
    let dot = |&(n, Estimate { value, low, high }): &(u64, Estimate)| {
        let [y, low, high] = [value, low, high].map(|value| scale(n, value));
        let interval =
            if low < high { format!(" ({} to {})", show(low), show(high)) } else { String::new() };
        let tip = format!("{label}, n = {n}: {}{interval}", show(y));
        let faint = clean.is_some_and(|(first, last)| !(first..=last).contains(&n));
        Dot { x: n as f64, y, low, high, faint, tip }
    };
    thinned(&figures.points, MOST_POINTS).into_iter().map(dot).collect()
}
