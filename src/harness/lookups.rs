//! Times calls that look at only a small part of a large input, such as a binary search.
//!
//! Normally each call of a batch gets a copy of its own. A lookup is so much quicker than the
//! copying that a batch of large inputs is too short for the clock, and mostly measures the
//! harness. So a lookup makes all the calls of a sample on one copy. That holds at every size of
//! its series, because repeated calls find the caches warm, and a change of method would bend the
//! curve.

use super::batch;
use super::benchmark::{Abort, InputKey, Method};
use super::run::Run;
use super::sampled::SampledSize;

/// Reading an element takes longer than this, even with vector instructions.
const QUICKEST_READ_S: f64 = 1e-11;
/// A series whose time grows by less than this power of n is a lookup too, provided that its sizes
/// span [`TELLING_SPAN`].
const LOOKUP_POWER: f64 = 0.4;
/// If the sizes span less than this factor, a fixed cost can hide linear growth.
const TELLING_SPAN: f64 = 64.0;

/// Finds the lookups among the calibrated series, and gives them new batches.
pub(super) fn run(run: &mut Run) -> Result<(), Abort> {
    for series in 0..run.all_series.len() {
        let variant = run.all_series[series].planned.variant;
        if run.benchmark.only_reads(variant) && is_lookup(&run.all_series[series].sizes) {
            run.all_series[series].is_lookup = true;
            for place in 0..run.all_series[series].sizes.len() {
                calibrate(run, series, place)?;
            }
        }
    }
    Ok(())
}

/// Whether a call of `seconds` is too quick to have read an input of size `n`.
pub(super) fn skips_its_input(n: u64, seconds: f64) -> bool {
    seconds < QUICKEST_READ_S * n as f64
}

fn is_lookup(sizes: &[SampledSize]) -> bool {
    let (Some(first), Some(last)) = (sizes.first(), sizes.last()) else { return false };
    let span = last.point.n as f64 / first.point.n.max(1) as f64;
    skips_its_input(last.point.n, last.warm_up_s())
        || span >= TELLING_SPAN && last.warm_up_s() < first.warm_up_s() * span.powf(LOOKUP_POWER)
}

fn calibrate(run: &mut Run, series: usize, place: usize) -> Result<(), Abort> {
    let size = &run.all_series[series].sizes[place];
    let (n, mut calls) = (size.point.n, batch::repeats(size.warm_up_s()));
    run.benchmark.make_inputs(InputKey { seed: run.plan.seed, n, round: 0 }, 1)?;
    run.benchmark.choose(Method { one_input: true, ..Method::default() });
    // The first estimate was of cold calls, so a second one may ask for more.
    for _ in 0..2 {
        let start = run.spent();
        let Some(sample) = run.sample(series, n, calls)? else { break };
        let cost = run.spent() - start;
        let size = &mut run.all_series[series].sizes[place];
        (size.calls, size.cost, size.warm_up) = (calls, cost, sample);
        calls = batch::repeats(size.warm_up_s());
    }
    Ok(())
}
