//! Sorts a leaf by merging references, and only then copies the elements.
//!
//! Two runs of equal length can be merged from both ends in a fixed number of steps, with no test
//! for the end of a run. But one end may then look at an element that the other has taken, and a
//! comparator that changes it through a `Cell` would change a stale copy. A reference is never
//! stale.
//!
//! Every second run is kept backwards. One index then gives an end's place in both runs, which
//! takes a step from twelve instructions to seven.

use std::hint::select_unpredictable;
use std::mem::MaybeUninit;
use std::slice;

use crate::algorithms::mergesort::tuned::kernel::copy_bits;

/// Above this length, an ordinary merge is long enough that the mispredicted branches at its end do
/// not matter.
pub(crate) const LEAF: usize = 64;

type Order<'a, T> = [MaybeUninit<&'a T>];

/// Copies up to [`LEAF`] items to `out`, which is as long, in order.
#[inline(never)]
pub(crate) fn sort<T>(items: &[T], out: &mut [MaybeUninit<T>], is_less: &impl Fn(&T, &T) -> bool) {
    assert!(items.len() <= LEAF && items.len() == out.len());
    let (mut a, mut b) =
        ([const { MaybeUninit::uninit() }; LEAF], [const { MaybeUninit::uninit() }; LEAF]);
    let order = match items.try_into() {
        Ok(full) => order_full(full, &mut a, &mut b, is_less),
        Err(_) => order_any(items, &mut a, &mut b, is_less),
    };
    for (item, slot) in order.iter().zip(out) {
        copy_bits(slice::from_ref(*item), slice::from_mut(slot));
    }
}

#[inline(always)]
fn order_full<'a, 'b, T>(
    items: &'a [T; LEAF],
    a: &'b mut [MaybeUninit<&'a T>; LEAF],
    b: &'b mut [MaybeUninit<&'a T>; LEAF],
    is_less: &impl Fn(&T, &T) -> bool,
) -> &'b [&'a T] {
    for group in 0..LEAF / 8 {
        for (start, backwards) in [(8 * group, false), (8 * group + 4, true)] {
            let four = [&items[start], &items[start + 1], &items[start + 2], &items[start + 3]];
            Out::new(&mut a[start..start + 4], backwards).put_all(order_four(four, is_less));
        }
    }
    // SAFETY: Each level fills all of the array that the next one reads.
    unsafe {
        merge_level::<T, 8>(a.assume_init_ref(), b, is_less);
        merge_level::<T, 16>(b.assume_init_ref(), a, is_less);
        merge_level::<T, 32>(a.assume_init_ref(), b, is_less);
        merge_halves(b.assume_init_ref(), LEAF / 2, a, false, is_less);
        a.assume_init_ref()
    }
}

/// Makes runs of `N`, two at a time.
#[inline(always)]
fn merge_level<'a, T, const N: usize>(
    from: &[&'a T],
    to: &mut Order<'a, T>,
    is_less: &impl Fn(&T, &T) -> bool,
) {
    for pair in 0..LEAF / (2 * N) {
        let from = &from[2 * N * pair..][..2 * N];
        let (low, high) = to[2 * N * pair..][..2 * N].split_at_mut(N);
        let mut rising = Ends::new(&from[..N], N / 2, low, false);
        let mut falling = Ends::new(&from[N..], N / 2, high, true);
        for step in 0..N / 2 {
            // SAFETY: Each run has `N / 2` elements.
            unsafe {
                rising.step(step, is_less);
                falling.step(step, is_less);
            }
        }
        rising.finish();
        falling.finish();
    }
}

/// Cuts any number of items into 2^k groups of two to four, so that neighbouring runs differ in
/// length by at most one on every level.
#[inline(always)]
fn order_any<'a, 'b, T>(
    items: &'a [T],
    mut from: &'b mut Order<'a, T>,
    mut to: &'b mut Order<'a, T>,
    is_less: &impl Fn(&T, &T) -> bool,
) -> &'b [&'a T] {
    let n = items.len();
    let levels = n.div_ceil(4).next_power_of_two().ilog2();
    // SAFETY: On each level the bounds rise from 0 to `n`, which is at most `LEAF`. So the groups,
    // and then each level of merges, fill the first `n` places.
    unsafe {
        for group in 0..1 << levels {
            let (start, end) = ((group * n) >> levels, ((group + 1) * n) >> levels);
            let mut out = Out::new(from.get_unchecked_mut(start..end), group % 2 == 1);
            match items.get_unchecked(start..end) {
                [a, b, c, d] => out.put_all(order_four([a, b, c, d], is_less)),
                [a, b, c] => {
                    let (a, b) = order_two(a, b, is_less);
                    let (b, c) = order_two(b, c, is_less);
                    let (a, b) = order_two(a, b, is_less);
                    out.put_all([a, b, c]);
                }
                [a, b] => out.put_all(order_two(a, b, is_less).into()),
                [a] => out.put_all([a]),
                _ => (),
            }
        }
        for level in (1..=levels).rev() {
            for pair in 0..1 << (level - 1) {
                let bound = |run: usize| (run * n) >> level;
                let (start, cut, end) = (bound(2 * pair), bound(2 * pair + 1), bound(2 * pair + 2));
                let runs = from.get_unchecked(start..end).assume_init_ref();
                merge_halves(
                    runs,
                    cut - start,
                    to.get_unchecked_mut(start..end),
                    pair % 2 == 1,
                    is_less,
                );
            }
            (from, to) = (to, from);
        }
        from[..n].assume_init_ref()
    }
}

