//! Insertion sort, for inputs too short to need a scratch buffer, or with few elements out of
//! place.
#![allow(unsafe_code)]

use std::mem::ManuallyDrop;

/// Up to this length, moving an outlier past all the others costs less than sorting them.
pub(super) const MOST_WITH_OUTLIERS: usize = 160;

/// A leading run of this length hints at order: random input has one once in 12 times.
pub(super) const HINT_OF_ORDER: usize = 4;

/// An element that moves further than this is an outlier.
const NEAR: usize = 4;

/// Sorts a few items stably. The first `head` are in order.
#[inline]
pub(super) fn sort<T>(items: &mut [T], head: usize, is_less: &impl Fn(&T, &T) -> bool) {
    let all = items.as_mut_ptr_range();
    let mut next = all.start.wrapping_add(head.max(1));
    while next < all.end {
        // SAFETY: `next` is an element, and not the first.
        unsafe {
            insert(all.start, next, is_less);
            next = next.add(1);
        }
    }
}

/// Extends a leading run of `head` until three outliers come close together. Returns its new
/// length.
#[inline]
pub(super) fn absorb_outliers<T>(
    items: &mut [T],
    head: usize,
    is_less: &impl Fn(&T, &T) -> bool,
) -> usize {
    // Move nothing if the next elements plainly begin a second run, or are in no order.
    if let (Some(bar), Some([first, a, b])) = (head.checked_sub(3), items[head..].first_chunk())
        && ((is_less(a, &items[bar]) & is_less(b, &items[bar]))
            | (is_less(a, first) & is_less(b, a)))
    {
        return head;
    }
    let (first, mut disorder) = (items.as_mut_ptr(), 0_usize);
    for next in head.max(1)..items.len() {
        // SAFETY: `next` is an element, and not the first.
        let moved = unsafe { insert(first, first.add(next), is_less) };
        disorder = if moved > NEAR { disorder + NEAR } else { disorder.saturating_sub(1) };
        if disorder > 2 * NEAR {
            return next + 1;
        }
    }
    items.len()
}

/// Moves the element at `last` to its place among those before it, and returns how far it went.
///
/// # Safety
///
/// `first..=last` are two or more elements of one slice, which have a size.
#[inline(always)]
unsafe fn insert<T>(first: *mut T, last: *mut T, is_less: &impl Fn(&T, &T) -> bool) -> usize {
    // SAFETY: The hole stays within that range. It is never compared, and the lifted element fills
    // it however the block is left.
    unsafe {
        let mut before = last.sub(1);
        if !is_less(&*last, &*before) {
            return 0;
        }
        let element = ManuallyDrop::new(last.read());
        let mut lifted = Lifted { element: &raw const *element, hole: last };
        loop {
            lifted.hole.copy_from_nonoverlapping(before, 1);
            lifted.hole = before;
            if before == first {
                break;
            }
            before = before.sub(1);
            if !is_less(&element, &*before) {
                break;
            }
        }
        last.offset_from_unsigned(lifted.hole)
    }
}

/// An element that has been taken out of the slice, and goes into `hole` when this is dropped.
pub(super) struct Lifted<T> {
    pub(super) element: *const T,
    pub(super) hole: *mut T,
}

impl<T> Drop for Lifted<T> {
    #[inline(always)]
    fn drop(&mut self) {
        // SAFETY: The hole is a slot that holds no live element.
        unsafe { self.hole.copy_from_nonoverlapping(self.element, 1) }
    }
}
