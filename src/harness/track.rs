//! One lane's samples while a run gathers them.

use super::plan::Lane;
use super::subject::Sample;
use super::tally::Tally;
use crate::results::{Count, Counts, Point, Series};

/// A lane, and all that is known of it so far.
pub(super) struct Track<'a> {
    pub(super) lane: Lane<'a>,
    /// The sizes that fit the budget, increasing.
    pub(super) cells: Vec<Cell>,
    /// Filled in as the run goes on, but for the points.
    pub(super) series: Series,
}

/// A lane at one size.
pub(super) struct Cell {
    pub(super) calls: usize,
    /// The seconds that a sample takes, with its copying and checking.
    pub(super) cost: f64,
    /// Stands in if a run ends before its first round.
    pub(super) warm_up: Sample,
    pub(super) point: Point,
    pub(super) tallies: Vec<Tally>,
}

impl<'a> Track<'a> {
    pub(super) fn new(lane: Lane<'a>) -> Self {
        let series = Series {
            variant: lane.variant.name.clone(),
            threads: lane.threads,
            baseline: lane.variant.baseline.clone(),
            limit: lane.variant.limit,
            expected: lane.variant.expected,
            recurrence: lane.variant.recurrence.clone(),
            ..Series::default()
        };
        Self { lane, cells: Vec::new(), series }
    }

    /// The place of size `n` among the cells, unless the lane has failed there.
    pub(super) fn find(&self, n: u64) -> Option<usize> {
        let place = self.cells.binary_search_by_key(&n, |cell| cell.point.n).ok();
        place.filter(|&place| self.cells[place].calls > 0)
    }

    pub(super) fn into_series(mut self) -> Series {
        let mut counts = Counts::default();
        for cell in &mut self.cells {
            if cell.point.samples_s.is_empty() {
                cell.record(0, cell.warm_up);
            }
            cell.tallies.sort_by_key(|tally| tally.operations);
            if let Some(&Tally { unit, operations }) = cell.tallies.get(cell.tallies.len() / 2) {
                counts.unit = unit.into();
                counts.points.push(Count { n: cell.point.n, operations });
            }
        }
        Series {
            timed: self.cells.first().and_then(|cell| cell.warm_up.timed),
            points: self.cells.into_iter().map(|cell| cell.point).collect(),
            counts: if counts.points.is_empty() { self.series.counts } else { Some(counts) },
            ..self.series
        }
    }
}

impl Cell {
    pub(super) fn record(&mut self, round: u32, sample: Sample) {
        record(&mut self.point, round, self.calls, sample);
        self.tallies.extend(sample.tally);
    }
}

/// Adds a sample, cut to the six digits that a clock can vouch for.
pub(super) fn record(point: &mut Point, round: u32, calls: usize, sample: Sample) {
    let seconds = sample.time.as_secs_f64() / calls as f64;
    point.samples_s.push(format!("{seconds:.5e}").parse().unwrap_or(seconds));
    point.rounds.push(round);
    point.batches.push(calls as u32);
    point.paces_ns.push(sample.pace.as_nanos().try_into().unwrap_or(u32::MAX));
}
