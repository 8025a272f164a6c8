//! A plan and a subject, led through the phases of a run.

use super::clock::Clock;
use super::plan::Plan;
use super::rounds::{self, StoppingRule};
use super::run::{Finished, Progress, Run};
use super::subject::{Abort, Subject};
use super::{calibration, counting, instructions, warnings};
use crate::Error;

pub(crate) struct Job {
    pub(crate) plan: Plan,
    pub(crate) subject: Box<dyn Subject>,
    /// Without one, every series is sampled until the budget or the sweeps run out.
    pub(crate) stopping_rule: Option<StoppingRule>,
}

impl Job {
    pub(crate) fn new(plan: Plan, subject: Box<dyn Subject>) -> Self {
        Self { plan, subject, stopping_rule: None }
    }

    pub(crate) fn run(&mut self, clock: &dyn Clock, progress: Progress) -> Result<Finished, Error> {
        self.plan.validate()?;
        let mut run = Run::new(&self.plan, &mut *self.subject, clock, progress);
        let timed = calibration::run(&mut run)
            .and_then(|()| counting::run(&mut run))
            .and_then(|()| rounds::run(&mut run, self.stopping_rule.as_ref()));
        // Before the instructions, whose time is not the budget's.
        run.warnings = warnings::of(&run);
        match timed.and_then(|()| instructions::run(&mut run)) {
            Err(Abort::Fatal(error)) => Err(error),
            ended => Ok(run.finish(ended.err().map(Abort::into_error))),
        }
    }
}

/// The time of `calls` calls, taken in the same batches as samples are. `draw` moves on, so that
/// no input comes twice.
#[cfg(feature = "criterion")]
pub(crate) fn time_calls(
    subject: &mut dyn Subject,
    arm: super::plan::Arm,
    draw: &mut super::subject::Draw,
    calls: u64,
    clock: &dyn Clock,
) -> Result<std::time::Duration, Error> {
    let most = super::batch::most_calls(super::batch::input_bytes(subject, draw.n));
    let mut total = std::time::Duration::ZERO;
    for done in (0..calls).step_by(most) {
        let calls = (calls - done).min(most as u64) as usize;
        draw.round = draw.round.wrapping_add(1);
        let sample = subject.stage(*draw, calls).and_then(|_| subject.sample(arm, calls, clock));
        total += sample.map_err(Abort::into_error)?.time;
    }
    Ok(total)
}
