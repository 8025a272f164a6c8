//! Order that the input already has, and where to cut so as to keep it.
//!
//! The policy is Munro and Wild's peeksort: cut at the end of a run that is nearest to the middle.

use super::kernel::Kernel;

/// A part is searched for a run if it has this many leaves. A fruitless search costs a few
/// mispredicted branches, which at this size is under 1% of sorting the part.
const PEEK_LEAVES: usize = 8;

/// Plain numbers are checked this many at a time, which the compiler turns into vector code.
const BLOCK: usize = 16;

/// How many elements at each end of a part are known to be in order.
#[derive(Clone, Copy)]
pub(super) struct Known {
    pub(super) head: usize,
    pub(super) tail: usize,
}

impl Known {
    pub(super) fn covers(self, n: usize) -> bool {
        self.head.max(self.tail) >= n
    }

    /// What is known of both sides when `n` elements are cut at `at`.
    pub(super) fn cut(self, n: usize, at: usize) -> (usize, Self, Self) {
        let left = Self { head: self.head.min(at), tail: self.tail.saturating_sub(n - at) };
        let right = Self { head: self.head.saturating_sub(at), tail: self.tail.min(n - at) };
        (at, left, right)
    }
}

/// Chooses where to cut `items`, which are more than a leaf and not known to be sorted.
#[inline]
pub(super) fn choose_cut<T, K: Kernel<T>>(
    kernel: &K,
    items: &mut [T],
    known: Known,
) -> (usize, Known, Known) {
    let n = items.len();
    // On a multiple of the leaf, so that all leaves but the last are full.
    let middle = n.div_ceil(K::LEAF) / 2 * K::LEAF;
    if known.head >= middle {
        return known.cut(n, known.head);
    }
    if n - known.tail <= middle {
        return known.cut(n, n - known.tail);
    }
    if n >= PEEK_LEAVES * K::LEAF
        && let Some((start, end)) = long_run(kernel, items, known, middle)
    {
        let len = end - start;
        let cut_before = end == n || (start > 0 && middle - start <= end - middle);
        return if len == n {
            Known { head: n, tail: n }.cut(n, middle)
        } else if cut_before {
            (start, Known { tail: 0, ..known }, Known { head: len, ..known })
        } else {
            (end, Known { tail: len, ..known }, Known { head: 0, ..known })
        };
    }
    known.cut(n, middle)
}

/// The ends of the run through `middle`, if it is at least a leaf long. It ascends afterwards.
fn long_run<T, K: Kernel<T>>(
    kernel: &K,
    items: &mut [T],
    known: Known,
    middle: usize,
) -> Option<(usize, usize)> {
    let before = &items[known.head..=middle];
    let after = &items[middle..items.len() - known.tail];
    let is_less = |a: &T, b: &T| kernel.is_less(a, b);
    let long =
        |back: usize, on: usize| (back + on > K::LEAF).then_some((middle + 1 - back, middle + on));

    let rises = |a: &T, b: &T| !is_less(b, a);
    let rising = long(suffix(before, K::PLAIN, rises), prefix(after, K::PLAIN, rises));
    if rising.is_some() {
        return rising;
    }
    let falls = |a: &T, b: &T| falls(a, b, K::PLAIN, is_less);
    let (start, end) = long(suffix(before, K::PLAIN, falls), prefix(after, K::PLAIN, falls))?;
    items[start..end].reverse();
    Some((start, end))
}

/// The length of the run that `items` start with. It ascends afterwards.
#[inline]
pub(super) fn leading_run<T>(
    items: &mut [T],
    plain: bool,
    mut is_less: impl FnMut(&T, &T) -> bool,
) -> usize {
    let rising = prefix(items, plain, |a, b| !is_less(b, a));
    if rising == items.len() {
        return rising;
    }
    let falling = prefix(items, plain, |a, b| falls(a, b, plain, &mut is_less));
    if falling > rising {
        items[..falling].reverse();
    }
    falling.max(rising)
}

/// Whether most of eight samples lie in long runs.
pub(super) fn looks_ordered<T>(items: &[T], is_less: impl Fn(&T, &T) -> bool) -> bool {
    let in_a_run = |part: &&[T]| {
        let sample = &part[..part.len().min(64)];
        sample.is_sorted_by(|a, b| !is_less(b, a)) || sample.is_sorted_by(|a, b| is_less(b, a))
    };
    items.chunks(items.len() / 8 + 1).filter(in_a_run).count() > 4
}

/// Reversing a run turns its ties around, which only plain numbers do not show.
#[inline(always)]
fn falls<T>(a: &T, b: &T, plain: bool, mut is_less: impl FnMut(&T, &T) -> bool) -> bool {
    if plain { !is_less(a, b) } else { is_less(b, a) }
}

/// The length of the longest prefix in which all neighbours are `linked`.
#[inline(always)]
fn prefix<T>(items: &[T], plain: bool, mut linked: impl FnMut(&T, &T) -> bool) -> usize {
    let mut len = items.len().min(1);
    while plain
        && items[len.saturating_sub(1)..].first_chunk().is_some_and(|block| all(block, &mut linked))
    {
        len += BLOCK;
    }
    while len < items.len() && linked(&items[len - 1], &items[len]) {
        len += 1;
    }
    len
}

/// The length of the longest suffix in which all neighbours are `linked`. There is an element.
#[inline(always)]
fn suffix<T>(items: &[T], plain: bool, mut linked: impl FnMut(&T, &T) -> bool) -> usize {
    let mut start = items.len() - 1;
    while plain && items[..=start].last_chunk().is_some_and(|block| all(block, &mut linked)) {
        start -= BLOCK;
    }
    while start > 0 && linked(&items[start - 1], &items[start]) {
        start -= 1;
    }
    items.len() - start
}

#[inline(always)]
fn all<T>(block: &[T; BLOCK + 1], mut linked: impl FnMut(&T, &T) -> bool) -> bool {
    (0..BLOCK).fold(true, |all, i| all & linked(&block[i], &block[i + 1]))
}
