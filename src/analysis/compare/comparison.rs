//! The comparison itself: every ratio of every series that both sides have.

use serde::Serialize;

use super::matching::{Match, Matching, title};
use super::ratios::{Families, Ratios};
use super::turns::Looks;
use super::{counts, drift, turns};
use crate::analysis::measures::conflict;
use crate::results::{Class, Estimate, Quantity, Results, Series};
use crate::units;

/// What changed between two results, in time, operations and instructions. Printed, it is a table.
///
/// ```
/// use recurve::{Comparison, Results};
///
/// # let folder = tempfile::tempdir()?;
/// # let (main, branch) = (folder.path().join("main.json"), folder.path().join("branch.json"));
/// # for (path, seconds) in [(&main, 1), (&branch, 2)] {
/// #     let series = format!(r#"{{"variant":"v","threads":1,"points":[{{"n":9,"samples_s":[{seconds}]}}]}}"#);
/// #     std::fs::write(path, format!(r#"{{"format":1,"experiments":[{{"name":"e","series":[{series}]}}]}}"#))?;
/// # }
/// let (old, new) = (Results::load(main)?, Results::load(branch)?);
/// let comparison = Comparison::new(&old, &new).fail_over(10.0);
/// println!("{comparison}");
/// assert_eq!(comparison.changes()[0].ratio.value.round(), 2.0);
/// assert!(!comparison.passes() && comparison.markdown().contains("Failed"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Serialize)]
pub struct Comparison {
    pub(crate) series: Vec<Change>,
    /// The series that now fail, or reach no size, where they used to run.
    pub(crate) broken: Vec<String>,
    /// Series and sizes that only one side has, each with why.
    pub(crate) left_out: Vec<String>,
    /// Series whose two sides cannot be held against each other, each with why.
    pub(crate) unlike: Vec<String>,
    /// Reasons for doubt, those in `left_out` among them.
    pub(crate) warnings: Vec<String>,
    /// The limit of the gate, in percent.
    pub(crate) fail_over: Option<f64>,
}

/// One series on both sides of a [`Comparison`].
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Change {
    /// The experiment's name.
    pub experiment: String,
    /// The kind of input; empty where there is only one.
    pub input: String,
    /// The variant's name.
    pub variant: String,
    /// The threads that it could use.
    pub threads: usize,
    /// New time over old, over all shared sizes; for a series without times, its count.
    pub ratio: Estimate,
    /// The same over the largest three sizes.
    pub ratio_at_largest: Estimate,
    /// The class that the old times support best.
    pub old_growth: Option<Class>,
    /// The class that the new times support best.
    pub new_growth: Option<Class>,
    /// No class is plausible for both sides.
    pub growth_changed: bool,
    /// One for each quantity that both sides have, and never none.
    pub(crate) ratios: Vec<Ratios>,
    /// Its name in a sentence.
    #[serde(skip)]
    pub(crate) title: String,
    /// Its name within the experiment.
    #[serde(skip)]
    pub(crate) label: String,
}

type Times = fn(Match, Families) -> Option<Ratios>;

const IN_TURNS: Times = |found, among| turns::ratios(found.old, found.new, among, Looks::Once);

impl Comparison {
    /// Compares two separate runs. The intervals of times allow for the machine's drift between
    /// them, so a change of less than about 10% is never certain. Counts are compared as they are.
    pub fn new(old: &Results, new: &Results) -> Self {
        Self::of(Matching::of_runs(old, new), drift::ratios)
    }

    /// Compares two builds whose samples of one size and round were taken one after the other.
    #[cfg(any(feature = "criterion", test))]
    pub(crate) fn in_turns(old: &Results, new: &Results) -> Self {
        Self::of(Matching::of_runs(old, new), IN_TURNS)
    }

    /// Compares each later variant of one run with its first.
    #[cfg(feature = "cli")]
    pub(crate) fn against_first(experiment: &crate::results::Measurement) -> Self {
        Self::of(Matching::against_first(experiment), IN_TURNS)
    }

    /// Makes it a gate: no time or count may rise by more than `percent`, at any size.
    #[must_use]
    pub fn fail_over(self, percent: f64) -> Self {
        Self { fail_over: Some(percent), ..self }
    }

    /// Each series that both sides have.
    pub fn changes(&self) -> &[Change] {
        &self.series
    }

    fn of(matching: Matching, times: Times) -> Self {
        let Matching { matches, broken, mut left_out, mut warnings } = matching;
        let among = Families::of(matches.iter().map(|found| found.new.points.len()));
        let (mut series, mut unlike) = (Vec::new(), Vec::new());
        for found @ Match { experiment, old, new, .. } in matches {
            let title = title(experiment, new);
            if old.timed.zip(new.timed).is_some_and(|(old, new)| old != new) {
                unlike.push(format!("{title}: only one side reports its own time"));
            }
            let mut ratios = Vec::new();
            for quantity in Quantity::ALL {
                let compared = match quantity {
                    Quantity::Time => times(found, among),
                    _ => counts::ratios(quantity, found, among),
                };
                match (compared, old.by_size(quantity)) {
                    (Some(compared), _) => ratios.push(compared),
                    (None, Some(before)) if !new.failed => {
                        let unit = if quantity.is_exact() { before.unit } else { "times" };
                        left_out.push(format!("{title} has no size with {unit} in both runs"));
                    }
                    (None, _) => {}
                }
            }
            if let Some(n) = uncounted(&ratios) {
                left_out
                    .push(format!("{title} has instructions only up to n = {}", units::size(n)));
            }
            if let Some(n) = unresolved(old, new) {
                let n = units::size(n);
                unlike.push(format!("{title}: at n = {n} the old time is 0, so there is no ratio"));
            }
            series.extend(change(found, title, ratios));
        }
        warnings.extend(left_out.iter().cloned());
        Self { series, broken, left_out, unlike, warnings, fail_over: None }
    }
}

impl Change {
    pub(crate) fn of(&self, quantity: Quantity) -> Option<&Ratios> {
        self.ratios.iter().find(|ratios| ratios.quantity == quantity)
    }
}

/// The last size whose instructions are compared, if the times go further.
fn uncounted(ratios: &[Ratios]) -> Option<u64> {
    let last = |quantity| ratios.iter().find(|ratios| ratios.quantity == quantity)?.last_size();
    last(Quantity::Instructions).filter(|&counted| Some(counted) < last(Quantity::Time))
}

/// A size that was too quick for the old clock, and now takes longer than that could have missed.
fn unresolved(old: &Series, new: &Series) -> Option<u64> {
    let times = old.points.iter().map(|point| point.median_s);
    let least = times.filter(|&time| time > 0.0).reduce(f64::min).unwrap_or(0.0);
    let zeros = old.points.iter().filter(|point| point.median_s == 0.0).map(|point| point.n);
    zeros.filter_map(|n| new.at(n)).find(|point| point.median_s > least).map(|point| point.n)
}

fn change(found: Match, title: String, ratios: Vec<Ratios>) -> Option<Change> {
    let Match { experiment, old, new, .. } = found;
    Some(Change {
        experiment: experiment.name.clone(),
        input: experiment.input.clone(),
        variant: new.variant.clone(),
        threads: new.threads,
        ratio: ratios.first()?.whole,
        ratio_at_largest: ratios.first()?.largest,
        old_growth: old.growth.best,
        new_growth: new.growth.best,
        growth_changed: conflict(&old.growth, &new.growth),
        ratios,
        title,
        label: experiment.label(new),
    })
}
