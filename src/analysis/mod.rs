//! Pure functions of results.

pub(crate) mod bound;
#[cfg_attr(
    not(any(feature = "cli", feature = "criterion")),
    allow(dead_code, reason = "only the command and a bench take turns")
)]
pub(crate) mod compare;
mod crossover;
pub(crate) mod forecast;
pub(crate) mod gaps;
pub(crate) mod growth;
pub(crate) mod interpolation;
mod machine_speed;
pub(crate) mod measures;
pub(crate) mod prediction;
pub(crate) mod ratio;
pub mod recurrence;
mod settled;
mod sign_test;
mod speedup;
pub(crate) mod stats;
pub(crate) mod tuning;
pub(crate) mod waiting;

pub(crate) use self::settled::is_settled;
use crate::results::{Gaps, Measurement, Point, Quantity, Scale, Series};

/// Works out everything that follows from the samples: medians, verdicts, speed-ups, predictions.
pub(crate) fn derive(measurement: &mut Measurement) {
    for series in &mut measurement.series {
        let points = series.points.iter_mut().chain(&mut series.copies);
        points.chain(&mut series.on_one_thread).for_each(summarise);
        series.failed = series.has_failed();
        // Saved results keep the words that they came with.
        if series.stopped.is_none() && !series.gaps.is_empty() {
            series.stopped = Some(Gaps(&series.gaps).to_string());
        }
    }
    machine_speed::adjust(measurement);
    let scale = measurement.scale();
    for series in &mut measurement.series {
        fit(series, scale);
        series.prediction = match (&series.baseline, &series.shape, measurement.fork_cost) {
            (Some(_), Some(shape), Some(cost)) => prediction::bands(shape, cost),
            _ => Vec::new(),
        };
    }
    for place in 0..measurement.series.len() {
        let series = &measurement.series[place];
        let baseline = measurement.baseline_of(series);
        let speedup = speedup::of(measurement, series);
        let widened = growth::threads::widened(series, baseline);
        let series = &mut measurement.series[place];
        series.speedup = speedup;
        if let Some(growth) = widened {
            series.growth = growth;
        }
        series.verdict = measures::verdict(series);
    }
    measurement.crossovers = crossover::all(measurement);
    forecast::answer(measurement);
}

/// Finds the growth of each quantity that `series` has.
fn fit(series: &mut Series, scale: Scale) {
    if series.points.iter().any(|point| point.too_quick) {
        let mut timed = series.clone();
        timed.points.retain(|point| !point.too_quick);
        fit(&mut timed, scale);
        *series = Series { points: std::mem::take(&mut series.points), ..timed };
        return;
    }
    let [clock, operations, instructions] =
        Quantity::ALL.map(|quantity| growth::of(series, quantity, scale));
    series.growth = clock;
    if let Some(counts) = &mut series.counts {
        counts.growth = operations;
    }
    if let Some(executed) = &mut series.instructions {
        executed.growth = instructions;
    }
    series.align_heap_and_memory();
    let found = growth::memory::of(series, scale);
    if let Some(memory) = &mut series.memory {
        (memory.growth, memory.fixed_bytes) = found;
    }
}

fn summarise(point: &mut Point) {
    if let Some(found) = stats::estimate(point.samples_s.iter().copied()) {
        (point.median_s, point.low_s, point.high_s) = (found.value, found.low, found.high);
    }
    point.cpu_s = stats::median(point.cpu_samples_s.iter().copied()).or(point.cpu_s);
    // An imported summary may come without an interval.
    if !(point.low_s > 0.0 && point.low_s <= point.median_s) {
        point.low_s = point.median_s;
    }
    point.high_s = point.high_s.max(point.median_s);
}
