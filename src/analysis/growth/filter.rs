//! The likelihood of a candidate's residuals, by a Kalman filter with heavy tails.
//!
//! Divide the times by the right curve, and what remains is not constant. In logarithms it has a
//! slight trend, wanders, steps up as the data leave a cache, steps down as a compiler warms up or
//! threads join in, and now and then is simply off. After each size, the filter merges those
//! explanations into one normal distribution.

use std::array::from_fn;

use super::candidate::{Candidate, Step};
use super::curve::Curve;
use super::model::{Model, Noise};

/// The state: the residuals' level; their slope for each doubling, in one part from the machine and
/// one from the law's own error; and the error in the logarithm of the candidate's overhead.
const LEVEL: usize = 0;
const TREND: usize = 1;
const SLOPE: usize = 2;
const OVERHEAD: usize = 3;
const STATES: usize = 4;

/// The variance of that last error. At 1, the filter could cancel the work altogether.
const OVERHEAD_VARIANCE: f64 = 0.16;

/// What the residuals of one candidate say, at one level of noise.
#[derive(Clone, Copy, Debug)]
pub(super) struct Filtered {
    pub(super) ln_likelihood: f64,
    /// The part of the residuals' slope that is the law's own error, and its variance.
    pub(super) slope: f64,
    pub(super) variance: f64,
    /// The part that is the machine's.
    pub(super) trend: f64,
    /// What the last residual would be without its own error, and the variance of that.
    pub(super) level: f64,
    pub(super) level_variance: f64,
}

/// One explanation of a residual.
struct Event {
    odds: f64,
    /// Its mean size, and the variance of that.
    size: f64,
    variance: f64,
    /// It changes the level, not just this residual.
    lasts: bool,
}

struct State {
    mean: [f64; STATES],
    covariance: [[f64; STATES]; STATES],
    /// The probability that the last size was a rise, a fall or an outlier.
    last: [f64; 3],
}

pub(super) fn run(candidate: &Candidate, curve: &Curve, model: &Model, noise: &Noise) -> Filtered {
    let steps = &candidate.steps;
    // Nothing is known about the constant factor, so the first level gets a huge variance.
    let variances = [100.0, noise.trend.powi(2), candidate.slack.powi(2), OVERHEAD_VARIANCE];
    let mut state = State {
        mean: [steps[0].residual, model.creep * noise.trend, 0.0, 0.0],
        covariance: from_fn(|i| from_fn(|j| if i == j { variances[i] } else { 0.0 })),
        last: [0.0; 3],
    };
    let (mut likelihood, mut share) = (1.0, steps[0].work_share);
    for (i, step) in steps.iter().enumerate() {
        state.advance(
            step.doublings * share.midpoint(step.work_share),
            model.beyond_cache(step.elements),
            noise.wander,
        );
        share = step.work_share;
        let scatter = noise.scatter * (share + model.overhead_scatter * step.overhead);
        let variance = scatter.powi(2)
            + (model.repeats * step.error).powi(2)
            + (model.small_sizes * step.smallness * share).powi(2);
        let mut events = events(step, i == 0, curve, model, noise);
        let again = [model.rise_again, model.fall_again, model.outlier_again];
        (0..3).for_each(|kind| events[kind].odds += state.last[kind] * again[kind]);
        likelihood *= state.observe(step, variance, &events);
    }
    let (slope, variance) = (state.mean[SLOPE], state.covariance[SLOPE][SLOPE]);
    let fixed = 1.0 - share;
    let with_level = state.covariance.map(|row| row[LEVEL] + fixed * row[OVERHEAD]);
    Filtered {
        ln_likelihood: likelihood.ln(),
        slope,
        variance,
        trend: state.mean[TREND],
        level: state.mean[LEVEL] + fixed * state.mean[OVERHEAD],
        level_variance: with_level[LEVEL] + fixed * with_level[OVERHEAD],
    }
}

