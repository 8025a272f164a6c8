//! An experiment as a test.

use super::definition::Experiment;
use crate::analysis::bound::{self, Judgement};
use crate::results::{Class, Measurement, Results, Series};

/// A burst of interference can bend one run; the same bend in three is the code's.
const ATTEMPTS: u64 = 3;

impl<I: Send + Sync + 'static> Experiment<I> {
    /// Asserts that no variant grows faster than `bound`, a class such as `n log n`.
    ///
    /// A variant passes as soon as a run finds only classes within the bound. Otherwise it is
    /// measured again on other inputs, three times in all, each within the budget. It then still
    /// passes if no run ruled the bound out and most found a best class within it. Counted
    /// operations must keep the bound too, and a rise at the largest sizes that no cache explains
    /// never passes.
    ///
    /// ```no_run
    /// use recurve::{Experiment, doubling};
    ///
    /// Experiment::new("dedup", |n, _seed| Vec::from_iter(0..n))
    ///     .sizes(doubling(256..=65_536))
    ///     .changes("dedup", |values| values.dedup())
    ///     .assert_at_most("n log n");
    /// ```
    ///
    /// # Panics
    ///
    /// If a variant grows faster, or there are too few sizes to tell, with the times as evidence.
    /// Also if `bound` is no class, or [`run`](Self::run) would fail.
    #[track_caller]
    pub fn assert_at_most(self, bound: &str) {
        if let Err(message) = self.check_at_most(bound) {
            panic!("{message}");
        }
    }

    fn check_at_most(self, bound: &str) -> Result<(), Box<dyn std::error::Error>> {
        let bound: Class = bound.parse()?;
        let mut job = self.into_job()?;
        let mut runs: Vec<Measurement> = Vec::new();
        for _ in 0..ATTEMPTS {
            let run = super::measure::complete(&mut job)?;
            let unsettled = |name: &str| {
                series_of(&run, name).any(|series| bound::judge(series, bound) != Judgement::Holds)
            };
            job.plan.variants.retain(|variant| unsettled(&variant.name));
            if job.plan.variants.is_empty() {
                return Ok(());
            }
            job.plan.seed = job.plan.seed.wrapping_add(1);
            runs.push(run);
        }
        let mut names = job.plan.variants.iter().map(|variant| variant.name.as_str());
        match names.find(|name| !leans_within(&runs, name, bound)) {
            Some(name) => Err(evidence(&runs, name, bound).into()),
            None => Ok(()),
        }
    }
}

fn series_of<'a>(run: &'a Measurement, name: &'a str) -> impl Iterator<Item = &'a Series> {
    run.series.iter().filter(move |series| series.variant == name)
}

fn is_exceeded(series: &Series, bound: Class) -> bool {
    matches!(bound::judge(series, bound), Judgement::Exceeded(_))
}

fn leans_within(runs: &[Measurement], name: &str, bound: Class) -> bool {
    let all = || runs.iter().flat_map(|run| series_of(run, name));
    !all().any(|series| is_exceeded(series, bound))
        && 2 * all().filter(|series| bound::leans_within(series, bound)).count() > all().count()
}

fn evidence(runs: &[Measurement], name: &str, bound: Class) -> String {
    let all: Vec<&Series> = runs.iter().flat_map(|run| series_of(run, name)).collect();
    let refuted = all.iter().find(|series| is_exceeded(series, bound));
    let claim =
        if refuted.is_some() { "grows faster than" } else { "cannot be shown to be at most" };
    let finding = |series: &&Series| match bound::judge(series, bound) {
        Judgement::Holds => series.verdict.classes(),
        Judgement::Exceeded(reason) | Judgement::Undecided(reason) => reason,
    };
    let verdicts: Vec<String> = all.iter().map(finding).collect();
    let times = refuted.or(all.last()).map(|series| crate::report::against(series, bound));
    format!(
        "`{name}` {claim} {bound}: its runs read as\n  {}\n\n{}\n\n{}",
        verdicts.join("\n  "),
        times.unwrap_or_default(),
        Results::new(runs.last().into_iter().cloned().collect()),
    )
}
