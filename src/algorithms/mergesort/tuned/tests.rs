//! What needs a small grain, or a back end by name. Under test the cache is taken to be tiny, so that
//! short inputs take the ways of long ones. The public promises are tested in `tests/mergesort.rs`.

use std::fmt::Debug;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::back_end::{BackEnd, Signed};
use super::general::Comparing;
use super::kernel::Kernel;
use super::pool::ALONE;
use super::runs::Known;
use super::scratch::with_scratch;
use super::{recursion, tally};
use crate::algorithms::fork::Parallel;
use crate::algorithms::mergesort::tests::{inputs, numbered};

const EVERYWHERE: Parallel = Parallel::with_grain(0);

/// The suite for every back end: all kinds of input, some with the extreme values among them, at
/// every length of the shortest leaves, and at lengths that pad the longer ones in each way.
fn check<L: Signed + Debug>(kernel: Option<BackEnd<L>>, key: fn(u64) -> L, longest: usize) {
    let Some(kernel) = kernel else { return };
    let leaf = kernel.leaf();
    let lengths = (0..140).chain([200, 256, 333, 770, leaf / 2 + 1, leaf - 1, leaf, leaf + 3]);
    for n in lengths.chain([longest / size_of::<L>() + 77]) {
        for (kind, input) in inputs(n).into_iter().enumerate() {
            let with_extremes = |&value: &u64| match value % 20 {
                0 if (n + kind) % 2 == 0 => L::MIN,
                19 if (n + kind) % 3 == 0 => !L::MIN,
                _ => key(value),
            };
            let mut keys: Vec<L> = input.iter().map(with_extremes).collect();
            let mut expected = keys.clone();
            expected.sort_unstable();
            let fork = if (n + kind) % 4 == 1 { Parallel::with_grain(100) } else { ALONE };
            recursion::sort(fork, &kernel, &mut keys, Known::ends(0, 0));
            assert!(keys == expected, "{n} keys of kind {kind}");
        }
    }
}

macro_rules! check {
    ($longest:expr, $($integer:ty => $vector:ty),*) => {$(
        check(BackEnd::on::<$vector>(), |value| value as $integer, $longest);
    )*};
}

#[test]
fn the_portable_kernel_sorts_the_narrowest_and_the_widest() {
    check(Some(BackEnd::portable()), |value| value as i8, 1 << 12);
    check(Some(BackEnd::portable()), i128::from, 1 << 18);
}

#[cfg(target_arch = "x86_64")]
#[test]
fn the_avx2_back_end_sorts_every_width() {
    use super::vector::avx2::{Eight, Four};
    check!(1 << 14, i8 => Eight<i8>, i16 => Eight<i16>);
    check!(1 << 18, i32 => Eight<i32>, i64 => Four<i64>);
}

#[cfg(target_arch = "x86_64")]
#[test]
fn the_avx512_back_end_sorts_on_the_processor_and_on_a_model() {
    use super::vector::{avx512, model};
    check!(1 << 18, i32 => avx512::Sixteen, i64 => avx512::Eight);
    check!(1 << 15, i32 => model::avx512::Sixteen, i64 => model::avx512::Eight);
}

#[cfg(target_arch = "aarch64")]
#[test]
fn the_neon_back_end_sorts() {
    check!(1 << 17, i32 => super::vector::neon::Four);
}

fn by_key(a: &(u64, usize), b: &(u64, usize)) -> bool {
    a.0 < b.0
}

#[test]
fn the_recursion_is_stable_when_it_forks_everywhere() {
    for input in (0..300).chain([600, 9001]).flat_map(inputs) {
        let [mut items, expected] = numbered(input);
        recursion::sort(EVERYWHERE, &Comparing(&by_key), &mut items, Known::ends(0, 0));
        assert_eq!(items, expected);
    }
}

#[test]
fn the_recursion_is_stable_with_any_scratch() {
    for input in [2, 30, 700].into_iter().flat_map(inputs) {
        let [items, expected] = numbered(input);
        for room in [1, 7, items.len().div_ceil(4), items.len().div_ceil(2)] {
            let mut items = items.clone();
            with_scratch(room, |scratch| {
                recursion::sort_in_place(
                    ALONE,
                    &Comparing(&by_key),
                    &mut items,
                    scratch,
                    Known::ends(0, 0),
                );
            });
            assert_eq!(items, expected, "room for {room}");
        }
    }
}

#[test]
fn a_panic_on_either_side_of_any_fork_loses_nothing() {
    let [keys, ..] = inputs(300);
    for fuse in 0.. {
        let mut items: Vec<String> = keys.iter().map(u64::to_string).collect();
        let calls = AtomicU64::new(0);
        let is_less = |a: &String, b: &String| {
            if calls.fetch_add(1, Relaxed) == fuse {
                resume_unwind(Box::new(()));
            }
            a < b
        };
        let sort =
            || recursion::sort(EVERYWHERE, &Comparing(&is_less), &mut items, Known::ends(0, 0));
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
fn a_tally_leaves_only_the_rare_keys_to_be_sorted() {
    let [any, few, ..] = inputs(50_001);
    let pool = rayon::ThreadPoolBuilder::new().num_threads(5).build().unwrap();
    for (fork, rare_every) in [(ALONE, 10), (EVERYWHERE, 10), (EVERYWHERE, 1000)] {
        let pick =
            |i: usize| if i.is_multiple_of(rare_every) { any[i] % 5000 } else { 250 * few[i] };
        let mut keys: Vec<u64> = (0..any.len()).map(pick).collect();
        let mut expected = keys.clone();
        expected.sort_unstable();
        let sort_rest = |rest: &mut [u64]| {
            assert!(rest.len() < any.len() / 3);
            rest.sort_unstable();
        };
        assert!(pool.install(|| tally::try_table(fork, &mut keys, 20, &sort_rest)));
        assert!(keys == expected);
    }

    let mut tried = any.clone();
    assert!(!tally::try_table(ALONE, &mut tried, 20, &|_| unreachable!()));
    assert!(!tally::try_one_key(&mut tried, &|_| unreachable!()));
    assert!(tried == any);
}
