//! A merge that needs scratch space only for its shorter run, and moves the longer run once.
//!
//! The shorter run is *parked* in the scratch space, which leaves *holes* in the slice. The other
//! run has *stayed* beside those holes.
#![allow(unsafe_code)]

use std::hint::select_unpredictable;
use std::mem::MaybeUninit;
use std::slice;

use super::kernel::{CACHED_BYTES, Kernel, is_bulky, left_share};
use super::scratch::Parked;
use super::threads::Threads;

/// From this ratio of lengths on, a search for each element of the shorter run beats a step for
/// each element of both.
pub(super) const LOPSIDED: usize = 8;

/// A round that would place fewer parked elements takes longer to set up than it saves.
const FEWEST_IN_A_ROUND: usize = 12;

/// This many searches run before any element moves, so that none waits for another.
const SEARCHES: usize = 32;

/// The side of a slice whose elements are parked, that is, moved out to the scratch buffer.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Side {
    Left,
    Right,
}

/// Merges `scratch` with the rest of `items`. Both are in order.
///
/// # Safety
///
/// `scratch` holds a current copy of each element on that `side` of `items`.
pub(super) unsafe fn merge<T, K: Kernel<T>>(
    threads: impl Threads<T, K>,
    kernel: &K,
    items: &mut [T],
    scratch: &mut [MaybeUninit<T>],
    side: Side,
) {
    let (len, stayed) = (scratch.len(), items.len() - scratch.len());
    let first_hole = if side == Side::Left { 0 } else { stayed };
    // SAFETY: As the caller promises.
    let parked = unsafe { Parked::new(scratch, len, items.as_mut_ptr().add(first_hole)) };
    let mut merge = HalfMerge { parked, stayed, side };
    while let len @ 1.. = merge.parked.len
        && merge.stayed > 0
    {
        // A round places about len² / (len + stayed) parked elements.
        let is_worth_a_round = len / FEWEST_IN_A_ROUND > (len + merge.stayed) / len;
        let is_lopsided = merge.stayed / LOPSIDED >= len;
        // Searches among many bulky elements miss the cache, where steps read straight through.
        let would_miss = is_bulky::<T>() && is_worth_a_round && len * size_of::<T>() > CACHED_BYTES;
        if is_worth_a_round && !(is_lopsided && is_bulky::<T>()) {
            merge.fill_holes(threads, kernel);
        } else if is_lopsided && !would_miss {
            merge.search(kernel);
        } else {
            return merge.step_to_the_end(kernel);
        }
    }
}

/// A merge under way. `stayed` elements lie behind the holes of a left side, or before those of a
/// right side. The holes move through them, and what is parked at the end falls into place.
struct HalfMerge<'a, T> {
    parked: Parked<'a, T>,
    stayed: usize,
    side: Side,
}

