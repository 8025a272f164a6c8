//! Rises above a class that no cache explains. A cache costs a bounded factor and then levels off.

use std::f64::consts::LN_2;

use crate::analysis::stats::median;
use crate::results::{Class, Cost, Growth, Rise};

/// The most that caches may multiply the cost of an operation by. Main memory is about this much
/// slower than the second cache, which only a walk through a shuffled list feels in full.
const MOST_FOR_CACHES: f64 = 20.0;

/// An operation that gets this much slower with a doubling has not levelled off. A quadratic
/// outgrows `n log n` by 1.85×. A lower factor would flag the steps of ordinary caches.
const STILL_RISING: f64 = 1.45;

/// The same for each of several doublings in a row.
const STEADILY_RISING: f64 = 1.25;

/// The same on average over three doublings, of which each rises more than the one before.
const QUICKENING: f64 = 1.15;

impl Rise {
    fn between(from: &Cost, to: &Cost, class: Class) -> Self {
        let factor = (excess(to, class) - excess(from, class)).exp();
        Self { from: from.n, to: to.n, class, factor, ongoing: false }
    }

    /// Whether it is too large or too long for a cache, even one whose cliff is not yet over.
    pub(super) fn is_beyond_caches(&self) -> bool {
        !self.ongoing
            || self.factor > MOST_FOR_CACHES
            || self.factor > 5.0 && self.to / self.from >= 8
    }
}

/// The logarithm of the cost over the class.
pub(super) fn excess(cost: &Cost, class: Class) -> f64 {
    cost.ln_value - class.ln_at(cost.n as f64)
}

/// The doublings of n between two sizes or, if those are more, of an exponential class.
fn doublings(from: &Cost, to: &Cost, class: Class) -> f64 {
    let (from, to) = (from.n as f64, to.n as f64);
    (to / from).ln().max((to - from) * class.base().ln()) / LN_2
}

/// The rise from the size with the lowest cost relative to `class` up to the last size, if there is
/// any.
pub(crate) fn over_all(costs: &[Cost], class: Class) -> Option<Rise> {
    let cheapest = costs.iter().min_by(|a, b| excess(a, class).total_cmp(&excess(b, class)))?;
    Some(Rise::between(cheapest, costs.last()?, class)).filter(|rise| rise.factor > 1.1)
}

/// A rise above `class` that is still going on, or is too large for a cache.
pub(crate) fn unexplained(costs: &[Cost], class: Class) -> Option<Rise> {
    ongoing(costs, class).or_else(|| too_large(costs, class))
}

/// Such a rise above every class that `growth` lists.
pub(crate) fn above_verdict(growth: &Growth) -> Option<Rise> {
    unexplained(&growth.costs, *growth.plausible.last()?)
}

fn ongoing(costs: &[Cost], class: Class) -> Option<Rise> {
    let (last, scatter) = (costs.last()?, scatter(costs, class));
    let back = |to: &Cost| costs.iter().rfind(|from| doublings(from, to, class) >= 0.9);
    let rises = |from: &Cost, to: &Cost, factor: f64| {
        let noise = from.error.hypot(to.error).max(scatter);
        excess(to, class) - excess(from, class) - noise > factor.ln() * doublings(from, to, class)
    };
    // Sizes within the last doubling differ too little to show a rise, but they can show that it
    // has ended. A return to the earlier level after a dip is not a rise.
    let is_below = |cost: &Cost| {
        let distance = doublings(cost, last, class);
        excess(last, class) - excess(cost, class) > STEADILY_RISING.ln() * distance.min(1.0)
    };
    let recent = costs.iter().filter(|cost| (0.14..2.2).contains(&doublings(cost, last, class)));
    let mut start = back(last).filter(|before| is_below(before) && recent.clone().all(is_below))?;
    let steep = rises(start, last, STILL_RISING);
    let mut steady = false;
    while let Some(earlier) = back(start).filter(|earlier| rises(earlier, start, STEADILY_RISING)) {
        (start, steady) = (earlier, true);
    }
    if !steep && !steady {
        // The start of a blow-up: each of three doublings rises, and more than the one before.
        let chain = Vec::from_iter(std::iter::successors(Some(last), |to| back(to)).take(4));
        let slope = |two: &[&Cost]| {
            (excess(two[0], class) - excess(two[1], class)) / doublings(two[1], two[0], class)
        };
        let slopes = Vec::from_iter(chain.windows(2).map(slope));
        let speeds_up = slopes.is_sorted_by(|later, earlier| later + scatter > *earlier);
        start = chain[chain.len() - 1];
        steady = slopes.len() == 3 && speeds_up && rises(start, last, QUICKENING);
    }
    (steep || steady).then(|| Rise { ongoing: true, ..Rise::between(start, last, class) })
}

/// How far a size usually lies from the line between its neighbours, before the last size.
/// That shows noise even where each size was timed once.
fn scatter(costs: &[Cost], class: Class) -> f64 {
    let off = |three: &[Cost]| {
        let along = doublings(&three[0], &three[1], class) / doublings(&three[0], &three[2], class);
        let [a, b, c] = [0, 1, 2].map(|i| excess(&three[i], class));
        (b - a - along * (c - a)).abs()
    };
    let offs = Vec::from_iter(costs[..costs.len() - 1].windows(3).map(off));
    // It takes three values, so that one bend, such as the start of the rise itself, is not taken
    // for noise.
    median(offs.iter().copied()).filter(|_| offs.len() >= 3).unwrap_or(0.0)
}

/// A lasting rise of more than caches explain, between the nearest sizes that show it.
fn too_large(costs: &[Cost], class: Class) -> Option<Rise> {
    let lasts = |from: &Cost, later: &[Cost]| {
        let least = excess(from, class) + from.error + MOST_FOR_CACHES.ln();
        later.iter().all(|cost| excess(cost, class) > least)
    };
    (1..costs.len()).find_map(|i| {
        let from = costs[..i].iter().rfind(|from| lasts(from, &costs[i..]))?;
        Some(Rise::between(from, &costs[i], class))
    })
}
