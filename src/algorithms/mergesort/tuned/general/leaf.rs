//! Sorts a leaf by merging references, and only then copies the elements.
//!
//! Two runs of equal length can be merged from both ends in a fixed number of steps, with no test
//! for the end of a run. But one end may then look at an element that the other has taken, and a
//! comparator that changes it through a `Cell` would change a stale copy. A reference is never stale.

use std::hint::select_unpredictable;
use std::mem::MaybeUninit;
use std::slice;

use crate::mergesort::tuned::kernel::copy_bits;

/// Above this, merges are long enough to bear the mispredicted branches at their ends.
pub(super) const LEAF: usize = 64;

/// [`Kernel::sort_leaf`](crate::mergesort::tuned::kernel::Kernel::sort_leaf).
#[inline(never)]
pub(super) fn sort<T>(items: &[T], out: &mut [MaybeUninit<T>], is_less: &impl Fn(&T, &T) -> bool) {
    assert!(items.len() <= LEAF);
    let Some(first) = items.first() else { return };
    let (mut a, mut b) = ([first; LEAF], [first; LEAF]);
    let order = match items.try_into() {
        Ok(full) => order_full(full, &mut a, &mut b, is_less),
        Err(_) => order_any(items, &mut a, &mut b, is_less),
    };
    assert_eq!(order.len(), out.len());
    for (item, slot) in order.iter().zip(out) {
        copy_bits(slice::from_ref(*item), slice::from_mut(slot));
    }
}

#[inline(always)]
fn order_full<'a, 'b, T>(
    items: &'a [T; LEAF],
    a: &'b mut [&'a T; LEAF],
    b: &'b mut [&'a T; LEAF],
    is_less: &impl Fn(&T, &T) -> bool,
) -> &'b [&'a T] {
    for (four, order) in items.as_chunks().0.iter().zip(a.as_chunks_mut().0) {
        *order = order_four(four, is_less);
    }
    merge_level::<T, 8>(a, b, is_less);
    merge_level::<T, 16>(b, a, is_less);
    merge_level::<T, 32>(a, b, is_less);
    merge_halves(b, 32, a, is_less);
    a
}

#[inline(always)]
fn merge_level<'a, T, const N: usize>(
    from: &[&'a T; LEAF],
    to: &mut [&'a T; LEAF],
    is_less: &impl Fn(&T, &T) -> bool,
) {
    for (from, to) in from.chunks_exact(2 * N).zip(to.chunks_exact_mut(2 * N)) {
        let (low, high) = to.split_at_mut(N);
        let (mut x, mut y) =
            (Ends::new(&from[..N], N / 2, low), Ends::new(&from[N..], N / 2, high));
        for step in 0..N / 2 {
            // SAFETY: Each run has `N / 2` elements.
            unsafe {
                x.step(step, is_less);
                y.step(step, is_less);
            }
        }
        x.finish();
        y.finish();
    }
}

/// Cuts any number of items into 2^k groups of two to four, so that neighbouring runs differ in
/// length by at most one on every level.
fn order_any<'a, 'b, T>(
    items: &'a [T],
    mut from: &'b mut [&'a T; LEAF],
    mut to: &'b mut [&'a T; LEAF],
    is_less: &impl Fn(&T, &T) -> bool,
) -> &'b [&'a T] {
    let n = items.len();
    let levels = n.div_ceil(4).next_power_of_two().ilog2();
    for group in 0..1 << levels {
        let (start, end) = ((group * n) >> levels, ((group + 1) * n) >> levels);
        let order = &mut from[start..end];
        match &items[start..end] {
            [a] => order[0] = a,
            [a, b] => (order[0], order[1]) = order_two(a, b, is_less),
            [a, b, c] => {
                let (a, b) = order_two(a, b, is_less);
                let (b, c) = order_two(b, c, is_less);
                let (a, b) = order_two(a, b, is_less);
                order.copy_from_slice(&[a, b, c]);
            }
            four => order.copy_from_slice(&order_four(&four.as_chunks().0[0], is_less)),
        }
    }
    for level in (1..=levels).rev() {
        for pair in 0..1 << (level - 1) {
            let [start, cut, end] = [0, 1, 2].map(|i| ((2 * pair + i) * n) >> level);
            merge_halves(&from[start..end], cut - start, &mut to[start..end], is_less);
        }
        (from, to) = (to, from);
    }
    &from[..n]
}

