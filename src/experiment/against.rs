//! `cargo bench -- --against OLD_EXECUTABLE`: this build and another, in turns.

use std::path::Path;

use super::bench_flags::Flags;
use crate::analysis;
use crate::analysis::compare::{self, Comparison, Gate, Matter, Remark, Setting, Side, Warning};
use crate::analysis::gaps::Weight;
use crate::error::Error;
use crate::harness::plan::Plan;
use crate::harness::worker::{self, Turns};
use crate::harness::{Job, StoppingRule, WallClock};
use crate::results::file::Destination;
use crate::results::{Measurement, Results};

/// The two builds' results so far, and what only one of them has.
#[derive(Default)]
struct Sides {
    old: Vec<Measurement>,
    new: Vec<Measurement>,
    remarks: Vec<Remark>,
    warnings: Vec<Warning>,
    /// The experiments of the old build, each with its variants.
    old_bench: Vec<(String, Vec<String>)>,
}

/// Measures, prints the comparison, and gives the outcome of its gate.
pub(super) fn run(mut jobs: Vec<Job>, old: &Path, flags: &Flags) -> Result<Gate, Error> {
    let old = old.canonicalize().map_err(|error| Error::file(old, error))?;
    let markdown = flags.markdown.as_deref().map(|path| Destination::new(path, &[&old]));
    let markdown = markdown.transpose()?;
    let own_bench = super::bench::contents(&jobs);
    for Job { plan, .. } in &mut jobs {
        flags.narrow(plan);
        (plan.instructions, plan.gates_memory) = (flags.instructions, flags.memory_over.is_some());
    }
    jobs.retain(|job| !job.plan.variants.is_empty());
    if jobs.is_empty() {
        return Err(Error::invalid("the filter matches no EXPERIMENT/VARIANT/N"));
    }
    let series = jobs.iter().map(|job| job.plan.series().len()).sum();
    let titles = Vec::from_iter(jobs.iter().map(|job| (title(&job.plan), job.plan.allow_missing)));
    let mut sides = Sides::default();
    for job in jobs {
        sides.take_turns(job, &old, flags, series)?;
    }
    sides.note_removed(&own_bench, flags);
    let mut comparison = Comparison::in_turns(&Results::new(sides.old), &Results::new(sides.new));
    (comparison.fail_over, comparison.allow_missing) = (flags.fail_over, flags.allow_missing);
    comparison.memory_over = flags.memory_over;
    comparison.warnings.extend(sides.warnings);
    comparison.remarks.extend(sides.remarks);
    for remark in comparison.remarks.iter_mut().filter(|remark| remark.weight == Weight::Missing) {
        // One experiment's title may be the start of another's, so the longest is the remark's own.
        let owners =
            titles.iter().filter(|(title, _)| remark.subject.starts_with(&format!("{title}: ")));
        if owners.max_by_key(|(title, _)| title.len()).is_some_and(|&(_, allows)| allows) {
            remark.weight = Weight::Harmless;
        }
    }
    if comparison.has_nothing_in_common() {
        return Err(Error::invalid(comparison.fail_over(0.0).allow_missing().reasons()));
    }
    println!("{comparison}");
    markdown.map_or(Ok(()), |file| file.write(&comparison.markdown()))?;
    Ok(comparison.gate())
}

/// What the comparison calls the plan's experiment.
pub(super) fn title(plan: &Plan) -> String {
    Measurement { name: plan.name.clone(), input: plan.input.clone(), ..Measurement::default() }
        .title()
}

impl Sides {
    /// `series` is the number of series in the whole gate, over all its experiments.
    fn take_turns(
        &mut self,
        job: Job,
        old: &Path,
        flags: &Flags,
        series: usize,
    ) -> Result<(), Error> {
        let (ours, title) = (job.plan.clone(), title(&job.plan));
        let Some(Turns { plan, benchmark, old }) = worker::in_turns(old, job.plan, job.benchmark)?
        else {
            self.remarks.push(Remark::only_in(Side::New, &title));
            return Ok(());
        };
        let added = ours.variants.iter().filter(|variant| !old.variants.contains(&variant.name));
        self.remarks
            .extend(added.map(|v| Remark::only_in(Side::New, &format!("{title}: {}", v.name))));
        let is_chosen =
            |&n: &u64| ours.variants.iter().any(|v| flags.chooses(&ours.name, &v.name, Some(n)));
        let removed = Vec::from_iter(
            old.sizes.into_iter().filter(|n| !ours.sizes.contains(n)).filter(is_chosen),
        );
        if !removed.is_empty() {
            let matter = Matter::SizesOnlyIn(Side::Old, removed);
            self.remarks.push(Remark::new(
                &format!("{title}: each variant"),
                matter,
                Weight::Missing,
            ));
        }
        self.old_bench.extend(old.bench.into_iter().chain([(title.clone(), old.variants)]));
        if old.debug != cfg!(debug_assertions) {
            let profiles =
                [old.debug, !old.debug].map(|debug| if debug { "debug" } else { "release" }.into());
            self.warn(Warning::Differs(Setting::Build, profiles));
        }
        if plan.variants.is_empty() {
            return Ok(());
        }
        eprintln!("{title}: the two builds take turns");
        let mut job = Job::new(plan, benchmark);
        // The catalogue's sizes go as far as the budget allows, and a small change needs many
        // rounds.
        (job.plan.is_gate, job.plan.min_rounds) = (job.plan.rank.is_none(), 30);
        let percent = compare::clock_limit(flags.fail_over.unwrap_or(0.0), flags.instructions);
        job.stopping_rule = Some(stopping_rule(percent, series));
        let mut finished = job.run(&WallClock::new(), &mut |_| ())?;
        let failures = finished.failures.iter().map(Error::to_string);
        for text in failures.chain(std::mem::take(&mut finished.measurement.warnings)) {
            self.warn(Warning::OfRun(None, text));
        }
        let [mut old, mut new] = Turns::part(&finished.measurement);
        analysis::derive(&mut old);
        analysis::derive(&mut new);
        self.old.push(old);
        self.new.push(new);
        Ok(())
    }

    /// Names each variant of the old build that the filter chooses, and that `own_bench` lacks.
    fn note_removed(&mut self, own_bench: &[(String, Vec<String>)], flags: &Flags) {
        self.old_bench.sort();
        self.old_bench.dedup();
        for (title, variants) in &self.old_bench {
            let name = title.split(", ").next().unwrap_or(title);
            let is_kept =
                |v: &String| own_bench.iter().any(|(own, all)| own == title && all.contains(v));
            let removed = variants.iter().filter(|v| !is_kept(v) && flags.chooses(name, v, None));
            self.remarks
                .extend(removed.map(|v| Remark::only_in(Side::Old, &format!("{title}: {v}"))));
        }
    }

    fn warn(&mut self, warning: Warning) {
        if !self.warnings.contains(&warning) {
            self.warnings.push(warning);
        }
    }
}

/// Sampling stops for the old and the new series of a variant at once, when their ratio is clearly
/// on one side of the limit.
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
