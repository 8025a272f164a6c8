//! Mergesort as it is taught: sort each half, then merge the halves with two pointers.
//!
//! Work: T(n) = 2T(n/2) + n = Θ(n log n). The `textbook` variant is this function over a `Fork`, in
//! `forked.rs`. A test checks that both make the same comparisons in the same order.

#[cfg_attr(not(test), allow(dead_code, reason = "it is here to be read, and is run by the tests"))]
pub(super) fn merge_sort<T: Ord + Clone>(items: &mut [T]) {
    if items.len() < 2 {
        return;
    }
    let middle = items.len() / 2;
    let mut left = items[..middle].to_vec();
    let mut right = items[middle..].to_vec();
    merge_sort(&mut left);
    merge_sort(&mut right);
    merge(&left, &right, items);
}

/// Merges two sorted lists. A tie goes to `left`, which makes the sort stable.
pub(crate) fn merge<T: Ord + Clone>(left: &[T], right: &[T], merged: &mut [T]) {
    let (mut i, mut j) = (0, 0);
    while i < left.len() && j < right.len() {
        if left[i] <= right[j] {
            merged[i + j] = left[i].clone();
            i += 1;
        } else {
            merged[i + j] = right[j].clone();
            j += 1;
        }
    }
    while i < left.len() {
        merged[i + j] = left[i].clone();
        i += 1;
    }
    while j < right.len() {
        merged[i + j] = right[j].clone();
        j += 1;
    }
}
