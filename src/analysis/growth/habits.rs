//! How the cost of an operation behaves, in numbers. Sizes of changes are natural logarithms;
//! rates are odds for each doubling of n, and durations are doublings.

use super::curve::Sample;

#[derive(Clone, Copy, Debug)]
pub(super) struct Normal {
    pub(super) mean: f64,
    pub(super) deviation: f64,
}

/// How unruly one series is. Each is weighed under several climates, so its own smoothness decides
/// how far it is trusted.
#[derive(Clone, Copy, Debug)]
pub(super) struct Climate {
    /// How common it is.
    pub(super) weight: f64,
    /// The error at each size.
    pub(super) noise: f64,
    /// The odds of an outlier at each size.
    pub(super) outliers: f64,
    /// The mean size of an outlier. Whatever disturbs a timing slows it down.
    pub(super) outlier: f64,
    /// The random walk of the level over one doubling.
    pub(super) wander: f64,
    /// The steady slope, either way, for each doubling.
    pub(super) tilt: f64,
    /// The mean of that slope.
    pub(super) creep: f64,
    /// A factor on the rates of climbs, falls and jumps.
    pub(super) unrest: f64,
}

#[derive(Clone, Debug)]
pub(super) struct Habits {
    pub(super) climates: [Climate; 4],
    /// The weight of the error that repetitions suggest.
    pub(super) scatter: f64,
    pub(super) tilt_lasts: f64,
    /// The rise for each doubling of a climb.
    pub(super) climb: Normal,
    /// The odds that a series starts in a climb.
    pub(super) climb_first: f64,
    pub(super) climb_rate: f64,
    pub(super) climb_after_jump: f64,
    pub(super) climb_lasts: f64,
    pub(super) fall: Normal,
    pub(super) fall_first: f64,
    pub(super) fall_rate: f64,
    pub(super) fall_lasts: f64,
    pub(super) jump: Normal,
    pub(super) jump_rate: f64,
    /// The deviation of outliers, over their mean size.
    pub(super) outlier_spread: f64,
    /// The odds of an outlier at the first size, and after another.
    pub(super) outlier_first: f64,
    pub(super) outlier_again: f64,
    /// The odds of a wild outlier at the first size and at any other, and that a jump is wild.
    pub(super) wild_first: f64,
    pub(super) wild: f64,
    pub(super) wild_jump: f64,
    /// The error in the level on the way from all overhead to none.
    pub(super) knee: f64,
    /// The odds of a fixed overhead, for each factor of e in its size.
    pub(super) overhead: f64,
    /// The same where even the first size takes `quickest_start`, as long as starting a process.
    pub(super) start_up: f64,
    pub(super) quickest_start: f64,
    /// People go on until the work shows: those odds fall with this power of its last share.
    pub(super) hidden: f64,
    /// An operation seldom takes less than this.
    pub(super) fastest: f64,
    /// The odds of a class fall with this power of how much faster it needs operations to be.
    pub(super) too_fast: f64,
    /// The odds of each lower-order term.
    pub(super) lower_order: f64,
    /// A doubling of the work is at least this many doublings of drift, however little n grew.
    pub(super) work_doublings: f64,
    /// Two common classes that part by less than this over all sizes are never told apart.
    pub(super) resolution: f64,
    /// Log-likelihoods are scaled by this, because no model of a machine is quite true.
    pub(super) trust: f64,
}

impl Habits {
    pub(super) fn may_be_start_up(&self, sample: &Sample) -> bool {
        sample.ln_cost >= self.quickest_start.ln()
    }
}

const fn normal(mean: f64, deviation: f64) -> Normal {
    Normal { mean, deviation }
}

const fn climate(
    [weight, noise, outliers, outlier, wander, tilt, creep, unrest]: [f64; 8],
) -> Climate {
    Climate { weight, noise, outliers, outlier, wander, tilt, creep, unrest }
}

/// Clocks. Fitted to the tuning part of tests/data/series, for the likelihood of its series and
/// the odds of their true classes together.
pub(super) const TIMES: Habits = Habits {
    climates: [
        climate([0.3, 0.007, 0.03, 0.1, 0.014, 0.006, 0.002, 0.23]),
        climate([0.4, 0.022, 0.04, 0.24, 0.01, 0.02, 0.0065, 1.45]),
        climate([0.23, 0.065, 0.2, 0.42, 0.028, 0.04, 0.048, 3.7]),
        climate([0.07, 0.18, 0.6, 0.65, 0.13, 0.03, 0.028, 3.1]),
    ],
    scatter: 0.83,
    tilt_lasts: 10.0,
    climb: normal(0.075, 0.08),
    climb_first: 0.07,
    climb_rate: 0.06,
    climb_after_jump: 1.3,
    climb_lasts: 4.4,
    fall: normal(-0.05, 0.08),
    fall_first: 0.2,
    fall_rate: 0.009,
    fall_lasts: 1.2,
    jump: normal(0.2, 0.57),
    jump_rate: 0.06,
    outlier_spread: 0.7,
    outlier_first: 0.12,
    outlier_again: 0.8,
    wild_first: 0.02,
    wild: 0.003,
    wild_jump: 0.05,
    knee: 0.1,
    overhead: 0.015,
    start_up: 0.15,
    quickest_start: 4e-4,
    hidden: 3.0,
    fastest: 1.5e-9,
    too_fast: 0.6,
    lower_order: 0.19,
    work_doublings: 0.57,
    resolution: 0.1,
    trust: 0.8,
};

/// Clocks, where threads join in at some grain: the cost drops there, and goes on falling while
/// forks are paid off.
pub(super) const PARALLEL_TIMES: Habits = Habits {
    fall: normal(-0.1, 0.1),
    fall_rate: 0.06,
    fall_lasts: 3.0,
    jump: normal(-0.3, 0.6),
    climb_after_jump: 0.1,
    ..TIMES
};

/// Counts know no caches. What bends them is lower-order terms at the start, rounding, a change of
/// method at some size, and the luck of a random input.
pub(super) const COUNTS: Habits = Habits {
    climates: [
        climate([0.5, 0.002, 0.01, 0.15, 0.002, 0.003, 0.0, 1.0]),
        climate([0.25, 0.025, 0.01, 0.15, 0.005, 0.003, 0.0, 1.0]),
        climate([0.15, 0.1, 0.01, 0.15, 0.02, 0.003, 0.0, 1.0]),
        climate([0.1, 0.3, 0.01, 0.15, 0.1, 0.01, 0.0, 1.0]),
    ],
    scatter: 0.0,
    tilt_lasts: 10.0,
    climb: normal(0.05, 0.1),
    climb_first: 0.3,
    climb_rate: 0.002,
    climb_after_jump: 0.1,
    climb_lasts: 1.5,
    fall: normal(-0.05, 0.1),
    fall_first: 0.3,
    fall_rate: 0.002,
    fall_lasts: 1.5,
    jump: normal(0.0, 0.6),
    jump_rate: 0.005,
    outlier_spread: 2.0,
    outlier_first: 0.1,
    outlier_again: 0.1,
    wild_first: 0.01,
    wild: 0.001,
    wild_jump: 0.05,
    knee: 0.1,
    overhead: 0.03,
    start_up: 0.03,
    quickest_start: f64::INFINITY,
    hidden: 3.0,
    fastest: 0.0,
    too_fast: 0.0,
    lower_order: 0.5,
    work_doublings: 0.5,
    resolution: 0.0,
    trust: 1.0,
};
