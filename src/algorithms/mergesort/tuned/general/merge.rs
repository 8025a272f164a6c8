//! The stable merge: four chains of branchless steps, and galloping where one run keeps winning.
//!
//! A step must wait for the comparison before it to know what to load, so one chain leaves the CPU
//! mostly idle. A long merge is therefore cut in two, and each part is merged from both ends.

use std::hint::select_unpredictable;
use std::mem::MaybeUninit;
use std::slice;

use crate::algorithms::mergesort::tuned::kernel::{CACHED_BYTES, is_bulky, left_share};

/// The steps between two checks for the end of a run. The compiler unrolls this many.
const BATCH: usize = 8;

/// A merge of this many elements gains more from four chains than the search for its middle costs.
const FOUR_CHAINS: usize = 256;

/// [`Kernel::merge`](crate::algorithms::mergesort::tuned::kernel::Kernel::merge).
#[inline(never)]
pub(crate) fn merge<T>(
    left: &[T],
    right: &[T],
    out: &mut [MaybeUninit<T>],
    is_less: &impl Fn(&T, &T) -> bool,
) {
    let n = out.len();
    if is_bulky::<T>() && size_of_val(out) > CACHED_BYTES {
        return Merge::new(left, right, out).forwards(is_less);
    }
    if n < FOUR_CHAINS {
        return Merge::new(left, right, out).finish(is_less);
    }
    let share = left_share(left, right, n / 2, |a, b| is_less(a, b));
    let (left, right) = (left.split_at(share), right.split_at(n / 2 - share));
    let (low, high) = out.split_at_mut(n / 2);
    let (mut low, mut high) = (Merge::new(left.0, right.0, low), Merge::new(left.1, right.1, high));
    while low.has_room(BATCH) && high.has_room(BATCH) {
        let before = (low.left_ends(), high.left_ends());
        for _ in 0..BATCH {
            // SAFETY: Both have room for a batch.
            unsafe {
                low.step(is_less);
                high.step(is_less);
            }
        }
        if low.is_one_sided(before.0) {
            low = low.gallop(is_less);
        }
        if high.is_one_sided(before.1) {
            high = high.gallop(is_less);
        }
    }
    low.finish(is_less);
    high.finish(is_less);
}

/// What remains of a merge: two ranges of elements that have not been copied, and a range of the
/// output that is as long as both.
struct Merge<T> {
    left: *const T,
    left_end: *const T,
    right: *const T,
    right_end: *const T,
    out: *mut T,
    out_end: *mut T,
}

impl<T> Merge<T> {
    #[inline(always)]
    fn new(left: &[T], right: &[T], out: &mut [MaybeUninit<T>]) -> Self {
        assert_eq!(left.len() + right.len(), out.len());
        let (left, right, out) =
            (left.as_ptr_range(), right.as_ptr_range(), out.as_mut_ptr_range());
        Self {
            left: left.start,
            left_end: left.end,
            right: right.start,
            right_end: right.end,
            out: out.start.cast(),
            out_end: out.end.cast(),
        }
    }

    #[inline(always)]
    fn runs(&self) -> (&[T], &[T]) {
        // SAFETY: Both ranges are parts of the slices that the merge was made from.
        unsafe {
            (
                slice::from_raw_parts(self.left, self.left_end.offset_from_unsigned(self.left)),
                slice::from_raw_parts(self.right, self.right_end.offset_from_unsigned(self.right)),
            )
        }
    }

    /// Whether the ends cannot meet in `steps` steps, even if both take from the same run.
    #[inline(always)]
    fn has_room(&self, steps: usize) -> bool {
        let (left, right) = self.runs();
        left.len() >= 2 * steps && right.len() >= 2 * steps
    }

    /// Takes the smallest and the largest element.
    ///
    /// # Safety
    ///
    /// Each run has two elements.
    #[inline(always)]
    unsafe fn step(&mut self, is_less: &impl Fn(&T, &T) -> bool) {
        // SAFETY: After the front has taken one, each run still has a last element.
        unsafe {
            self.step_front(is_less);
            let (left, right) = (self.left_end.sub(1), self.right_end.sub(1));
            let overtakes = is_less(&*right, &*left);
            self.out_end = self.out_end.sub(1);
            self.out_end.copy_from_nonoverlapping(select_unpredictable(overtakes, left, right), 1);
            self.left_end = select_unpredictable(overtakes, left, self.left_end);
            self.right_end = select_unpredictable(overtakes, self.right_end, right);
        }
    }

