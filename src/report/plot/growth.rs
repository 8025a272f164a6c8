//! Time against size.

use super::axis::{Axis, Spacing, Unit};
use super::chart::{Chart, Dot, Layer, Role, shown, thinned};
use super::look::Look;
use crate::analysis::stats::median;
use crate::report::escape::shorten;
use crate::report::table::yardstick;
use crate::results::{Class, Measurement, Point, Series};
use crate::units;

/// The looks of the reference curves: n log n, and up to three expected classes.
const CURVES: [Option<(u32, u32)>; 4] = [None, Some((2, 3)), Some((10, 4)), Some((5, 7))];

pub(super) fn time_on_log_axes(measurement: &Measurement) -> Option<Chart> {
    let mut chart = time(measurement, Spacing::Log)?;
    mark_flaws(&mut chart, measurement, |_, _, time| time);
    for series in shown(measurement) {
        let (Some(overhead), [first, .., last]) = (series.growth.overhead_s, &series.points[..])
        else {
            continue;
        };
        let look = Look { dashes: Some((1, 3)), ..Look::of(measurement, series) };
        let label =
            format!("overhead of {}: {}", shorten(&series.variant, 18), units::seconds(overhead));
        let dots = [first, last].map(|point| Dot::at(point.n.max(1) as f64, overhead));
        // The axis reaches down to it, as it does to any bar.
        chart.add(Layer::new(Role::Bars, &label, look, vec![dots[0].clone()]));
        chart.add(Layer::new(Role::Guide, label, look, dots.into()));
    }
    Some(chart)
}

pub(super) fn time_on_linear_axes(measurement: &Measurement) -> Option<Chart> {
    time(measurement, Spacing::FromZero)
}

pub(super) fn normalised(measurement: &Measurement) -> Option<Chart> {
    let class = |series: &Series| yardstick(series).unwrap_or(Class::N_LOG_N);
    let first = class(shown(measurement).next()?);
    let shared = shown(measurement).all(|series| class(series) == first);
    let by = if shared { factor(first) } else { "expected growth".into() };
    let y = Axis::new(format!("time ÷ {by}"), Spacing::Log, Unit::Seconds);
    let mut chart =
        Chart::new(measurement, &format!("t(n) ÷ {by}"), Axis::of_sizes(measurement, true), y);
    // Where the overhead is nearly all of the time, what is left of it is noise.
    let scale = |series: &Series, n: u64, time: f64| match time - overhead(series) {
        work if work > 0.2 * time => work * (-class(series).ln_at(n as f64)).exp(),
        _ => f64::NAN,
    };
    for series in shown(measurement) {
        let less = if overhead(series) > 0.0 { ", less its overhead" } else { "" };
        let suffix = if shared { String::new() } else { format!(" ÷ {}", factor(class(series))) };
        let label = measurement.label(series) + less + &suffix;
        let dots = dots(series, &label, |n, time| scale(series, n, time));
        chart.add(Layer::new(Role::Data, label, Look::of(measurement, series), dots));
    }
    mark_flaws(&mut chart, measurement, scale);
    Some(chart)
}

fn time(measurement: &Measurement, scale: Spacing) -> Option<Chart> {
    let x = Axis::of_sizes(measurement, scale == Spacing::Log);
    let y = Axis::new("time of one call", scale, Unit::Seconds);
    let mut chart = Chart::new(measurement, "t(n)", x, y);
    for series in shown(measurement) {
        let label = measurement.label(series);
        let dots = dots(series, &label, |_, time| time);
        chart.add(Layer::new(Role::Data, label, Look::of(measurement, series), dots));
    }
    chart.has_data().then_some(())?;
    let across = chart.x.spanning(&mut chart.data().map(|dot| dot.x));
    for ((class, series), dashes) in curves(measurement).into_iter().zip(CURVES) {
        let Some(ln_c) = ln_constant(series, class) else { continue };
        let sizes = (0..=60).map(|step| across.value_at(f64::from(step) / 60.0));
        let dots =
            sizes.map(|n| Dot::at(n, overhead(series) + (ln_c + class.ln_at(n)).exp())).collect();
        let curve =
            class.to_string().replace("log", "log₂").replace(' ', "·").replace("log₂·", "log₂ ");
        let label = format!(
            "{}c·{}, c = {} ({})",
            if overhead(series) > 0.0 { "overhead + " } else { "" },
            curve.replace("sqrt·", "√"),
            units::seconds(ln_c.exp()),
            shorten(&series.variant, 18)
        );
        chart.add(Layer::new(Role::Guide, label, Look::plain(dashes), dots));
    }
    Some(chart)
}

