//! Lends the recursion, which may fork, to elements and comparators that must stay on one thread.

use std::cell::UnsafeCell;

use super::Comparing;
use crate::fork::Sequential;
use crate::mergesort::tuned::recursion;

/// A value that passes for thread-safe. It never leaves this module but to run on [`Sequential`].
#[repr(transparent)]
struct Confined<T>(T);

// SAFETY: `Sequential` runs everything on the calling thread, so nothing is in fact sent.
unsafe impl<T> Send for Confined<T> {}
// SAFETY: Nor is anything shared.
unsafe impl<T> Sync for Confined<T> {}

/// Sorts `items`, whose first `head` are in order, under the bounds of [`slice::sort_by`].
pub(in crate::algorithms::mergesort) fn sort<T>(
    items: &mut [T],
    head: usize,
    is_less: impl FnMut(&T, &T) -> bool,
) {
    // SAFETY: `Confined` is transparent.
    let items = unsafe { &mut *(std::ptr::from_mut(items) as *mut [Confined<T>]) };
    let is_less = Confined(UnsafeCell::new(is_less));
    let kernel = Comparing(move |a: &Confined<T>, b: &Confined<T>| {
        // Named whole, or the closure would capture the bare cell.
        let is_less = &is_less;
        // SAFETY: There is one thread, and the comparator cannot reach the cell that holds it, so
        // no two calls overlap.
        unsafe { (*is_less.0.get())(&a.0, &b.0) }
    });
    recursion::sort(Sequential, &kernel, items, head);
}
