//! What a size will cost, in seconds or in bytes, from what the smaller ones did.

use crate::results::Class;

/// Trials that suggest a larger exponent are either exponential or noisy.
const STEEPEST: f64 = 3.0;

/// What one size was seen to cost.
#[derive(Clone, Copy)]
pub(super) struct Trial {
    pub(super) n: u64,
    pub(super) cost: f64,
}

/// The cost of size `n`, from the trials below it. Without a class to go by, the last few trials
/// set the growth, which is taken to be at least `n^floor`.
pub(super) fn forecast(trials: &[Trial], n: u64, expected: Option<Class>, floor: f64) -> f64 {
    let Some(last) = trials.last() else { return 0.0 };
    let size = |n: u64| n.max(2) as f64;
    let stride = (size(n) / size(last.n)).ln();
    let before = trials.get(trials.len().saturating_sub(4));
    let ln_growth = match (expected, before) {
        (Some(class), _) => class.ln_at(size(n)) - class.ln_at(size(last.n)),
        (None, Some(before)) if before.cost > 0.0 && size(before.n) < size(last.n) => {
            let rise = (last.cost / before.cost).ln();
            let exponent = rise / (size(last.n) / size(before.n)).ln();
            // Exponential work would never have reached an n of a few hundred, so there it is
            // noise.
            if exponent > STEEPEST && rise > 0.4 && last.n < 300 {
                rise * (n - last.n) as f64 / (last.n - before.n) as f64
            } else {
                exponent.clamp(floor, STEEPEST) * stride
            }
        }
        (None, _) => floor * stride,
    };
    if last.cost > 0.0 { last.cost * ln_growth.exp() } else { 0.0 }
}
