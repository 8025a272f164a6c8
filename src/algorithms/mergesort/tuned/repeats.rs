//! Cheap tests of a sample, to find out whether keys repeat.
//!
//! Merges move every element on every level, however few the keys. So frequent keys are set aside
//! first, which takes O(n log k) for k distinct ones, and only the others are merged.

/// Estimates the number of distinct keys from the ties in a sample, if each key occurs about 16
/// times or more. Comparing all pairs of √n / 2 elements costs an eighth of one level of merges.
/// There must be at least four items.
#[inline(always)]
pub(super) fn few_distinct<T>(
    items: &[T],
    largest_sample: usize,
    equal: impl Fn(&T, &T) -> bool,
) -> Option<usize> {
    let size = (items.len().isqrt() / 2).clamp(4, largest_sample);
    let stride = stride(items.len(), size);
    let (mut pairs, mut ties) = (0, 0);
    for next in 1..size {
        let item = &items[next * stride];
        ties += (0..next).filter(|&other| equal(&items[other * stride], item)).count();
        pairs += next;
        if ties >= 8 {
            break;
        }
    }
    (ties > usize::from(size > 8)).then(|| pairs / ties)
}

/// The distance between the elements of a sample: odd, so as not to fall in step with data whose
/// period is a power of two.
#[inline(always)]
pub(super) fn stride(n: usize, sample: usize) -> usize {
    (n / sample - 1) | 1
}

/// Where to start setting keys aside, given a leading run of `head`. A short run is not worth the
/// merge that keeping it would take.
#[inline(always)]
pub(super) fn first_unsorted(n: usize, head: usize) -> usize {
    if head >= (n / 2).max(256) { head } else { 0 }
}
