//! The ratio of two series that took turns. Samples of one round saw the same inputs on the same
//! machine, so their ratio is free of drift. The intervals are those of the sign test, and assume
//! nothing about how those ratios are distributed.

use std::collections::HashMap;

use super::ratios::{Families, Method, Ratios};
use crate::results::{Estimate, Point, Quantity, Series};

/// The chance that any interval of a family misses, on either side. With two families, code that
/// is exactly at the limit is thus called slower in at most one run of fifty.
const RISK: f64 = 0.02;
/// What one lone round may be off by, as the log of a ratio: a busy core halves a program's share.
const LONE_ROUND: f64 = std::f64::consts::LN_2;

/// How often an interval may be looked at.
#[derive(Clone, Copy)]
pub(super) enum Looks {
    Once,
    /// After every round, with the run stopping on what it shows. Such an interval is wider, and
    /// holds at all those moments at once (Robbins' confidence sequence).
    Always,
}

pub(super) fn ratios(old: &Series, new: &Series, among: Families, looks: Looks) -> Option<Ratios> {
    // Within a round, a correction for the machine's speed would add its own noise, and its errors need not favour
    // both sides alike.
    let plain = |new: &Point| Some((new.n, by_round(old.at(new.n)?, new, |p| &p.samples_s)));
    let shared = new.points.iter().filter_map(plain);
    let kind = (Quantity::Time, "seconds", Method::InTurns);
    Ratios::pool(kind, &shared.collect::<Vec<_>>(), &|scope, ln_ratios| {
        Some(median_within(ln_ratios, among.members(scope), looks))
    })
}

/// The log of new over old in each round that both have, by the samples that `times` gives.
pub(super) fn by_round(old: &Point, new: &Point, times: fn(&Point) -> &[f64]) -> Vec<f64> {
    let before: HashMap<&u32, &f64> = old.rounds.iter().zip(times(old)).collect();
    let after = new.rounds.iter().zip(times(new));
    let ln_ratios = after.filter_map(|(round, time)| Some((time / *before.get(round)?).ln()));
    ln_ratios.filter(|ln_ratio| ln_ratio.is_finite()).collect()
}

/// The median of some `ln_ratios`, with an interval that holds for a family of `members`.
pub(super) fn median_within(ln_ratios: &[f64], members: f64, looks: Looks) -> Estimate {
    let mut sorted = ln_ratios.to_vec();
    sorted.sort_by(f64::total_cmp);
    let (count, last) = (sorted.len(), sorted.len() - 1);
    let (outside, margin) = match (outside(count, RISK / members, looks), looks) {
        (Some(outside), _) => (outside, 0.0),
        (None, Looks::Always) => (0, f64::INFINITY),
        // Too few for the signs alone to tell anything, yet three rounds that each take ten times
        // as long do. So all of them must clear the mark, by more than they differ.
        (None, Looks::Once) => (0, (sorted[last] - sorted[0]).max(LONE_ROUND / count as f64)),
    };
    Estimate {
        value: sorted[last / 2].midpoint(sorted[count / 2]),
        low: sorted[outside] - margin,
        high: sorted[last - outside] + margin,
    }
}

/// The most of `count` values that may lie beyond each end of the interval: the most heads in as
/// many tosses that would still show the coin to be unfair. `None` if not even no heads would.
fn outside(count: usize, risk: f64, looks: Looks) -> Option<usize> {
    let tosses = count as f64;
    let mut ln_chance = -tosses * std::f64::consts::LN_2;
    let mut tail = 0.0;
    let unfair = (0..count / 2).take_while(|&heads| {
        let chance = ln_chance.exp();
        tail += chance;
        ln_chance += ((tosses - heads as f64) / (heads + 1) as f64).ln();
        match looks {
            Looks::Once => 2.0 * tail <= risk,
            // A coin of unknown bias gives each number of heads a chance of 1 / (tosses + 1). By
            // Ville's inequality, a fair one ever falls that far behind it with a chance of `risk`.
            Looks::Always => chance * (tosses + 1.0) <= risk,
        }
    });
    unfair.last()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::seeded::Seeded;

    #[test]
    fn one_look_matches_the_sign_test_tables() {
        let cases = [(5, None), (6, Some(0)), (9, Some(1)), (20, Some(5)), (100, Some(39))];
        for (count, expected) in cases {
            assert_eq!(outside(count, 0.05, Looks::Once), expected, "{count} values");
        }
    }

    #[test]
    fn looking_after_every_toss_keeps_the_risk_only_with_the_wider_interval() {
        let fooled = |looks: Looks| {
            let bounds: Vec<_> = (1..=300).map(|count| outside(count, 0.05, looks)).collect();
            let runs = (0..1000).filter(|&seed| {
                let (mut coin, mut heads) = (Seeded::new(seed), 0);
                bounds.iter().zip(1..).any(|(&bound, tosses)| {
                    heads += coin.below(2);
                    Some(heads.min(tosses - heads)) <= bound
                })
            });
            runs.count()
        };
        assert!((1..=50).contains(&fooled(Looks::Always)));
        assert!(fooled(Looks::Once) > 200);
    }
}
