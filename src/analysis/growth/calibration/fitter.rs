//! Fits the model's numbers to the tuning series and the published ones, and checks fitted.rs
//! against them:
//!
//! `PUBLISHED_SERIES=FOLDER:FOLDER cargo test --release --lib fitter -- --ignored --nocapture`
//!
//! It maximises the posterior probability of the true classes, with a little of the likelihood of
//! the series themselves, under a log-normal prior around a guess. The steps are those of Berndt,
//! Hall, Hall and Hausman: the series' own gradients stand in for the curvature.

use super::corpus::{self, Case};
use crate::analysis::growth::candidate::{self, Candidate, Hypothesis};
use crate::analysis::growth::curve::Curve;
use crate::analysis::growth::model::Model;
use crate::analysis::growth::{fitted, selection};
use crate::results::{Class, Scale};

const TIMES_GUESS: Model = Model {
    scatter: 0.007,
    scatter_factor: 3.0,
    wander: 0.7,
    trend: 0.005,
    trend_factor: 2.0,
    creep: 0.5,
    events_factor: 2.0,
    rises: 0.03,
    rise: 0.2,
    cache: 4000.0,
    falls: 0.01,
    fall: 0.2,
    parallel_falls: 5.0,
    first_outliers: 0.05,
    outliers: 0.02,
    outlier: 0.2,
    rise_again: 0.5,
    fall_again: 0.5,
    outlier_again: 0.3,
    event_spread: 0.8,
    repeats: 0.8,
    small_sizes: 2.0,
    overhead_scatter: 1.0,
    overhead: 0.1,
    hidden: 3.0,
    lower_order: 0.5,
    operations: 1e8,
    too_many: 2.0,
    too_few: 1.0,
    operations_spread: 4.0,
    linear: 1.0,
    classroom: 0.3,
    extra_log: 1.0,
    recursions: 1.0,
    sublinear: 1.0,
    free_power: 0.4,
    trust: 0.8,
    unrepeated: 0.8,
};

/// The starting guess for counts. Caches do not affect them. They deviate from their class through
/// lower-order terms, rounding, a change of method at some size, and the luck of a random input. A
/// number that is 0 here is not fitted, and stays 0.
const COUNTS_GUESS: Model = Model {
    scatter: 0.001,
    scatter_factor: 5.0,
    wander: 0.3,
    trend: 0.001,
    creep: 0.0,
    events_factor: 1.0,
    rises: 0.03,
    rise: 0.03,
    falls: 0.003,
    fall_again: 0.0,
    overhead_scatter: 0.01,
    overhead: 0.3,
    hidden: 1.0,
    lower_order: 0.7,
    linear: 2.0,
    extra_log: 5.0,
    trust: 1.0,
    ..TIMES_GUESS
};

const ITERATIONS: usize = 8;

/// The precision of the prior on the logarithm of each number.
const PRIOR: f64 = 3.0;

/// The weight of a series' own likelihood, relative to that of its true class. Without it, the fit
/// would not care whether the intervals are right.
const LIKELIHOOD: f64 = 0.03;

/// The probability of a true class is counted as at least this, so that a few series that no model
/// could get right do not dominate the fit.
const LEAST_PROBABILITY: f64 = 0.005;

/// Candidates whose log odds lie this far below the best are left out of a step.
const MARGIN: f64 = 7.0;

struct Example {
    curve: Curve,
    candidates: Vec<Candidate>,
    truth: Hypothesis,
    weight: f64,
}

impl Example {
    fn new(case: &Case, weight: f64) -> Self {
        let truth = Hypothesis::of(case.class);
        let curve = case.curve();
        Self { candidates: candidate::all(&curve, Scale::Size), curve, truth, weight }
    }

    fn loss(&self, model: &Model) -> f64 {
        let weighed = selection::weigh(&self.candidates, &self.curve, model);
        let posteriors = selection::posteriors(&weighed);
        let truth =
            posteriors.iter().find(|posterior| posterior.likeliest.hypothesis == self.truth);
        let probability = truth.map_or(0.0, |truth| truth.probability);
        let likeliest = weighed.iter().map(|one| one.filtered.ln_likelihood).fold(-100.0, f64::max);
        -(probability + LEAST_PROBABILITY).ln() - LIKELIHOOD * likeliest
    }

    /// The same with only the candidates that matter near `model`, which is several times quicker.
    fn near(&self, model: &Model) -> Self {
        let weighed = selection::weigh(&self.candidates, &self.curve, model);
        let most = weighed.iter().map(|one| one.ln_odds).fold(f64::MIN, f64::max);
        let mut kept = Vec::from_iter(weighed.iter().filter(|one| one.ln_odds > most - MARGIN));
        kept.dedup_by(|a, b| std::ptr::eq(a.candidate, b.candidate));
        let candidates = kept.iter().map(|one| one.candidate.clone()).collect();
        Self { candidates, curve: self.curve.clone(), ..*self }
    }
}

/// `guess` with each number multiplied by the exponential of its offset.
fn moved(mut guess: Model, offsets: &[f64]) -> Model {
    guess.numbers().into_iter().zip(offsets).for_each(|((_, number), by)| *number *= by.exp());
    guess
}

