//! Pure functions of results.

pub(crate) mod compare;
pub(crate) mod growth;
pub(crate) mod prediction;
pub(crate) mod ratio;
pub(crate) mod recurrence;
pub(crate) mod stats;
pub(crate) mod witnesses;

use crate::results::{Measurement, Point};

/// Works out everything that follows from the samples: medians, verdicts, speed-ups, predictions.
pub(crate) fn derive(measurement: &mut Measurement) {
    for series in &mut measurement.series {
        series.points.iter_mut().chain(&mut series.copies).for_each(summarise);
        let judge = if series.threads > 1 { growth::of_parallel_times } else { growth::of_times };
        series.growth = judge(&series.points);
        if series.stopped.is_some() && series.growth.advice.is_some() {
            // Asking for more sizes is no help to a series that did not reach those it was given.
            series.growth.advice = (!series.failed).then(|| "raise the budget".into());
        }
        if let Some(counts) = &mut series.counts {
            counts.growth = growth::of_counts(&counts.points);
        }
        series.prediction = match (&series.baseline, &series.shape, measurement.fork_cost) {
            (Some(_), Some(shape), Some(cost)) => prediction::bands(shape, cost),
            _ => Vec::new(),
        };
    }
    for place in 0..measurement.series.len() {
        let series = &measurement.series[place];
        let speedup = measurement.baseline_of(series).and_then(|twin| ratio::speedup(series, twin));
        measurement.series[place].speedup = speedup;
    }
}

fn summarise(point: &mut Point) {
    if let Some(found) = stats::estimate(point.samples_s.iter().copied()) {
        (point.median_s, point.low_s, point.high_s) = (found.value, found.low, found.high);
    }
    // An imported summary may come without an interval.
    if !(point.low_s > 0.0 && point.low_s <= point.median_s) {
        point.low_s = point.median_s;
    }
    point.high_s = point.high_s.max(point.median_s);
}
