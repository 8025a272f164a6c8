//! Arrays of numbers from a seed. The checksums in the test are a promise: the same seed gives the
//! same input in every release.

use crate::seeded::Seeded;

/// The kinds that [`keys`] makes.
pub(crate) const KEY_KINDS: [&str; 7] =
    ["random", "sorted", "reversed", "nearly-sorted", "few-distinct", "saw", "worst"];
/// The kinds that [`gains`] makes.
pub(super) const GAIN_KINDS: [&str; 3] = ["random", "full-range", "negative"];

/// Keys to sort.
pub(crate) fn keys(kind: &str, n: usize, seed: u64) -> Vec<i32> {
    const DISTINCT: usize = 20;
    const TEETH: usize = 16;
    let mut random = Seeded::new(seed);
    match kind {
        "sorted" => ascending(n, &mut random),
        "reversed" => ascending(n, &mut random).into_iter().rev().collect(),
        "nearly-sorted" => {
            let mut keys = ascending(n, &mut random);
            for _ in 0..n.div_ceil(200) {
                keys.swap(random.below(n), random.below(n));
            }
            keys
        }
        "few-distinct" => (0..n).map(|_| random.below(DISTINCT) as i32).collect(),
        "saw" => {
            let tooth = n.div_ceil(TEETH);
            (0..TEETH).flat_map(|_| ascending(tooth, &mut random)).take(n).collect()
        }
        "worst" => {
            let mut keys = Vec::with_capacity(n);
            unmerge(&ascending(n, &mut random), 1, &mut keys);
            keys
        }
        _ => (0..n).map(|_| random.next_u64() as i32).collect(),
    }
}

/// Gains and losses, for the maximum subarray.
pub(super) fn gains(kind: &str, n: usize, seed: u64) -> Vec<i32> {
    let mut random = Seeded::new(seed);
    match kind {
        "full-range" => keys("random", n, seed),
        "negative" => (0..n).map(|_| -1 - random.below(1000) as i32).collect(),
        _ => (0..n).map(|_| random.below(2001) as i32 - 1000).collect(),
    }
}

/// One random key from each of n equal parts of the range of `i32`.
fn ascending(n: usize, random: &mut Seeded) -> Vec<i32> {
    let part = u32::MAX as usize / n.max(1);
    (0..n).map(|i| i32::MIN.wrapping_add_unsigned((i * part + random.below(part)) as u32)).collect()
}

/// Appends every `stride`th of `sorted` in the order that costs mergesort the most comparisons.
///
/// The halves get alternate keys, so neither is used up before the other's last. The right half
/// gets the first, since of an odd number it is the longer.
fn unmerge(sorted: &[i32], stride: usize, keys: &mut Vec<i32>) {
    if sorted.len() <= stride {
        return keys.extend(sorted.first());
    }
    unmerge(&sorted[stride..], 2 * stride, keys);
    unmerge(sorted, 2 * stride, keys);
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::algorithms::fork::trace;
    use crate::algorithms::mergesort::textbook;

    fn checksum(values: Vec<i32>) -> u32 {
        values.into_iter().fold(0u32, |sum, value| sum.wrapping_mul(31).wrapping_add_signed(value))
    }

    #[test]
    fn inputs_never_change() {
        assert_eq!(
            KEY_KINDS.map(|kind| checksum(keys(kind, 1000, 1))),
            [212016309, 3322694020, 2550944380, 1620842482, 4068622119, 2719544231, 3682676762]
        );
        assert_eq!(
            GAIN_KINDS.map(|kind| checksum(gains(kind, 1000, 1))),
            [698676047, 212016309, 1647361398]
        );
    }

    #[test]
    fn the_worst_input_meets_the_upper_bound_of_mergesort() {
        for n in (1..300_usize).chain([5000, 1 << 14]) {
            let mut keys = keys("worst", n, 5);
            let ((), counts) = trace(usize::MAX, |fork| textbook(fork, &mut keys));
            let power = n.next_power_of_two();
            assert_eq!(counts.work as usize, n * power.ilog2() as usize + 1 - power, "{n}");
            assert!(keys.is_sorted_by(|a, b| a < b));
        }
    }

    #[test]
    fn kinds_are_what_their_names_say() {
        let descents = |kind| keys(kind, 4000, 7).windows(2).filter(|w| w[0] > w[1]).count();
        assert_eq!(["sorted", "reversed", "saw"].map(descents), [0, 3999, 15]);
        assert!((1..=40).contains(&descents("nearly-sorted")));
        let distinct = std::collections::HashSet::<i32>::from_iter(keys("few-distinct", 4000, 7));
        assert_eq!(distinct.len(), 20);
        for n in 0..40 {
            assert!(KEY_KINDS.iter().all(|kind| keys(kind, n, 3).len() == n));
        }
    }
}
