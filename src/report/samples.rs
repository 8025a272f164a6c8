//! The samples for a CSV file, one a row.

use super::escape::cell;
use crate::results::Measurement;

pub(super) const HEADER: &str = "experiment,input,variant,threads,n,round,batch,seconds";

/// A point that is only a summary gives one row, with its median.
pub(super) fn csv(measurement: &Measurement) -> Vec<Vec<String>> {
    let known = |number: Option<&u32>| number.map(u32::to_string).unwrap_or_default();
    let mut records = Vec::new();
    for series in &measurement.series {
        for point in &series.points {
            let summary = point.samples_s.is_empty().then_some(&point.median_s);
            for (place, seconds) in point.samples_s.iter().chain(summary).enumerate() {
                records.push(vec![
                    cell(&measurement.name),
                    cell(&measurement.input),
                    cell(&series.variant),
                    series.threads.to_string(),
                    point.n.to_string(),
                    known(point.rounds.get(place)),
                    known(point.batches.get(place)),
                    format!("{seconds:?}"),
                ]);
            }
        }
    }
    records
}
