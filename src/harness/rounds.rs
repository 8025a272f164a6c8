//! The third phase: the samples, with sizes and series interleaved in a seeded random order.
//!
//! A *round* makes one size's inputs and times every series on them, so samples of one round can be
//! paired. A *sweep* gives every size a round and the cheap ones several, and adds *light* rounds
//! for the quick series of the others.

use super::benchmark::{Abort, Draw};
use super::plan::PlannedSeries;
use super::run::Run;
use super::track::record;
use super::{batch, memory};
use crate::results::{Measurement, Point};
use crate::seeded::Seeded;

/// The sweeps of a job without a stopping rule.
const SWEEPS: usize = 25;
/// The fewest samples for which a median has a 95% interval. No series is settled on fewer.
const LEAST_SWEEPS: usize = 6;
/// The stopping rule is consulted so seldom that it takes no more than this part of the time.
const RULE_SHARE: f64 = 0.05;
const MAX_ROUNDS_A_SWEEP: f64 = 4.0;
/// Light rounds bring a size up to this many in a sweep. Quick code scatters most: on a Zen 3, by
/// 15% against 5% for the textbook's.
const ROUNDS_WITH_LIGHT: usize = 3;
/// A series is quick if a sample takes no more than this part of the dearest round…
const QUICK_ARM: f64 = 1.0 / 48.0;
/// …and a light round is worth having at up to this part, with the making of its inputs.
const LIGHT_ROUND: f64 = 1.0 / 8.0;
/// Of a size's rounds in a sweep, this one looks for [quiet moments](super::quiet_moment). The others take the
/// machine as it comes: only the calling thread can be moved, so a quiet moment favours sequential code.
const IN_QUIET_MOMENTS: usize = 2;

/// Spends the budget where doubt remains.
pub(crate) struct StoppingRule {
    /// Says which of the series so far need no more samples. Nothing is derived from them yet.
    pub(crate) settled: Box<dyn Fn(Measurement) -> Vec<bool>>,
    pub(crate) max_sweeps: usize,
}

struct Size {
    n: u64,
    rounds: u32,
    /// The seconds that its last round took, and its last light one.
    cost: f64,
    light_cost: f64,
    turns: Vec<Turn>,
}

#[derive(Clone, Copy)]
enum Turn {
    PlannedSeries(usize),
    /// Copies of the track `baseline`, one for each thread of the track `parallel`.
    Copies {
        parallel: usize,
        baseline: usize,
    },
}

pub(super) fn run(run: &mut Run, rule: Option<&StoppingRule>) -> Result<(), Abort> {
    let mut sizes: Vec<Size> = run.plan.sizes.iter().map(|&n| size(run, n)).collect();
    sizes.retain(|size| !size.turns.is_empty());
    add_copies(run, &mut sizes);
    let mut order = Seeded::new(run.plan.seed);
    let mut rule_is_due = 0.0;
    for done in 0..rule.map_or(SWEEPS, |rule| rule.max_sweeps) {
        if let Some(rule) = rule.filter(|_| done >= LEAST_SWEEPS && run.spent() >= rule_is_due) {
            let start = run.spent();
            rest_settled(run, &mut sizes, (rule.settled)(run.measurement()));
            rule_is_due = start + (run.spent() - start) / RULE_SHARE;
        }
        // Arms that have failed take no time, and would never use up the budget.
        sizes.retain(|size| run.tracks.iter().any(|track| track.find(size.n).is_some()));
        if sizes.is_empty() || !sweep(run, &mut sizes, &mut order, done == 0)? {
            break;
        }
    }
    Ok(())
}

/// Says whether the budget allowed for all of it.
fn sweep(
    run: &mut Run,
    sizes: &mut [Size],
    order: &mut Seeded,
    first: bool,
) -> Result<bool, Abort> {
    let dearest = sizes.iter().map(|size| size.cost).fold(0.0, f64::max);
    let full_rounds =
        |size: &Size| (dearest / size.cost / 2.0).sqrt().clamp(1.0, MAX_ROUNDS_A_SWEEP);
    let mut visits = Vec::new();
    for (place, size) in sizes.iter().enumerate() {
        let full = if first { 1 } else { (full_rounds(size) as usize).max(1) };
        let fills_up = !first && size.light_cost <= LIGHT_ROUND * dearest;
        let all = if fills_up { full.max(ROUNDS_WITH_LIGHT) } else { full };
        visits.extend((0..all).map(|visit| (place, visit >= full, visit == IN_QUIET_MOMENTS)));
    }
    order.shuffle(&mut visits);
    let mut whole = true;
    for (place, light, in_quiet_moments) in visits {
        let size = &mut sizes[place];
        if run.spent() + size.cost > run.budget() {
            whole = false;
            continue;
        }
        run.steadiness.check(run.clock);
        order.shuffle(&mut size.turns);
        let mut turns = size.turns.clone();
        turns.retain(|&turn| !light || takes_under(run, turn, size.n, QUICK_ARM * dearest));
        let start = run.spent();
        run.benchmark.seek_quiet_moments(in_quiet_moments);
        round(run, size, &turns)?;
        *(if light { &mut size.light_cost } else { &mut size.cost }) = run.spent() - start;
        run.report_progress();
    }
    Ok(whole)
}

