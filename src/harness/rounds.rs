//! The samples, with sizes and series interleaved in a seeded random order.
//!
//! A *round* makes one size's inputs and times every series on them, so that the samples of one
//! round can be paired. A *sweep* gives every size one round, and the small sizes several. Where
//! slow series make a size expensive, its quick series get further *light* rounds among themselves.

use super::benchmark::{Abort, InputKey};
use super::run::Run;
use super::scaling;
use crate::results::Measurement;
use crate::seeded::Seeded;

/// The sweeps of a job without a stopping rule.
const SWEEPS: usize = 25;
/// The fewest samples for which a median has a 95% interval. No series is settled on fewer.
const LEAST_SWEEPS: usize = 6;
/// The stopping rule is consulted so seldom that it takes no more than this part of the time.
const RULE_SHARE: f64 = 0.05;
const MAX_ROUNDS_A_SWEEP: f64 = 4.0;
/// Light rounds bring a size up to this many in a sweep, since quick code scatters most.
const ROUNDS_WITH_LIGHT: usize = 3;
/// A series is quick if a sample takes no more than this part of the longest round.
const QUICK_SERIES: f64 = 1.0 / 32.0;
/// A light round is only run if it takes at most this part of the longest round, with the making of
/// its inputs.
const LIGHT_ROUND: f64 = 1.0 / 5.0;
/// Of a size's rounds in a sweep, this one waits for [quiet moments](super::quiet_moment). The
/// others do not, because only the calling thread can be moved, which favours sequential code.
const IN_QUIET_MOMENTS: usize = 2;

/// Decides which series need no more samples, so that the budget goes to the others.
pub(crate) struct StoppingRule {
    /// Gets the samples so far, from which nothing has been derived yet. Answers for each series.
    pub(crate) settled: Box<dyn Fn(Measurement) -> Vec<bool>>,
    pub(crate) max_sweeps: usize,
}

struct Size {
    n: u64,
    rounds: u32,
    /// The seconds that its last round took, and its last light one.
    cost: f64,
    light_cost: f64,
    /// The series that are still sampled at this size.
    active: Vec<usize>,
}

pub(super) fn run(run: &mut Run, rule: Option<&StoppingRule>) -> Result<(), Abort> {
    let mut sizes: Vec<Size> = run.plan.sizes.iter().map(|&n| size(run, n)).collect();
    let mut order = Seeded::new(run.plan.seed);
    let mut rule_is_due = 0.0;
    run.steadiness.check(run.clock);
    for done in 0..rule.map_or(SWEEPS, |rule| rule.max_sweeps) {
        if let Some(rule) = rule.filter(|_| done >= LEAST_SWEEPS && run.spent() >= rule_is_due) {
            let start = run.spent();
            stop_settled(run, &mut sizes, (rule.settled)(run.measurement()));
            rule_is_due = start + (run.spent() - start) / RULE_SHARE;
        }
        // Series that have failed take no time, and would never use up the budget.
        sizes.retain(|size| size.active.iter().any(|&t| run.all_series[t].find(size.n).is_some()));
        if sizes.is_empty() || !sweep(run, &mut sizes, &mut order, done)? {
            break;
        }
    }
    Ok(())
}

/// Says whether the budget allowed for all of it. `done` sweeps came before.
fn sweep(
    run: &mut Run,
    sizes: &mut [Size],
    order: &mut Seeded,
    done: usize,
) -> Result<bool, Abort> {
    let longest = sizes.iter().map(|size| size.cost).fold(0.0, f64::max);
    let full_rounds =
        |size: &Size| (longest / size.cost / 2.0).sqrt().clamp(1.0, MAX_ROUNDS_A_SWEEP);
    let mut visits = Vec::new();
    for (place, size) in sizes.iter().enumerate() {
        let full = if done == 0 { 1 } else { (full_rounds(size) as usize).max(1) };
        let fills_up = done > 0 && size.light_cost <= LIGHT_ROUND * longest;
        let all = if fills_up { full.max(ROUNDS_WITH_LIGHT) } else { full };
        visits.extend((0..all).map(|visit| (place, visit, visit >= full)));
    }
    order.shuffle(&mut visits);
    let mut whole = true;
    for (place, visit, light) in visits {
        let size = &mut sizes[place];
        if run.spent() + size.cost > run.budget() {
            whole = false;
            continue;
        }
        run.steadiness.check(run.clock);
        order.shuffle(&mut size.active);
        let mut active = size.active.clone();
        active.retain(|&series| !light || takes_under(run, series, size.n, QUICK_SERIES * longest));
        let start = run.spent();
        round(run, size, &active, visit == IN_QUIET_MOMENTS)?;
        *(if light { &mut size.light_cost } else { &mut size.cost }) = run.spent() - start;
        if visit == 0 {
            for series in active {
                scaling::sample(run, series, size.n, size.rounds, done)?;
            }
        }
        run.report_progress();
    }
    Ok(whole)
}

/// Whether a sample of the series takes under `seconds`, and so does one of the series that it is
/// compared with.
fn takes_under(run: &Run, series: usize, n: u64, seconds: f64) -> bool {
    let mut both =
        run.leader_of(series).into_iter().chain([series]).map(|series| &run.all_series[series]);
    both.all(|series| series.at(n).is_some_and(|size| size.cost <= seconds))
}

/// Stops sampling the settled series, except those that an unsettled one is compared with.
fn stop_settled(run: &Run, sizes: &mut [Size], settled: Vec<bool>) {
    let mut stopped = settled.clone();
    let unsettled = (0..settled.len()).filter(|&series| !settled[series]);
    unsettled.filter_map(|series| run.leader_of(series)).for_each(|leader| stopped[leader] = false);
    sizes.iter_mut().for_each(|size| size.active.retain(|&series| !stopped[series]));
}

fn size(run: &Run, n: u64) -> Size {
    let active =
        (0..run.all_series.len()).filter(|&series| run.all_series[series].find(n).is_some());
    let cost = run.all_series.iter().filter_map(|series| Some(series.at(n)?.cost)).sum();
    Size { n, rounds: 0, cost, light_cost: 0.0, active: active.collect() }
}

fn round(run: &mut Run, size: &mut Size, active: &[usize], quiet: bool) -> Result<(), Abort> {
    let n = size.n;
    let inputs = active.iter().filter_map(|&series| run.all_series[series].inputs(n));
    let Some(inputs) = inputs.max() else { return Ok(()) };
    size.rounds += 1;
    run.benchmark.make_inputs(InputKey { seed: run.plan.seed, n, round: size.rounds }, inputs)?;
    for &series in active {
        let Some(place) = run.all_series[series].find(n) else { continue };
        run.benchmark.choose(run.all_series[series].method(place, quiet));
        if let Some(sample) = run.sample(series, n, run.all_series[series].sizes[place].calls)? {
            run.all_series[series].sizes[place].record(size.rounds, sample);
        }
    }
    Ok(())
}
