//! The kernel for any element type: stable, and free of branches on what a comparison answers.
#![allow(unsafe_code)]

mod leaf;
mod merge;
mod one_thread;

use std::mem::MaybeUninit;

use super::kernel::Kernel;
pub(super) use one_thread::sort as sort_on_one_thread;

/// The kernel that orders elements by a function which tells whether one is less than another.
pub(super) struct Comparing<F>(pub(super) F);

// SAFETY: The leaf compares before it copies anything, and checks that it has a permutation. The
// merge never looks at an element that it has copied, and its cursors never cross.
unsafe impl<T, F: Fn(&T, &T) -> bool + Sync> Kernel<T> for Comparing<F> {
    const LEAF: usize = leaf::LEAF;
    const PLAIN: bool = false;

    #[inline(always)]
    fn is_less(&self, a: &T, b: &T) -> bool {
        self.0(a, b)
    }

    #[inline]
    fn sort_leaf(&self, items: &[T], out: &mut [MaybeUninit<T>]) {
        leaf::sort(items, out, &self.0);
    }

    #[inline]
    fn merge(&self, left: &[T], right: &[T], out: &mut [MaybeUninit<T>]) {
        merge::merge(left, right, out, &self.0);
    }
}
