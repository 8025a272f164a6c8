//! Two runs against each other: what got slower, and what grows differently.

mod drift;

use serde::Serialize;

use self::drift::Pair;
use super::witnesses::conflict;
use crate::results::{Class, Estimate, Measurement, Results, Series};

/// A slowdown that sets in only at large sizes is looked for in this many of them.
const LARGEST: usize = 3;

#[derive(Debug, Default, Serialize)]
pub(crate) struct Comparison {
    pub(crate) series: Vec<Change>,
    /// The series that now fail, or reach no size, where they used to run.
    pub(crate) broken: Vec<String>,
    pub(crate) warnings: Vec<String>,
}

/// One series in both runs.
#[derive(Debug, Serialize)]
pub(crate) struct Change {
    pub(crate) experiment: String,
    pub(crate) input: String,
    pub(crate) variant: String,
    pub(crate) threads: usize,
    /// New time over old, over all shared sizes.
    pub(crate) ratio: Estimate,
    /// The same over the largest sizes.
    pub(crate) ratio_at_largest: Estimate,
    pub(crate) old_growth: Option<Class>,
    pub(crate) new_growth: Option<Class>,
    /// No class is plausible for both runs.
    pub(crate) growth_changed: bool,
}

impl Change {
    /// The ratio that the data support at least, at all sizes or the largest.
    pub(crate) fn at_least(&self) -> f64 {
        self.ratio.low.max(self.ratio_at_largest.low)
    }
}

pub(crate) fn compare(old: &Results, new: &Results) -> Comparison {
    let mut found = Comparison::default();
    let same = |a: &Measurement, b: &Measurement| (&a.name, &a.input) == (&b.name, &b.input);
    // An imported file is named after its path, so two of them rarely have the same name.
    let alone = |a: &Measurement, b: &Measurement| a.seed.is_none() || b.seed.is_none();
    let title = |m: &Measurement| m.title();
    for (old, new) in pair(&old.experiments, &new.experiments, same, alone, title, &mut found) {
        found.warnings.extend(differences(old, new));
        let same = |a: &Series, b: &Series| (&a.variant, a.threads) == (&b.variant, b.threads);
        let title = |series: &Series| format!("{}: {}", new.title(), new.label(series));
        // So is an imported series; and two programs may well be two builds of one.
        let imported = alone(old, new);
        let alone = |a: &Series, b: &Series| {
            a.threads == b.threads && (imported || a.timed.is_some() && b.timed.is_some())
        };
        for (before, after) in pair(&old.series, &new.series, same, alone, title, &mut found) {
            let end = |series: &Series| series.points.last().map(|point| point.n);
            match (&after.stopped, end(after) < end(before)) {
                (Some(why), true) if after.failed || after.points.is_empty() => {
                    found.broken.push(format!("{}: {why}", title(after)));
                }
                (Some(why), true) if before.stopped.is_none() => {
                    found.warnings.push(format!("{} now ends sooner: {why}", title(after)));
                }
                _ => {}
            }
            match change(new, before, after) {
                Some(change) => found.series.push(change),
                None => found.warnings.push(format!("{} has no size in both runs", title(after))),
            }
        }
    }
    found.warnings.dedup();
    found
}

/// Pairs what is `same`, or else the only item of each side if they may stand `alone`.
fn pair<'a, T>(
    old: &'a [T],
    new: &'a [T],
    same: impl Fn(&T, &T) -> bool,
    alone: impl Fn(&T, &T) -> bool,
    title: impl Fn(&T) -> String,
    found: &mut Comparison,
) -> Vec<(&'a T, &'a T)> {
    if let ([old], [new]) = (old, new)
        && alone(old, new)
    {
        return vec![(old, new)];
    }
    for (these, those, side) in [(old, new, "old"), (new, old, "new")] {
        let single = these.iter().filter(|a| !those.iter().any(|b| same(a, b)));
        found.warnings.extend(single.map(|a| format!("{} is only in the {side} run", title(a))));
    }
    new.iter().filter_map(|new| Some((old.iter().find(|old| same(old, new))?, new))).collect()
}

fn differences(old: &Measurement, new: &Measurement) -> Vec<String> {
    let mut warnings = Vec::new();
    if let (Some(before), Some(after)) = (&old.machine, &new.machine)
        && before != after
    {
        warnings.push(format!(
            "the machines differ ({before}, then {after}): growth can be compared, times hardly"
        ));
    }
    if let (Some(before), Some(after)) = (&old.profile, &new.profile)
        && before != after
    {
        warnings.push(format!("a {before} build is compared with a {after} build"));
    }
    warnings
}

fn change(experiment: &Measurement, old: &Series, new: &Series) -> Option<Change> {
    let shared = new.points.iter().filter_map(|new| Some((old.at(new.n)?, new)));
    let sizes = shared.map(|(old, new)| drift::pairs(old, new));
    let sizes: Vec<Vec<Pair>> = sizes.filter(|pairs| !pairs.is_empty()).collect();
    let largest = &sizes[sizes.len().saturating_sub(LARGEST)..];
    Some(Change {
        experiment: experiment.name.clone(),
        input: experiment.input.clone(),
        variant: new.variant.clone(),
        threads: new.threads,
        ratio: drift::ratio(&sizes.concat())?,
        ratio_at_largest: drift::ratio_at_largest(&largest.concat())?,
        old_growth: old.growth.best,
        new_growth: new.growth.best,
        growth_changed: conflict(&old.growth, &new.growth),
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::results::Point;
    use crate::seeded::Seeded;

    /// Ten sizes of `time(n)`, with 5% scatter, and a drift of up to 6% for the whole run.
    fn run(seed: u64, time: impl Fn(f64) -> f64) -> Results {
        let mut random = Seeded::new(seed);
        let mut noise = |percent: usize| 1.0 + random.below(percent * 10) as f64 / 1000.0;
        let drift = noise(6);
        let points = (10..20).map(|power| Point {
            n: 1 << power,
            samples_s: (0..9).map(|_| time(2f64.powi(power)) * drift * noise(5)).collect(),
            ..Point::default()
        });
        let series = vec![Series { threads: 1, points: points.collect(), ..Series::default() }];
        let mut results = Results::new(vec![Measurement { series, ..Measurement::default() }]);
        results.experiments.iter_mut().for_each(crate::analysis::derive);
        results
    }

    #[test]
    fn drift_is_no_regression_and_a_third_more_is() {
        for seed in 0..20 {
            let old = run(seed, |n| n * 1e-9);
            let same = &compare(&old, &run(seed + 100, |n| n * 1e-9)).series[0];
            assert!(same.at_least() < 1.01 && same.ratio.high > 1.0 && !same.growth_changed);
            let slower = &compare(&old, &run(seed + 100, |n| n * 1.33e-9)).series[0];
            assert!(slower.at_least() > 1.1, "{slower:?}");
        }
    }

    #[test]
    fn a_slowdown_at_the_largest_sizes_and_a_new_class_are_found() {
        let old = run(1, |n| n * 1e-9);
        let late = &compare(&old, &run(2, |n| n * if n > 1e5 { 3e-9 } else { 1e-9 })).series[0];
        assert!(late.ratio.low < 1.0 && late.at_least() > 2.0, "{late:?}");
        let quadratic = &compare(&old, &run(2, |n| n * n * 1e-12)).series[0];
        assert!(quadratic.growth_changed);
        assert_eq!(quadratic.new_growth, Some(Class::N_SQUARED));
    }
}
