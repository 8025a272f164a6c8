//! Quicksort as it is taught: put the last element in its place, then sort both sides of it.
//!
//! Work: T(n) = 2T(n/2) + n = Θ(n log n) on random input, and T(n) = T(n − 1) + n = Θ(n²) on
//! sorted input. The `textbook` variant is this function over a `Fork`, in `forked.rs`.

#[cfg_attr(not(test), allow(dead_code, reason = "it is here to be read, and is run by the tests"))]
pub(super) fn quicksort<T: Ord>(items: &mut [T]) {
    if items.len() < 2 {
        return;
    }
    let place = partition(items);
    quicksort(&mut items[..place]);
    quicksort(&mut items[place + 1..]);
}

/// Lomuto's partition around the last element. Returns the place where that element ends up.
pub(super) fn partition<T: Ord>(items: &mut [T]) -> usize {
    let last = items.len() - 1;
    let mut place = 0;
    for next in 0..last {
        if items[next] <= items[last] {
            items.swap(place, next);
            place += 1;
        }
    }
    items.swap(place, last);
    place
}
