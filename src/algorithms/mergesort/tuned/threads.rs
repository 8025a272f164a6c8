//! How the tuned recursion runs its independent parts: on the calling thread, or on rayon.
//!
//! [`Fork`] asks that every part can be sent to another thread, which `sort_by` cannot promise of
//! its items or its comparator. Here only [`Parallel`] asks for that, so the compiler checks that
//! whatever must stay on one thread is given [`Sequential`].

use std::mem::MaybeUninit;

use super::kernel::{Kernel, left_share};
use super::runs::Known;
use super::scratch::Parked;
use crate::algorithms::fork::{Fork, Parallel, Sequential};

/// Some items to sort, with scratch space that no other part uses.
pub(super) struct Part<'a, T> {
    pub(super) items: &'a mut [T],
    pub(super) scratch: &'a mut [MaybeUninit<T>],
    pub(super) known: Known,
}

/// The places where a sort of `T` by the kernel `K` may fork.
pub(super) trait Threads<T, K>: Copy {
    /// Calls `sort` on both parts. It returns a guard if it has left its part in the scratch space.
    fn sort_both<'a>(
        self,
        kernel: &K,
        parts: [Part<'a, T>; 2],
        sort: impl Fn(Self, &K, Part<'a, T>) -> Option<Parked<'a, T>> + Sync,
    ) -> [Option<Parked<'a, T>>; 2];

    /// Merges two runs into `out`, which is as long as both. The runs are only read. They are
    /// borrowed exclusively because `T` need not be `Sync`.
    fn merge(self, kernel: &K, left: &mut [T], right: &mut [T], out: &mut [MaybeUninit<T>]);
}

impl<T, K: Kernel<T>> Threads<T, K> for Sequential {
    #[inline(always)]
    fn sort_both<'a>(
        self,
        kernel: &K,
        [left, right]: [Part<'a, T>; 2],
        sort: impl Fn(Self, &K, Part<'a, T>) -> Option<Parked<'a, T>> + Sync,
    ) -> [Option<Parked<'a, T>>; 2] {
        [sort(self, kernel, left), sort(self, kernel, right)]
    }

    #[inline(always)]
    fn merge(self, kernel: &K, left: &mut [T], right: &mut [T], out: &mut [MaybeUninit<T>]) {
        kernel.merge(left, right, out);
    }
}

impl<T: Send, K: Kernel<T> + Sync> Threads<T, K> for Parallel {
    #[inline(always)]
    fn sort_both<'a>(
        self,
        kernel: &K,
        [left, right]: [Part<'a, T>; 2],
        sort: impl Fn(Self, &K, Part<'a, T>) -> Option<Parked<'a, T>> + Sync,
    ) -> [Option<Parked<'a, T>>; 2] {
        let n = left.items.len() + right.items.len();
        self.join(n, || sort(self, kernel, left), || sort(self, kernel, right)).into()
    }

    fn merge(self, kernel: &K, left: &mut [T], right: &mut [T], out: &mut [MaybeUninit<T>]) {
        let n = out.len();
        // The grain is meant for sorting, and a merge is much less work for each element.
        if !self.splits(n / 4) {
            return kernel.merge(left, right, out);
        }
        let share = left_share(left, right, n / 2, |a, b| kernel.is_less(a, b));
        let (left, right) = (left.split_at_mut(share), right.split_at_mut(n / 2 - share));
        let (low, high) = out.split_at_mut(n / 2);
        self.share(
            n,
            || self.merge(kernel, left.0, right.0, low),
            || self.merge(kernel, left.1, right.1, high),
        );
    }
}
