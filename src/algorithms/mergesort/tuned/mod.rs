//! The tuned sorts' entry points: they settle what is trivial, and decide whether to use the pool.

mod general;
mod insertion;
mod kernel;
mod key;
mod lanes;
mod recursion;
mod runs;
mod scratch;
mod tally;
#[cfg(test)]
mod tests;
#[cfg(target_arch = "x86_64")]
mod vector;

use std::cmp::Ordering;

use general::Comparing;
pub use key::Key;
use runs::{leading_run, looks_ordered};

use crate::fork::{Parallel, Sequential};

/// Up to these lengths, insertion is quicker than a padded network and than a leaf of references.
const FEW_KEYS: usize = 10;
const FEW_ITEMS: usize = 20;

/// Each is 10 to 20 µs of work. On two cores, 2^11 and 2^13 keys did equally well, and 2^15 worse.
const KEY_GRAIN: Parallel = Parallel::with_grain(1 << 12);
const ITEM_GRAIN: Parallel = Parallel::with_grain(1 << 10);

/// Waking a pool and waiting for it costs 50 to 70 µs. These many random 32-bit keys, or items,
/// take some 400 to 500 µs, where two threads come out reliably ahead.
const POOL_KEYS: usize = 120_000;
const POOL_ITEMS: usize = 20_000;

/// Input that is made of long runs, or can be tallied, takes about this many times less work.
const EASIER: usize = 4;

/// Sorts primitive numbers, with vector instructions where the CPU has them.
///
/// Floats come out in the order of [`f64::total_cmp`]. Takes O(n log n) time, O(n) if `keys` are
/// sorted or reversed, and at most n keys of scratch.
///
/// ```
/// let mut keys = [2.5, f64::INFINITY, 0.0, -7.0];
/// recurve::mergesort::sort(&mut keys);
/// assert_eq!(keys, [-7.0, 0.0, 2.5, f64::INFINITY]);
/// ```
#[inline]
pub fn sort<K: Key>(keys: &mut [K]) {
    if keys.len() > 1 {
        sort_here(keys);
    }
}

/// Out of line, so that a small [`par_sort`] runs the very same code as [`sort`].
#[inline(never)]
fn sort_here<K: Key>(keys: &mut [K]) {
    let tally = |keys: &mut [K]| tally::try_sort(Sequential, keys);
    sort_keys(keys, tally, |keys, head| K::sort_after(Sequential, keys, head));
}

/// [`sort`] on the current rayon pool. An input too small to gain stays on the calling thread.
///
/// ```
/// let mut keys: Vec<u32> = (0..500_000).map(|i| i * 7 % 500_000).collect();
/// recurve::mergesort::par_sort(&mut keys);
/// assert!(keys.into_iter().eq(0..500_000));
/// ```
#[inline]
pub fn par_sort<K: Key>(keys: &mut [K]) {
    if keys.len() < pool_keys::<K>() { sort_here(keys) } else { par_sort_many(keys) }
}

/// Out of line: its stack frame alone would slow the sort of two keys by a quarter.
#[inline(never)]
fn par_sort_many<K: Key>(keys: &mut [K]) {
    // A scope enters the pool once. From outside it, each join at the top would wait for a wake-up.
    let tally = |keys: &mut [K]| {
        if pool_pays(keys, EASIER * pool_keys::<K>(), K::precedes) {
            rayon::scope(|_| tally::try_sort(KEY_GRAIN, keys))
        } else {
            tally::try_sort(Sequential, keys)
        }
    };
    sort_keys(keys, tally, |keys, head| {
        if pool_pays(&keys[head..], pool_keys::<K>(), K::precedes) {
            rayon::scope(|_| K::sort_after(KEY_GRAIN, keys, head));
        } else {
            K::sort_after(Sequential, keys, head);
        }
    });
}

/// Sorts stably in the order of `compare`, as [`slice::sort_by`] does.
///
/// Takes O(n log n) comparisons, O(n) if `items` are sorted or strictly reversed, and at most n
/// items of scratch. If `compare` panics or is no total order, the order is unspecified, but every
/// item is still there exactly once, with any changes that `compare` made through a `Cell`.
///
/// ```
/// let mut words = ["merge", "Split", "Merge", "join"];
/// recurve::mergesort::sort_by(&mut words, |a, b| a.to_lowercase().cmp(&b.to_lowercase()));
/// assert_eq!(words, ["join", "merge", "Merge", "Split"]);
/// ```
pub fn sort_by<T, F: FnMut(&T, &T) -> Ordering>(items: &mut [T], mut compare: F) {
    sort_items(items, move |a, b| compare(a, b).is_lt());
}

