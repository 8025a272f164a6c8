//! The clock, the counts and theory side by side, and the one verdict that they come to.

use super::growth::rise;
use crate::results::{Class, Growth, Quantity, Series, Verdict};

/// How far a fitted power or base may lie from a class, and still bear it out.
const TOLERANCE: f64 = 0.08;

/// Caches bend a time by less than this power of n.
const CACHE_POWER: f64 = 0.5;

/// A quantity that was measured, and how it grows.
#[derive(Clone, Copy)]
pub(super) struct Measure<'a> {
    pub(super) quantity: Quantity,
    pub(super) growth: &'a Growth,
}

impl Measure<'_> {
    fn name(&self) -> &'static str {
        match self.quantity {
            Quantity::Time => "the clock",
            Quantity::Operations => "counts",
            Quantity::Instructions => "instructions",
        }
    }

    /// `counts say n log n`.
    pub(super) fn says(&self) -> String {
        let verb = if self.quantity.is_exact() { "say" } else { "says" };
        format!("{} {verb} {}", self.name(), self.growth.classes())
    }
}

/// What was measured of `series`, the exact quantities first.
pub(super) fn of(series: &Series) -> Vec<Measure<'_>> {
    let measure = |quantity| Some(Measure { quantity, growth: series.by_size(quantity)?.growth });
    let order = [Quantity::Operations, Quantity::Instructions, Quantity::Time];
    order.into_iter().filter_map(measure).collect()
}

/// The classes that every measure allows or, if there are none, those that any names.
pub(super) fn verdict(series: &Series) -> Verdict {
    let measured = of(series);
    let heard: Vec<&Measure> = measured.iter().filter(|w| w.growth.best.is_some()).collect();
    let Some(first) = heard.first() else {
        let names: Vec<&str> = measured.iter().map(Measure::name).collect();
        return Verdict { basis: names.join(" and "), ..Verdict::default() };
    };
    let mut plausible = first.growth.plausible.clone();
    plausible.retain(|&class| heard.iter().all(|measure| allows(measure.growth, class)));
    if plausible.is_empty() {
        return divided(&heard);
    }
    let mut favourites = heard.iter().filter_map(|measure| measure.growth.best);
    let best = favourites.find(|best| plausible.contains(best)).or(plausible.last().copied());
    let counts = heard.iter().filter(|w| w.quantity.is_exact()).map(|w| w.name());
    let counts = Vec::from_iter(counts).join(" and ");
    let by_counts = |class: &&Class| {
        heard.iter().all(|measure| !measure.quantity.is_exact() || allows(measure.growth, **class))
    };
    let clock_chose = first.growth.plausible.iter().filter(by_counts).count() > plausible.len();
    let basis = match series.growth.best {
        _ if counts.is_empty() => "the clock".into(),
        Some(_) if clock_chose => format!("the clock; {counts} agree"),
        Some(_) => format!("{counts}; the clock agrees"),
        None => counts,
    };
    Verdict { best, plausible, basis }
}

/// The verdict of measures that conflict. The best class is the highest count's, unless the clock
/// is further above it than caches explain: then the count has missed some of the work.
fn divided(heard: &[&Measure]) -> Verdict {
    let highest = |exact: bool| {
        heard.iter().filter(|w| w.quantity.is_exact() == exact).filter_map(|w| w.growth.best).max()
    };
    let (count, clock) = (highest(true), highest(false));
    let missed = count.zip(clock).is_some_and(|(count, clock)| {
        clock.power() >= count.power() + CACHE_POWER || clock.base() > count.base()
    });
    let mut plausible = Vec::from_iter(heard.iter().flat_map(|w| w.growth.plausible.clone()));
    plausible.sort();
    plausible.dedup();
    let claims: Vec<String> = heard.iter().map(|measure| measure.says()).collect();
    Verdict {
        best: if missed { count.max(clock) } else { count },
        plausible,
        basis: claims.join("; "),
    }
}

/// What is still to be measured, if anything. Advice is moot once another measure has settled what
/// it was about, unless it warns of a rise at the last sizes.
pub(crate) fn advice(series: &Series) -> Option<String> {
    let (measures, classes) = (of(series), &series.verdict.plausible);
    let is_certain = |&class: &Class| measures.iter().any(|w| w.growth.plausible == [class]);
    let settled = classes.len() == 1 || !classes.is_empty() && classes.iter().all(is_certain);
    let stands = |measure: &&Measure| {
        let open = measure.growth.plausible.len() != 1;
        !(settled && open) || rise::above_verdict(measure.growth).is_some()
    };
    // The clock's comes first, because only it can name instructions as the remedy.
    measures.iter().rev().filter(stands).find_map(|measure| measure.growth.advice.clone())
}

