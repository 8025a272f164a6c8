//! Speed-up against size, against threads, and as work and span predict it.

use super::axis::{Axis, Spacing, Unit};
use super::chart::{Chart, Dot, Layer, MOST_POINTS, Role, shown};
use super::look::Look;
use crate::report::escape::shorten;
use crate::report::reading::thinned;
use crate::results::{Estimate, Measurement, Series};
use crate::units;

const DOTTED: Option<(u32, u32)> = Some((2, 3));

pub(super) fn by_size(measurement: &Measurement) -> Option<Chart> {
    let y = Axis::new("speed-up over the sequential baseline", Spacing::FromZero, Unit::Factor);
    let mut chart =
        Chart::new(measurement, "speed-up by size", Axis::of_sizes(measurement, true), y);
    for series in shown(measurement) {
        let Some(baseline) = measurement.baseline_of(series) else { continue };
        let (label, look) = (measurement.label(series), Look::of(measurement, series));
        let speedups = series.speedups_over(baseline);
        let dots =
            thinned(&speedups, MOST_POINTS).into_iter().map(|&(n, s)| dot(n as f64, s, &label, n));
        chart.add(Layer::new(Role::Data, &label, look, dots.collect()));
        let pays_from = series.speedup.and_then(|speedup| speedup.pays_from);
        let start = speedups.iter().filter(|(n, _)| Some(*n) == pays_from);
        let start = start.map(|&(n, speedup)| Dot::at(n as f64, speedup.value));
        chart.add(Layer::new(Role::Rings, "starts to pay", look, start.collect()));
    }
    chart.has_data().then_some(())?;
    let across = chart.x.spanning(&mut chart.data().map(|dot| dot.x));
    let level = [0.0, 1.0].map(|share| Dot::at(across.value_at(share), 1.0));
    chart.add(Layer::new(Role::Guide, "break-even", Look::plain(None), level.into()));
    Some(chart)
}

pub(super) fn by_threads(measurement: &Measurement) -> Option<Chart> {
    let x = Axis::new("threads", Spacing::Linear, Unit::Cores);
    let y = Axis::new("speed-up over the sequential baseline", Spacing::FromZero, Unit::Factor);
    let mut chart = Chart::new(measurement, "speed-up by threads", x, y);
    for (widest, sweep) in sweeps(measurement) {
        let shared = sweep.iter().filter_map(|series| Some(series.speedup?.n)).min();
        let (Some(n), look) = (shared, Look::of(measurement, widest)) else { continue };
        let mut dots = measured(measurement, &sweep, n);
        if let Some(baseline) =
            measurement.baseline_of(widest).filter(|_| dots.iter().all(|dot| dot.x > 1.0))
        {
            let tip = format!("{}: the baseline itself", shorten(&measurement.label(baseline), 60));
            dots.insert(0, Dot { tip, faint: true, ..Dot::at(baseline.threads as f64, 1.0) });
        }
        let label = format!("{}, n = {}", shorten(&widest.variant, 40), units::size(n));
        chart.add(Layer::new(Role::Data, label, look, dots));
        let ceilings = sweep.iter().filter_map(|series| {
            let ceiling = series.speedup?.ceiling?;
            let tip = format!(
                "{} copies of the baseline of {}: {ceiling:.2}×",
                series.threads, series.variant
            );
            Some(Dot { tip, ..Dot::at(series.threads as f64, ceiling) })
        });
        chart.add(Layer::new(Role::Bars, "ceiling: independent copies", look, ceilings.collect()));
    }
    let most = chart.data().map(|dot| dot.x).reduce(f64::max)?;
    let cores = measurement.machine.as_ref().map_or(most, |machine| most.min(machine.cores as f64));
    let ideal = vec![Dot::at(1.0, 1.0), Dot::at(cores, cores), Dot::at(most, cores)];
    chart.add(Layer::new(Role::Guide, "ideal on these cores", Look::plain(DOTTED), ideal));
    Some(chart)
}

pub(super) fn prediction(measurement: &Measurement) -> Option<Chart> {
    let x = Axis::new("cores", Spacing::Log, Unit::Cores);
    let y = Axis::new("speed-up", Spacing::Log, Unit::Factor);
    let mut chart = Chart::new(measurement, "predicted speed-up", x, y);
    chart.subtitle = "A prediction from timed work and span. It ignores memory bandwidth.".into();
    for (widest, sweep) in sweeps(measurement) {
        let Some(shape) = widest.shape.as_ref().filter(|_| !widest.prediction.is_empty()) else {
            continue;
        };
        let (name, look) = (shorten(&widest.variant, 24), Look::of(measurement, widest));
        let bands = widest.prediction.iter().map(|band| {
            let [low, high] = [band.low, band.high].map(units::three_digits);
            let tip = format!(
                "{name} on {}: {low}× to {high}×",
                units::plural(band.cores as u64, "core")
            );
            let middle = (band.low * band.high).sqrt();
            Dot { low: band.low, high: band.high, tip, ..Dot::at(band.cores as f64, middle) }
        });
        let label = format!("{name}, predicted, n = {}", units::size(shape.n));
        chart.add(Layer::new(Role::Band, label, look, bands.collect()));
        // More threads than cores say nothing about more cores.
        let cores = measurement.machine.as_ref().map_or(usize::MAX, |machine| machine.cores);
        let within: Vec<&Series> = sweep.into_iter().filter(|s| s.threads <= cores).collect();
        let dots = measured(measurement, &within, shape.n);
        chart.add(Layer::new(Role::Data, format!("{name}, measured"), look, dots));
    }
    let most = chart.data().map(|dot| dot.x).reduce(f64::max)?;
    let ideal = vec![Dot::at(1.0, 1.0), Dot::at(most, most)];
    chart.add(Layer::new(Role::Guide, "ideal", Look::plain(DOTTED), ideal));
    Some(chart)
}

/// Each parallel variant's series by increasing threads, after the last of them.
fn sweeps(measurement: &Measurement) -> impl Iterator<Item = (&Series, Vec<&Series>)> {
    shown(measurement).filter(|series| series.baseline.is_some()).filter_map(|series| {
        let siblings = shown(measurement).filter(|other| other.variant == series.variant);
        let mut sweep: Vec<&Series> = siblings.collect();
        sweep.sort_by_key(|series| series.threads);
        (sweep.last()?.threads == series.threads).then_some((series, sweep))
    })
}

fn measured(measurement: &Measurement, sweep: &[&Series], n: u64) -> Vec<Dot> {
    let dot = |series: &&Series| {
        let speedup = series.speedup_over(measurement.baseline_of(series)?, n)?;
        Some(dot(series.threads as f64, speedup, &measurement.label(series), n))
    };
    sweep.iter().filter_map(dot).collect()
}

fn dot(x: f64, Estimate { value, low, high }: Estimate, label: &str, n: u64) -> Dot {
    let tip = format!("{}, n = {n}: {value:.2}× ({low:.2} to {high:.2})", shorten(label, 60));
    Dot { x, y: value, low, high, faint: false, tip }
}
