//! How likely it is that the cost of an operation drifts as a class would need it to.
//!
//! Divide the times by the right class, and what remains is not constant. In logarithms it wanders
//! a little, climbs as the data leaves a cache, falls as a compiler warms up or threads join in,
//! jumps, and now and then is simply off. That is a switching state-space model, and a Kalman
//! filter that keeps one estimate for each kind of last step gives its likelihood.

use super::habits::{Climate, Habits, Normal};

/// One size, as a candidate curve explains it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Step {
    /// The logarithm of the cost over the curve.
    pub(super) residual: f64,
    pub(super) scatter: f64,
    /// The distance from the size before, in doublings.
    pub(super) doublings: f64,
    /// The part of the cost that is not fixed overhead. Only that part drifts.
    pub(super) work_share: f64,
}

/// What the last step did.
#[derive(Clone, Copy, PartialEq)]
enum Mode {
    Calm,
    Climb,
    Fall,
    Jump,
    Outlier,
}

const MODES: [Mode; 5] = [Mode::Calm, Mode::Climb, Mode::Fall, Mode::Jump, Mode::Outlier];

/// A first call that loads a library can take a hundred times too long, and a size that swaps can
/// stay that slow. Such steps are rare, but no class must be blamed for them.
const WILD_OUTLIER: Normal = Normal { mean: 1.2, deviation: 1.5 };
const WILD_JUMP: Normal = Normal { mean: -0.3, deviation: 1.5 };

/// An explanation with less than this part of the weight is dropped.
const NEGLIGIBLE: f64 = 3e-3;

/// A weighted normal belief about the residual's level, and about its tilt for each doubling.
#[derive(Clone, Copy, Default)]
struct Belief {
    weight: f64,
    level: f64,
    tilt: f64,
    level_variance: f64,
    covariance: f64,
    tilt_variance: f64,
}

impl Belief {
    /// The belief `doublings` later, if nothing happens; the tilt keeps the part `kept`.
    fn advanced(self, doublings: f64, kept: f64, climate: &Climate) -> Self {
        let covariance = self.covariance + doublings * self.tilt_variance;
        Self {
            weight: self.weight,
            level: self.level + doublings * (self.tilt + climate.creep),
            tilt: kept * self.tilt,
            level_variance: self.level_variance
                + doublings * (self.covariance + covariance + climate.wander.powi(2)),
            covariance: kept * covariance,
            tilt_variance: kept * kept * self.tilt_variance
                + (1.0 - kept * kept) * climate.tilt.powi(2),
        }
    }

    /// The belief after `event` has led to `residual`, weighted by the chance of that, unless
    /// that weight is plainly below `least`.
    fn updated(self, event: &Event, chance: f64, residual: f64, least: f64) -> Option<Self> {
        let (level, variance) = (self.level + event.shift.0, self.level_variance + event.shift.1);
        let (weight, spread) = (self.weight * chance, variance + event.error.1);
        let surprise = residual - level - event.error.0;
        if weight * weight <= least * least * spread || surprise * surprise > 50.0 * spread {
            return None;
        }
        let precision = 1.0 / spread;
        Some(Self {
            weight: weight * precision.sqrt() * (-0.5 * surprise * surprise * precision).exp(),
            level: level + variance * precision * surprise,
            tilt: self.tilt + self.covariance * precision * surprise,
            level_variance: variance * event.error.1 * precision,
            covariance: self.covariance * event.error.1 * precision,
            tilt_variance: self.tilt_variance - self.covariance.powi(2) * precision,
        })
    }

    /// Becomes the normal belief with the mean and covariance of both.
    fn absorb(&mut self, other: Self) {
        self.weight += other.weight;
        let new = other.weight / self.weight;
        let (level, tilt) = (other.level - self.level, other.tilt - self.tilt);
        let mix = |own: &mut f64, others: f64, apart: f64| {
            *own += new * (others - *own + (1.0 - new) * apart);
        };
        mix(&mut self.level, other.level, 0.0);
        mix(&mut self.tilt, other.tilt, 0.0);
        mix(&mut self.level_variance, other.level_variance, level * level);
        mix(&mut self.covariance, other.covariance, level * tilt);
        mix(&mut self.tilt_variance, other.tilt_variance, tilt * tilt);
    }
}

/// Something that a step may do.
struct Event {
    mode: Mode,
    /// The mean and variance of the lasting change of level.
    shift: (f64, f64),
    /// The mean and variance of the error at this size alone.
    error: (f64, f64),
}

