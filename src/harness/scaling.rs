//! Two further timings that explain the speed-up of a parallel series, at its largest size.
//!
//! Independent copies of its baseline run side by side, one for each thread, which shows the most
//! that the machine's cores can gain. Where the speed-up is poor, the parallel code also runs on a
//! single thread, which shows its extra work without any waiting or spinning.

use super::benchmark::{Abort, Sample};
use super::plan::PlannedSeries;
use super::run::Run;
use super::sampled::record;
use super::{batch, machine, memory};
use crate::results::{Point, Speedup};

/// They are taken in each of the first sweeps, so that even a short run has some.
const FIRST_SWEEPS: usize = 3;
/// Later they are taken in one sweep of this many, because they are as slow as the slowest samples.
const LATER_SWEEPS: usize = 4;
/// One of them may take this part of the budget.
const MOST_SHARE: f64 = 1.0 / 16.0;
/// The inputs of all the copies together may hold this much.
const MOST_BYTES: u64 = 512 << 20;

/// Takes what is due after round number `round` of size `n`, on that round's inputs.
pub(super) fn sample(
    run: &mut Run,
    parallel: usize,
    n: u64,
    round: u32,
    sweep: usize,
) -> Result<(), Abort> {
    let is_due = sweep < FIRST_SWEEPS || sweep % LATER_SWEEPS == LATER_SWEEPS - 1;
    let PlannedSeries { variant, threads } = run.all_series[parallel].planned;
    let Some(baseline) = baseline_of(run, parallel).filter(|_| is_due && threads > 1) else {
        return Ok(());
    };
    let (Some(own), Some(base)) =
        (run.all_series[parallel].find(n), run.all_series[baseline].find(n))
    else {
        return Ok(());
    };
    let add = |point: &mut Option<Point>, calls: usize, sample: Sample| {
        record(point.get_or_insert_with(|| Point { n, ..Point::default() }), round, calls, sample);
    };
    let (own_size, base_size) =
        (&run.all_series[parallel].sizes[own], &run.all_series[baseline].sizes[base]);
    let (own_calls, base_calls) = (own_size.calls, base_size.calls);
    let is_poor =
        base_size.quickest_s() < Speedup::GOOD_EFFICIENCY * threads as f64 * own_size.usual_s();
    let on_one_thread = own_size.cost * threads.min(machine::cores()) as f64;
    let side_by_side = copies_cost(base_size.cost, threads);

    if size_for_copies(run, parallel, baseline) == Some(n) && fits(run, side_by_side) {
        run.benchmark.choose(run.all_series[baseline].method(base, false));
        let copies = PlannedSeries { threads, ..run.all_series[baseline].planned };
        if let Some(sample) = run.benchmark.side_by_side(copies, base_calls, run.clock)? {
            add(&mut run.all_series[parallel].result.copies, base_calls, sample);
        }
    }
    // A program's baseline is its own run on one thread.
    let is_other_code = run.all_series[baseline].planned.variant.name != variant.name;
    let is_largest = shared_sizes(run, parallel, baseline).next() == Some(n);
    if is_other_code && is_largest && is_poor && fits(run, on_one_thread) {
        run.benchmark.choose(run.all_series[parallel].method(own, false));
        let alone = PlannedSeries { variant, threads: 1 };
        match run.benchmark.sample(alone, own_calls, run.clock) {
            Ok(sample) => {
                add(&mut run.all_series[parallel].result.on_one_thread, own_calls, sample)
            }
            // The series fails here. That is reported when its ordinary samples are taken.
            Err(Abort::Series(..)) => {}
            Err(abort) => return Err(abort),
        }
    }
    Ok(())
}

/// The series that runs the baseline of `parallel` on one thread.
fn baseline_of(run: &Run, parallel: usize) -> Option<usize> {
    let name = run.all_series[parallel].planned.variant.baseline.as_ref()?;
    run.all_series.iter().position(|t| t.planned.variant.name == *name && t.planned.threads == 1)
}

/// From the largest down.
fn shared_sizes<'a>(
    run: &'a Run,
    parallel: usize,
    baseline: usize,
) -> impl Iterator<Item = u64> + 'a {
    let both =
        move |&n: &u64| [parallel, baseline].iter().all(|&t| run.all_series[t].find(n).is_some());
    run.plan.sizes.iter().copied().rev().filter(both)
}

/// The size of the earlier copies, or else the largest whose copies fit the memory and the budget.
fn size_for_copies(run: &Run, parallel: usize, baseline: usize) -> Option<u64> {
    let threads = run.all_series[parallel].planned.threads;
    let is_affordable = |&n: &u64| {
        let bytes = batch::input_bytes(run.benchmark, n).unwrap_or(0);
        let copies = bytes.saturating_mul(threads as u64);
        let size = run.all_series[baseline].at(n);
        size.is_some_and(|size| copies_cost(size.cost, threads) <= MOST_SHARE * run.budget())
            && copies <= MOST_BYTES
            // Each may need as much again for scratch, beside the input and its answer.
            && memory::has_room_for(2 * (copies + bytes))
    };
    let earlier = run.all_series[parallel].result.copies.as_ref().map(|copies| copies.n);
    earlier.or_else(|| shared_sizes(run, parallel, baseline).find(is_affordable))
}

fn copies_cost(one: f64, threads: usize) -> f64 {
    one * threads.div_ceil(machine::cores()) as f64
}

fn fits(run: &Run, seconds: f64) -> bool {
    run.spent() + seconds <= run.budget()
}
