//! What the recursion asks of an element type: an order, a sort for leaves and a merge.
#![allow(unsafe_code)]

use std::mem::MaybeUninit;

use crate::algorithms::partition::Front;

/// The serial steps of the tuned mergesort.
///
/// # Safety
///
/// When `sort_leaf` or `merge` returns, `out` holds a bitwise copy of every input element exactly
/// once, taken after the last comparison that saw it, whatever those comparisons answered.
pub(super) unsafe trait Kernel<T> {
    /// Whether the elements are plain numbers: cheap to compare, and identical when they tie.
    const PLAIN: bool;

    /// A shorter run saves less than the uneven merges around it cost.
    const SHORTEST_RUN: usize;

    /// The most elements in a leaf: a power of two.
    fn leaf(&self) -> usize;

    fn is_less(&self, a: &T, b: &T) -> bool;

    /// Copies a leaf to `out`, which is as long, in order.
    fn sort_leaf(&self, items: &[T], out: &mut [MaybeUninit<T>]);

    /// Sorts a leaf where it is. `scratch` is as long.
    fn sort_leaf_in_place(&self, items: &mut [T], scratch: &mut [MaybeUninit<T>]);

    /// Copies two sorted runs to `out`, which is as long as both, in order. `left` wins ties.
    fn merge(&self, left: &[T], right: &[T], out: &mut [MaybeUninit<T>]);
}

/// A back end's partition of keys around a pivot. The last argument is whether they are unsigned.
pub(crate) type Partition<T> = unsafe fn(&mut [T], T, Front, bool) -> usize;

/// What stays in the second-level cache of most CPUs.
pub(super) const CACHED_BYTES: usize = if cfg!(test) { 4 << 10 } else { 256 << 10 };

/// Whether copying an element takes longer than comparing it is likely to.
#[inline(always)]
pub(super) const fn is_bulky<T>() -> bool {
    size_of::<T>() >= 64
}

/// Copies the bits of `items` to `out`, which is as long.
#[inline(always)]
pub(super) fn copy_bits<T>(items: &[T], out: &mut [MaybeUninit<T>]) {
    assert_eq!(items.len(), out.len());
    // SAFETY: The lengths agree, and a shared and an exclusive slice cannot overlap. Nothing drops
    // or reads a `MaybeUninit` unasked, so the duplicates do no harm.
    unsafe { out.as_mut_ptr().cast::<T>().copy_from_nonoverlapping(items.as_ptr(), items.len()) }
}

/// How many of the first `count` elements of a stable merge come from `left`. Whatever `is_less`
/// answers, `left` has that many and `right` has the others.
#[inline]
pub(super) fn left_share<T>(
    left: &[T],
    right: &[T],
    count: usize,
    is_less: impl Fn(&T, &T) -> bool,
) -> usize {
    let mut least = count.saturating_sub(right.len());
    let mut open = count.min(left.len()) - least;
    while open > 0 {
        let probe = least + open / 2;
        let overtaken = is_less(&right[count - probe - 1], &left[probe]);
        least = std::hint::select_unpredictable(overtaken, least, least + open.div_ceil(2));
        open /= 2;
    }
    least
}
