//! How a series may go on beyond the sizes that were measured.
//!
//! Every curve that the fit could not rule out is continued from the nearest measured size, with
//! the weight that the fit gave it. So the doubt about the class is part of every forecast. Around
//! each curve, the cost of an operation may drift, as it does when the data outgrow another cache.

use std::f64::consts::LN_2;

use super::candidate::{self, Hypothesis, Law, LowerTerm};
use super::curve::Curve;
use super::selection::{self, Weighed};
use super::{advice, fitted, memory};
use crate::results::{Class, Doubt, Growth, NoForecast, Quantity, Scale, Series, Timed};

/// Two sizes fit any class with some overhead. Three leave the fit something to judge by.
const FEWEST_SIZES: usize = 3;

/// Curves whose logarithmic odds lie this far below the best cannot move a 90% interval.
const NEGLIGIBLE: f64 = 7.0;

/// The logarithm of the odds against a curve for the time whose class the exact counts rule out.
const RULED_OUT: f64 = -4.0;

/// A machine has only so many caches, so the drift levels off after about this many doublings.
const DRIFT_DOUBLINGS: f64 = 12.0;

/// About this many elements fit the second cache of a core.
const CACHED_SIZE: f64 = 1e5;

/// How the cost of an operation changes beyond the last size, in natural logarithms.
#[derive(Clone, Copy, Debug)]
pub(super) struct Drift {
    /// Its mean change in each doubling.
    pub(super) mean: f64,
    /// The factor on the machine's trend over the measured sizes.
    pub(super) persistence: f64,
    /// The scale of its random change in one doubling.
    pub(super) spread: f64,
    /// The scale of a change that goes on the same way in every doubling.
    pub(super) steady: f64,
    /// The factor on the fit's own errors.
    pub(super) fit_error: f64,
    /// How much larger all of the drift is among millions of elements than among a few.
    pub(super) large_sizes: f64,
}

/// One way in which a series may go on.
#[derive(Clone, Debug, Default)]
struct Trend {
    ln_weight: f64,
    law: Law,
    lower: LowerTerm,
    /// The fixed cost, as a multiple of the work at the last size.
    overhead: f64,
    /// How far the last size lies below the curve by chance, and the variance of that.
    offset: f64,
    offset_variance: f64,
    /// The law's own error in each doubling, and its variance.
    slope: f64,
    slope_variance: f64,
    /// The machine's trend in each doubling.
    trend: f64,
}

/// All the ways in which one quantity of a series may go on.
pub(crate) struct Trends {
    all: Vec<Trend>,
    pub(super) drift: Drift,
    /// The first and last size of the fit.
    first: f64,
    last: f64,
}

/// What one trend expects of the logarithm of a cost.
pub(crate) struct Expected {
    pub(crate) weight: f64,
    pub(crate) centre: f64,
    pub(crate) scale: f64,
}

impl Trends {
    /// `growth` is that of `quantity` in `series`.
    pub(crate) fn of(
        series: &Series,
        quantity: Quantity,
        growth: &Growth,
    ) -> Result<Self, NoForecast> {
        let curve = match quantity {
            Quantity::Memory if growth.plausible == [Class::CONSTANT] => return Ok(Self::level()),
            Quantity::Memory if series.points.len() < FEWEST_SIZES => Curve::default(),
            Quantity::Memory => memory::whole_curve(series)
                .filter(|curve| curve.costs.len() >= FEWEST_SIZES)
                .ok_or(NoForecast::WorkNotSeen)?,
            Quantity::Time if series.start_up_hides_growth() => {
                return Err(NoForecast::WorkNotSeen);
            }
            _ => Curve::of(series, quantity),
        };
        let counted = [Quantity::Operations, Quantity::Instructions]
            .iter()
            .any(|&count| series.by_size(count).is_some_and(|count| count.growth.best.is_some()));
        let known = if counted && !curve.exact { &series.verdict.plausible[..] } else { &[] };
        Self::of_curve(&curve, growth, known)
    }

    fn level() -> Self {
        Self { all: vec![Trend::default()], drift: fitted::COUNT_DRIFT, first: 1.0, last: 1.0 }
    }