impl<T> HalfMerge<'_, T> {
    /// The left run, the right run and the holes.
    #[inline(always)]
    fn parts(&mut self) -> (&mut [T], &mut [T], &mut [MaybeUninit<T>]) {
        let (first_hole, len) = (self.parked.holes, self.parked.len);
        let (parked, holes) = self.parked.parts();
        // SAFETY: That is where the elements that stayed lie.
        unsafe {
            let stayed = |first| slice::from_raw_parts_mut(first, self.stayed);
            match self.side {
                Side::Left => (parked, stayed(first_hole.add(len)), holes),
                Side::Right => (stayed(first_hole.sub(self.stayed)), parked, holes),
            }
        }
    }

    /// Moves the holes on.
    ///
    /// # Safety
    ///
    /// That many elements of each run, from its end at `side`, have just been put in their places.
    #[inline(always)]
    unsafe fn advance(&mut self, side: Side, parked: usize, stayed: usize) {
        let guard = &mut self.parked;
        // SAFETY: The runs had that many.
        (guard.run, guard.holes) = unsafe {
            match side {
                Side::Left => (guard.run.add(parked), guard.holes.add(parked + stayed)),
                Side::Right => (guard.run, guard.holes.sub(stayed)),
            }
        };
        guard.len -= parked;
        self.stayed -= stayed;
    }

    /// One round: an ordinary merge between separate slices, of the elements that belong in the
    /// holes. Those that had stayed leave the next round's holes.
    fn fill_holes<K: Kernel<T>>(&mut self, threads: impl Threads<T, K>, kernel: &K) {
        let side = self.side;
        let (left, right, holes) = self.parts();
        let len = holes.len();
        let lower = if side == Side::Left { len } else { left.len() };
        let share = left_share(left, right, lower, |a, b| kernel.is_less(a, b));
        let (left, right) = (left.split_at_mut(share), right.split_at_mut(lower - share));
        let (placed, left, right) = match side {
            Side::Left => (share, left.0, right.0),
            Side::Right => (right.1.len(), left.1, right.1),
        };
        threads.merge(kernel, left, right, holes);
        // SAFETY: The merge filled the holes with just these elements.
        unsafe { self.advance(side, placed, len - placed) };
    }

    /// Places the next few parked elements by binary search, and moves what lies between them.
    fn search(&mut self, kernel: &impl Kernel<T>) {
        let side = self.side;
        let (left, right, _) = self.parts();
        let (left, right) = (&*left, &*right);
        // How many of the nearest `within` that stayed go before the parked element at `rank`.
        let passes = |rank: usize, within: usize| match side {
            Side::Left => right[..within].partition_point(|x| kernel.is_less(x, &left[rank])),
            Side::Right => {
                let (nearest, parked) =
                    (&left[left.len() - within..], &right[right.len() - 1 - rank]);
                within - nearest.partition_point(|x| !kernel.is_less(parked, x))
            }
        };
        let (parked, stayed) = if side == Side::Left { (left, right) } else { (right, left) };
        let mut places = [stayed.len(); SEARCHES];
        let places = &mut places[..parked.len().min(SEARCHES)];
        let last = places.len() - 1;
        for rank in (0..=last).rev() {
            places[rank] = passes(rank, places[last]);
        }
        let mut moved = 0;
        for &place in &*places {
            // Places go backwards only under a comparator that is no order.
            let count = place.saturating_sub(moved);
            moved += count;
            let Parked { run, len, holes, .. } = self.parked;
            // SAFETY: No place exceeds the number that stayed, and one is parked for each place.
            unsafe {
                let (from, to, element, slot) = match side {
                    Side::Left => (holes.add(len), holes, run, holes.add(count)),
                    Side::Right => {
                        let to = holes.add(len).sub(count);
                        (holes.sub(count), to, run.add(len - 1), to.sub(1))
                    }
                };
                to.copy_from(from, count);
                slot.copy_from_nonoverlapping(element, 1);
                self.advance(side, 1, count);
            }
        }
    }

    /// The textbook's merge, without branches, until one run is used up.
    fn step_to_the_end(mut self, kernel: &impl Kernel<T>) {
        let (side, parked) = (self.side, &mut self.parked);
        // SAFETY: In both loops each run has an element, so there is a hole to put one in. `next`
        // stays at the edge of the holes, and `stop` at the far end of the elements that stayed.
        unsafe {
            if side == Side::Left {
                let mut next = parked.holes.add(parked.len);
                let stop = next.add(self.stayed);
                while parked.len > 0 && next != stop {
                    let overtakes = kernel.is_less(&*next, &*parked.run);
                    let taken = select_unpredictable(overtakes, next, parked.run);
                    parked.holes.copy_from_nonoverlapping(taken, 1);
                    parked.holes = parked.holes.add(1);
                    parked.len -= usize::from(!overtakes);
                    parked.run = select_unpredictable(overtakes, parked.run, taken.add(1));
                    next = select_unpredictable(overtakes, taken.add(1), next);
                }
            } else {
                let (mut next, stop) =
                    (parked.holes.add(parked.len), parked.holes.sub(self.stayed));
                let mut run_end = parked.run.add(parked.len);
                while parked.len > 0 && parked.holes != stop {
                    let (left, right) = (parked.holes.sub(1), run_end.sub(1));
                    let overtakes = kernel.is_less(&*right, &*left);
                    next = next.sub(1);
                    next.copy_from_nonoverlapping(select_unpredictable(overtakes, left, right), 1);
                    parked.len -= usize::from(!overtakes);
                    parked.holes = select_unpredictable(overtakes, left, parked.holes);
                    run_end = select_unpredictable(overtakes, run_end, right);
                }
            }
        }
    }
}