/// Whether the turn's sample is that quick, and that of the series that it is compared with.
fn takes_under(run: &Run, turn: Turn, n: u64, seconds: f64) -> bool {
    let Turn::PlannedSeries(track) = turn else { return false };
    let mut both = run.leader_of(track).into_iter().chain([track]).map(|track| &run.tracks[track]);
    both.all(|track| track.find(n).is_some_and(|place| track.cells[place].cost <= seconds))
}

/// Takes the settled series out of the rounds, but for those that an unsettled one is compared with.
fn rest_settled(run: &Run, sizes: &mut Vec<Size>, settled: Vec<bool>) {
    let mut resting = settled.clone();
    let unsettled = (0..settled.len()).filter(|&track| !settled[track]);
    unsettled.filter_map(|track| run.leader_of(track)).for_each(|leader| resting[leader] = false);
    for size in sizes.iter_mut() {
        size.turns.retain(
            |&(Turn::PlannedSeries(track) | Turn::Copies { parallel: track, .. })| !resting[track],
        );
    }
    sizes.retain(|size| !size.turns.is_empty());
}

fn size(run: &Run, n: u64) -> Size {
    let mut size = Size { n, rounds: 0, cost: 0.0, light_cost: 0.0, turns: Vec::new() };
    for (i, track) in run.tracks.iter().enumerate() {
        if let Some(place) = track.find(n) {
            size.cost += track.cells[place].cost;
            size.turns.push(Turn::PlannedSeries(i));
        }
    }
    size
}

/// Gives each parallel series its ceiling, at the largest size that it shares with its baseline.
fn add_copies(run: &Run, sizes: &mut [Size]) {
    for (parallel, track) in run.tracks.iter().enumerate() {
        let Some(baseline) = run.baseline_of(parallel).filter(|_| track.planned.threads > 1) else {
            continue;
        };
        // Each copy holds an input of its own, and the memory must not grow without bound.
        let copies_fit = |n: u64| {
            let bytes = batch::input_bytes(run.benchmark, n).unwrap_or(0);
            let copies = bytes.saturating_mul(track.planned.threads as u64);
            // Each may need as much again for scratch, beside the input and its answer.
            copies <= 512 << 20 && memory::has_room_for(2 * (copies + bytes))
        };
        let shared = sizes.iter_mut().rev().find_map(|size| {
            track.find(size.n).filter(|_| copies_fit(size.n))?;
            Some((run.tracks[baseline].find(size.n)?, size))
        });
        if let Some((place, size)) = shared {
            let turns = track.planned.threads.div_ceil(super::machine::cores()) as f64;
            let cost = run.tracks[baseline].cells[place].cost * turns;
            if cost <= run.budget() / 16.0 {
                size.cost += cost;
                size.turns.push(Turn::Copies { parallel, baseline });
            }
        }
    }
}

fn round(run: &mut Run, size: &mut Size, turns: &[Turn]) -> Result<(), Abort> {
    let n = size.n;
    let calls_of = |run: &Run, track: usize| {
        let track = &run.tracks[track];
        track.find(n).map(|place| (place, track.cells[place].calls))
    };
    let batch = |&(Turn::PlannedSeries(track) | Turn::Copies { baseline: track, .. }): &Turn| {
        calls_of(run, track)
    };
    let batches = turns.iter().filter_map(batch);
    let Some(most) = batches.map(|(_, calls)| calls).max() else { return Ok(()) };
    size.rounds += 1;
    run.benchmark.stage(Draw { seed: run.plan.seed, n, round: size.rounds }, most)?;
    for &turn in turns {
        match turn {
            Turn::PlannedSeries(track) => {
                let Some((place, calls)) = calls_of(run, track) else { continue };
                if let Some(sample) = run.sample(track, n, calls)? {
                    run.tracks[track].cells[place].record(size.rounds, sample);
                }
            }
            Turn::Copies { parallel, baseline } => {
                let Some((_, calls)) = calls_of(run, baseline) else { continue };
                let threads = run.tracks[parallel].planned.threads;
                let series = PlannedSeries { threads, ..run.tracks[baseline].planned };
                let Some(sample) = run.benchmark.side_by_side(series, calls, run.clock)? else {
                    continue;
                };
                let copies = &mut run.tracks[parallel].series.copies;
                let point = copies.get_or_insert_with(|| Point { n, ..Point::default() });
                record(point, size.rounds, calls, sample);
            }
        }
    }
    Ok(())
}
