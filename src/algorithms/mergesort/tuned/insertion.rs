//! Insertion sort, for inputs too short to repay a scratch buffer.
#![allow(unsafe_code)]

use std::mem::ManuallyDrop;

/// Sorts a few items stably.
#[inline]
pub(super) fn sort<T>(items: &mut [T], mut is_less: impl FnMut(&T, &T) -> bool) {
    let first = items.as_mut_ptr();
    for next in 1..items.len() {
        // SAFETY: The hole stays within `first..=first + next`. It is never compared, and the
        // lifted element fills it however the block is left.
        unsafe {
            let hole = first.add(next);
            if !is_less(&*hole, &*hole.sub(1)) {
                continue;
            }
            let mut lifted = Lifted { element: ManuallyDrop::new(hole.read()), hole };
            loop {
                lifted.hole.copy_from_nonoverlapping(lifted.hole.sub(1), 1);
                lifted.hole = lifted.hole.sub(1);
                if lifted.hole == first || !is_less(&lifted.element, &*lifted.hole.sub(1)) {
                    break;
                }
            }
        }
    }
}

/// An element that has been taken out of the slice, and goes into `hole` when this is dropped.
struct Lifted<T> {
    element: ManuallyDrop<T>,
    hole: *mut T,
}

impl<T> Drop for Lifted<T> {
    fn drop(&mut self) {
        // SAFETY: The hole is a slot of the slice that holds no live element.
        unsafe { self.hole.copy_from_nonoverlapping(&raw const *self.element, 1) }
    }
}
