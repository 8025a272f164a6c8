//! Speed-up against size, against threads, and as work and span predict it.

use super::axis::{Axis, Spacing, Unit};
use super::chart::{Chart, Dot, Layer, MOST_POINTS, Role, shown};
use super::look::Look;
use crate::report::escape::shorten;
use crate::report::reading::thinned;
use crate::results::{Band, Estimate, Measurement, Series};
use crate::units;

const DOTTED: Option<(u32, u32)> = Some((2, 3));

pub(super) fn by_size(measurement: &Measurement) -> Option<Chart> {
    let y = Axis::new("times as fast as the sequential variant", Spacing::FromZero, Unit::Factor);
    let mut chart =
        Chart::new(measurement, "speed-up by size", Axis::of_sizes(measurement, true), y);
    for series in shown(measurement) {
        let Some(baseline) = measurement.baseline_of(series) else { continue };
        let (label, owner) = (measurement.label(series), (measurement, series));
        let speedups = series.speedups_over(baseline);
        let dots = thinned(&speedups, MOST_POINTS).into_iter();
        let dots = dots.map(|&(n, speedup)| Dot::of(&label, n, speedup, &times));
        chart.add(Layer::of(owner, Role::Data, &label, dots.collect()));
        let faster_from = series.speedup.and_then(|speedup| speedup.pays_from);
        let start = speedups.iter().filter(|(n, _)| Some(*n) == faster_from);
        let start = start.map(|&(n, speedup)| Dot::at(n as f64, speedup.value));
        chart.add(Layer::of(owner, Role::Rings, "faster from this size on", start.collect()));
    }
    chart.has_data().then_some(())?;
    let across = chart.x.spanning(&mut chart.data().map(|dot| dot.x));
    let level = [0.0, 1.0].map(|share| Dot::at(across.value_at(share), 1.0));
    chart.add(Layer::new(
        Role::Guide,
        "as fast as the sequential variant",
        Look::plain(None),
        level.into(),
    ));
    Some(chart)
}

pub(super) fn by_threads(measurement: &Measurement) -> Option<Chart> {
    let x = Axis::new("threads", Spacing::Linear, Unit::Cores);
    let y = Axis::new("times as fast as the sequential variant", Spacing::FromZero, Unit::Factor);
    let mut chart = Chart::new(measurement, "speed-up by threads", x, y);
    for (widest, sweep) in sweeps(measurement) {
        let shared = sweep.iter().filter_map(|series| Some(series.speedup?.n)).min();
        let (Some(n), owner) = (shared, (measurement, widest)) else { continue };
        let label = format!("{}, n = {}", shorten(&widest.variant, 40), units::size(n));
        let mut dots = measured(measurement, &sweep, &label, n);
        if dots.iter().all(|dot| dot.x > 1.0) {
            // The sequential variant is as fast as itself.
            dots.insert(0, Dot::at(1.0, 1.0));
        }
        chart.add(Layer::of(owner, Role::Data, label, dots));
        let name = format!("the machine's limit for {}", widest.variant);
        let ceilings = sweep.iter().filter_map(|series| {
            let ceiling = Estimate::exact(series.speedup?.ceiling?);
            Some(Dot::of(&name, series.threads as u64, ceiling, &times))
        });
        chart.add(Layer::of(owner, Role::Bars, "the machine's limit", ceilings.collect()));
    }
    let most = chart.data().map(|dot| dot.x).reduce(f64::max)?;
    let cores = measurement.machine.as_ref().map_or(most, |machine| most.min(machine.cores as f64));
    let ideal = vec![Dot::at(1.0, 1.0), Dot::at(cores, cores), Dot::at(most, cores)];
    chart.add(Layer::new(Role::Guide, "if every core were fully used", Look::plain(DOTTED), ideal));
    Some(chart)
}

pub(super) fn prediction(measurement: &Measurement) -> Option<Chart> {
    let x = Axis::new("cores", Spacing::Log, Unit::Cores);
    let y = Axis::new("speed-up", Spacing::Log, Unit::Factor);
    let mut chart = Chart::new(measurement, "predicted speed-up", x, y);
    chart.subtitle =
        "This is a prediction, which assumes that memory keeps up with the cores.".into();
    for (widest, sweep) in sweeps(measurement) {
        let Some(shape) = widest.shape.as_ref().filter(|_| !widest.prediction.is_empty()) else {
            continue;
        };
        let (name, owner) = (shorten(&widest.variant, 24), (measurement, widest));
        let label = format!("{name}, predicted for n = {}", units::size(shape.n));
        let bands = widest.prediction.iter().map(|&Band { cores, low, high }| {
            let middle = Estimate { value: (low * high).sqrt(), low, high };
            Dot::of(&label, cores as u64, middle, &times)
        });
        chart.add(Layer::of(owner, Role::Band, &label, bands.collect()));
        // More threads than cores say nothing about more cores.
        let cores = measurement.machine.as_ref().map_or(usize::MAX, |machine| machine.cores);
        let within: Vec<&Series> = sweep.into_iter().filter(|s| s.threads <= cores).collect();
        let label = format!("{name}, measured");
        let dots = measured(measurement, &within, &label, shape.n);
        chart.add(Layer::of(owner, Role::Data, label, dots));
    }
    let most = chart.data().map(|dot| dot.x).reduce(f64::max)?;
    let ideal = vec![Dot::at(1.0, 1.0), Dot::at(most, most)];
    chart.add(Layer::new(Role::Guide, "if every core were fully used", Look::plain(DOTTED), ideal));
    Some(chart)
}

/// For each parallel variant: its series with the most threads, and all its series by threads.
fn sweeps(measurement: &Measurement) -> impl Iterator<Item = (&Series, Vec<&Series>)> {
    shown(measurement).filter(|series| series.baseline.is_some()).filter_map(|series| {
        let siblings = shown(measurement).filter(|other| other.variant == series.variant);
        let mut sweep: Vec<&Series> = siblings.collect();
        sweep.sort_by_key(|series| series.threads);
        (sweep.last()?.threads == series.threads).then_some((series, sweep))
    })
}

fn measured(measurement: &Measurement, sweep: &[&Series], label: &str, n: u64) -> Vec<Dot> {
    let dot = |series: &&Series| {
        let speedup = series.speedup_over(measurement.baseline_of(series)?, n)?;
        Some(Dot::of(label, series.threads as u64, speedup, &times))
    };
    sweep.iter().filter_map(dot).collect()
}

fn times(speedup: f64) -> String {
    format!("{speedup:.2}×")
}
