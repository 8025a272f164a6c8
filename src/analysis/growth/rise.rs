//! Rises above a class that no cache explains. A cache costs a bounded factor and then levels off.

use std::f64::consts::LN_2;
use std::fmt;

use crate::results::{Class, Cost};
use crate::units;

/// The most that caches may multiply the cost of an operation by. Of the recorded series, only a
/// walk through a shuffled list comes near it.
const MOST_FOR_CACHES: f64 = 20.0;

/// An operation that gets this much dearer with a doubling has not levelled off. A quadratic
/// outgrows `n log n` by 1.85×.
const STILL_RISING: f64 = 1.35;

/// The same for each of several doublings in a row, and the least for the last of them.
const STEADILY_RISING: f64 = 1.25;
const NOT_LEVEL: f64 = 1.1;

/// How far the costs outgrow a class between two sizes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Rise {
    from: u64,
    to: u64,
    class: Class,
    factor: f64,
    /// It is still going on at the last size.
    ongoing: bool,
}

impl Rise {
    fn between(from: &Cost, to: &Cost, class: Class) -> Self {
        let factor = (excess(to, class) - excess(from, class)).exp();
        Self { from: from.n, to: to.n, class, factor, ongoing: false }
    }

    /// What is wrong and what to measure next, as a sentence without its subject.
    pub(crate) fn warning(&self) -> String {
        let (factor, class) = (units::three_digits(self.factor), self.class);
        let (from, to) = (units::size(self.from), units::size(self.to));
        let next = if self.ongoing {
            " and is still rising: measure larger sizes, to see whether it levels off".into()
        } else {
            format!(", more than caches explain: measure the sizes from {to} up on their own")
        };
        format!("outgrows {class} by {factor}× from n = {from} to {to}{next}")
    }
}

impl fmt::Display for Rise {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (from, to) = (units::size(self.from), units::size(self.to));
        let factor = units::three_digits(self.factor);
        write!(f, "from n = {from} to {to} that is {factor}× more than {}", self.class)
    }
}

/// The logarithm of the cost over the class.
fn excess(cost: &Cost, class: Class) -> f64 {
    cost.ln_value - class.ln_at(cost.n as f64)
}

/// The doublings of n between two sizes or, if those are more, of an exponential class.
fn doublings(from: &Cost, to: &Cost, class: Class) -> f64 {
    let (from, to) = (from.n as f64, to.n as f64);
    (to / from).ln().max((to - from) * class.base().ln()) / LN_2
}

/// The rise from the size that is cheapest by `class` to the last, if there is any.
pub(crate) fn over_all(costs: &[Cost], class: Class) -> Option<Rise> {
    let cheapest = costs.iter().min_by(|a, b| excess(a, class).total_cmp(&excess(b, class)))?;
    Some(Rise::between(cheapest, costs.last()?, class)).filter(|rise| rise.factor > NOT_LEVEL)
}

/// A rise above `class` that is still going on, or is too large for a cache.
pub(crate) fn unexplained(costs: &[Cost], class: Class) -> Option<Rise> {
    ongoing(costs, class).or_else(|| too_large(costs, class))
}

fn ongoing(costs: &[Cost], class: Class) -> Option<Rise> {
    let last = costs.last()?;
    // The nearest size that is about a doubling back: closer ones differ mostly by noise.
    let back = |to: &Cost| costs.iter().rfind(|from| doublings(from, to, class) >= 0.9);
    let rises = |from: &Cost, to: &Cost, pace: f64| {
        let beyond_noise = excess(to, class) - excess(from, class) - from.error.hypot(to.error);
        beyond_noise > pace.ln() * doublings(from, to, class)
    };
    let mut start = back(last).filter(|before| rises(before, last, NOT_LEVEL))?;
    let steep = rises(start, last, STILL_RISING);
    let mut steady = false;
    while let Some(earlier) = back(start).filter(|earlier| rises(earlier, start, STEADILY_RISING)) {
        (start, steady) = (earlier, true);
    }
    (steep || steady && rises(start, last, STEADILY_RISING))
        .then(|| Rise { ongoing: true, ..Rise::between(start, last, class) })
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
