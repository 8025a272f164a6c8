//! The second phase: exact counts, work and span, and peak heap, all off the clock.

use std::collections::HashMap;

use super::job::Run;
use super::plan::Variant;
use super::subject::{Draw, Fault, Insight};
use crate::fork::Trace;
use crate::results::{Count, Counts, Heap, Shape};

/// The part of the budget that counting may take.
const SHARE: f64 = 0.2;
/// Where counts vary with the input, the median over this many inputs is kept.
const INPUTS: u32 = 5;

pub(super) fn run(run: &mut Run) -> Result<(), Fault> {
    let Some(insight) = run.subject.insight() else { return Ok(()) };
    let counters: Vec<Option<usize>> =
        run.tracks.iter().map(|track| insight.counter(track.lane.variant)).collect();
    let mut found: HashMap<usize, Option<(Counts, Option<Shape>)>> =
        counters.iter().flatten().map(|&counter| (counter, None)).collect();
    let deadline = (run.spent() + SHARE * run.budget()).min(run.budget());
    for (track, counter) in counters.iter().enumerate() {
        let Some(counter) = counter else { continue };
        if found[counter].is_none() {
            let waiting = found.values().filter(|found| found.is_none()).count();
            let until = run.spent() + (deadline - run.spent()) / waiting as f64;
            found.insert(*counter, Some(count(run, track, until)?));
            run.report_progress();
        }
        if let Some((counts, shape)) = found[counter].clone() {
            let series = &mut run.tracks[track].series;
            series.counts = Some(counts).filter(|counts| !counts.points.is_empty());
            series.shape = shape;
        }
    }
    peak_heaps(run)
}

/// Counts at the track's sizes, from the smallest, for as long as the time allows.
fn count(run: &mut Run, track: usize, until: f64) -> Result<(Counts, Option<Shape>), Fault> {
    let variant = run.tracks[track].lane.variant;
    let mut counts = Counts { unit: unit_of(variant), ..Counts::default() };
    let mut largest = None;
    let mut varies = false;
    // How much longer than a sample the last size took to count.
    let mut slowdown = 0.0;
    for place in 0..run.tracks[track].cells.len() {
        let cell = &run.tracks[track].cells[place];
        let (n, call) = (cell.point.n, cell.cost / cell.calls as f64);
        let start = run.spent();
        // The last size also has its strands timed.
        if start + (slowdown + 2.0) * call > until {
            break;
        }
        let trace = count_at(run, variant, n, 0)?;
        let mut works = vec![trace.work];
        // The first sizes are cheap, and show whether the count depends on the input.
        if varies || place < 3 && slowdown * call * f64::from(INPUTS) < (until - start) / 8.0 {
            for round in 1..INPUTS {
                works.push(count_at(run, variant, n, round)?.work);
            }
            works.sort_unstable();
            varies |= works[works.len() - 1] - works[0] > works[0] / 10;
        }
        slowdown = if call > 0.0 { (run.spent() - start) / call } else { 0.0 };
        if trace.work > 0 {
            counts.points.push(Count { n, operations: works[works.len() / 2] });
        }
        largest = Some((n, trace));
    }
    let shape = largest.map(|(n, trace)| shape(run, variant, n, trace)).transpose()?;
    Ok((counts, shape.flatten()))
}

fn unit_of(variant: &Variant) -> String {
    variant.operations.clone().unwrap_or_else(|| "operations".into())
}

fn count_at(run: &mut Run, variant: &Variant, n: u64, round: u32) -> Result<Trace, Fault> {
    staged(run, n, round)?.count(variant)
}

fn staged<'r>(run: &'r mut Run, n: u64, round: u32) -> Result<&'r mut dyn Insight, Fault> {
    run.subject.stage(Draw { seed: run.plan.seed, n, round }, 1)?;
    Ok(run.subject.insight().expect("only subjects with insight are probed"))
}

fn shape(run: &mut Run, variant: &Variant, n: u64, counted: Trace) -> Result<Option<Shape>, Fault> {
    let clock = run.clock;
    let insight = staged(run, n, 0)?;
    // An interruption lengthens one strand, and the span with it: the shorter span is the truer.
    let timed = (0..2).filter_map(|_| insight.strands(variant, clock));
    Ok(timed.min_by_key(|(_, timed)| timed.span).map(|(grain, timed)| Shape {
        n,
        unit: unit_of(variant),
        grain: grain as u64,
        levels: counted.levels,
        work: counted.work,
        span: counted.span,
        forks: counted.forks,
        fork_depth: counted.fork_depth,
        work_s: timed.work as f64 * 1e-9,
        span_s: timed.span as f64 * 1e-9,
    }))
}

/// At each lane's largest size, in the order of sizes, so that each input is made once.
fn peak_heaps(run: &mut Run) -> Result<(), Fault> {
    if !super::heap::is_counted() {
        return Ok(());
    }
    let tops = run.tracks.iter().enumerate();
    let mut tops: Vec<(u64, usize)> =
        tops.filter_map(|(i, track)| Some((track.cells.last()?.point.n, i))).collect();
    tops.sort_unstable();
    for (n, track) in tops {
        let lane = run.tracks[track].lane;
        let cost = run.tracks[track].cells.last().map_or(0.0, |cell| cell.cost);
        if run.spent() + cost <= 0.7 * run.budget() {
            let peak_bytes = staged(run, n, 0)?.peak_heap(lane)?;
            run.tracks[track].series.heap = Some(Heap { n, peak_bytes });
        }
    }
    Ok(())
}
