//! From the scores of the classes to a verdict.

use super::contest::{Contest, Entry, is_common};
use super::curve::Sample;
use super::habits::Habits;
use super::landmarks;
use crate::results::{Class, Cost, Growth};

/// Any three sizes fit some class with some overhead.
const FEWEST_SIZES: usize = 4;

/// A class is plausible while its odds against the best are at least this. On the tuning series,
/// lower odds made lists longer and found no more true classes.
const PLAUSIBLE_ODDS: f64 = 0.12;

/// A free class is named when no usual one has these odds against it.
const FITTING_ODDS: f64 = 0.7;

/// A longer list says nothing.
const MOST_PLAUSIBLE: usize = 4;

pub(super) fn of(curve: &[Sample], habits: &Habits) -> Growth {
    let cost = |s: &Sample| Cost { n: s.n, ln_value: s.ln_cost, error: s.scatter };
    Growth { costs: curve.iter().map(cost).collect(), ..classes(curve, habits) }
}

fn classes(curve: &[Sample], habits: &Habits) -> Growth {
    let too_few = Some(format!("measure {FEWEST_SIZES} sizes or more"));
    // Three sizes still give an exponent.
    if curve.len() < 3 {
        return Growth { advice: too_few, ..Growth::default() };
    }
    let contest = Contest::new(curve, habits);
    let plausible = plausible(&contest.entries, curve, habits);
    let Some(&best) = plausible.first() else {
        return Growth { advice: Some("no class fits".into()), ..Growth::default() };
    };
    let mut growth = Growth::default();
    if best.class.is_exponential() {
        if let Some(rate) = contest.rates.estimate(&best.steps) {
            [growth.base, growth.base_low, growth.base_high] =
                [rate.value, rate.low, rate.high].map(|rate| Some(rate.exp()));
        }
    } else if let Some(power) = contest.powers.estimate(&best.steps) {
        [growth.exponent, growth.exponent_low, growth.exponent_high] =
            [power.value, power.low, power.high].map(Some);
    }
    if curve.len() < FEWEST_SIZES {
        return Growth { advice: too_few, ..growth };
    }
    let may_hide = best.class == Class::CONSTANT && habits.may_be_start_up(&curve[0]);
    if let Some(why) = no_verdict(curve, &growth, may_hide) {
        return Growth { advice: Some(why.into()), ..growth };
    }
    growth.advice = match plausible.get(1) {
        _ if may_hide => Some("start-up may hide the work, so try larger sizes".into()),
        rival => rival.map(|rival| advice(curve, best, rival.class)),
    };
    if plausible.len() <= MOST_PLAUSIBLE {
        growth.best = Some(best.class);
        growth.fitted = growth.best.filter(|_| best.free);
        growth.plausible = plausible.iter().map(|entry| entry.class).collect();
        growth.plausible.sort();
        growth.clean = landmarks::clean(curve, &best.steps);
        growth.cliffs = landmarks::cliffs(curve, &best.steps);
        growth.overhead_s = landmarks::overhead(curve, &best.steps);
    }
    growth
}

/// Why the times say nothing of growth, though a class fits them.
fn no_verdict(curve: &[Sample], growth: &Growth, may_hide: bool) -> Option<&'static str> {
    let [first, .., a, b, last] = curve else { return None };
    let rises = |from: &Sample, to: &Sample| to.ln_cost - from.ln_cost;
    if growth.exponent_high.is_some_and(|most| most < -0.2) || rises(first, last) < -3.0 {
        Some("the times fall as n grows, so check that they are times and not rates")
    } else if may_hide
        && rises(a, b) > 0.0
        && rises(b, last) > rises(a, b)
        && rises(first, last) > 0.08 + 2.0 * last.scatter
    {
        Some("the work only begins to show above the start-up, so measure larger sizes")
    } else {
        None
    }
}

/// The usual classes that fit or, if none does, the free ones; best first, as `entries` are.
fn plausible<'a>(entries: &'a [Entry], curve: &[Sample], habits: &Habits) -> Vec<&'a Entry> {
    let within = |entry: &Entry, best: &Entry, odds: f64| entry.score >= best.score + odds.ln();
    let fits = |entry: &&Entry| !entry.free && within(entry, &entries[0], FITTING_ODDS);
    let Some(best) = entries.iter().find(fits).or(entries.first()) else { return Vec::new() };
    let too_close = |class: Class| {
        let gap =
            |sample: &Sample| class.ln_at(sample.n as f64) - best.class.ln_at(sample.n as f64);
        is_common(class)
            && (gap(&curve[curve.len() - 1]) - gap(&curve[0])).abs() < habits.resolution
    };
    let stays = |entry: &&Entry| within(entry, best, PLAUSIBLE_ODDS) || too_close(entry.class);
    entries.iter().filter(|entry| entry.free == best.free).filter(stays).collect()
}

/// What would tell `best` from `rival`.
fn advice(curve: &[Sample], best: &Entry, rival: Class) -> String {
    let (first, last) = (curve[0].n as f64, curve[curve.len() - 1].n as f64);
    if best.class.is_exponential() || rival.is_exponential() {
        return "measure larger sizes".into();
    }
    if best.steps[best.steps.len() / 2].work_share < 0.5 {
        return "a fixed cost hides the work, so measure larger sizes".into();
    }
    let gap = |n: f64| best.class.ln_at(n) - rival.ln_at(n);
    let parting = |factor: f64| {
        // Below 16, lower-order terms hide any class.
        let down = factor.sqrt().min(first / 16.0).max(1.0);
        (gap(last * factor / down) - gap(first / down)).abs()
    };
    // The classes must part by a further 20%, which is more than a calm machine drifts.
    let enough = |factor: &f64| parting(*factor) >= parting(1.0) + 1.2_f64.ln();
    let factor = [4.0, 16.0, 64.0].into_iter().find(enough).unwrap_or(256.0);
    format!("measure sizes {factor}× further apart")
}
