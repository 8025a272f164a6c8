//! The kernel for any element type: stable, and free of branches on what a comparison answers.
#![allow(unsafe_code)]

pub(super) mod leaf;
pub(super) mod merge;

use std::mem::MaybeUninit;

use super::kernel::Kernel;
pub(super) use leaf::LEAF;

/// Tells whether one item is less than another.
pub(super) trait IsLess<T>: Fn(&T, &T) -> bool {}

impl<T, F: Fn(&T, &T) -> bool> IsLess<T> for F {}

/// The kernel that orders elements by a function which tells whether one is less than another.
pub(super) struct Comparing<'a, F>(pub(super) &'a F);

// SAFETY: The leaf compares before it copies anything, and checks that it has a permutation. The
// merge never looks at an element that it has copied, and its cursors never cross.
unsafe impl<T, F: IsLess<T>> Kernel<T> for Comparing<'_, F> {
    const PLAIN: bool = false;
    const SHORTEST_RUN: usize = 24;

    #[inline(always)]
    fn leaf(&self) -> usize {
        LEAF
    }

    #[inline(always)]
    fn is_less(&self, a: &T, b: &T) -> bool {
        self.0(a, b)
    }

    #[inline]
    fn sort_leaf(&self, items: &[T], out: &mut [MaybeUninit<T>]) {
        leaf::sort(items, out, self.0);
    }

    #[inline]
    fn sort_leaf_in_place(&self, items: &mut [T], scratch: &mut [MaybeUninit<T>]) {
        leaf::sort(items, scratch, self.0);
        // SAFETY: The leaf has copied each of `items` to `scratch`, which it checks is as long.
        unsafe { items.as_mut_ptr().copy_from_nonoverlapping(scratch.as_ptr().cast(), items.len()) }
    }

    #[inline]
    fn merge(&self, left: &[T], right: &[T], out: &mut [MaybeUninit<T>]) {
        merge::merge(left, right, out, self.0);
    }
}
