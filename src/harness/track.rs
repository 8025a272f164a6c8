//! One series' samples while a run gathers them.

use super::benchmark::{Operations, Sample};
use super::plan::PlannedSeries;
use crate::results::{Count, Counts, Point, Series};

/// A series, and all that is known of it so far.
pub(super) struct Track<'a> {
    pub(super) planned: PlannedSeries<'a>,
    /// The sizes that fit the budget, increasing.
    pub(super) cells: Vec<Cell>,
    /// Filled in as the run goes on, but for the points.
    pub(super) series: Series,
}

/// A series at one size.
pub(super) struct Cell {
    pub(super) calls: usize,
    /// The seconds that a sample takes, with its copying and checking.
    pub(super) cost: f64,
    /// Stands in if a run ends before its first round.
    pub(super) warm_up: Sample,
    pub(super) point: Point,
    /// Those of each sample, where the answers tell.
    pub(super) operations: Vec<Operations>,
}

impl<'a> Track<'a> {
    pub(super) fn new(planned: PlannedSeries<'a>) -> Self {
        let series = Series {
            variant: planned.variant.name.clone(),
            description: planned.variant.description.clone(),
            threads: planned.threads,
            baseline: planned.variant.baseline.clone(),
            limit: planned.variant.limit,
            colour: planned.variant.colour,
            expected: planned.variant.expected,
            recurrence: planned.variant.recurrence.clone(),
            ..Series::default()
        };
        Self { planned, cells: Vec::new(), series }
    }

    /// The place of size `n` among the cells, unless the series has failed there.
    pub(super) fn find(&self, n: u64) -> Option<usize> {
        let place = self.cells.binary_search_by_key(&n, |cell| cell.point.n).ok();
        place.filter(|&place| self.cells[place].calls > 0)
    }

    /// The series as it stands.
    pub(super) fn series(&self) -> Series {
        let mut series = self.series.clone();
        series.timed = self.cells.first().and_then(|cell| cell.warm_up.timed);
        let mut counts = Counts { sampled: true, ..Counts::default() };
        for cell in &self.cells {
            let mut point = cell.point.clone();
            if point.samples_s.is_empty() {
                record(&mut point, 0, cell.calls, cell.warm_up);
            }
            if let Some(Operations { unit, count }) = cell.median_operations() {
                counts.unit = unit.into();
                counts.points.push(Count { n: point.n, operations: count });
            }
            series.points.push(point);
        }
        if !counts.points.is_empty() {
            series.counts = Some(counts);
        }
        series
    }
}

impl Cell {
    pub(super) fn record(&mut self, round: u32, sample: Sample) {
        record(&mut self.point, round, self.calls, sample);
        self.operations.extend(sample.operations);
    }

    fn median_operations(&self) -> Option<Operations> {
        let first = self.warm_up.operations?;
        let mut counts: Vec<u64> = self.operations.iter().map(|sample| sample.count).collect();
        counts.sort_unstable();
        Some(counts.get(counts.len() / 2).map_or(first, |&count| Operations { count, ..first }))
    }
}

/// Adds a sample, cut to the six digits that a clock can vouch for.
pub(super) fn record(point: &mut Point, round: u32, calls: usize, sample: Sample) {
    let per_call = |time: std::time::Duration| {
        let seconds = time.as_secs_f64() / calls as f64;
        format!("{seconds:.5e}").parse().unwrap_or(seconds)
    };
    point.samples_s.push(per_call(sample.time));
    point.cpu_samples_s.extend(sample.cpu.map(per_call));
    point.rounds.push(round);
    point.batches.push(calls as u32);
    point.speed_probes_ns.push(sample.probe.as_nanos().try_into().unwrap_or(u32::MAX));
}
