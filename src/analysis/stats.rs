//! Medians and their intervals.

use super::sign_test::{self, Looks};
use crate::results::Estimate;

/// The median of `values`, or `None` if there are none.
pub(crate) fn median(values: impl IntoIterator<Item = f64>) -> Option<f64> {
    estimate(values).map(|estimate| estimate.value)
}

/// The median with the interval that order statistics give, whatever the distribution. Fewer
/// than six values cannot reach 95%, and get their whole range.
pub(crate) fn estimate(values: impl IntoIterator<Item = f64>) -> Option<Estimate> {
    let mut values: Vec<f64> = values.into_iter().collect();
    values.sort_by(f64::total_cmp);
    let last = values.len().checked_sub(1)?;
    let outside = sign_test::outside(values.len(), 0.05, Looks::Once).unwrap_or(0);
    Some(Estimate {
        value: values[last / 2].midpoint(values[values.len() / 2]),
        low: values[outside],
        high: values[last - outside],
    })
}

/// The lower quartile with its 95% interval, which also comes from order statistics.
pub(crate) fn lower_quartile(values: &[f64]) -> Option<Estimate> {
    const SHARE: f64 = 0.25;
    // The number of values below the true quartile is binomial. This is two standard deviations of
    // their share, and half a value more because that number is whole.
    let count = values.len() as f64;
    let reach = 1.96 * (SHARE * (1.0 - SHARE) / count).sqrt() + 0.5 / count;
    let at = |share: f64| quantile(values, share.clamp(0.0, 1.0));
    Some(Estimate { value: at(SHARE)?, low: at(SHARE - reach)?, high: at(SHARE + reach)? })
}

/// The value that a `share` of the others lie below, or `None` if there are none.
pub(crate) fn quantile(values: &[f64], share: f64) -> Option<f64> {
    let mut values = values.to_vec();
    values.sort_by(f64::total_cmp);
    let place = share * values.len().checked_sub(1)? as f64;
    let (below, above) = (values[place as usize], values[place.ceil() as usize]);
    Some(below + (above - below) * place.fract())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_lower_quartiles_interval_holds_the_truth() {
        let mut random = crate::seeded::Seeded::new(1);
        for count in [12, 20, 50] {
            let holds = |_: &usize| {
                let values = Vec::from_iter((0..count).map(|_| random.below(10_000) as f64));
                lower_quartile(&values).is_some_and(|q| (q.low..=q.high).contains(&2500.0))
            };
            let held = (0..1000).filter(holds).count();
            assert!((930..=990).contains(&held), "{held} of 1000 with {count} values");
        }
    }

    #[test]
    fn intervals_match_the_sign_test_tables() {
        let cases = [(1, 1, 1), (5, 1, 5), (9, 2, 8), (20, 6, 15), (100, 40, 61)];
        for (count, low, high) in cases {
            let found = estimate((1..=count).rev().map(f64::from)).unwrap();
            assert_eq!((found.low, found.high), (low.into(), high.into()), "{count} values");
            assert_eq!(found.value, f64::from(count + 1) / 2.0);
        }
        assert_eq!(estimate([]), None);
    }
}