fn events(step: &Step, first: bool, curve: &Curve, model: &Model, noise: &Noise) -> [Event; 3] {
    let event = |odds: f64, size: f64, lasts: bool| Event {
        odds: odds * noise.events,
        size,
        variance: (model.event_spread * size).powi(2),
        lasts,
    };
    let falls = model.falls * if curve.parallel { model.parallel_falls } else { 1.0 };
    let outliers = if first { model.first_outliers } else { model.outliers };
    [
        event(
            model.rises * step.doublings * model.beyond_cache(step.elements),
            model.rise * step.work_share,
            true,
        ),
        event(falls * step.doublings, -model.fall * step.work_share, true),
        event(outliers, model.outlier * if first { 3.0 } else { 1.0 }, false),
    ]
}

impl State {
    fn advance(&mut self, doublings: f64, beyond_cache: f64, wander: f64) {
        let moved = |state: [f64; STATES]| {
            state[LEVEL] + doublings * (state[SLOPE] + beyond_cache * state[TREND])
        };
        self.mean[LEVEL] = moved(self.mean);
        let mut with_level = self.covariance.map(moved);
        with_level[LEVEL] = moved(with_level) + doublings * wander * wander;
        self.covariance[LEVEL] = with_level;
        for (row, covariance) in self.covariance.iter_mut().zip(with_level) {
            row[LEVEL] = covariance;
        }
    }

    /// Takes in a residual with an error of `variance`, and gives its density.
    fn observe(&mut self, step: &Step, variance: f64, events: &[Event; 3]) -> f64 {
        let fixed = 1.0 - step.work_share;
        let gain = self.covariance.map(|row| row[LEVEL] + fixed * row[OVERHEAD]);
        let calm = gain[LEVEL] + fixed * gain[OVERHEAD] + variance;
        let surprise = step.residual - self.mean[LEVEL] - fixed * self.mean[OVERHEAD];

        // Each explanation moves the state by `a` times the gain, and the level by `b` more. These
        // are the weighted sums of a and b, and of the three terms of the covariance's change.
        let (mut total, mut sums) = (0.0, [0.0; 5]);
        let mut add = |weight: f64, surprise: f64, spread: f64, shift: f64, leap: f64| {
            let (a, precision) = (surprise / spread, 1.0 / spread);
            let b = shift + leap * a;
            let terms = [
                a,
                b,
                a * a - precision,
                a * b - leap * precision,
                b * b + leap - leap * leap * precision,
            ];
            total += weight;
            for i in 0..5 {
                sums[i] += weight * terms[i];
            }
        };
        let squared = surprise * surprise / calm;
        add(0.3989 * (-0.5 * squared.min(200.0)).exp() / calm.sqrt(), surprise, calm, 0.0, 0.0);
        for (event, last) in events.iter().zip(&mut self.last) {
            // Student's t with three degrees of freedom: the further out, the wider the normal.
            let (surprise, spread) = (surprise - event.size, calm + event.variance);
            let tail = 1.0 + surprise * surprise / spread / 3.0;
            let weight = event.odds * 0.3676 / (tail * tail * spread.sqrt());
            let widened = spread * (0.75 * tail).max(1.0);
            let (shift, leap) = if event.lasts { (event.size, widened - calm) } else { (0.0, 0.0) };
            add(weight, surprise, widened, shift, leap);
            *last = weight;
        }
        self.last = self.last.map(|weight| weight / total);

        let [a, b, aa, ab, bb] = sums.map(|sum| sum / total);
        let (aa, ab, bb) = (aa - a * a, ab - a * b, bb - b * b);
        for i in 0..STATES {
            self.mean[i] += a * gain[i];
            for j in 0..STATES {
                self.covariance[i][j] += aa * gain[i] * gain[j];
            }
            self.covariance[i][LEVEL] += ab * gain[i];
            self.covariance[LEVEL][i] += ab * gain[i];
        }
        self.mean[LEVEL] += b;
        self.covariance[LEVEL][LEVEL] += bb;
        total / (1.0 + events.iter().map(|event| event.odds).sum::<f64>())
    }
}
