//! The samples as CSV, one a row.

use super::escape::cell;
use crate::results::Measurement;

pub(super) const HEADER: &str = "experiment,input,variant,threads,n,round,batch,seconds";

/// A point that is only a summary gives one row, with its median.
pub(super) fn csv(measurement: &Measurement) -> csv::Result<Vec<u8>> {
    let mut out = csv::Writer::from_writer(Vec::new());
    out.write_record(HEADER.split(','))?;
    let (name, input) = (cell(&measurement.name), cell(&measurement.input));
    for series in &measurement.series {
        let variant = cell(&series.variant);
        for point in &series.points {
            let summary = point.samples_s.is_empty().then_some(&point.median_s);
            for (place, seconds) in point.samples_s.iter().chain(summary).enumerate() {
                let (round, batch) = (point.rounds.get(place), point.batches.get(place));
                out.serialize((
                    &name,
                    &input,
                    &variant,
                    series.threads,
                    point.n,
                    round,
                    batch,
                    seconds,
                ))?;
            }
        }
    }
    out.into_inner().map_err(|failed| failed.into_error().into())
}
