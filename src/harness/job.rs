//! One run of a plan on a subject, from scouting to the finished measurement.

use std::time::Duration;

use super::clock::Clock;
#[cfg(feature = "criterion")]
use super::plan::Lane;
use super::plan::Plan;
use super::steadiness::Steadiness;
use super::subject::{Fault, Sample, Subject};
use super::track::Track;
use super::{machine, probe, rounds, scout, warnings};
use crate::algorithms::cpu::Isa;
use crate::results::{Measurement, Series};
use crate::{Error, units};

pub(crate) struct Job {
    pub(crate) plan: Plan,
    pub(crate) subject: Box<dyn Subject>,
}

/// Hears what share of the budget is spent. It is called off the clock.
pub(crate) type Progress<'a> = &'a mut dyn FnMut(f64);

/// The samples of a run, and the failures that cut some of its series short.
pub(crate) struct Finished {
    pub(crate) measurement: Measurement,
    pub(crate) failures: Vec<Error>,
}

/// What the phases of a run share.
pub(super) struct Run<'a> {
    pub(super) plan: &'a Plan,
    pub(super) subject: &'a mut dyn Subject,
    pub(super) clock: &'a dyn Clock,
    pub(super) tracks: Vec<Track<'a>>,
    pub(super) steadiness: Steadiness,
    progress: Progress<'a>,
    start: Duration,
    failures: Vec<Error>,
}

impl Job {
    pub(crate) fn run(&mut self, clock: &dyn Clock, progress: Progress) -> Result<Finished, Error> {
        self.plan.settle()?;
        let mut run = Run::new(&self.plan, &mut *self.subject, clock, progress);
        let phases = [scout::run, probe::run, rounds::run];
        match phases.into_iter().try_for_each(|phase| phase(&mut run)) {
            Ok(()) => {}
            Err(Fault::Fatal(error)) => return Err(error),
            Err(Fault::Lane(error) | Fault::Halt(error)) => run.halt(error),
        }
        Ok(run.finish())
    }

    /// The time of `calls` calls, taken in the same batches as samples are. `round` moves on, so
    /// that no input comes twice.
    #[cfg(feature = "criterion")]
    pub(crate) fn time_calls(
        subject: &mut dyn Subject,
        lane: Lane,
        draw: &mut super::subject::Draw,
        calls: u64,
        clock: &dyn Clock,
    ) -> Result<Duration, Error> {
        let most = super::batch::most_calls(subject.input_bytes(draw.n));
        let mut total = Duration::ZERO;
        for done in (0..calls).step_by(most) {
            let calls = (calls - done).min(most as u64) as usize;
            draw.round = draw.round.wrapping_add(1);
            let time = subject.stage(*draw, calls).and_then(|_| subject.sample(lane, calls, clock));
            total += time.map_err(|(Fault::Fatal(e) | Fault::Lane(e) | Fault::Halt(e))| e)?.time;
        }
        Ok(total)
    }
}

impl<'a> Run<'a> {
    fn new(
        plan: &'a Plan,
        subject: &'a mut dyn Subject,
        clock: &'a dyn Clock,
        progress: Progress<'a>,
    ) -> Self {
        let tracks: Vec<Track> = plan.lanes().into_iter().map(Track::new).collect();
        let threads = tracks.iter().map(|track| track.lane.threads).max().unwrap_or(1);
        let (steadiness, start) = (Steadiness::new(threads), clock.now());
        Self { plan, subject, clock, tracks, steadiness, progress, start, failures: Vec::new() }
    }

    pub(super) fn budget(&self) -> f64 {
        self.plan.budget.as_secs_f64()
    }

    /// The seconds of the budget that are spent.
    pub(super) fn spent(&self) -> f64 {
        self.clock.since(self.start).as_secs_f64()
    }

    /// The sequential track that `track` is the parallel form of.
    pub(super) fn twin_of(&self, track: usize) -> Option<usize> {
        let name = self.tracks[track].lane.variant.baseline.as_ref()?;
        let mut variants = self.tracks.iter().map(|track| track.lane.variant);
        variants.position(|variant| variant.name == *name && !variant.parallel)
    }

    pub(super) fn report_progress(&mut self) {
        let share = self.spent() / self.budget();
        (self.progress)(share.min(1.0));
    }

    /// One sample of the staged inputs; `None` if the lane failed, which ends
    /// it from size `n` on.
    pub(super) fn sample(
        &mut self,
        track: usize,
        n: u64,
        calls: usize,
    ) -> Result<Option<Sample>, Fault> {
        let before = self.clock.now();
        match self.subject.sample(self.tracks[track].lane, calls, self.clock) {
            Ok(sample) => Ok(Some(sample)),
            Err(Fault::Lane(error)) => {
                // One lane's hang must not cost the others their samples.
                self.start += self.clock.since(before);
                let track = &mut self.tracks[track];
                track.cells.retain(|cell| cell.point.n < n || !cell.point.samples_s.is_empty());
                track.cells.iter_mut().filter(|c| c.point.n >= n).for_each(|c| c.calls = 0);
                track.series.stopped = Some(format!("it failed at n = {}", units::size(n)));
                track.series.failed = true;
                self.failures.push(error);
                Ok(None)
            }
            Err(fault) => Err(fault),
        }
    }

    fn halt(&mut self, error: Error) {
        for track in &mut self.tracks {
            if track.cells.len() < self.plan.sizes.len() {
                track.series.stopped.get_or_insert_with(|| "the run ended early".into());
            }
        }
        self.failures.push(error);
    }

    fn finish(self) -> Finished {
        let warnings = warnings::of(&self);
        let series: Vec<Series> = self.tracks.into_iter().map(Track::into_series).collect();
        let traced = series.iter().any(|series| series.shape.is_some());
        let measurement = Measurement {
            name: self.plan.name.clone(),
            input: self.plan.input.clone(),
            seed: Some(self.plan.seed),
            machine: Some(machine::describe()),
            unit: self.plan.unit.clone(),
            version: Some(concat!("recurve ", env!("CARGO_PKG_VERSION")).into()),
            profile: Some(if cfg!(debug_assertions) { "debug" } else { "release" }.into()),
            fork_cost: traced.then(machine::fork_cost).flatten(),
            instruction_set: Some(Isa::in_use().name().into()),
            warnings,
            series,
            ..Measurement::default()
        };
        Finished { measurement, failures: self.failures }
    }
}