#[inline(always)]
fn order_two<'a, T>(a: &'a T, b: &'a T, is_less: &impl Fn(&T, &T) -> bool) -> (&'a T, &'a T) {
    let swap = is_less(b, a);
    (select_unpredictable(swap, b, a), select_unpredictable(swap, a, b))
}

/// Five comparisons: two pairs, their minima, their maxima, and the two that are left.
#[inline(always)]
fn order_four<'a, T>([a, b, c, d]: &'a [T; 4], is_less: &impl Fn(&T, &T) -> bool) -> [&'a T; 4] {
    let ((a, b), (c, d)) = (order_two(a, b, is_less), order_two(c, d, is_less));
    let ((least, x), (y, most)) = (order_two(a, c, is_less), order_two(b, d, is_less));
    // A tie between those two is settled by their places in the input.
    let swapped = std::ptr::from_ref(y) < std::ptr::from_ref(x);
    let (x, y) = (select_unpredictable(swapped, y, x), select_unpredictable(swapped, x, y));
    let (x, y) = order_two(x, y, is_less);
    [least, x, y, most]
}

/// Merges `runs[..cut]` and `runs[cut..]`, whose lengths differ by at most one.
#[inline(always)]
fn merge_halves<'a, T>(
    runs: &[&'a T],
    cut: usize,
    out: &mut [&'a T],
    is_less: &impl Fn(&T, &T) -> bool,
) {
    let steps = cut.min(runs.len() - cut);
    let mut ends = Ends::new(runs, cut, out);
    for step in 0..steps {
        // SAFETY: Each run has at least `steps` elements.
        unsafe { ends.step(step, is_less) };
    }
    ends.finish();
}

/// A merge from both ends. The cursors in the right run follow from those in the left one.
struct Ends<'a, 'b, T> {
    runs: &'b [&'a T],
    cut: usize,
    out: &'b mut [&'a T],
    left: usize,
    left_end: usize,
}

impl<'a, 'b, T> Ends<'a, 'b, T> {
    #[inline(always)]
    fn new(runs: &'b [&'a T], cut: usize, out: &'b mut [&'a T]) -> Self {
        assert!(runs.len() == out.len() && cut.abs_diff(runs.len() - cut) <= 1);
        Self { runs, cut, out, left: 0, left_end: cut }
    }

    /// # Safety
    ///
    /// `step` counts the earlier calls, and is less than the length of either run.
    #[inline(always)]
    unsafe fn step(&mut self, step: usize, is_less: &impl Fn(&T, &T) -> bool) {
        let last = self.runs.len() - 1 - step;
        // SAFETY: Each cursor has moved at most `step` places from its end of its run.
        unsafe {
            let left = *self.runs.get_unchecked(self.left);
            let right = *self.runs.get_unchecked(self.cut + step - self.left);
            let overtakes = is_less(right, left);
            *self.out.get_unchecked_mut(step) = select_unpredictable(overtakes, right, left);
            self.left += usize::from(!overtakes);

            let left = *self.runs.get_unchecked(self.left_end - 1);
            let right = *self.runs.get_unchecked(last + self.cut - self.left_end);
            let overtakes = is_less(right, left);
            *self.out.get_unchecked_mut(last) = select_unpredictable(overtakes, left, right);
            self.left_end -= usize::from(overtakes);
        }
    }

    /// Places the middle element, if there is one. Ends that do not meet show that the order is not
    /// total; they have taken some element twice, so the runs are passed on as they were.
    #[inline(always)]
    fn finish(self) {
        let n = self.runs.len();
        let unplaced = self.left_end.wrapping_sub(self.left);
        if unplaced > n % 2 {
            self.out.copy_from_slice(self.runs);
        } else if n % 2 == 1 {
            let right = self.cut + n / 2 - self.left;
            self.out[n / 2] = self.runs[select_unpredictable(unplaced == 1, self.left, right)];
        }
    }
}
