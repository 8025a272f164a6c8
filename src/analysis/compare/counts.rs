//! The ratio of two series' operations or instructions. No drift is allowed for.

use super::matching::Match;
use super::ratios::{Method, Ratios, Scope, Tests};
use super::turns::median_within;
use crate::analysis::sign_test::Looks;
use crate::results::{Counts, Estimate, Point, Quantity};

/// What the game searches count. The first release did not mark these counts as sampled.
const SEARCHED: [&str; 2] = ["nodes", "leaves"];

pub(super) fn ratios(quantity: Quantity, found: Match, among: Tests) -> Option<Ratios> {
    let Match { old, new, .. } = found;
    let (before, after) = (old.by_size(quantity)?, new.by_size(quantity)?);
    if before.unit != after.unit {
        return None;
    }
    let ln_ratio = |&(n, count): &(u64, Estimate)| {
        Some((n, vec![(count.value.max(1.0) / before.at(n)?.value.max(1.0)).ln()]))
    };
    let evidence: Vec<(u64, Vec<f64>)> = after.points.iter().filter_map(ln_ratio).collect();
    if repeats(quantity, found) {
        return Ratios::pool((quantity, after.unit, Method::Exact), &evidence, &|_, ln_ratios| {
            let value = ln_ratios.iter().sum::<f64>() / ln_ratios.len() as f64;
            Some(Estimate { value, low: value, high: value })
        });
    }
    Ratios::pool((quantity, after.unit, Method::Sampled), &evidence, &|scope, ln_ratios| {
        let found = median_within(ln_ratios, among.members(scope), Looks::Once);
        let Scope::Size(n) = scope else { return Some(found) };
        // Whatever makes the count vary makes the time vary too, so the uncertainty of the times is
        // a bound on that of the count.
        let doubt = among.widening(scope) * super::drift::doubt(old.at(n)?, new.at(n)?);
        Some(Estimate { low: found.low - doubt, high: found.high + doubt, ..found })
    })
}

/// Whether unchanged code would have given both series the same counts.
fn repeats(quantity: Quantity, Match { experiment, old, new, .. }: Match) -> bool {
    let from_first_release = experiment.seed.is_some() && experiment.instruction_set.is_none();
    let is_sampled =
        |counts: &Counts| counts.sampled || from_first_release && SEARCHED.contains(&&*counts.unit);
    let same_calls = |new: &Point| {
        old.at(new.n).is_none_or(|old| (&old.rounds, &old.batches) == (&new.rounds, &new.batches))
    };
    match quantity {
        // A program's idle threads execute instructions while they wait, and never the same number.
        // A closure is always counted on one thread.
        Quantity::Instructions => new.threads == 1 || new.timed.is_none(),
        _ if !old.counts.iter().chain(&new.counts).any(is_sampled) => true,
        // What a parallel search prunes depends on which thread is first.
        _ => new.threads == 1 && new.points.iter().all(same_calls),
    }
}