    /// # Safety
    ///
    /// Each run has an element.
    #[inline(always)]
    unsafe fn step_front(&mut self, is_less: &impl Fn(&T, &T) -> bool) {
        let (left, right) = (self.left, self.right);
        // SAFETY: Both runs have an element, so the output has room for one.
        unsafe {
            let overtakes = is_less(&*right, &*left);
            let taken = select_unpredictable(overtakes, right, left);
            self.out.copy_from_nonoverlapping(taken, 1);
            self.out = self.out.add(1);
            // Selecting `left.add(1)` instead compiles to 50% more instructions.
            self.left = select_unpredictable(overtakes, left, taken.add(1));
            self.right = select_unpredictable(overtakes, taken.add(1), right);
        }
    }

    #[inline(always)]
    fn left_ends(&self) -> (*const T, *const T) {
        (self.left, self.left_end)
    }

    /// Whether each end took the whole last batch from one run. Random runs do once in 2^14.
    #[inline(always)]
    fn is_one_sided(&self, (left, left_end): (*const T, *const T)) -> bool {
        let moved = (self.left.addr() - left.addr()) | (left_end.addr() - self.left_end.addr());
        moved.is_multiple_of(BATCH * size_of::<T>())
    }

    /// Copies whole streaks from the front, for as long as they are long.
    #[cold]
    #[inline(never)]
    fn gallop(mut self, is_less: &impl Fn(&T, &T) -> bool) -> Self {
        let mut patience = 2;
        while patience > 0 {
            let (left, right) = self.runs();
            let Some(rival) = right.first() else { break };
            let from_left = streak(left, |item| !is_less(rival, item));
            let Some(rival) = left.get(from_left) else {
                // SAFETY: A streak is no longer than its run.
                unsafe { self.take(from_left, 0) };
                break;
            };
            // The first of the right run has just beaten this rival.
            let from_right = 1 + streak(&right[1..], |item| is_less(item, rival));
            // SAFETY: A streak is no longer than its run.
            unsafe { self.take(from_left, from_right) };
            patience = if from_left + from_right >= 2 * BATCH { 3 } else { patience - 1 };
        }
        self
    }

    /// Copies the first elements of the left run, then of the right run.
    ///
    /// # Safety
    ///
    /// The runs have that many.
    #[inline(always)]
    unsafe fn take(&mut self, from_left: usize, from_right: usize) {
        // SAFETY: The output is as long as both runs.
        unsafe {
            self.out.copy_from_nonoverlapping(self.left, from_left);
            self.out.add(from_left).copy_from_nonoverlapping(self.right, from_right);
            self.left = self.left.add(from_left);
            self.right = self.right.add(from_right);
            self.out = self.out.add(from_left + from_right);
        }
    }

    /// One chain, for bulky elements in main memory. Each is copied upwards, so a chain that goes
    /// down would read in a zigzag, which the prefetcher does not follow.
    #[inline(always)]
    fn forwards(mut self, is_less: &impl Fn(&T, &T) -> bool) {
        while self.has_room(BATCH) {
            let before = self.left;
            for _ in 0..2 * BATCH {
                // SAFETY: Each run has two batches.
                unsafe { self.step_front(is_less) };
            }
            if (self.left.addr() - before.addr()).is_multiple_of(2 * BATCH * size_of::<T>()) {
                self = self.gallop(is_less);
            }
        }
        self.finish(is_less);
    }

    #[inline(never)]
    fn finish(mut self, is_less: &impl Fn(&T, &T) -> bool) {
        while self.has_room(BATCH) {
            let before = self.left_ends();
            for _ in 0..BATCH {
                // SAFETY: There is room for a batch.
                unsafe { self.step(is_less) };
            }
            if self.is_one_sided(before) {
                self = self.gallop(is_less);
            }
        }
        // One run is short now. If the other is not, it is made of streaks.
        while let (left @ [_, ..], right @ [_, ..]) = self.runs()
            && left.len() + right.len() > 16 * BATCH
        {
            self = self.gallop(is_less);
        }
        // SAFETY: Each loop tests what its step needs, and then one run is empty.
        unsafe {
            while self.has_room(1) {
                self.step(is_less);
            }
            while self.left != self.left_end && self.right != self.right_end {
                self.step_front(is_less);
            }
            let (left, right) = self.runs();
            let rest = select_unpredictable(left.is_empty(), right, left);
            self.out.copy_from_nonoverlapping(rest.as_ptr(), rest.len());
        }
    }
}

/// How many elements at the start of `run` win, in time logarithmic in the answer.
#[inline(always)]
fn streak<T>(run: &[T], wins: impl Fn(&T) -> bool) -> usize {
    let (mut won, mut stride) = (0, 4);
    while won + stride <= run.len() && wins(&run[won + stride - 1]) {
        won += stride;
        stride *= 2;
    }
    won + run[won..run.len().min(won + stride - 1)].partition_point(wins)
}
