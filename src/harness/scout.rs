//! The first phase: how far each lane can go within the budget, and in what batches.
//!
//! The lane that would have cost least after its next size always goes next. Cheap lanes therefore
//! reach the last size, and the slow ones share what is left evenly. A parallel lane follows its twin.

use std::collections::BTreeMap;

use super::batch;
use super::job::Run;
use super::subject::{Draw, Fault};
use super::track::Cell;
use crate::results::Point;
use crate::{Class, units};

/// The largest exponent that tries are trusted with.
const STEEPEST: f64 = 3.0;

/// The fewest sizes that give a useful verdict.
const VERDICT_SIZES: usize = 6;

/// A try at one size, with the seconds of one call, its copying and checking included.
#[derive(Clone, Copy)]
struct Try {
    n: u64,
    wall: f64,
}

#[derive(Default)]
struct Climb {
    tries: Vec<Try>,
    /// The lane's part of one round.
    cost: f64,
    ended: bool,
}

pub(super) fn run(run: &mut Run) -> Result<(), Fault> {
    let plan = run.plan;
    let last = plan.sizes.last().copied().unwrap_or(0);
    let mut ladder: Vec<u64> = plan.pilots.iter().copied().filter(|&n| n < last).collect();
    ladder.extend(&plan.sizes);
    ladder.sort_unstable();
    ladder.dedup();

    // Scouting and probing take about as long as two more rounds.
    let allowance = run.budget() / f64::from(plan.min_rounds + 2);
    let mut climbs: Vec<Climb> = run.tracks.iter().map(|_| Climb::default()).collect();
    // By size, the seconds to make one input, and those to make a round's inputs.
    let mut making: BTreeMap<u64, (f64, f64)> = BTreeMap::new();
    let mut round_cost = 0.0;
    loop {
        let floor = if run.subject.can_be_ended() { 0.0 } else { 1.0 };
        let next = |(track, climb): (usize, &Climb)| {
            let n = *ladder.get(climb.tries.len()).filter(|_| !climb.ended)?;
            let twin = run.twin_of(track).map(|twin| &climbs[twin]);
            if twin.is_some_and(|twin| !twin.ended && twin.tries.len() <= climb.tries.len()) {
                return None;
            }
            let expected = run.tracks[track].lane.variant.expected;
            Some((track, n, predict(&climb.tries, n, expected, floor)))
        };
        let total = |&(track, _, cost): &(usize, u64, f64)| climbs[track].cost + cost;
        let candidates = climbs.iter().enumerate().filter_map(next);
        let Some((track, n, cost)) = candidates.min_by(|a, b| total(a).total_cmp(&total(b))) else {
            return Ok(());
        };

        let made = making.range(..=n).rev().take(4).map(|(&n, &(wall, _))| Try { n, wall });
        let made: Vec<Try> = made.collect::<Vec<_>>().into_iter().rev().collect();
        let new_input = if making.contains_key(&n) { 0.0 } else { predict(&made, n, None, floor) };
        let wanted = cost + new_input;
        // The sizes that a verdict needs are worth having even with a single sample each.
        let fits = climbs[track].tries.is_empty()
            || round_cost + wanted <= allowance && run.spent() + wanted <= run.budget() / 2.0
            || run.tracks[track].cells.len() < VERDICT_SIZES
                && run.spent() + wanted <= 0.75 * run.budget();
        // Past its twin's last size a parallel lane has no speed-up, and would only take samples
        // from the others.
        let alone = run.twin_of(track).is_some_and(|twin| {
            !run.tracks[twin].cells.is_empty()
                && climbs[twin].tries.len() <= climbs[track].tries.len()
        });
        if !fits || alone {
            let missed = plan.sizes.iter().find(|&&size| size >= n).map_or(n, |&size| size);
            let (missed, budget) = (units::size(missed), units::seconds(run.budget()));
            run.tracks[track].series.stopped = Some(match alone {
                true => format!("its twin ends before n = {missed}"),
                false => format!("n = {missed} would not fit the budget of {budget}"),
            });
            climbs[track].ended = true;
            continue;
        }

        let known = making.entry(n).or_default();
        let Some(cell) = attempt(run, track, n, &mut known.0)? else {
            climbs[track].ended = true;
            continue;
        };
        climbs[track].tries.push(Try { n, wall: cell.cost / cell.calls as f64 });
        if plan.sizes.binary_search(&n).is_ok() {
            let inputs = (known.0 * cell.calls as f64).max(known.1);
            round_cost += cell.cost + inputs - known.1;
            known.1 = inputs;
            climbs[track].cost += cell.cost;
            run.tracks[track].cells.push(cell);
        }
        run.report_progress();
    }
}

/// Warms a lane up at size `n`, with larger batches until one is large enough. `making` learns
/// the seconds that it takes to make one input.
fn attempt(run: &mut Run, track: usize, n: u64, making: &mut f64) -> Result<Option<Cell>, Fault> {
    let draw = Draw { seed: run.plan.seed, n, round: 0 };
    let bytes = run.subject.input_bytes(n);
    let mut calls = 1;
    let mut warm = false;
    // Dropping another size's inputs is not part of making these.
    run.subject.stage(draw, 0)?;
    loop {
        let start = run.spent();
        let made = run.subject.stage(draw, calls)?;
        let staged = run.spent();
        // Another lane may have had these inputs made already.
        if made > 0 {
            let each = (staged - start) / made as f64;
            *making = if *making > 0.0 { making.min(each) } else { each };
        }
        let Some(sample) = run.sample(track, n, calls)? else { return Ok(None) };
        let timed = sample.time.as_secs_f64() / calls as f64;
        let cost = run.spent() - staged;
        let wall = *making + cost / calls as f64;
        let wanted = batch::calls(timed, wall, bytes, run.clock.resolution(), run.budget());
        // A first call may pay for cold code, which would pass for steep growth. Where a second
        // one comes cheap, that is the one to go by.
        if wanted <= calls && (warm || cost > run.budget() / 500.0) {
            let point = Point { n, ..Point::default() };
            return Ok(Some(Cell { calls, cost, warm_up: sample, point, tallies: Vec::new() }));
        }
        warm = true;
        calls = wanted.clamp(calls, calls * 64);
    }
}

/// The seconds that size `n` will take, from the tries below it. Without a class to go by, the
/// last few tries set the growth, which is taken to be at least `n^floor`.
fn predict(tries: &[Try], n: u64, expected: Option<Class>, floor: f64) -> f64 {
    let Some(last) = tries.last() else { return 0.0 };
    let size = |n: u64| n.max(2) as f64;
    let stride = (size(n) / size(last.n)).ln();
    let before = tries.get(tries.len().saturating_sub(4));
    let ln_growth = match (expected, before) {
        (Some(class), _) => class.ln_at(size(n)) - class.ln_at(size(last.n)),
        (None, Some(before)) if before.wall > 0.0 && size(before.n) < size(last.n) => {
            let rise = (last.wall / before.wall).ln();
            let exponent = rise / (size(last.n) / size(before.n)).ln();
            // Beyond a few hundred, exponential work would never end: such a rise is a hiccup.
            if exponent > STEEPEST && rise > 0.4 && last.n < 300 {
                rise * (n - last.n) as f64 / (last.n - before.n) as f64
            } else {
                exponent.clamp(floor, STEEPEST) * stride
            }
        }
        (None, _) => floor * stride,
    };
    if last.wall > 0.0 { last.wall * ln_growth.exp() } else { 0.0 }
}
