//! Batcher's sorting networks over whole vectors. All of it unrolls into straight-line code.

use super::interface::Vector;

/// Sorts each column of eight rows, by odd-even mergesort.
#[inline(always)]
pub(super) fn sort_columns<V: Vector>(mut rows: [V; 8]) -> [V; 8] {
    macro_rules! order {
        ($($low:literal $high:literal),*) => {$(
            (rows[$low], rows[$high]) = rows[$low].min_max(rows[$high]);
        )*};
    }
    order!(0 1, 2 3, 4 5, 6 7);
    order!(0 2, 1 3, 4 6, 5 7, 1 2, 5 6);
    order!(0 4, 1 5, 2 6, 3 7, 2 4, 3 5, 1 2, 3 4, 5 6);
    rows
}

/// Sorts the lanes of eight vectors as one sequence. They have four or eight each.
#[inline(always)]
pub(super) fn sort<V: Vector>(rows: [V; 8]) -> [V; 8] {
    const { assert!(V::LANES == 4 || V::LANES == 8) };
    let mut rows = sort_columns(rows);
    for square in 0..8 / V::LANES {
        V::transpose(&mut rows[square * V::LANES..][..V::LANES]);
    }
    // Each column becomes a run of 8 / LANES vectors.
    let mut runs = rows;
    for row in 0..8 {
        runs[row % V::LANES * (8 / V::LANES) + row / V::LANES] = rows[row];
    }
    if V::LANES == 8 {
        merge_neighbours::<V, 1>(&mut runs);
    }
    merge_neighbours::<V, 2>(&mut runs);
    merge_neighbours::<V, 4>(&mut runs);
    runs
}

/// Merges each pair of runs of `RUN` vectors.
#[inline(always)]
fn merge_neighbours<V: Vector, const RUN: usize>(runs: &mut [V; 8]) {
    let before = *runs;
    for low in 0..8 {
        if low & RUN == 0 {
            let mirror = before[low ^ (2 * RUN - 1)].reverse();
            (runs[low], runs[low + RUN]) = before[low].min_max(mirror);
        }
    }
    sort_bitonic::<V, 8, RUN>(runs);
}

/// Sorts each bitonic sequence of `RUN` vectors, for a `RUN` of 1, 2 or 4.
#[inline(always)]
pub(super) fn sort_bitonic<V: Vector, const N: usize, const RUN: usize>(vectors: &mut [V; N]) {
    if RUN > 2 {
        order_at_distance::<V, N, 2>(vectors);
    }
    if RUN > 1 {
        order_at_distance::<V, N, 1>(vectors);
    }
    for pair in 0..N / 2 {
        let (a, b) = (2 * pair, 2 * pair + 1);
        (vectors[a], vectors[b]) = vectors[a].sort_bitonic(vectors[b]);
    }
}

/// One stage of a bitonic merge in each column.
#[inline(always)]
pub(super) fn order_at_distance<V: Vector, const N: usize, const DISTANCE: usize>(
    vectors: &mut [V; N],
) {
    for low in 0..N {
        if low & DISTANCE == 0 {
            (vectors[low], vectors[low + DISTANCE]) = vectors[low].min_max(vectors[low + DISTANCE]);
        }
    }
}

/// [`Vector::sort_bitonic`] for a back end whose `zip` alternates the lanes of two whole vectors.
/// Each zip brings the lanes at the next distance opposite each other, and one more restores them.
#[inline(always)]
pub(super) fn sort_bitonic_by_zips<V: Vector>(a: V, b: V, zip: impl Fn(V, V) -> (V, V)) -> (V, V) {
    let (mut a, mut b) = zip(a, b);
    for _ in 0..V::LANES.ilog2() {
        (a, b) = a.min_max(b);
        (a, b) = zip(a, b);
    }
    (a, b)
}

/// [`Vector::transpose`] for such a back end: log₂ `N` perfect shuffles of its `N` rows.
#[inline(always)]
pub(super) fn transpose_by_zips<V: Vector, const N: usize>(
    rows: &mut [V],
    zip: impl Fn(V, V) -> (V, V),
) {
    let rows: &mut [V; N] = rows.try_into().expect("a square");
    for _ in 0..N.ilog2() {
        let before = *rows;
        for row in 0..N / 2 {
            (rows[2 * row], rows[2 * row + 1]) = zip(before[row], before[row + N / 2]);
        }
    }
}
