//! The sign test, which gives a median its interval whatever the distribution of the values.
//!
//! Each value is as likely to lie above the true median as below it, like the toss of a fair coin.
//! So the interval leaves out as many values at each end as would be a surprisingly small number of
//! heads.

/// How often an interval may be looked at.
#[derive(Clone, Copy)]
pub(crate) enum Looks {
    Once,
    /// After every round, with the run stopping on what it shows. Such an interval is wider, and
    /// holds at all those moments at once (Robbins' confidence sequence).
    #[cfg_attr(
        not(any(feature = "cli", feature = "criterion")),
        allow(dead_code, reason = "only the command and a bench take turns")
    )]
    Always,
}

/// How many of `count` sorted values may lie beyond each end of an interval that misses the median
/// with a chance of at most `risk`. `None` if there are too few values for this confidence.
pub(crate) fn outside(count: usize, risk: f64, looks: Looks) -> Option<usize> {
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
