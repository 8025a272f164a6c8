//! Which growth class the data support.
//!
//! Each class is scored by the probability that a real machine, running code of that class, would
//! give these data. `candidate` lists the curves, `filter` gives each one's likelihood under
//! `model`, `selection` sums them by class, and `verdict` decides which classes are plausible.
//! docs/method.md explains the method.

mod advice;
mod branching;
#[cfg(test)]
mod calibration;
mod candidate;
mod curve;
mod erratic;
mod exact;
mod filter;
mod fitted;
mod landmarks;
pub(super) mod memory;
mod model;
pub(super) mod rise;
mod selection;
mod staircase;
mod steps;
#[cfg(test)]
mod tests;
pub(super) mod threads;
pub(super) mod trend;
mod verdict;

pub(crate) use self::advice::Advice;
use self::curve::Curve;
use crate::results::{Doubt, Growth, Quantity, Scale, Series};

/// How `quantity` grows in `series`, whose medians and adjusted times are filled in.
pub(super) fn of(series: &Series, quantity: Quantity, scale: Scale) -> Growth {
    let mut growth = of_curve(Curve::of(series, quantity), scale);
    if scale == Scale::Depth && quantity == Quantity::Time {
        threads::widen_factor(&mut growth, series.threads);
    }
    advice::put_into_words(Growth { scale, ..growth }, series, quantity)
}

fn of_curve(curve: Curve, scale: Scale) -> Growth {
    if scale == Scale::Depth {
        return branching::of(curve.costs);
    }
    if let Some(jump) = curve.jump {
        return Growth {
            doubt: Some(Doubt::Erratic(jump)),
            costs: curve.costs,
            ..Growth::default()
        };
    }
    let model = curve.model();
    let Some(stairs) = curve.stairs else { return verdict::of(curve, scale, model) };
    let growth = verdict::of(*stairs, scale, model);
    let doubt = growth.doubt.map(|_| Doubt::Staircase);
    // A gate still looks at all the sizes for a rise at the end.
    Growth { costs: curve.costs, doubt, ..growth }
}