/// n log n, and each other class that a sequential variant follows, with the series to fit it to.
fn curves(measurement: &Measurement) -> Vec<(Class, &Series)> {
    let solvers = || shown(measurement).filter(|series| !series.limit && !series.points.is_empty());
    let following = |class: Class| solvers().find(|series| yardstick(series) == Some(class));
    let main = following(Class::N_LOG_N).or_else(|| solvers().next());
    let mut curves = Vec::from_iter(main.map(|series| (Class::N_LOG_N, series)));
    for series in solvers().filter(|series| measurement.baseline_of(series).is_none()) {
        if let Some(class) =
            yardstick(series).filter(|&c| curves.iter().all(|(known, _)| *known != c))
        {
            curves.push((class, series));
        }
    }
    curves
}

/// The log of c in t = overhead + c·g(n): the median over the larger half of the sizes, where
/// lower-order terms matter least.
fn ln_constant(series: &Series, class: Class) -> Option<f64> {
    let larger = series.points[series.points.len() / 2..].iter();
    let ratios = larger.map(|p| (p.median_s - overhead(series)).ln() - class.ln_at(p.n as f64));
    median(ratios.filter(|ratio| ratio.is_finite()))
}

fn overhead(series: &Series) -> f64 {
    series.growth.overhead_s.unwrap_or(0.0)
}

/// A class as a factor or divisor: `n`, `(n log n)`.
fn factor(class: Class) -> String {
    let name = class.to_string();
    if name.contains(' ') { format!("({name})") } else { name }
}

fn is_clean(series: &Series, point: &Point) -> bool {
    series.growth.clean.is_none_or(|(first, last)| (first..=last).contains(&point.n))
}

fn dots(series: &Series, label: &str, scale: impl Fn(u64, f64) -> f64) -> Vec<Dot> {
    let dot = |point: &Point| {
        let [y, low, high] = [point.median_s, point.low_s, point.high_s].map(|t| scale(point.n, t));
        let [time, from, to] = [y, low, high].map(units::seconds);
        let interval = if low < high { format!(" ({from} to {to})") } else { String::new() };
        let tip = format!("{}, n = {}: {time}{interval}", shorten(label, 60), point.n);
        Dot { x: point.n as f64, y, low, high, faint: !is_clean(series, point), tip }
    };
    thinned(&series.points).into_iter().map(dot).collect()
}

/// Rings the cliffs, and says what the small markers mean.
fn mark_flaws(
    chart: &mut Chart,
    measurement: &Measurement,
    scale: impl Fn(&Series, u64, f64) -> f64,
) {
    for series in shown(measurement) {
        let cliffs = series.growth.cliffs.iter().filter_map(|&n| series.at(n));
        let dots = cliffs.map(|p| Dot::at(p.n as f64, scale(series, p.n, p.median_s))).collect();
        chart.add(Layer::new(
            Role::Rings,
            "cliff, often a cache's",
            Look::of(measurement, series),
            dots,
        ));
    }
    if chart.data().any(|dot| dot.faint) {
        let gap = if chart.subtitle.is_empty() { "" } else { " · " };
        chart.subtitle += &format!("{gap}small markers lie outside the clean range");
    }
}