fn fit(mut guess: Model, examples: &[Example]) -> Model {
    let count = guess.numbers().len();
    let mut offsets = vec![0.0; count];
    for _ in 0..ITERATIONS {
        let model = moved(guess, &offsets);
        let near: Vec<Example> = examples.iter().map(|example| example.near(&model)).collect();
        // The equations of the step, with the gradient as their last column.
        let mut equations = vec![vec![0.0; count + 1]; count];
        for (i, row) in equations.iter_mut().enumerate() {
            (row[i], row[count]) = (PRIOR, PRIOR * offsets[i]);
        }
        let nudged =
            |i: usize| moved(model, &Vec::from_iter((0..count).map(|j| 1e-4 * f64::from(i == j))));
        let nudged: Vec<Model> = (0..count).map(nudged).collect();
        for example in &near {
            let here = example.loss(&model);
            let gradient =
                Vec::from_iter(nudged.iter().map(|model| (example.loss(model) - here) / 1e-4));
            for (row, slope) in equations.iter_mut().zip(&gradient) {
                for (cell, other) in row.iter_mut().zip(gradient.iter().chain([&1.0])) {
                    *cell += example.weight * slope * other;
                }
            }
        }
        let step = solve(equations);
        let at = |length: f64| {
            let offsets =
                Vec::from_iter(offsets.iter().zip(&step).map(|(at, step)| at - length * step));
            let model = moved(guess, &offsets);
            let loss: f64 = near.iter().map(|example| example.weight * example.loss(&model)).sum();
            (loss + offsets.iter().map(|by| 0.5 * PRIOR * by * by).sum::<f64>(), offsets)
        };
        let best = [0.25, 0.6, 1.2].map(at).into_iter().min_by(|a, b| a.0.total_cmp(&b.0)).unwrap();
        println!("// loss {:.2}", best.0);
        offsets = best.1;
    }
    moved(guess, &offsets)
}

/// Gauss–Jordan elimination. The matrix is positive definite, so it needs no pivoting.
fn solve(mut rows: Vec<Vec<f64>>) -> Vec<f64> {
    for i in 0..rows.len() {
        let pivot = Vec::from_iter(rows[i].iter().map(|cell| cell / rows[i][i]));
        for row in &mut rows {
            let factor = row[i];
            row.iter_mut().zip(&pivot).for_each(|(cell, pivot)| *cell -= factor * pivot);
        }
        rows[i] = pivot;
    }
    rows.iter().map(|row| row[row.len() - 1]).collect()
}

/// The recorded series, a thinned copy of each, recurve's own runs, and other people's series.
/// Those who time each
/// size once mostly time sorts, so there `n log n` weighs more, and `n` less. The few sequential
/// runs stand for all that recurve measures itself, and weigh three times as much.
fn timed_examples() -> Vec<Example> {
    let (series, runs) = (corpus::recorded("series", "tuning"), corpus::recorded("runs", "tuning"));
    let weight = |case: &Case| match case.class {
        Class::N_LOG_N => 1.5,
        Class::N_SQUARED => 1.0,
        Class::N => 0.15,
        _ => 0.4,
    };
    let thinned = series.iter().enumerate().filter_map(|(i, case)| corpus::thinned(case, i));
    let thinned = Vec::from_iter(thinned.map(|case| Example::new(&case, weight(&case))));
    let runs = runs.iter().map(|case| Example::new(case, if case.parallel { 1.0 } else { 3.0 }));
    series
        .iter()
        .map(|case| {
            Example::new(case, if case.points[0].samples_s.len() > 1 { 1.0 } else { weight(case) })
        })
        .chain(runs)
        .chain(thinned)
        .chain(corpus::all_published().iter().map(|case| Example::new(case, 2.0)))
        .collect()
}

fn counted_examples() -> Vec<Example> {
    let whole = corpus::recorded("counts", "tuning");
    let thinned = Vec::from_iter(
        whole.iter().enumerate().filter_map(|(i, case)| corpus::thinned(case, i % 2)),
    );
    whole.iter().chain(&thinned).map(|case| Example::new(case, 1.0)).collect()
}

/// Prints `found` as fitted.rs has it, and checks that it is `committed` to within 5%.
fn check(name: &str, mut found: Model, mut committed: Model) {
    println!("pub(super) const {name}: Model = Model {{");
    for (name, number) in found.numbers() {
        println!("    {name}: {:?},", format!("{number:.2e}").parse::<f64>().unwrap());
    }
    println!("}};");
    for ((name, found), (_, committed)) in found.numbers().into_iter().zip(committed.numbers()) {
        assert!((*found - *committed).abs() <= 0.05 * *found, "{name} is {committed}, not {found}");
    }
}

#[test]
#[ignore = "needs PUBLISHED_SERIES, and takes half a minute"]
fn the_numbers_for_times_are_reproduced() {
    check("TIMES", fit(TIMES_GUESS, &timed_examples()), fitted::TIMES);
}

#[test]
#[ignore = "goes with the fit for times"]
fn the_numbers_for_counts_are_reproduced() {
    check("COUNTS", fit(COUNTS_GUESS, &counted_examples()), fitted::COUNTS);
}