    /// `known` are the classes that other evidence leaves, if there is any.
    pub(super) fn of_curve(
        curve: &Curve,
        growth: &Growth,
        known: &[Class],
    ) -> Result<Self, NoForecast> {
        if curve.costs.len() < FEWEST_SIZES {
            return Err(NoForecast::TooFewSizes);
        }
        advice::check_clock(curve).map_err(|_| NoForecast::NoTrend)?;
        if matches!(growth.doubt, Some(Doubt::MayBeStartUp | Doubt::WorkBarelyShows)) {
            return Err(NoForecast::WorkNotSeen);
        }
        if curve.jump.is_some() && growth.scale != Scale::Depth {
            return Err(NoForecast::NoTrend);
        }
        let mut all = match growth.scale {
            Scale::Depth => Vec::from_iter(Trend::of_search(growth)),
            scale => {
                let candidates = candidate::all(curve, scale);
                let weighed = selection::weigh(&candidates, curve, curve.model());
                weighed.iter().map(|one| Trend::of_candidate(one, curve, known)).collect()
            }
        };
        let most = all.iter().map(|trend| trend.ln_weight).fold(f64::MIN, f64::max);
        all.iter_mut().for_each(|trend| trend.ln_weight -= most);
        all.retain(|trend| trend.ln_weight > -NEGLIGIBLE);
        if all.is_empty() {
            return Err(NoForecast::NoTrend);
        }
        let drift = if curve.exact { fitted::COUNT_DRIFT } else { fitted::TIME_DRIFT };
        Ok(Self { all, drift, first: curve.first().n as f64, last: curve.last().n as f64 })
    }

    /// What each trend expects of the logarithm of the cost at size `to` over that at `from`, which
    /// was measured.
    pub(crate) fn between(&self, from: f64, to: f64) -> Vec<Expected> {
        let drift = self.drift;
        let caches = 1.0 + drift.large_sizes * to / (to + CACHED_SIZE);
        let expected = |trend: &Trend| {
            let work = |n: f64| trend.law.ln_at(trend.lower, self.first, n);
            let distance = trend.law.doublings(from, to);
            let drifting = DRIFT_DOUBLINGS * distance.abs() / (DRIFT_DOUBLINGS + distance.abs());
            let mut ln_work = work(to) - work(self.last) + trend.slope * distance;
            let mut offset = 0.0;
            if to > self.last {
                ln_work += (caches * drift.mean + drift.persistence * trend.trend) * drifting;
                // Near the last size, a forecast must agree with what was measured there.
                offset = trend.offset * distance.min(1.0);
            }
            let ln_total = |ln_work: f64| ln_sum(ln_work, trend.overhead.ln());
            let work_share = (ln_work - ln_total(ln_work)).exp();
            let of_fit =
                trend.offset_variance + trend.slope_variance * (work_share * distance).powi(2);
            let variance = drift.fit_error.powi(2) * of_fit
                + (caches * drift.spread).powi(2) * drifting
                + (caches * drift.steady * drifting).powi(2);
            Expected {
                weight: trend.ln_weight.exp(),
                centre: offset + ln_total(ln_work) - ln_total(work(from) - work(self.last)),
                scale: variance.sqrt(),
            }
        };
        self.all.iter().map(expected).collect()
    }
}

impl Series {
    /// Whether it is a whole program whose time may hardly grow. Few programs really are like
    /// that, so its work is most likely still small beside its start-up.
    pub(crate) fn start_up_hides_growth(&self) -> bool {
        self.timed == Some(Timed::WholeProcess)
            && self.growth.plausible.first().is_some_and(|&least| least <= Class::LOG_N)
    }
}

impl Trend {
    fn of_candidate(one: &Weighed, curve: &Curve, known: &[Class]) -> Self {
        let (candidate, filtered) = (one.candidate, one.filtered);
        let last = candidate.steps[candidate.steps.len() - 1];
        let is_known = |&class: &Class| Hypothesis::of(class) == candidate.hypothesis;
        let ruled_out = !known.is_empty() && !known.iter().any(is_known);
        // The part of a count that was set aside before the fit.
        let aside = curve.fixed / curve.last().ln_value.exp();
        Self {
            ln_weight: one.ln_odds + if ruled_out { RULED_OUT } else { 0.0 },
            law: candidate.law,
            lower: candidate.lower,
            overhead: (1.0 - last.work_share + aside) / last.work_share,
            offset: (filtered.level - last.residual) / (1.0 + aside),
            offset_variance: filtered.level_variance.max(0.0) / (1.0 + aside).powi(2),
            slope: filtered.slope,
            slope_variance: filtered.variance.max(0.0),
            trend: filtered.trend,
        }
    }

    /// A search goes on with its branching factor. The interval of that factor is of its mean over
    /// all depths, so a few further plies may differ from it by half of that interval's width.
    fn of_search(growth: &Growth) -> Option<Self> {
        let rate = growth.best.and(growth.base)?.ln();
        let error = (growth.base_high? / growth.base_low?).ln() / 2.0;
        Some(Self {
            law: Law { rate, ..Law::default() },
            slope_variance: (error * LN_2 / rate).powi(2),
            ..Self::default()
        })
    }
}

/// ln(e^a + e^b), where the powers themselves may overflow.
fn ln_sum(a: f64, b: f64) -> f64 {
    a.max(b) + (-(a - b).abs()).exp().ln_1p()
}
