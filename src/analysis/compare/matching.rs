//! Which series of two runs stand for the same code, and what became of the others.

use crate::results::{Measurement, Quantity, Results, Series};
use crate::units;

type Setting = fn(&Measurement) -> Option<String>;

/// What two runs should have in common, and what follows if they do not.
const SETTINGS: [(&str, &str, Setting); 4] = [
    ("machines", "growth can be compared, times hardly", |m| Some(m.machine.as_ref()?.to_string())),
    ("builds", "build both with --release", |m| m.profile.clone()),
    ("instruction sets", "the tuned variants run other code", |m| m.instruction_set.clone()),
    ("seeds", "so do the inputs, and the counts with them", |m| Some(m.seed?.to_string())),
];

/// One series on both sides, each with the experiment that it is in.
#[derive(Clone, Copy)]
pub(super) struct Match<'a> {
    pub(super) before: &'a Measurement,
    pub(super) experiment: &'a Measurement,
    pub(super) old: &'a Series,
    pub(super) new: &'a Series,
}

#[derive(Default)]
pub(super) struct Matching<'a> {
    pub(super) matches: Vec<Match<'a>>,
    /// New series that fail where the old did not, each with how.
    pub(super) broken: Vec<String>,
    /// What the comparison does not cover, each with why.
    pub(super) left_out: Vec<String>,
    pub(super) warnings: Vec<String>,
}

impl<'a> Matching<'a> {
    pub(super) fn of_runs(old: &'a Results, new: &'a Results) -> Self {
        let mut found = Self::default();
        // An imported file is named after its path, so two of them rarely have the same name.
        if let ([old], [new]) = (&old.experiments[..], &new.experiments[..])
            && (is_imported(old) || is_imported(new))
        {
            found.add_experiment(old, new);
            return found;
        }
        let same = |a: &Measurement, b: &Measurement| (&a.name, &a.input) == (&b.name, &b.input);
        for old in old.experiments.iter().filter(|a| !new.experiments.iter().any(|b| same(a, b))) {
            found.left_out.push(format!("{} is only in the old run", old.title()));
        }
        for new in &new.experiments {
            match old.experiments.iter().find(|old| same(old, new)) {
                Some(old) => found.add_experiment(old, new),
                None => {
                    found.left_out.push(format!("{} is only in the new run", new.title()));
                    new.series.iter().for_each(|series| found.note_failure(new, series));
                }
            }
        }
        found
    }

    /// Each later variant against the first: on as many threads, or else on the only number.
    #[cfg(feature = "cli")]
    pub(super) fn against_first(experiment: &'a Measurement) -> Self {
        let mut found = Self::default();
        let is_first = |series: &&Series| series.variant == experiment.series[0].variant;
        let (first, later): (Vec<_>, Vec<_>) = experiment.series.iter().partition(is_first);
        for new in later {
            let old = first.iter().find(|old| old.threads == new.threads).unwrap_or(&first[0]);
            found.add(Match { before: experiment, experiment, old, new });
        }
        let cut_short = first.iter().filter(|old| !old.failed);
        let reasons = cut_short.filter_map(|old| old.stopped.as_ref());
        found.left_out.extend(reasons.map(|why| format!("the largest sizes ({why})")).take(1));
        found
    }

    fn add_experiment(&mut self, before: &'a Measurement, experiment: &'a Measurement) {
        self.add_warnings(before, experiment);
        // An imported series is named after its file, and two programs may be two builds of one.
        let is_program = |series: &Series| series.timed.is_some() || series.failed;
        if let ([old], [new]) = (&before.series[..], &experiment.series[..])
            && old.threads == new.threads
            && (is_imported(before)
                || is_imported(experiment)
                || is_program(old) && is_program(new))
        {
            return self.add(Match { before, experiment, old, new });
        }
        let same = |a: &Series, b: &Series| (&a.variant, a.threads) == (&b.variant, b.threads);
        for old in before.series.iter().filter(|a| !experiment.series.iter().any(|b| same(a, b))) {
            self.left_out.push(format!("{} is only in the old run", title(before, old)));
        }
        for new in &experiment.series {
            match before.series.iter().find(|old| same(old, new)) {
                Some(old) => self.add(Match { before, experiment, old, new }),
                None => {
                    self.left_out
                        .push(format!("{} is only in the new run", title(experiment, new)));
                    self.note_failure(experiment, new);
                }
            }
        }
    }

    fn add(&mut self, found: Match<'a>) {
        let Match { experiment, old, new, .. } = found;
        let (before, after) = (sizes(old), sizes(new));
        let lost = before.iter().rfind(|n| after.binary_search(n).is_err());
        let title = title(experiment, new);
        // The reason names the sizes that failed.
        let no_worse = reason(new) == reason(old) || after.len() > before.len();
        if new.failed && old.failed && no_worse && lost.is_none() && !after.is_empty() {
            self.left_out.push(format!("{title} fails in both runs ({})", reason(new)));
        } else if new.failed || after.is_empty() && lost.is_some() {
            self.broken.push(format!("{title}: {}", reason(new)));
        } else if let Some(&n) = lost {
            self.left_out.push(match &new.stopped {
                Some(why) => format!("{title} now ends sooner ({why})"),
                None => format!("{title} has n = {} only in the old run", units::size(n)),
            });
        } else if old.failed {
            self.left_out.push(format!("{title} fails in the old run ({})", reason(old)));
        }
        self.matches.push(found);
    }

    /// For a series that the old run lacks.
    fn note_failure(&mut self, experiment: &Measurement, new: &Series) {
        if new.failed {
            self.broken.push(format!("{}: {}", title(experiment, new), reason(new)));
        }
    }

    fn add_warnings(&mut self, old: &Measurement, new: &Measurement) {
        let mut warnings = Vec::new();
        for (side, run) in [("old", old), ("new", new)] {
            warnings.extend(run.warnings.iter().map(|text| format!("in the {side} run, {text}")));
        }
        for (what, consequence, read) in SETTINGS {
            if let (Some(before), Some(after)) = (read(old), read(new))
                && before != after
            {
                warnings.push(format!("the {what} differ ({before}, then {after}): {consequence}"));
            }
        }
        for warning in warnings {
            if !self.warnings.contains(&warning) {
                self.warnings.push(warning);
            }
        }
    }
}

fn is_imported(experiment: &Measurement) -> bool {
    experiment.seed.is_none()
}

/// The sizes that have a time or, in a table of counts, a count.
fn sizes(series: &Series) -> Vec<u64> {
    let first = Quantity::ALL.into_iter().find_map(|quantity| series.by_size(quantity));
    first.map_or_else(Vec::new, |by_size| by_size.points.iter().map(|&(n, _)| n).collect())
}

pub(super) fn title(experiment: &Measurement, series: &Series) -> String {
    format!("{}: {}", experiment.title(), experiment.label(series))
}

fn reason(series: &Series) -> &str {
    let unsaid = if series.failed { "some of its runs failed" } else { "it reaches no size" };
    series.stopped.as_deref().unwrap_or(unsaid)
}
