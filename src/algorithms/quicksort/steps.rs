//! The steps of the tuned quicksort, which the tuned selection is made of as well.

use crate::algorithms::fork::Parallel;
use crate::algorithms::mergesort::tuned::{Integer, Signed, by_width};
use crate::algorithms::partition::{Front, in_pieces, one_by_one};

/// The items whose comparisons fill one word.
const BLOCK: usize = u64::BITS as usize;

/// Insertion sort: the quadratic method, and the base case.
pub(crate) fn insertion_sort<T: Ord>(items: &mut [T]) {
    for next in 1..items.len() {
        let mut place = next;
        while place > 0 && items[place] < items[place - 1] {
            items.swap(place, place - 1);
            place -= 1;
        }
    }
}

/// Brings the items that compare with a pivot as [`Front`] says to the front, and returns their
/// number. It is [`on_this_thread`] or [`on_pool`].
pub(crate) trait Divide<T>: Fn(&mut [T], &T, Front) -> usize {}

impl<T, F: Fn(&mut [T], &T, Front) -> usize> Divide<T> for F {}

/// Moves what is less than `items[pivot]` before it, and the rest after it. Returns its new place.
pub(crate) fn partition<T>(items: &mut [T], pivot: usize, divide: &impl Divide<T>) -> usize {
    items.swap(0, pivot);
    let (pivot, rest) = items.split_at_mut(1);
    let place = divide(rest, &pivot[0], Front::Less);
    items.swap(0, place);
    place
}

/// After a partition that left its pivot at `place`, gathers the pivot's equals behind it, and
/// returns where they end. Without this, repeated keys would leave one at a time.
pub(crate) fn gather_equals<T>(items: &mut [T], place: usize, divide: &impl Divide<T>) -> usize {
    let (low, high) = items.split_at_mut(place + 1);
    place + 1 + divide(high, &low[place], Front::LessOrEqual)
}

#[inline]
pub(crate) fn on_this_thread<T: Ord>(items: &mut [T], pivot: &T, front: Front) -> usize {
    by_width!(with_vectors::<T>(items, pivot, front)).unwrap_or_else(|| match front {
        Front::Less => bring_forward(items, |item| item < pivot),
        Front::LessOrEqual => bring_forward(items, |item| item <= pivot),
    })
}

/// Divides the `pieces` of the items at the same time.
pub(crate) fn on_pool<T: Ord + Send + Sync>(pieces: Parallel) -> impl Divide<T> {
    move |items: &mut [T], pivot: &T, front| {
        in_pieces(pieces, items, &|piece| on_this_thread(piece, pivot, front))
    }
}

/// Whether `T` is partitioned with vector instructions, which is several times as quick.
#[inline]
pub(crate) fn uses_vectors<T>() -> bool {
    fn ask<T, L: Signed>() -> Option<bool> {
        Integer::<T, L>::recognise().map(|_| L::back_end().has_partition())
    }
    by_width!(ask::<T>()) == Some(true)
}

#[inline]
fn with_vectors<T, L: Signed>(items: &mut [T], pivot: &T, front: Front) -> Option<usize> {
    let (integer, back_end) = (Integer::<T, L>::recognise()?, L::back_end());
    let (keys, pivot) = (integer.all_bits(items), integer.bits(pivot));
    back_end.has_partition().then(|| back_end.partition(keys, pivot, front, integer.is_unsigned))
}

/// Moves the items that belong to the front there, and returns their number.
///
/// This is Hoare's scheme a block at a time. It notes which items of a block are on the wrong side
/// in the bits of a word, which needs no branch. Then it swaps such items of both ends.
#[inline]
fn bring_forward<T>(items: &mut [T], belongs: impl Fn(&T) -> bool) -> usize {
    let bits = |block: &[T; BLOCK]| {
        let half = |half: &[T]| (0..32).fold(0, |bits, i| bits | u32::from(belongs(&half[i])) << i);
        u64::from(half(&block[..32])) | u64::from(half(&block[32..])) << 32
    };
    let (mut low, mut high) = (0, items.len());
    let (mut low_misplaced, mut high_misplaced) = (0, 0);
    while let Some((first, rest)) = items[low..high].split_first_chunk_mut()
        && let Some(last) = rest.last_chunk_mut()
    {
        if low_misplaced == 0 {
            low_misplaced = !bits(first);
        }
        if high_misplaced == 0 {
            high_misplaced = bits(last);
        }
        while low_misplaced != 0 && high_misplaced != 0 {
            let (i, j) = (low_misplaced.trailing_zeros(), high_misplaced.trailing_zeros());
            std::mem::swap(&mut first[i as usize], &mut last[j as usize]);
            low_misplaced &= low_misplaced - 1;
            high_misplaced &= high_misplaced - 1;
        }
        low += if low_misplaced == 0 { BLOCK } else { 0 };
        high -= if high_misplaced == 0 { BLOCK } else { 0 };
    }
    one_by_one(&mut items[..high], low, low, belongs)
}
