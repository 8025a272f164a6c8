//! A plan and a benchmark, led through the phases of a run.

use super::benchmark::{Abort, Benchmark, Method};
use super::clock::Clock;
use super::plan::Plan;
use super::rounds::{self, StoppingRule};
use super::run::{Finished, Progress, Run};
use super::{calibration, counting, instructions, lookups, warnings};
use crate::error::Error;

pub(crate) struct Job {
    pub(crate) plan: Plan,
    pub(crate) benchmark: Box<dyn Benchmark>,
    /// Without one, every series is sampled until the budget or the sweeps run out.
    pub(crate) stopping_rule: Option<StoppingRule>,
}

impl Job {
    pub(crate) fn new(plan: Plan, benchmark: Box<dyn Benchmark>) -> Self {
        Self { plan, benchmark, stopping_rule: None }
    }

    pub(crate) fn run(&mut self, clock: &dyn Clock, progress: Progress) -> Result<Finished, Error> {
        self.plan.validate()?;
        self.benchmark.choose(Method::default());
        let mut run = Run::new(&self.plan, &mut *self.benchmark, clock, progress);
        let timed = calibration::run(&mut run)
            .and_then(|()| counting::run(&mut run))
            .and_then(|()| lookups::run(&mut run))
            .and_then(|()| rounds::run(&mut run, self.stopping_rule.as_ref()));
        // Before the instructions, whose time is not the budget's.
        run.warnings = warnings::of(&run);
        match timed.and_then(|()| instructions::run(&mut run)) {
            Err(Abort::Fatal(error)) => Err(error),
            ended => Ok(run.finish(ended.err().map(Abort::into_error))),
        }
    }
}

/// The time of `calls` calls, taken in the same batches as samples are. `key` moves on, so that
/// no input comes twice.
#[cfg(feature = "criterion")]
pub(crate) fn time_calls(
    benchmark: &mut dyn Benchmark,
    series: super::plan::PlannedSeries,
    key: &mut super::benchmark::InputKey,
    calls: u64,
    clock: &dyn Clock,
) -> Result<std::time::Duration, Error> {
    let most = super::batch::most_calls(super::batch::input_bytes(benchmark, key.n));
    let mut total = std::time::Duration::ZERO;
    for done in (0..calls).step_by(most) {
        let calls = (calls - done).min(most as u64) as usize;
        key.round = key.round.wrapping_add(1);
        let sample =
            benchmark.make_inputs(*key, calls).and_then(|_| benchmark.sample(series, calls, clock));
        total += sample.map_err(Abort::into_error)?.time;
    }
    Ok(total)
}
