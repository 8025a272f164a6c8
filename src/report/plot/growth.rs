//! Time against size.

use super::axis::{Axis, Quantity, Scale};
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
    let mut chart = time(measurement, Scale::Log)?;
    mark_flaws(&mut chart, measurement, |_, _| 1.0);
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
        chart.add(Layer::new(Role::Bars, "", look, vec![dots[0].clone()]));
        chart.add(Layer::new(Role::Guide, label, look, dots.into()));
    }
    Some(chart)
}

pub(super) fn time_on_linear_axes(measurement: &Measurement) -> Option<Chart> {
    time(measurement, Scale::FromZero)
}

pub(super) fn normalised(measurement: &Measurement) -> Option<Chart> {
    let class = |series: &Series| yardstick(series).unwrap_or(Class::N_LOG_N);
    let first = class(shown(measurement).next()?);
    let shared = shown(measurement).all(|series| class(series) == first);
    let by = if shared { factor(first) } else { "expected growth".into() };
    let y = Axis::new(format!("time ÷ {by}"), Scale::Log, Quantity::Seconds);
    let mut chart =
        Chart::new(measurement, &format!("t(n) ÷ {by}"), Axis::of_sizes(measurement, true), y);
    let scale = |series: &Series, n: u64| (-class(series).ln_at(n as f64)).exp();
    for series in shown(measurement) {
        let suffix = if shared { String::new() } else { format!(" ÷ {}", factor(class(series))) };
        let label = measurement.label(series) + &suffix;
        let dots = dots(series, &label, |n| scale(series, n));
        chart.add(Layer::new(Role::Data, label, Look::of(measurement, series), dots));
    }
    mark_flaws(&mut chart, measurement, scale);
    Some(chart)
}

fn time(measurement: &Measurement, scale: Scale) -> Option<Chart> {
    let x = Axis::of_sizes(measurement, scale == Scale::Log);
    let y = Axis::new("time of one call", scale, Quantity::Seconds);
    let mut chart = Chart::new(measurement, "t(n)", x, y);
    for series in shown(measurement) {
        let label = measurement.label(series);
        let dots = dots(series, &label, |_| 1.0);
        chart.add(Layer::new(Role::Data, label, Look::of(measurement, series), dots));
    }
    chart.has_data().then_some(())?;
    let across = chart.x.spanning(chart.data().map(|dot| dot.x));
    for ((class, series), dashes) in curves(measurement).into_iter().zip(CURVES) {
        let Some(ln_c) = ln_constant(series, class, scale) else { continue };
        let sizes = (0..=60).map(|step| across.value_at(f64::from(step) / 60.0));
        let dots = sizes.map(|n| Dot::at(n, (ln_c + class.ln_at(n)).exp())).collect();
        let curve =
            class.to_string().replace("log", "log₂").replace(' ', "·").replace("log₂·", "log₂ ");
        let label = format!(
            "c·{}, c = {} ({})",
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

/// The log of c in t = c·g(n). Each plot fits as its axes weigh: the median ratio over the clean
/// sizes on log axes, and least squares on linear ones.
fn ln_constant(series: &Series, class: Class, scale: Scale) -> Option<f64> {
    let ln_g = |point: &Point| class.ln_at(point.n as f64);
    let points = series.points.iter().filter(|point| point.n > 1 && point.median_s > 0.0);
    if scale == Scale::Log {
        return median(points.filter(|p| is_clean(series, p)).map(|p| p.median_s.ln() - ln_g(p)));
    }
    let largest = ln_g(series.points.last()?);
    let sums = points.fold((0.0, 0.0), |(above, below), point| {
        let g = (ln_g(point) - largest).exp();
        (above + g * point.median_s, below + g * g)
    });
    (sums.0 > 0.0).then(|| (sums.0 / sums.1).ln() - largest)
}

/// A class as a factor or divisor: `n`, `(n log n)`.
fn factor(class: Class) -> String {
    let name = class.to_string();
    if name.contains(' ') { format!("({name})") } else { name }
}

fn is_clean(series: &Series, point: &Point) -> bool {
    series.growth.clean.is_none_or(|(first, last)| (first..=last).contains(&point.n))
}

fn dots(series: &Series, label: &str, scale: impl Fn(u64) -> f64) -> Vec<Dot> {
    let dot = |point: &Point| {
        let [y, low, high] =
            [point.median_s, point.low_s, point.high_s].map(|t| t * scale(point.n));
        let [time, from, to] = [y, low, high].map(units::seconds);
        let interval = if low < high { format!(" ({from} to {to})") } else { String::new() };
        let tip = format!("{}, n = {}: {time}{interval}", shorten(label, 60), point.n);
        Dot { x: point.n as f64, y, low, high, faint: !is_clean(series, point), tip }
    };
    thinned(&series.points).into_iter().map(dot).collect()
}

/// Rings the cliffs, and says what the small markers mean.
fn mark_flaws(chart: &mut Chart, measurement: &Measurement, scale: impl Fn(&Series, u64) -> f64) {
    for series in shown(measurement) {
        let cliffs = series.growth.cliffs.iter().filter_map(|&n| series.at(n));
        let dots = cliffs.map(|p| Dot::at(p.n as f64, p.median_s * scale(series, p.n))).collect();
        chart.add(Layer::new(Role::Rings, "cache cliff", Look::of(measurement, series), dots));
    }
    if chart.data().any(|dot| dot.faint) {
        let gap = if chart.subtitle.is_empty() { "" } else { " · " };
        chart.subtitle += &format!("{gap}small markers lie outside the clean range");
    }
}
