//! The ratio of the mean times. A median does not move when only some of the inputs get slower,
//! however much slower they get. The mean does.

use crate::analysis::stats::median;
use crate::results::{Point, Series};

/// With this many samples, each side's slowest is left out: one stall of the machine proves
/// nothing.
const ENOUGH_TO_TRIM: usize = 8;

/// New over old, with every sample taken in units of the old median at its size.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Mean {
    pub(crate) value: f64,
    /// The standard error that the ratio would have if each sample's excess had been as likely to
    /// fall on the other side. So k equally slow samples stand out by √k errors, however slow they
    /// are.
    pub(crate) error: f64,
}

/// For two series that took turns, at the sizes from `smallest` on. An input that is slow for both
/// sides cancels out.
pub(super) fn paired(old: &Series, new: &Series, smallest: u64) -> Option<Mean> {
    let mut rounds: Vec<(f64, f64)> = Vec::new();
    let sizes = shared(old, new, |point| &point.samples_s).into_iter();
    for (old, new, unit) in sizes.filter(|(old, ..)| old.n >= smallest) {
        let pairs = super::turns::pairs(old, new, |point| &point.samples_s);
        rounds.extend(pairs.into_iter().map(|(old, new)| (old / unit, new / unit)));
    }
    rounds.sort_by(|a, b| (a.1 - a.0).total_cmp(&(b.1 - b.0)));
    let trim = usize::from(rounds.len() >= ENOUGH_TO_TRIM);
    let rounds = &rounds[trim..rounds.len() - trim];
    let sum = |part: fn(&(f64, f64)) -> f64| rounds.iter().map(part).sum::<f64>();
    let total = Some(sum(|round| round.0)).filter(|&total| total > 0.0)?;
    let error = sum(|(old, new)| (new - old).powi(2)).sqrt() / total;
    Some(Mean { value: sum(|round| round.1) / total, error })
}

/// For separate runs, whose samples need not have met the same inputs.
pub(super) fn apart(old: &Series, new: &Series) -> Option<Mean> {
    let mut sides = [Vec::new(), Vec::new()];
    for (old, new, unit) in shared(old, new, Point::times) {
        for (side, point) in sides.iter_mut().zip([old, new]) {
            side.extend(point.times().iter().map(|time| time / unit));
        }
    }
    let [old, new] = sides.map(|mut side| {
        side.sort_by(f64::total_cmp);
        side.truncate(side.len() - usize::from(side.len() >= ENOUGH_TO_TRIM));
        let count = side.len() as f64;
        let squares: f64 = side.iter().map(|time| (time - 1.0).powi(2)).sum();
        (side.iter().sum::<f64>() / count, squares.sqrt() / count)
    });
    (old.0 > 0.0).then(|| Mean { value: new.0 / old.0, error: old.1.hypot(new.1) / old.0 })
}

/// The points of each size at which both sides have samples, and the old median there.
fn shared<'a>(
    old: &'a Series,
    new: &'a Series,
    times: fn(&Point) -> &[f64],
) -> Vec<(&'a Point, &'a Point, f64)> {
    let both = |new: &'a Point| {
        let old = old.at(new.n).filter(|_| !times(new).is_empty())?;
        Some((old, new, median(times(old).iter().copied()).filter(|&unit| unit > 0.0)?))
    };
    new.points.iter().filter_map(both).collect()
}
