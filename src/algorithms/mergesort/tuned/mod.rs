//! The tuned sorts' entry points. `numbers.rs` has the steps of `sort` and `par_sort`, and
//! `items.rs` those of the sorts by comparisons. Both take three steps:
//!
//! 1. Find the leading run (`runs.rs`). Sorted or reversed input ends here.
//! 2. Set frequent keys aside, if a sample has ties (`tally.rs` for numbers, `frequent.rs` for
//!    items).
//! 3. Merge the rest (`recursion.rs`), with the kernel in `vector/` or the one in `general/`. Many
//!    unordered numbers are first cut into parts (`partitions.rs`), or are counted (`counting.rs`).

mod back_end;
mod counting;
mod frequent;
mod general;
mod half_merge;
mod insertion;
mod integers;
mod items;
mod kernel;
mod key;
mod numbers;
mod order;
mod partitions;
pub(crate) mod pool;
mod recursion;
mod repeats;
mod runs;
mod scratch;
mod tally;
#[cfg(test)]
mod tests;
mod threads;
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
mod vector;

use std::cmp::Ordering;

pub use key::Key;
pub(crate) use {
    back_end::Signed,
    integers::{Integer, by_width},
    partitions::Partitions,
};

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
///
/// Anything else is for [`sort_by`], and the compiler says so:
///
/// ```compile_fail,E0277
/// recurve::mergesort::sort(&mut ["b".to_string(), "a".to_string()]);
/// ```
#[inline]
pub fn sort<K: Key>(keys: &mut [K]) {
    if keys.len() > 1 {
        numbers::sort(keys);
    }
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
    if keys.len() < numbers::fewest_for_pool::<K>() { sort(keys) } else { numbers::par_sort(keys) }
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
    items::sort(items, move |a, b| compare(a, b).is_lt());
}

/// Sorts stably by `key`, with the promises of [`sort_by`]. Keys are computed at every comparison.
///
/// ```
/// let mut scores = [("b", 2), ("c", 1), ("a", 2)];
/// recurve::mergesort::sort_by_key(&mut scores, |&(_, score)| score);
/// assert_eq!(scores, [("c", 1), ("b", 2), ("a", 2)]);
/// ```
pub fn sort_by_key<T, K: Ord, F: FnMut(&T) -> K>(items: &mut [T], mut key: F) {
    items::sort(items, move |a, b| key(a).lt(&key(b)));
}

/// Sorts stably by `key`, which is called at most once for each item, as in
/// [`slice::sort_by_cached_key`].
///
/// This is the fastest way to sort by an integer key, or by a key that is slow to compute. It needs
/// memory for up to two copies of the keys and their places, and one of `items`. If `key` or a
/// comparison panics, `items` are unchanged.
///
/// ```
/// let mut words = ["merge", "Split", "join"];
/// recurve::mergesort::sort_by_cached_key(&mut words, |word| word.to_lowercase());
/// assert_eq!(words, ["join", "merge", "Split"]);
/// ```
pub fn sort_by_cached_key<T, K: Ord, F: FnMut(&T) -> K>(items: &mut [T], key: F) {
    order::sort_by_cached_key(items, key);
}

/// Returns the places of `keys` in the order that would sort them. Equal keys keep their order, and
/// floats are ordered as in [`sort`].
///
/// ```
/// assert_eq!(recurve::mergesort::argsort(&[2.5, -1.0, 2.5, 0.0]), [1, 3, 0, 2]);
/// ```
pub fn argsort<K: Key>(keys: &[K]) -> Vec<usize> {
    order::of_numbers(keys)
}

/// [`argsort`] for any items, by a `key` that is called once for each. The key may borrow from its
/// item.
///
/// ```
/// let words = ["merge", "split", "join"].map(String::from);
/// assert_eq!(recurve::mergesort::argsort_by_key(&words, String::as_str), [2, 0, 1]);
/// ```
pub fn argsort_by_key<'a, T, K: Ord, F: FnMut(&'a T) -> K>(items: &'a [T], key: F) -> Vec<usize> {
    order::by_key(items, key)
}

/// [`sort_by`] on the current rayon pool. An input too small to gain stays on the calling thread.
///
/// ```
/// let mut numbers: Vec<u32> = (0..50_000).map(|i| i * 7 % 50_000).collect();
/// recurve::mergesort::par_sort_by(&mut numbers, |a, b| b.cmp(a));
/// assert!(numbers.into_iter().eq((0..50_000).rev()));
/// ```
pub fn par_sort_by<T: Send, F: Fn(&T, &T) -> Ordering + Sync>(items: &mut [T], compare: F) {
    items::par_sort(items, &move |a: &T, b: &T| compare(a, b).is_lt());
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
    items::par_sort(items, &move |a: &T, b: &T| key(a).lt(&key(b)));
}