/// Whether `growth` leaves room for `class`. Without a verdict it leaves room for anything.
pub(crate) fn allows(growth: &Growth, class: Class) -> bool {
    let between = |low: Option<f64>, value: f64, high: Option<f64>| {
        low.zip(high).is_some_and(|(low, high)| (low..=high).contains(&value))
    };
    let in_interval = if class.is_exponential() {
        between(growth.base_low, class.base(), growth.base_high)
    } else {
        class.logs() == 0.0 && between(growth.exponent_low, class.power(), growth.exponent_high)
    };
    growth.plausible.is_empty()
        || growth.plausible.iter().any(|&other| alike(other, class))
        || growth.fitted.is_some() && in_interval
}

fn alike(a: Class, b: Class) -> bool {
    match (a.is_exponential(), b.is_exponential()) {
        (true, true) => {
            // A base is known in proportion to its logarithm: 10^n and 9^n are close.
            (a.base().ln() - b.base().ln()).abs()
                <= TOLERANCE * a.base().max(b.base()).ln().max(0.5)
        }
        (false, false) => {
            (a.power() - b.power()).abs() <= TOLERANCE * (a.power() / 2.0).max(1.0)
                && a.logs() == b.logs()
        }
        _ => false,
    }
}

/// Whether two verdicts have no class in common.
pub(crate) fn conflict(a: &Growth, b: &Growth) -> bool {
    !a.plausible.is_empty() && !a.plausible.iter().any(|&class| allows(b, class))
}

/// A sentence on the measures that contradict each other, if any do.
pub(crate) fn disagreement(series: &Series) -> Option<String> {
    let clock = &series.growth;
    let count = of(series).into_iter().find(|w| w.quantity.is_exact() && w.growth.best.is_some());
    match (series.expected, count) {
        (Some(theory), Some(count)) if !allows(count.growth, theory) => Some(format!(
            "theory says {theory} but {}: the code, or this kind of input, does not follow the \
             theory",
            count.says()
        )),
        (Some(theory), _) if !allows(clock, theory) => Some(format!(
            "theory says {theory} but the clock says {}: caches, threads or the input change what \
             a step costs over these sizes",
            clock.classes()
        )),
        (None, Some(count)) if conflict(count.growth, clock) => Some(format!(
            "{} but the clock says {}: a counted step does not cost the same at every size",
            count.says(),
            clock.classes()
        )),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::results::{Count, Counts, InstructionCount, Instructions, Point};

    /// `n, n log n`, with the best class first.
    fn growth(classes: &str) -> Growth {
        let mut plausible: Vec<Class> = classes.split(", ").flat_map(str::parse).collect();
        let best = plausible.first().copied();
        plausible.sort();
        Growth { best, plausible, ..Growth::default() }
    }

    fn series(count: &str, instructions: &str, clock: &str) -> Series {
        let (counted, executed) =
            (Count { n: 1, operations: 1 }, InstructionCount { n: 1, instructions: 1 });
        Series {
            counts: Some(Counts {
                growth: growth(count),
                points: vec![counted],
                ..Counts::default()
            }),
            instructions: Some(Instructions {
                growth: growth(instructions),
                points: vec![executed],
            }),
            growth: growth(clock),
            points: vec![Point::default()],
            ..Series::default()
        }
    }

    #[test]
    fn counts_choose_among_the_clocks_classes_and_a_conflict_shows_both() {
        for (count, instructions, clock, best, words) in [
            ("", "", "", "", "can't tell"),
            ("", "", "n log n, n", "n log n", "n or n log n (the clock)"),
            ("n log n", "", "n, n log n", "n log n", "n log n (counts; the clock agrees)"),
            ("n log n, n", "", "n", "n", "n (the clock; counts agree)"),
            ("", "n", "", "n", "n (instructions)"),
            ("n, n log n", "n log n", "", "n log n", "n log n (counts and instructions)"),
            ("", "n", "n log n", "n", "n or n log n (instructions say n; the clock says n log n)"),
            ("n", "", "n^2", "n^2", "n or n^2 (counts say n; the clock says n^2)"),
            ("n", "n^2", "", "n^2", "n or n^2 (counts say n; instructions say n^2)"),
        ] {
            let found = verdict(&series(count, instructions, clock));
            assert_eq!((found.best, found.to_string()), (best.parse().ok(), words.into()));
        }
    }

    #[test]
    fn a_sharper_clock_is_not_asked_for_where_two_counts_conflict() {
        let advised = |count: &str, instructions: &str| {
            let mut series = series(count, instructions, "n, n log n");
            series.growth.advice = Some("measure more".into());
            series.verdict = verdict(&series);
            advice(&series).is_some()
        };
        assert!(advised("", "") && advised("n^2", "") && !advised("n", "n log n"));
    }

    #[test]
    fn the_measure_that_differs_is_named() {
        let heard = |theory: &str, count: &str, clock: &str| {
            disagreement(&Series { expected: theory.parse().ok(), ..series(count, "", clock) })
        };
        assert_eq!(heard("n^1.585", "n^1.585", "n^1.62"), None);
        assert!(heard("n log n", "n", "n").unwrap().contains("but counts say n:"));
        assert!(heard("n", "n", "n log n").unwrap().contains("the clock says n log n:"));
        assert!(heard("", "2^n", "3^n").unwrap().starts_with("counts say 2^n but"));
    }
}
