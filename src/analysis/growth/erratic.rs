//! Costs that depend on more than the size of n, as an FFT's do on its prime factors. No class
//! describes them, and the fit would set the slow sizes aside as outliers.

use crate::results::{Cost, Jump};

/// A size is slow if it costs this many times more than a smaller and a larger one. Other work on
/// the machine seldom does more than double a time.
const SLOW: f64 = 3.0;

/// Two slow sizes make a pattern if they are one in so many sizes.
const ONE_IN: usize = 5;

/// Three do, among any number of sizes, if they are slow by this factor.
const VERY_SLOW: f64 = 20.0;

/// The largest jump, if the slow sizes are more than outliers. `costs` are by increasing size.
pub(super) fn jump(costs: &[Cost]) -> Option<Jump> {
    let most = |cost: &Cost| cost.ln_value + 2.0 * cost.error;
    let mut cheapest_after = costs.to_vec();
    for i in (1..costs.len()).rev() {
        if most(&cheapest_after[i]) < most(&cheapest_after[i - 1]) {
            cheapest_after[i - 1] = cheapest_after[i];
        }
    }
    let (mut least_before, mut pairs) = (f64::MAX, Vec::new());
    for (slow, fast) in costs.iter().zip(&cheapest_after) {
        // Sizes that are slow from the first on are a warm-up.
        if slow.ln_value - 2.0 * slow.error - most(fast).max(least_before) > SLOW.ln() {
            pairs.push((slow.n, fast.n, (slow.ln_value - fast.ln_value).exp()));
        }
        least_before = least_before.min(most(slow));
    }
    let very_slow = pairs.iter().filter(|&&(.., factor)| factor > VERY_SLOW).count();
    (pairs.len() >= 2 && ONE_IN * pairs.len() >= costs.len() || very_slow >= 3).then_some(())?;
    let &(slow, fast, factor) = pairs.iter().max_by(|a, b| a.2.total_cmp(&b.2))?;
    let follows_primes = pairs.iter().all(|&(slow, fast, _)| rough_part(slow) > rough_part(fast));
    Some(Jump { slow, fast, factor, follows_primes })
}

/// What is left of a positive `n` without the small prime factors that FFTs have fast code for.
fn rough_part(mut n: u64) -> u64 {
    for prime in [2, 3, 5, 7] {
        while n.is_multiple_of(prime) {
            n /= prime;
        }
    }
    n
}
