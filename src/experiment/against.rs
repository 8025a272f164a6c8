//! `cargo bench -- --against OLD_EXECUTABLE`: this build and another, in turns.

use std::path::Path;

use super::bench_flags::Flags;
use crate::analysis;
use crate::analysis::compare::{self, Comparison, Gate};
use crate::error::Error;
use crate::harness::worker::{self, Turns};
use crate::harness::{Job, StoppingRule, WallClock};
use crate::results::file::Destination;
use crate::results::{Measurement, Results};

/// The two builds' results so far, and what only one of them has.
#[derive(Default)]
struct Sides {
    old: Vec<Measurement>,
    new: Vec<Measurement>,
    left_out: Vec<String>,
    warnings: Vec<String>,
    /// A run ended before its time, so its evidence is incomplete.
    halted: bool,
}

/// Measures, prints the comparison, and gives the outcome of its gate.
pub(super) fn run(mut jobs: Vec<Job>, old: &Path, flags: &Flags) -> Result<Gate, Error> {
    let old = old.canonicalize().map_err(|error| Error::file(old, error))?;
    let markdown = flags.markdown.as_deref().map(|path| Destination::new(path, &[&old]));
    let markdown = markdown.transpose()?;
    for Job { plan, .. } in &mut jobs {
        plan.variants.retain(|variant| flags.choose(&format!("{}/{}", plan.name, variant.name)));
        plan.instructions = flags.instructions;
    }
    jobs.retain(|job| !job.plan.variants.is_empty());
    if jobs.is_empty() {
        return Err(Error::invalid("the filter is part of no EXPERIMENT/VARIANT"));
    }
    let series = jobs.iter().map(|job| job.plan.series().len()).sum();
    let mut sides = Sides::default();
    for job in jobs {
        sides.take_turns(job, &old, flags, series)?;
    }
    if sides.new.is_empty() {
        return Err(Error::invalid(format!("nothing to compare: {}", sides.left_out.join("; "))));
    }
    let mut comparison = Comparison::in_turns(&Results::new(sides.old), &Results::new(sides.new));
    comparison.fail_over = flags.fail_over;
    for warning in sides.warnings.iter().chain(&sides.left_out) {
        if !comparison.warnings.contains(warning) {
            comparison.warnings.push(warning.clone());
        }
    }
    comparison.left_out.extend(sides.left_out);
    if sides.halted {
        comparison.unlike.push("a run ended early".into());
    }
    println!("{comparison}");
    markdown.map_or(Ok(()), |file| file.write(&comparison.markdown()))?;
    Ok(comparison.gate())
}

impl Sides {
    /// `series` counts those of the whole gate.
    fn take_turns(
        &mut self,
        job: Job,
        old: &Path,
        flags: &Flags,
        series: usize,
    ) -> Result<(), Error> {
        let name = job.plan.name.clone();
        let ours: Vec<String> = job.plan.variants.iter().map(|v| v.name.clone()).collect();
        let Some(turns) = worker::in_turns(old, job.plan, job.benchmark)? else {
            self.left_out.push(format!("the old build lacks the experiment {name}"));
            return Ok(());
        };
        let theirs = &turns.old_variants;
        for (these, those, side) in [(&ours, theirs, "new"), (theirs, &ours, "old")] {
            let ids = these.iter().filter(|v| !those.contains(v)).map(|v| format!("{name}/{v}"));
            let chosen = ids.filter(|id| flags.choose(id));
            self.left_out.extend(chosen.map(|id| format!("{id} is only in the {side} build")));
        }
        if turns.old_is_debug != cfg!(debug_assertions) {
            self.warnings.push("a debug build is compared with a release build".into());
        }
        if turns.plan.variants.is_empty() {
            return Ok(());
        }
        eprintln!("{name}: the two builds take turns");
        let mut job = Job::new(turns.plan, turns.benchmark);
        // A small change needs many rounds of each size more than it needs the largest sizes.
        job.plan.min_rounds = 30;
        let percent = compare::clock_limit(flags.fail_over.unwrap_or(0.0), flags.instructions);
        job.stopping_rule = Some(stopping_rule(percent, series));
        let finished = job.run(&WallClock::new(), &mut |_| ())?;
        self.halted |= finished.halted;
        self.warnings.extend(finished.failures.iter().map(Error::to_string));
        let [old, new] = Turns::part(&finished.measurement).map(|mut side| {
            // They hold for both sides.
            self.warnings.append(&mut side.warnings);
            analysis::derive(&mut side);
            side
        });
        self.old.push(old);
        self.new.push(new);
        Ok(())
    }
}

/// The old and the new series of a variant rest together, once they are clearly on one side of
/// the limit.
fn stopping_rule(percent: f64, among: usize) -> StoppingRule {
    let settled = move |both: Measurement| {
        let [old, new] = Turns::part(&both);
        let pairs = old.series.iter().zip(&new.series);
        let settled: Vec<bool> =
            pairs.map(|pair| compare::is_settled(&[pair], among, percent)).collect();
        Turns::spread(&both, &settled)
    };
    StoppingRule { settled: Box::new(settled), max_sweeps: usize::MAX }
}
