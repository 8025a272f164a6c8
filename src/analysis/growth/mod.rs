//! Which growth class the data support.
//!
//! Each class is scored by how likely a real machine is to have bent it into the data. `candidate`
//! lists the curves, `filter` gives each one's likelihood under `model`, `selection` sums them by
//! class, and `verdict` draws the line. docs/verdicts.md explains the method.

mod advice;
mod branching;
#[cfg(test)]
mod calibration;
mod candidate;
mod curve;
mod exact;
mod filter;
mod fitted;
mod landmarks;
mod model;
pub(super) mod rise;
mod selection;
mod staircase;
mod steps;
#[cfg(test)]
mod tests;
pub(super) mod threads;
mod verdict;

use self::curve::Curve;
use crate::results::{Growth, Quantity, Reason, Scale, Series};

/// How `quantity` grows in `series`, whose medians and adjusted times are filled in.
pub(super) fn of(series: &Series, quantity: Quantity, scale: Scale) -> Growth {
    if quantity.is_exact() {
        let points = series.by_size(quantity).map_or_else(Vec::new, |counts| counts.points);
        let counts: Vec<(u64, f64)> = points.iter().map(|&(n, count)| (n, count.value)).collect();
        return of_curve(Curve::of_counts(&counts), scale);
    }
    let mut growth = of_curve(Curve::of_times(&series.points, series.threads > 1), scale);
    if scale == Scale::Depth {
        threads::widen_factor(&mut growth, series.threads);
    }
    growth.advice = growth.advice.take().and_then(|advice| within_reach(advice, &growth, series));
    growth
}

fn of_curve(curve: Curve, scale: Scale) -> Growth {
    if scale == Scale::Depth {
        return branching::of(curve.costs);
    }
    let model = if curve.exact { &fitted::COUNTS } else { &fitted::TIMES };
    let Some(stairs) = curve.stairs else { return verdict::of(curve, scale, model) };
    let growth = verdict::of(*stairs, scale, model);
    let why = "the cost jumps at each power of two, so only sizes a doubling apart are of use";
    let advice = growth.advice.as_ref().map(|advice| format!("{why}: {advice}"));
    // A gate still looks at all the sizes for a rise at the end.
    Growth { costs: curve.costs, advice, ..growth }
}

/// The advice on a clock's verdict, as far as it can be followed for this series.
fn within_reach(advice: String, growth: &Growth, series: &Series) -> Option<String> {
    // Asking for more sizes is no help to a series that did not reach those it was given.
    let rises = rise::above_verdict(growth).is_some();
    let advice = match series.has_gap(Reason::Budget) {
        _ if series.has_failed() => return rises.then_some(advice),
        true if advice.starts_with("measure") => "raise the budget".into(),
        true if rises || advice.contains("larger sizes") => {
            format!("{advice}, with a larger budget")
        }
        _ => advice,
    };
    // Only what recurve ran itself can be run again, and those points have speed probes.
    let countable = series.instructions.is_none()
        && series.points.len() >= verdict::FEWEST_SIZES
        && series.points.iter().all(|point| point.adjusted_s.is_some());
    let open = growth.plausible.len() != 1 || rises;
    Some(if countable && open { format!("{advice}, or count with --instructions") } else { advice })
}
