//! Lends the recursion, which may fork, to elements and comparators that must stay on one thread.
#![allow(unsafe_code)]

use std::cell::UnsafeCell;

use super::items;

/// A value that passes for thread-safe. It never leaves this module but for [`items::sort`].
#[repr(transparent)]
struct Confined<T>(T);

// SAFETY: `items::sort` runs everything on the calling thread, so nothing is in fact sent.
unsafe impl<T> Send for Confined<T> {}
// SAFETY: Nor is anything shared.
unsafe impl<T> Sync for Confined<T> {}

/// Sorts `items` under the bounds of [`slice::sort_by`].
#[inline]
pub(super) fn sort<T>(items: &mut [T], is_less: impl FnMut(&T, &T) -> bool) {
    // SAFETY: `Confined` is transparent.
    let items = unsafe { &mut *(std::ptr::from_mut(items) as *mut [Confined<T>]) };
    let is_less = Confined(UnsafeCell::new(is_less));
    items::sort(items, &move |a: &Confined<T>, b: &Confined<T>| {
        // Named whole, or the closure would capture the bare cell.
        let is_less = &is_less;
        // SAFETY: There is one thread, and the comparator cannot reach the cell that holds it, so
        // no two calls overlap.
        unsafe { (*is_less.0.get())(&a.0, &b.0) }
    });
}
