use super::*;
use crate::algorithms::fork::{Parallel, Sequential, trace};
use crate::algorithms::quicksort::adversary::Adversary;
use crate::seeded::Seeded;

#[test]
fn every_variant_finds_what_sorting_puts_at_the_rank() {
    let mut random = Seeded::new(1);
    for n in (1..60).chain([128, 129, 500, 3000]) {
        for distinct in [1, 2, 20, usize::MAX] {
            let input: Vec<usize> = (0..n).map(|_| random.below(distinct)).collect();
            let mut sorted = input.clone();
            sorted.sort_unstable();
            for rank in [0, n / 2, n - 1, random.below(n)] {
                let wanted = sorted[rank];
                assert_eq!(textbook(Sequential, &input, rank), Ok(wanted));
                assert_eq!(textbook(Parallel::with_grain(100), &sorted, rank), Ok(wanted));
                assert_eq!(median_of_medians::select(Sequential, &input, rank), wanted);
                for (cutoff, tries) in [(1, 0), (1, 4), (CUTOFF, 4)] {
                    let mut items = input.clone();
                    tuned::select(&mut items, rank, cutoff, tries);
                    assert_eq!(items[rank], wanted, "rank {rank} of {n}");
                    items[..rank].sort_unstable();
                    items[rank + 1..].sort_unstable();
                    assert_eq!(items, sorted, "rank {rank} of {n}");
                }
            }
        }
    }
}

#[test]
fn the_count_of_equal_items_is_one_split() {
    let (found, trace) = trace(0, |fork| textbook(fork, &[7usize; 100], 31));
    assert_eq!((found, trace.work, trace.span), (Ok(7), 200, 100));
}

/// A call makes 2n comparisons in its groups and 2n in its split, so T(n) ≤ 4n / (1 − 9/10).
#[test]
fn median_of_medians_stays_within_its_bound() {
    let n = 5000;
    for item in [|i| i, |i| 5000 - i, |i| i % 5, |i: usize| i.min(5000 - i)] {
        let items: Vec<usize> = (0..n).map(item).collect();
        let work = trace(0, |fork| median_of_medians::select(fork, &items, n / 2)).1.work;
        assert!((4 * n..40 * n).contains(&(work as usize)), "{work}");
    }
}

#[test]
fn an_adversary_cannot_make_the_tuned_selection_quadratic() {
    for n in [1 << 11, 1 << 14] {
        let adversary = Adversary::new(n);
        let mut items = adversary.items();
        let median = tuned(&mut items, n / 2, CUTOFF).unwrap().value();
        assert!(items[..n / 2].iter().all(|item| item.value() <= median));
        assert!(items[n / 2..].iter().all(|item| item.value() >= median));
        let each = adversary.comparisons.get() / n;
        assert!((4..30).contains(&each), "{each} comparisons an item at n = {n}");
    }
}

#[test]
fn a_rank_out_of_range_is_refused() {
    let error = tuned(&mut [1usize, 2, 3], 3, CUTOFF).unwrap_err();
    assert_eq!(error.to_string(), "no element has rank 3: the ranks are 0 to 2");
    let error = textbook::<usize>(Sequential, &[], 0).unwrap_err();
    assert_eq!(error.to_string(), "no element has rank 0: there are no elements");
}
