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
                for (cutoff, tries) in [(1, 0), (1, 4), (CUTOFF, 4)] {
                    // Wrapped in a tuple, an integer takes the code path of any other type.
                    let mut tuples = Vec::from_iter(input.iter().map(|&item| (item,)));
                    tuned::select(&mut tuples, rank, cutoff, tries, &on_this_thread);
                    assert_eq!(tuples[rank].0, wanted, "rank {rank} of {n}");
                    let mut items = input.clone();
                    tuned::select(&mut items, rank, cutoff, tries, &on_this_thread);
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

#[test]
fn the_pool_finds_the_same_item_and_leaves_the_others_on_their_sides() {
    fn check<T: Ord + Clone + Send + Sync>(n: usize, item: fn(u64) -> T) {
        let mut random = Seeded::new(1);
        let input = Vec::from_iter((0..n).map(|_| item(random.next_u64())));
        for rank in [n / 2, n - 7] {
            let (mut items, mut expected) = (input.clone(), input.clone());
            let wanted = &*expected.select_nth_unstable(rank).1;
            assert!(par_tuned(&mut items, rank, CUTOFF) == Ok(wanted));
            assert!(items[..rank].iter().all(|item| item <= wanted));
            assert!(items[rank..].iter().all(|item| item >= wanted));
        }
        assert!(par_tuned(&mut input.clone(), n, CUTOFF).is_err());
    }
    rayon::ThreadPoolBuilder::new().num_threads(3).build().unwrap().install(|| {
        check(POOL_BYTES / 8 + 3, |bits| bits);
        check(POOL_ITEMS + 3, |bits| std::cmp::Reverse(bits % 5));
        check(5000, |bits| bits as i16);
    });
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
