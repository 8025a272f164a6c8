//! The scratch buffer, and the guard that brings elements back from it if a comparison panics.
#![allow(unsafe_code)]

use std::mem::{self, MaybeUninit};

use super::kernel::copy_bits;

/// Up to here the buffer is as long as the input. From here on glibc maps fresh pages for it, and
/// faulting one in costs as much as several merges of its elements.
const FULL_SIZE_BYTES: usize = 128 << 10;

/// A buffer for sorts so small that an allocation would show in their time.
#[repr(align(64))]
struct OnStack([MaybeUninit<u8>; 4096]);

/// Calls `sort` with room for `n` elements or, if that is a lot, for half of them.
pub(super) fn with_scratch<T>(n: usize, sort: impl FnOnce(&mut [MaybeUninit<T>])) {
    let bytes = n * size_of::<T>();
    let mut stack = OnStack([MaybeUninit::uninit(); _]);
    let mut heap;
    sort(if bytes <= size_of::<OnStack>() && align_of::<T>() <= align_of::<OnStack>() {
        // SAFETY: Size and alignment were just checked, and any bytes are a `MaybeUninit`.
        unsafe { std::slice::from_raw_parts_mut(stack.0.as_mut_ptr().cast(), n) }
    } else {
        heap = Box::new_uninit_slice(if bytes <= FULL_SIZE_BYTES { n } else { n.div_ceil(2) });
        &mut heap[..]
    });
}

/// Elements that have moved to the scratch buffer and left as many holes at the start of their
/// home. Dropping the guard moves them back.
pub(super) struct Parked<'a, T> {
    run: &'a mut [T],
    home: &'a mut [MaybeUninit<T>],
}

impl<'a, T> Parked<'a, T> {
    /// # Safety
    ///
    /// `scratch` holds a current copy of each of the first `scratch.len()` elements of `home`.
    /// The guard is dropped or released, never leaked.
    pub(super) unsafe fn new(scratch: &'a mut [MaybeUninit<T>], home: &'a mut [T]) -> Self {
        // SAFETY: `MaybeUninit<T>` is laid out as `T`; the caller vouches for `scratch`, and
        // `home` is whole again before its borrow ends.
        unsafe {
            let home = &mut *(std::ptr::from_mut(home) as *mut [MaybeUninit<T>]);
            Self { run: scratch.assume_init_mut(), home }
        }
    }

    /// The parked elements, the holes, and the elements that lie behind the holes.
    pub(super) fn parts(&mut self) -> (&mut [T], &mut [MaybeUninit<T>], &mut [T]) {
        let (holes, behind) = self.home.split_at_mut(self.run.len());
        // SAFETY: There are exactly as many holes as parked elements.
        (self.run, holes, unsafe { behind.assume_init_mut() })
    }

    /// Gives up the holes, and opens new ones in place of the elements that filled them.
    ///
    /// # Safety
    ///
    /// The holes were filled with the first `parked` parked elements and the first ones behind.
    pub(super) unsafe fn advance(&mut self, parked: usize) {
        self.home = &mut mem::take(&mut self.home)[self.run.len()..];
        self.run = &mut mem::take(&mut self.run)[parked..];
    }

    /// Puts `count` elements from behind the holes, then the first parked one, into their places.
    pub(super) fn place_first_after(&mut self, count: usize) {
        let holes = self.run.len();
        assert!(holes > 0 && holes + count <= self.home.len());
        let home = self.home.as_mut_ptr();
        // SAFETY: Both ranges are within `home`. The holes move up by `count`.
        unsafe { home.copy_from(home.add(holes), count) };
        copy_bits(&self.run[..1], &mut self.home[count..=count]);
        self.home = &mut mem::take(&mut self.home)[count + 1..];
        self.run = &mut mem::take(&mut self.run)[1..];
    }

    /// Ends the guard and moves nothing.
    ///
    /// # Safety
    ///
    /// The holes have been filled, or another guard takes over before anything can panic.
    pub(super) unsafe fn release(self) {
        mem::forget(self);
    }
}

impl<T> Drop for Parked<'_, T> {
    fn drop(&mut self) {
        let (run, holes, _) = self.parts();
        copy_bits(run, holes);
    }
}
