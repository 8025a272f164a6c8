//! The steps of the tuned quicksort, which the tuned selection is made of as well.

/// The items whose comparisons fill one word.
const BLOCK: usize = u64::BITS as usize;

/// Insertion sort: the quadratic method, and the leaf.
pub(crate) fn insertion_sort<T: Ord>(items: &mut [T]) {
    for next in 1..items.len() {
        let mut place = next;
        while place > 0 && items[place] < items[place - 1] {
            items.swap(place, place - 1);
            place -= 1;
        }
    }
}

/// Moves what is less than `items[pivot]` before it, and the rest after it. Returns its new place.
pub(crate) fn partition<T: Ord>(items: &mut [T], pivot: usize) -> usize {
    items.swap(0, pivot);
    let (pivot, rest) = items.split_at_mut(1);
    let place = bring_forward(rest, |item| *item < pivot[0]);
    items.swap(0, place);
    place
}

/// After a partition that left its pivot at `place`, gathers the pivot's equals behind it, and
/// returns where they end. Without this, repeated keys would leave one at a time.
pub(crate) fn gather_equals<T: Ord>(items: &mut [T], place: usize) -> usize {
    let (low, high) = items.split_at_mut(place + 1);
    place + 1 + bring_forward(high, |item| *item <= low[place])
}

/// Moves the items that belong to the front there, and returns their number.
///
/// This is Hoare's scheme a block at a time: it notes a block's strays in the bits of a word, which
/// needs no branch and compiles to vector code for numbers, and then swaps strays of both ends.
#[inline]
fn bring_forward<T>(items: &mut [T], belongs: impl Fn(&T) -> bool) -> usize {
    let bits = |block: &[T; BLOCK]| {
        let half = |half: &[T]| (0..32).fold(0, |bits, i| bits | u32::from(belongs(&half[i])) << i);
        u64::from(half(&block[..32])) | u64::from(half(&block[32..])) << 32
    };
    let (mut low, mut high) = (0, items.len());
    let (mut low_strays, mut high_strays) = (0, 0);
    while let Some((first, rest)) = items[low..high].split_first_chunk_mut()
        && let Some(last) = rest.last_chunk_mut()
    {
        if low_strays == 0 {
            low_strays = !bits(first);
        }
        if high_strays == 0 {
            high_strays = bits(last);
        }
        while low_strays != 0 && high_strays != 0 {
            let (i, j) = (low_strays.trailing_zeros(), high_strays.trailing_zeros());
            std::mem::swap(&mut first[i as usize], &mut last[j as usize]);
            low_strays &= low_strays - 1;
            high_strays &= high_strays - 1;
        }
        low += if low_strays == 0 { BLOCK } else { 0 };
        high -= if high_strays == 0 { BLOCK } else { 0 };
    }
    // What is left goes through Lomuto's loop, which swaps first and then decides.
    let mut front = low;
    for next in low..high {
        let grows = belongs(&items[next]);
        items.swap(front, next);
        front += usize::from(grows);
    }
    front
}
