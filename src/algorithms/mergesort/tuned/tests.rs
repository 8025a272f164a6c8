//! What needs a small grain. The public promises are tested in `tests/mergesort.rs`.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::general::Comparing;
use super::{recursion, tally};
use crate::fork::{Parallel, Sequential};
use crate::mergesort::tests::{inputs, numbered};

#[test]
fn the_tuned_recursion_is_stable_when_it_forks_everywhere() {
    let kernel = Comparing(|a: &(u64, usize), b: &(u64, usize)| a.0 < b.0);
    for input in (0..600).chain([9001]).flat_map(inputs) {
        let [mut items, expected] = numbered(input);
        recursion::sort(Parallel::with_grain(0), &kernel, &mut items, 0);
        assert_eq!(items, expected);
    }
}

#[test]
fn a_panic_on_either_side_of_any_fork_loses_nothing() {
    let [keys, ..] = inputs(300);
    for fuse in 0.. {
        let mut items: Vec<String> = keys.iter().map(u64::to_string).collect();
        let calls = AtomicU64::new(0);
        let kernel = Comparing(|a: &String, b: &String| {
            if calls.fetch_add(1, Relaxed) == fuse {
                resume_unwind(Box::new(()));
            }
            a < b
        });
        let sort = || recursion::sort(Parallel::with_grain(0), &kernel, &mut items, 0);
        let finished = catch_unwind(AssertUnwindSafe(sort)).is_ok();
        items.sort_unstable();
        items.dedup();
        assert_eq!(items.len(), keys.len(), "panic at comparison {fuse}");
        if finished {
            assert!(fuse > 2000);
            break;
        }
    }
}

#[test]
fn a_tally_sorts_few_values_and_leaves_many_alone() {
    let [any, few, ..] = inputs(150_001);
    assert!(tally::looks_repetitive(&few) && !tally::looks_repetitive(&any));

    // The values drift, so that neighbouring tallies share only some of them.
    let mut drifting: Vec<u64> = few.iter().zip(0..).map(|(key, i)| key + i / 3000).collect();
    let mut expected = drifting.clone();
    expected.sort_unstable();
    assert!(tally::try_sort(Parallel::with_grain(0), &mut drifting));
    assert_eq!(drifting, expected);

    let mixed = [&few[..], &any[..500]].concat();
    let mut tried = mixed.clone();
    assert!(!tally::try_sort(Sequential, &mut tried));
    assert_eq!(tried, mixed);
}
