//! The effective branching factor of a search: the factor on its cost for each further ply.
//!
//! No class is chosen here. A search is exponential in its depth, and its factor is not one number:
//! it alternates with the side to move, and falls as the board fills.

use super::verdict::{FEWEST_SIZES, rounded};
use crate::results::{Class, Cost, Doubt, Growth};

/// The least margin of the factor. The cost of one node changes by about this much with each ply.
const LEAST_MARGIN: f64 = 0.02;

pub(super) fn of(costs: Vec<Cost>) -> Growth {
    if costs.len() < FEWEST_SIZES {
        let doubt = Some(Doubt::TooFewDepths(FEWEST_SIZES));
        return Growth { doubt, costs, ..Growth::default() };
    }
    // Two plies at a time, so that each side has moved.
    let slope =
        |three: &[Cost]| (three[2].ln_value - three[0].ln_value) / (three[2].n - three[0].n) as f64;
    let slopes = Vec::from_iter(costs.windows(3).map(slope));
    let count = slopes.len() as f64;
    let mean = slopes.iter().sum::<f64>() / count;
    let variance = slopes.iter().map(|slope| (slope - mean).powi(2)).sum::<f64>() / (count - 1.0);
    let margin = (2.0 * (variance / count).sqrt()).max(LEAST_MARGIN);
    let [base, low, high] = [mean, mean - margin, mean + margin].map(f64::exp);
    let best = Class::exponential(rounded(base, high - low, if base < 3.0 { 0.1 } else { 1.0 }));
    Growth {
        best,
        plausible: Vec::from_iter(best),
        fitted: best,
        base: Some(base),
        base_low: Some(low),
        base_high: Some(high),
        doubt: best.is_none().then_some(Doubt::NoBranching),
        costs,
        ..Growth::default()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn factor(nodes: &[u32]) -> String {
        let cost = |(n, &nodes)| Cost { n, ln_value: f64::from(nodes).ln(), error: 0.0 };
        of((2..).zip(nodes).map(cost).collect()).to_string()
    }

    #[test]
    fn the_factor_has_the_digits_that_its_interval_supports() {
        // Alpha-beta in best order on five moves a side: the square root of 5, in uneven steps.
        assert_eq!(factor(&[9, 29, 49, 149, 249, 749, 1249]), "2.27^n");
        // Two runs of minimax on the same game, from different openings.
        assert_eq!(factor(&[42, 272, 1981, 11_473, 111_767, 2_470_283, 12_560_791]), "9^n");
        assert_eq!(factor(&[41, 271, 1959, 12_636, 123_476, 1_401_371, 12_560_791]), "8^n");
        assert_eq!(factor(&[4, 16, 64]), "can't tell");
        assert!(factor(&[7, 7, 7, 7]).starts_with("can't tell"));
    }
}
