//! Sorts each column of a table of vectors, by bitonic mergesort.
//!
//! Whole rows are compared with whole rows, so nothing is shuffled, counted or mispredicted. That
//! makes the k stages of the k-th level cheaper than one merge, up to a table that fills half of
//! the first-level cache. A pass takes eight rows through three stages in registers.

use super::interface::{Lane, MOST_LANES, Vector, load};
use super::network::{order_at_distance, sort_columns};

/// Sorts the `rows` vectors at `keys` into `LANES` runs of `rows` keys at `runs`.
///
/// # Safety
///
/// `V` is supported. `rows` is a multiple of 8 and of `LANES`. `table` has room for the next power
/// of two of vectors, and overlaps neither `keys` nor `runs`.
#[inline(always)]
pub(super) unsafe fn sort<V: Vector>(
    keys: *const V::Lane,
    rows: usize,
    table: *mut V,
    runs: *mut V::Lane,
) {
    // SAFETY: A span that starts within `rows` ends within their next power of two.
    unsafe {
        for row in (0..rows).step_by(8) {
            let eight = sort_columns(load::<V, 8>(keys.add(row * V::LANES)));
            table.add(row).cast::<[V; 8]>().write(eight);
        }
        let padding = V::load([V::Lane::PADDING; MOST_LANES].as_ptr());
        (rows..rows.next_power_of_two()).for_each(|row| table.add(row).write(padding));

        for level in 4..=rows.next_power_of_two().ilog2() {
            // A span whose upper half is padding is in order already.
            let span = 1 << level;
            let merged = (rows - span / 2).next_multiple_of(span);
            let mut bitonic = match level % 3 {
                1 => pass::<V, 2, true>(table, merged, span),
                2 => pass::<V, 4, true>(table, merged, span),
                _ => pass::<V, 8, true>(table, merged, span),
            };
            while bitonic > 1 {
                bitonic = pass::<V, 8, false>(table, merged.min(rows), bitonic);
            }
        }

        for row in (0..rows).step_by(V::LANES) {
            let mut square = [padding; MOST_LANES];
            let square = &mut square[..V::LANES];
            for (i, vector) in square.iter_mut().enumerate() {
                *vector = *table.add(row + i);
            }
            V::transpose(square);
            for (column, vector) in square.iter().enumerate() {
                vector.store(runs.add(column * rows + row));
            }
        }
    }
}

/// Takes each `span` that starts before `end` through log₂ `N` stages. A span is bitonic or, for
/// the `FIRST` pass of a level, two sorted halves. Returns the length of the bitonic spans it
/// leaves.
///
/// # Safety
///
/// Those spans lie within `table`, and are multiples of `N`.
#[inline(always)]
unsafe fn pass<V: Vector, const N: usize, const FIRST: bool>(
    table: *mut V,
    end: usize,
    span: usize,
) -> usize {
    let stride = span / N;
    let mut start = 0;
    while start < end {
        for offset in 0..stride {
            // A row of the lower half meets its mirror image in the upper half.
            let upper = if FIRST { stride - 1 - offset } else { offset };
            let row = |i: usize| start + i * stride + if i < N / 2 { offset } else { upper };
            // SAFETY: Each of these rows is within the span.
            unsafe {
                let mut rows = [*table.add(row(0)); N];
                for (i, vector) in rows.iter_mut().enumerate() {
                    *vector = *table.add(row(i));
                }
                for low in 0..N / 2 {
                    let high = if FIRST { N - 1 - low } else { low + N / 2 };
                    (rows[low], rows[high]) = rows[low].min_max(rows[high]);
                }
                if N > 4 {
                    order_at_distance::<V, N, 2>(&mut rows);
                }
                if N > 2 {
                    order_at_distance::<V, N, 1>(&mut rows);
                }
                for (i, vector) in rows.iter().enumerate() {
                    *table.add(row(i)) = *vector;
                }
            }
        }
        start += span;
    }
    stride
}
