//! The last phase: the samples, with sizes and lanes interleaved in a seeded random order.
//!
//! A *round* makes one size's inputs and times every lane on them, so samples of one round can be
//! paired. A *sweep* gives every size a round, and the cheap ones several.

use super::job::Run;
use super::plan::Lane;
use super::subject::{Draw, Fault};
use super::track::record;
use crate::results::Point;
use crate::seeded::Seeded;

/// Beyond this, the drift of a machine outweighs what more samples would add.
const MAX_SWEEPS: usize = 25;
const MAX_ROUNDS_A_SWEEP: f64 = 4.0;

struct Size {
    n: u64,
    rounds: u32,
    /// The seconds that its last round took.
    cost: f64,
    turns: Vec<Turn>,
}

#[derive(Clone, Copy)]
enum Turn {
    Lane(usize),
    /// Copies of the track `baseline`, one for each thread of the track `parallel`.
    Copies {
        parallel: usize,
        baseline: usize,
    },
}

pub(super) fn run(run: &mut Run) -> Result<(), Fault> {
    let mut sizes: Vec<Size> = run.plan.sizes.iter().map(|&n| size(run, n)).collect();
    sizes.retain(|size| !size.turns.is_empty());
    if run.subject.insight().is_some() {
        add_copies(run, &mut sizes);
    }
    let mut order = Seeded::new(run.plan.seed);
    for sweep in 0..MAX_SWEEPS {
        let dearest = sizes.iter().map(|size| size.cost).fold(0.0, f64::max);
        let repeats = |size: &Size| match sweep {
            0 => 1,
            _ => (dearest / size.cost / 2.0).sqrt().clamp(1.0, MAX_ROUNDS_A_SWEEP) as usize,
        };
        let visits = sizes.iter().enumerate().flat_map(|(i, size)| vec![i; repeats(size).max(1)]);
        let mut visits: Vec<usize> = visits.collect();
        order.shuffle(&mut visits);
        let mut out_of_time = false;
        for size in visits {
            let size = &mut sizes[size];
            if run.spent() + size.cost > run.budget() {
                out_of_time = true;
                continue;
            }
            run.steadiness.check(run.clock);
            order.shuffle(&mut size.turns);
            round(run, size)?;
            run.report_progress();
        }
        if out_of_time {
            break;
        }
    }
    Ok(())
}

fn size(run: &Run, n: u64) -> Size {
    let mut size = Size { n, rounds: 0, cost: 0.0, turns: Vec::new() };
    for (i, track) in run.tracks.iter().enumerate() {
        if let Some(place) = track.find(n) {
            size.cost += track.cells[place].cost;
            size.turns.push(Turn::Lane(i));
        }
    }
    size
}

/// Gives each parallel lane its ceiling, at the largest size that it shares with its baseline.
fn add_copies(run: &Run, sizes: &mut [Size]) {
    for (parallel, track) in run.tracks.iter().enumerate() {
        let Some(baseline) = run.twin_of(parallel).filter(|_| track.lane.threads > 1) else {
            continue;
        };
        // Each copy holds an input of its own, and the memory must not grow without bound.
        let copies_fit = |n: u64| {
            let bytes = run.subject.input_bytes(n).unwrap_or(0);
            bytes.saturating_mul(track.lane.threads as u64) <= 512 << 20
        };
        let shared = sizes.iter_mut().rev().find_map(|size| {
            track.find(size.n).filter(|_| copies_fit(size.n))?;
            Some((run.tracks[baseline].find(size.n)?, size))
        });
        if let Some((place, size)) = shared {
            let turns = track.lane.threads.div_ceil(super::machine::cores()) as f64;
            let cost = run.tracks[baseline].cells[place].cost * turns;
            if cost <= run.budget() / 16.0 {
                size.cost += cost;
                size.turns.push(Turn::Copies { parallel, baseline });
            }
        }
    }
}

fn round(run: &mut Run, size: &mut Size) -> Result<(), Fault> {
    let (n, start) = (size.n, run.spent());
    let calls_of = |run: &Run, track: usize| {
        let track = &run.tracks[track];
        track.find(n).map(|place| (place, track.cells[place].calls))
    };
    let batches = (0..run.tracks.len()).filter_map(|track| calls_of(run, track));
    let Some(most) = batches.map(|(_, calls)| calls).max() else { return Ok(()) };
    size.rounds += 1;
    run.subject.stage(Draw { seed: run.plan.seed, n, round: size.rounds }, most)?;
    for &turn in &size.turns {
        match turn {
            Turn::Lane(track) => {
                let Some((place, calls)) = calls_of(run, track) else { continue };
                if let Some(sample) = run.sample(track, n, calls)? {
                    run.tracks[track].cells[place].record(size.rounds, sample);
                }
            }
            Turn::Copies { parallel, baseline } => {
                let Some((_, calls)) = calls_of(run, baseline) else { continue };
                let Some(insight) = run.subject.insight() else { continue };
                let threads = run.tracks[parallel].lane.threads;
                let lane = Lane { threads, ..run.tracks[baseline].lane };
                let sample = insight.side_by_side(lane, calls, run.clock)?;
                let copies = &mut run.tracks[parallel].series.copies;
                let point = copies.get_or_insert_with(|| Point { n, ..Point::default() });
                record(point, size.rounds, calls, sample);
            }
        }
    }
    size.cost = run.spent() - start;
    Ok(())
}