#[inline(always)]
fn order_two<'a, T>(a: &'a T, b: &'a T, is_less: &impl Fn(&T, &T) -> bool) -> (&'a T, &'a T) {
    let swap = is_less(b, a);
    (select_unpredictable(swap, b, a), select_unpredictable(swap, a, b))
}

/// Five comparisons: two pairs, their minima, their maxima, and the two that are left.
#[inline(always)]
fn order_four<'a, T>([a, b, c, d]: [&'a T; 4], is_less: &impl Fn(&T, &T) -> bool) -> [&'a T; 4] {
    let ((a, b), (c, d)) = (order_two(a, b, is_less), order_two(c, d, is_less));
    let ((least, x), (y, most)) = (order_two(a, c, is_less), order_two(b, d, is_less));
    // A tie between those two is settled by their places in the input.
    let swapped = std::ptr::from_ref(y) < std::ptr::from_ref(x);
    let (x, y) = (select_unpredictable(swapped, y, x), select_unpredictable(swapped, x, y));
    let (x, y) = order_two(x, y, is_less);
    [least, x, y, most]
}

/// Merges the rising `runs[..cut]` and the falling `runs[cut..]`.
///
/// # Safety
///
/// Their lengths differ by at most one, and `out` is as long as both.
#[inline(always)]
unsafe fn merge_halves<'a, T>(
    runs: &[&'a T],
    cut: usize,
    out: &mut Order<'a, T>,
    backwards: bool,
    is_less: &impl Fn(&T, &T) -> bool,
) {
    let mut ends = Ends::new(runs, cut, out, backwards);
    for step in 0..runs.len() / 2 {
        // SAFETY: Each run has at least that many elements.
        unsafe { ends.step(step, is_less) };
    }
    ends.finish();
}

/// A run that is being written, forwards or backwards.
struct Out<'a, 'b, T> {
    slots: &'b mut Order<'a, T>,
    first: usize,
    direction: isize,
}

impl<'a, 'b, T> Out<'a, 'b, T> {
    #[inline(always)]
    fn new(slots: &'b mut Order<'a, T>, backwards: bool) -> Self {
        let (first, direction) = if backwards { (slots.len() - 1, -1) } else { (0, 1) };
        Self { slots, first, direction }
    }

    /// # Safety
    ///
    /// `rank` is less than the length of the run.
    #[inline(always)]
    unsafe fn put(&mut self, rank: usize, item: &'a T) {
        let at = self.first.wrapping_add_signed(self.direction * rank.cast_signed());
        // SAFETY: As the caller promises.
        unsafe { self.slots.get_unchecked_mut(at).write(item) };
    }

    #[inline(always)]
    fn put_all<const N: usize>(&mut self, items: [&'a T; N]) {
        assert!(N <= self.slots.len());
        for (rank, item) in items.into_iter().enumerate() {
            // SAFETY: Just checked.
            unsafe { self.put(rank, item) };
        }
    }
}

/// A merge from both ends. The cursors in the right run follow from those in the left one.
struct Ends<'a, 'b, T> {
    runs: &'b [&'a T],
    out: Out<'a, 'b, T>,
    left: usize,
    left_end: usize,
}

impl<'a, 'b, T> Ends<'a, 'b, T> {
    #[inline(always)]
    fn new(runs: &'b [&'a T], cut: usize, out: &'b mut Order<'a, T>, backwards: bool) -> Self {
        Self { runs, out: Out::new(out, backwards), left: 0, left_end: cut }
    }

    /// # Safety
    ///
    /// `step` counts the earlier calls, and is less than the length of either run. The output is as
    /// long as both.
    #[inline(always)]
    unsafe fn step(&mut self, step: usize, is_less: &impl Fn(&T, &T) -> bool) {
        let (runs, last) = (self.runs.as_ptr(), self.runs.len() - 1 - step);
        // SAFETY: Each cursor has moved at most `step` places from its end of its run.
        unsafe {
            let (left, right) = (*runs.add(self.left), *runs.add(last).add(self.left));
            let overtakes = is_less(right, left);
            self.out.put(step, select_unpredictable(overtakes, right, left));
            self.left += usize::from(!overtakes);

            let (left, right) =
                (*runs.add(self.left_end).sub(1), *runs.add(step).add(self.left_end));
            let overtakes = is_less(right, left);
            self.out.put(last, select_unpredictable(overtakes, left, right));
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
            std::hint::cold_path();
            self.out.slots.write_copy_of_slice(self.runs);
        } else if n % 2 == 1 {
            self.out.slots[n / 2].write(self.runs[self.left + (1 - unplaced) * (n / 2)]);
        }
    }
}
