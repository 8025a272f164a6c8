//! The last phase, where the plan asks for it: executed instructions, at the sizes that were timed.
//!
//! Under valgrind a call takes some fifty times as long, so this phase has a budget of its own.

use super::benchmark::{Abort, InputKey};
use super::run::Run;
use crate::results::{InstructionCount, Instructions};

/// Together the series get as many seconds again as the timing had, but each gets at least this
/// many.
const LEAST_SHARE_S: f64 = 2.0;
/// Without the first few sizes there is no class at all, so they may take this many seconds
/// together.
const MOST_FOR_A_CLASS_S: f64 = 90.0;
/// This many sizes are enough to find a class.
const SIZES_FOR_A_CLASS: usize = 7;

pub(super) fn run(run: &mut Run) -> Result<(), Abort> {
    if !run.plan.instructions {
        return Ok(());
    }
    let share = (run.budget() / run.all_series.len() as f64).max(LEAST_SHARE_S);
    for series in 0..run.all_series.len() {
        match count(run, series, share) {
            Err(Abort::Series(error, gap)) => {
                run.all_series[series].result.gaps.push(gap.because("under valgrind"));
                run.failures.push(error);
            }
            counted => counted?,
        }
    }
    Ok(())
}

fn count(run: &mut Run, series: usize, share: f64) -> Result<(), Abort> {
    let start = run.spent();
    // The seconds that the last size took to count, and to run natively.
    let mut last: Option<(f64, f64)> = None;
    for place in 0..run.all_series[series].sizes.len() {
        Abort::if_interrupted()?;
        let size = &run.all_series[series].sizes[place];
        if size.calls == 0 {
            break;
        }
        let (n, native) = (size.point.n, size.cost / size.calls as f64);
        let before = run.spent();
        // The first count includes the time to start valgrind, so it is no guide to the second.
        let next = last.filter(|_| place > 1).map_or(0.0, |(took, then)| took * native / then);
        let allowed = if place < SIZES_FOR_A_CLASS || run.plan.is_gate {
            share.max(MOST_FOR_A_CLASS_S)
        } else {
            share
        };
        if before - start + next > allowed {
            break;
        }
        let key = InputKey { seed: run.plan.seed, n, round: 0 };
        let instructions =
            run.benchmark.instructions(run.plan, run.all_series[series].planned, key)?;
        let counted =
            run.all_series[series].result.instructions.get_or_insert_with(Instructions::default);
        counted.points.push(InstructionCount { n, instructions });
        last = Some((run.spent() - before, native));
    }
    Ok(())
}
