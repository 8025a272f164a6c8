//! Forecasts against the truth: the larger sizes of a series are hidden, and its largest is
//! forecast from the rest. The drift in fitted.rs is fitted here too.

use super::corpus::{self, Case};
use crate::analysis::forecast::Forecaster;
use crate::analysis::growth::trend::{Drift, Trends};
use crate::analysis::growth::{fitted, of_curve};
use crate::analysis::stats::quantile;
use crate::results::{Estimate, Scale};

/// What is left of a series, and the size that it must forecast.
struct Trial {
    forecaster: Option<Forecaster>,
    n: u64,
    truth: f64,
}

impl Trial {
    /// Keeps the sizes up to the largest over `reach`, if three or more are left.
    fn new(case: &Case, reach: u64) -> Option<Self> {
        let last = case.points.last()?;
        let mut known = case.clone();
        known.points.retain(|point| point.n * reach <= last.n);
        let curve = (known.points.len() >= 3).then(|| known.curve())?;
        let trends = Trends::of_curve(&curve, &of_curve(curve.clone(), Scale::Size), &[]).ok();
        let points = known.points.iter().map(|point| (point.n, point.time())).collect();
        let forecaster = trends.map(|trends| Forecaster::new(points, trends));
        Some(Self { forecaster, n: last.n, truth: last.time().value })
    }

    /// The forecast, where the truth is 1.
    fn forecast(&self) -> Option<Estimate> {
        let Estimate { value, low, high } = self.forecaster.as_ref()?.at(self.n).ok()?;
        Some(Estimate { value: value / self.truth, low: low / self.truth, high: high / self.truth })
    }
}

struct Score {
    /// The percentage of the series that got a forecast, and of those whose interval held the
    /// truth.
    answered: f64,
    held: f64,
    /// The factor by which a forecast is off, at the median and at the ninth decile.
    error: [f64; 2],
    /// The median factor between the ends of an interval.
    width: f64,
}

fn score(title: &str, cases: &[Case], reach: u64) -> Score {
    let trials = Vec::from_iter(cases.iter().filter_map(|case| Trial::new(case, reach)));
    let found = Vec::from_iter(trials.iter().filter_map(Trial::forecast));
    let errors = Vec::from_iter(found.iter().map(|found| found.value.max(1.0 / found.value)));
    let widths = Vec::from_iter(found.iter().map(|found| found.high / found.low));
    let holding = found.iter().filter(|found| found.low <= 1.0 && 1.0 <= found.high).count();
    let answered = 100.0 * found.len() as f64 / trials.len() as f64;
    let held = 100.0 * holding as f64 / found.len() as f64;
    let error = [0.5, 0.9].map(|share| quantile(&errors, share).unwrap());
    let width = quantile(&widths, 0.5).unwrap();
    println!(
        "{title}, {reach}× ahead: {answered:.0}% of {} answered, off by {error:.2?}, \
         {held:.0}% held by intervals {width:.2}× wide",
        trials.len()
    );
    Score { answered, held, error, width }
}

#[test]
fn forecasts_hold_on_the_recorded_series() {
    let cases = corpus::recorded("series", "held-out");
    let (near, far) = (score("times", &cases, 4), score("times", &cases, 64));
    assert!(near.answered >= 90.0 && near.held >= 85.0 && near.width <= 2.5);
    assert!(far.held >= 75.0 && far.width > 1.5 * near.width);
    let counts = score("counts", &corpus::recorded("counts", "held-out"), 4);
    assert!(counts.held >= 85.0 && counts.error[0] <= 1.01 && counts.width <= 1.2);
}

#[test]
#[ignore = "needs PUBLISHED_SERIES, folders of timings that may not be redistributed"]
fn forecasts_hold_on_published_series() {
    let found = score("published", &corpus::all_published(), 4);
    // A program whose first sizes show only its start-up gets no forecast, and rightly so.
    assert!(found.answered >= 80.0 && found.held >= 85.0 && found.width <= 3.0);
    assert!(found.error[0] <= 1.12 && found.error[1] <= 2.0);
}

/// The pinball loss, which is least where each quantile is right as often as it claims. It is
/// capped, so that a few wild series do not decide the fit. The ends make up for those series by
/// aiming a little beyond 5% and 95%.
fn loss(trials: &mut [Trial], drift: Drift) -> f64 {
    let of_trial = |trial: &mut Trial| {
        trial.forecaster.iter_mut().for_each(|forecaster| forecaster.trends.drift = drift);
        let Some(found) = trial.forecast() else { return 1.0 };
        let pinball = |(chance, at): (f64, f64)| (at.ln() * (1.0 - chance)).max(-at.ln() * chance);
        let ends = pinball((0.035, found.low)) + pinball((0.965, found.high));
        (ends + pinball((0.5, found.value))).min(1.0)
    };
    trials.iter_mut().map(of_trial).sum()
}

/// Coordinate descent, in ever smaller steps.
fn fit_drift(cases: &[Case], guess: [f64; 6]) -> [f64; 6] {
    let trials = |reach| cases.iter().filter_map(move |case| Trial::new(case, reach));
    let mut trials = Vec::from_iter([4, 32].into_iter().flat_map(trials));
    let mut loss = |[mean, persistence, spread, steady, fit_error, large_sizes]: [f64; 6]| {
        loss(&mut trials, Drift { mean, persistence, spread, steady, fit_error, large_sizes })
    };
    let mut best = (loss(guess), guess);
    for factor in [1.25, 1.25, 1.1] {
        for (place, factor) in (0..6).flat_map(|place| [(place, factor), (place, 1.0 / factor)]) {
            let mut moved = best.1;
            moved[place] *= factor;
            best = std::cmp::min_by(best, (loss(moved), moved), |a, b| a.0.total_cmp(&b.0));
        }
    }
    best.1
}

#[test]
#[ignore = "needs PUBLISHED_SERIES, and goes with the fitter"]
fn the_fitters_drift_is_reproduced() {
    // Our own workloads were chosen to be hard, so the published series count three times.
    let published = corpus::all_published();
    let times = [corpus::recorded("series", "tuning"), corpus::recorded("runs", "tuning")].concat();
    let times = fit_drift(
        &[times, published.clone(), published.clone(), published].concat(),
        [0.005, 1.0, 0.06, 0.02, 0.7, 0.5],
    );
    let counts =
        fit_drift(&corpus::recorded("counts", "tuning"), [0.0, 0.0, 0.004, 0.002, 0.6, 0.0]);
    println!("times: {times:.4?}\ncounts: {counts:.4?}");
    for (found, committed) in [(times, fitted::TIME_DRIFT), (counts, fitted::COUNT_DRIFT)] {
        let Drift { mean, persistence, spread, steady, fit_error, large_sizes } = committed;
        for (found, committed) in
            found.iter().zip([mean, persistence, spread, steady, fit_error, large_sizes])
        {
            assert!((found - committed).abs() <= 0.05 * found, "{committed} is not {found}");
        }
    }
}
