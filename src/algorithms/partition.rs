//! What the partitions of the sorts and of selection have in common.

use super::fork::{Fork, Parallel};

/// Which items a partition brings to the front, by how they compare with the pivot.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Front {
    Less,
    LessOrEqual,
}

/// Runs `partition` on pieces of `items` at once, and then swaps what lies on the wrong side of the
/// common boundary. Like `partition`, it returns the number of items in front.
#[inline]
pub(crate) fn in_pieces<T: Send>(
    pieces: Parallel,
    items: &mut [T],
    partition: &(dyn Fn(&mut [T]) -> usize + Sync),
) -> usize {
    let n = items.len();
    if !pieces.splits(n) {
        return partition(items);
    }
    let (left, right) = items.split_at_mut(n / 2);
    let (in_left, in_right) = pieces.share(
        n,
        || in_pieces(pieces, left, partition),
        || in_pieces(pieces, right, partition),
    );
    let misplaced = in_right.min(left.len() - in_left);
    swap(&mut left[in_left..][..misplaced], &mut right[in_right - misplaced..in_right]);
    in_left + in_right
}

/// Swapping this many bytes takes about as long as handing the work to another thread.
const SWAPPED_TOGETHER: Parallel = Parallel::with_grain(64 << 10);

fn swap<T: Send>(a: &mut [T], b: &mut [T]) {
    let (n, bytes) = (a.len(), size_of_val(a));
    if n < 2 || !SWAPPED_TOGETHER.splits(bytes) {
        return a.swap_with_slice(b);
    }
    let (a, b) = (a.split_at_mut(n / 2), b.split_at_mut(n / 2));
    SWAPPED_TOGETHER.share(bytes, || swap(a.0, b.0), || swap(a.1, b.1));
}

/// Lomuto's partition without a branch: it swaps first, and then decides. Of the items before
/// `next`, the first `front` belong to the front and the others do not. Returns the number in
/// front.
#[inline(always)]
pub(crate) fn one_by_one<T>(
    items: &mut [T],
    mut front: usize,
    next: usize,
    belongs: impl Fn(&T) -> bool,
) -> usize {
    for next in next..items.len() {
        let grows = belongs(&items[next]);
        items.swap(front, next);
        front += usize::from(grows);
    }
    front
}
