//! The linear recursion with blocks for leaves.
//!
//! Vector code cuts a block into strips, one a lane, and finds their sums but no indices. So the
//! recursion only learns in which strips the best range starts and ends. It then runs again on
//! those two, and so on until they are single elements.

pub(super) mod bounded;

use super::baselines::kadane;
use super::linear::Summary;
use super::scan::{at_places, scan};
use super::vector::{BackEnd, STRIPS, Sums, strip_length};
use super::{Element, Subarray};
use crate::algorithms::fork::{Fork, Parallel};

/// The elements in a leaf. Long strips stream better from memory, but short ones take less time to
/// search again.
pub(super) const BLOCK: usize = STRIPS * (16_384 + 16);
const _: () = assert!(BLOCK <= bounded::LONGEST_BLOCK);

/// Shorter blocks are scanned, since setting the lanes up would cost more than they save.
pub(super) const SHORTEST_BLOCK: usize = 512;

/// The grain of [`par_find`], in elements: some 30 µs of work.
const TUNED_GRAIN: usize = 1 << 18;

/// Inputs of up to this many bytes stay on one thread. They are done in about the time that it
/// takes to wake a second one.
const SEQUENTIAL_BYTES: usize = 4 << 20;

/// Finds the range with the largest sum, using the vector instructions that this CPU has.
///
/// Takes Θ(n) time and Θ(log n) stack, and allocates nothing.
///
/// ```
/// use recurve::max_subarray::find;
///
/// let changes = [-2i32, 1, -3, 4, -1, 2, 1, -5, 4];
/// let best = find(&changes).unwrap();
/// assert_eq!(best.sum, 6);
/// assert_eq!(changes[best.range], [4, -1, 2, 1]);
/// assert_eq!(find::<i32>(&[]), None);
/// ```
#[inline]
pub fn find<T: Element>(values: &[T]) -> Option<Subarray<T::Sum>> {
    best(values, false)
}

/// Like [`find`], on the current rayon pool once the slice is long enough to gain from it.
///
/// The answer is that of `find` to the last bit, for floats too, with any number of threads.
///
/// ```
/// let best = recurve::max_subarray::par_find(&vec![i32::MAX; 3_000_000]).unwrap();
/// assert_eq!(best.sum, 3_000_000 * i64::from(i32::MAX));
/// ```
#[inline]
pub fn par_find<T: Element>(values: &[T]) -> Option<Subarray<T::Sum>> {
    best(values, true)
}

/// `find` and `par_find` both start here, so that a short slice costs the same in both.
#[inline(never)]
fn best<T: Element>(values: &[T], may_fork: bool) -> Option<Subarray<T::Sum>> {
    if values.len() < SHORTEST_BLOCK { kadane(values) } else { best_of_many(values, may_fork) }
}

#[inline(never)]
fn best_of_many<T: Element>(values: &[T], may_fork: bool) -> Option<Subarray<T::Sum>> {
    // From outside the pool, a worker must be woken and then the caller: that is worth it from
    // twice the size. Short slices are ruled out first, so that they do not start the global pool.
    let bytes = size_of_val(values);
    let alone = !may_fork
        || bytes <= SEQUENTIAL_BYTES
        || (bytes <= 2 * SEQUENTIAL_BYTES && rayon::current_thread_index().is_none())
        || rayon::current_num_threads() == 1;
    let back_end = BackEnd::best();
    if alone && T::suits_kadane(back_end, values) {
        return kadane(values);
    }
    // A join costs almost nothing compared with a block, so the sequential search uses the parallel
    // recursion too, with a grain that is never reached.
    let grain = if alone { usize::MAX } else { TUNED_GRAIN };
    Some(search(Parallel::with_grain(grain), values, back_end))
}

/// Some neighbouring elements, by their indices in the whole input.
#[derive(Clone, Copy, PartialEq)]
struct Part {
    start: usize,
    len: usize,
}

impl Part {
    fn split_at(self, len: usize) -> (Self, Self) {
        (Self { len, ..self }, Self { start: self.start + len, len: self.len - len })
    }
}

/// `values` is not empty.
pub(super) fn search<T: Element>(
    fork: impl Fork,
    values: &[T],
    back_end: BackEnd,
) -> Subarray<T::Sum> {
    let look_at = |part: Part| summarise(fork, values, part, back_end);
    let (mut sum, mut first, mut last) = look_at(Part { start: 0, len: values.len() }).best;
    while first == last && first.len > 1 {
        (sum, first, last) = look_at(first).best;
    }
    while first.len > 1 {
        first = look_at(first).suffix.1;
    }
    while last.len > 1 {
        last = look_at(last).prefix.1;
    }
    Subarray { sum, range: first.start..last.start + 1 }
}

/// `part` is not empty. The cuts depend on its length alone, and so does the rounding of floats.
fn summarise<T: Element>(
    fork: impl Fork,
    values: &[T],
    part: Part,
    back_end: BackEnd,
) -> Summary<T::Sum, Part> {
    if part.len <= BLOCK {
        fork.count(part.len as u64);
        return leaf(values, part, back_end);
    }
    let (left, right) = part.split_at(part.len.div_ceil(BLOCK) / 2 * BLOCK);
    let (left, right) = fork.join(
        part.len,
        || summarise(fork, values, left, back_end),
        || summarise(fork, values, right, back_end),
    );
    left.then(right)
}

fn leaf<T: Element>(values: &[T], part: Part, back_end: BackEnd) -> Summary<T::Sum, Part> {
    let block = &values[part.start..][..part.len];
    let at = |index: usize| Part { start: part.start + index, len: 1 };
    if part.len < SHORTEST_BLOCK {
        return at_places(scan(block), at);
    }
    let len = strip_length(part.len);
    let narrow = T::narrow(back_end, &block[..STRIPS * len]);
    if narrow.is_none()
        && let Some(exact) = bounded::summarise(block, back_end)
    {
        return at_places(exact, at);
    }
    let Some(sums) = narrow.or_else(|| T::wide(back_end, &block[..STRIPS * len])) else {
        return at_places(scan(block), at);
    };
    let strip = |lane: usize| {
        let Sums { total, prefix, suffix, best } = sums[lane];
        let at = Part { start: part.start + lane * len, len };
        Summary { total, prefix: (prefix, at), suffix: (suffix, at), best: (best, at, at) }
    };
    let strips = (1..STRIPS).map(strip).fold(strip(0), Summary::then);
    match part.split_at(STRIPS * len) {
        (_, Part { len: 0, .. }) => strips,
        (_, rest) => strips.then(leaf(values, rest, back_end)),
    }
}