/// Sorts stably by `key`, with the promises of [`sort_by`]. Keys are computed at every comparison.
///
/// ```
/// let mut scores = [("b", 2), ("c", 1), ("a", 2)];
/// recurve::mergesort::sort_by_key(&mut scores, |&(_, score)| score);
/// assert_eq!(scores, [("c", 1), ("b", 2), ("a", 2)]);
/// ```
pub fn sort_by_key<T, K: Ord, F: FnMut(&T) -> K>(items: &mut [T], mut key: F) {
    sort_items(items, move |a, b| key(a).lt(&key(b)));
}

/// [`sort_by`] on the current rayon pool. An input too small to gain stays on the calling thread.
///
/// ```
/// let mut numbers: Vec<u32> = (0..50_000).map(|i| i * 7 % 50_000).collect();
/// recurve::mergesort::par_sort_by(&mut numbers, |a, b| b.cmp(a));
/// assert!(numbers.into_iter().eq((0..50_000).rev()));
/// ```
pub fn par_sort_by<T: Send, F: Fn(&T, &T) -> Ordering + Sync>(items: &mut [T], compare: F) {
    par_sort_items(items, move |a, b| compare(a, b).is_lt());
}

/// [`sort_by_key`] on the current rayon pool. An input too small to gain stays on the calling
/// thread.
///
/// ```
/// let mut numbers: Vec<u32> = (0..50_000).collect();
/// recurve::mergesort::par_sort_by_key(&mut numbers, |number| number % 10);
/// assert_eq!(numbers[..3], [0, 10, 20]);
/// ```
pub fn par_sort_by_key<T: Send, K: Ord, F: Fn(&T) -> K + Sync>(items: &mut [T], key: F) {
    par_sort_items(items, move |a, b| key(a).lt(&key(b)));
}

/// Sorts by the first of three means that will do. `merge` also gets the length of the first run.
#[inline]
fn sort_keys<K: Key>(
    keys: &mut [K],
    try_tally: impl FnOnce(&mut [K]) -> bool,
    merge: impl FnOnce(&mut [K], usize),
) {
    let Some(head) = begin::<_, true>(keys, K::precedes) else { return };
    if !(head < keys.len() / 2 && tally::looks_repetitive(keys) && try_tally(keys)) {
        merge(keys, head);
    }
}

#[inline]
fn sort_items<T>(items: &mut [T], mut is_less: impl FnMut(&T, &T) -> bool) {
    if let Some(head) = begin::<_, false>(items, &mut is_less) {
        general::sort_on_one_thread(items, head, is_less);
    }
}

#[inline]
fn par_sort_items<T: Send>(items: &mut [T], is_less: impl Fn(&T, &T) -> bool + Sync) {
    let Some(head) = begin::<_, false>(items, &is_less) else { return };
    let on_pool = pool_pays(&items[head..], POOL_ITEMS, &is_less);
    let kernel = Comparing(is_less);
    if on_pool {
        rayon::scope(|_| recursion::sort(ITEM_GRAIN, &kernel, items, head));
    } else {
        recursion::sort(Sequential, &kernel, items, head);
    }
}

/// Sorts `items` if that needs no merge. Otherwise returns the length of their leading run.
#[inline]
fn begin<T, const PLAIN: bool>(
    items: &mut [T],
    is_less: impl FnMut(&T, &T) -> bool,
) -> Option<usize> {
    if size_of::<T>() == 0 {
        return None;
    }
    if items.len() <= if PLAIN { FEW_KEYS } else { FEW_ITEMS } {
        insertion::sort(items, is_less);
        return None;
    }
    let head = leading_run(items, PLAIN, is_less);
    (head < items.len()).then_some(head)
}

/// Wider keys take longer each; narrower ones are sorted in 32-bit lanes.
const fn pool_keys<K>() -> usize {
    POOL_KEYS / size_of::<K>().div_ceil(4)
}

fn pool_pays<T>(unsorted: &[T], fewest: usize, is_less: impl Fn(&T, &T) -> bool) -> bool {
    unsorted.len() >= fewest
        && rayon::current_num_threads() > 1
        && (unsorted.len() >= EASIER * fewest || !looks_ordered(unsorted, is_less))
}