fn events(step: &Step, habits: &Habits, climate: &Climate) -> [Event; 7] {
    let (doublings, share) = (step.doublings, step.work_share);
    let noise = (0.0, climate.noise.powi(2) + (habits.scatter * step.scatter).powi(2));
    let off = |by: Normal| (by.mean, noise.1 + by.deviation.powi(2));
    let slope =
        |by: Normal| (by.mean * doublings * share, (by.deviation * share).powi(2) * doublings);
    let leap = |by: Normal| (by.mean * share, (by.deviation * share).powi(2));
    let outlier =
        Normal { mean: climate.outlier, deviation: climate.outlier * habits.outlier_spread };
    let event = |mode, shift, error| Event { mode, shift, error };
    [
        event(Mode::Calm, (0.0, 0.0), noise),
        event(Mode::Climb, slope(habits.climb), noise),
        event(Mode::Fall, slope(habits.fall), noise),
        event(Mode::Jump, leap(habits.jump), noise),
        event(Mode::Jump, leap(WILD_JUMP), noise),
        event(Mode::Outlier, (0.0, 0.0), off(outlier)),
        event(Mode::Outlier, (0.0, 0.0), off(WILD_OUTLIER)),
    ]
}

/// The chance of each of the `events` after `last`, which is `None` at the first size.
fn chances(last: Option<Mode>, doublings: f64, habits: &Habits, climate: &Climate) -> [f64; 7] {
    let chance = |odds: f64| odds / (1.0 + odds);
    let starts = |rate: f64| chance(rate * climate.unrest * doublings);
    let goes_on = |lasts: f64| lasts / (lasts + doublings);
    let (climb, fall) = match last {
        None => (chance(habits.climb_first), chance(habits.fall_first)),
        Some(Mode::Climb) => (goes_on(habits.climb_lasts), 0.0),
        Some(Mode::Fall) => (0.0, goes_on(habits.fall_lasts)),
        Some(Mode::Jump) => (chance(habits.climb_after_jump), starts(habits.fall_rate)),
        Some(_) => (starts(habits.climb_rate), starts(habits.fall_rate)),
    };
    let (jump, outlier, wild) = match last {
        None => (0.0, habits.outlier_first, habits.wild_first),
        Some(Mode::Outlier) => (starts(habits.jump_rate), habits.outlier_again, habits.wild),
        Some(_) => (starts(habits.jump_rate), climate.outliers, habits.wild),
    };
    let (outlier, wild) = (chance(outlier), chance(wild * climate.unrest));
    let (tame_jump, wild_jump) = (jump / (1.0 + habits.wild_jump), jump * chance(habits.wild_jump));
    let stays = (1.0 - jump) * (1.0 - wild);
    let steady = stays * (1.0 - outlier);
    [
        steady * (1.0 - climb) * (1.0 - fall),
        steady * climb,
        steady * (1.0 - climb) * fall,
        tame_jump,
        wild_jump,
        stays * outlier,
        (1.0 - jump) * wild,
    ]
}

/// The log-likelihood of `steps`, up to a constant that depends only on their number. Gives up
/// with −∞ as soon as it cannot reach `floor`.
pub(super) fn ln_likelihood(steps: &[Step], habits: &Habits, climate: &Climate, floor: f64) -> f64 {
    // Nothing is known of the constant factor, so the first level is as good as free.
    let mut beliefs = [Belief::default(); MODES.len()];
    beliefs[0] = Belief {
        weight: 1.0,
        level: steps[0].residual,
        level_variance: 100.0,
        tilt_variance: climate.tilt.powi(2),
        ..Belief::default()
    };
    // No step is likelier than one that lands in the middle of the noise.
    let mut needed = floor.exp() * climate.noise.powi(steps.len() as i32 - 1);
    let (mut likelihood, mut share) = (1.0, steps[0].work_share);
    for (i, step) in steps.iter().enumerate() {
        let (events, doublings) = (events(step, habits, climate), step.doublings * step.work_share);
        let kept = habits.tilt_lasts / (habits.tilt_lasts + doublings);
        let (mut next, mut total) = ([Belief::default(); MODES.len()], 0.0);
        for (belief, mode) in beliefs.iter().zip(MODES).filter(|(b, _)| b.weight > NEGLIGIBLE) {
            let mut belief = belief.advanced(doublings, kept, climate);
            belief.level_variance += habits.knee.powi(2) * (step.work_share - share).abs();
            let chances = chances((i > 0).then_some(mode), step.doublings, habits, climate);
            for (event, chance) in events.iter().zip(chances) {
                let least = 0.3 * NEGLIGIBLE * total;
                if let Some(updated) = belief.updated(event, chance, step.residual, least) {
                    total += updated.weight;
                    next[event.mode as usize].absorb(updated);
                }
            }
        }
        (likelihood, share) = (likelihood * total, step.work_share);
        if likelihood <= needed {
            return f64::NEG_INFINITY;
        }
        needed /= climate.noise;
        beliefs = next.map(|belief| Belief { weight: belief.weight / total, ..belief });
    }
    likelihood.ln()
}
