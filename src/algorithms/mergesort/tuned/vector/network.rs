//! Batcher's sorting networks over whole vectors. All of it unrolls into straight-line code.

use super::Vector;

/// Sorts the lanes of eight vectors as one sequence.
#[inline(always)]
pub(super) fn sort<V: Vector>(mut rows: [V; 8]) -> [V; 8] {
    macro_rules! order {
        ($($low:literal $high:literal),*) => {$(
            (rows[$low], rows[$high]) = rows[$low].min_max(rows[$high]);
        )*};
    }
    // The odd-even mergesort of each column.
    order!(0 1, 2 3, 4 5, 6 7);
    order!(0 2, 1 3, 4 6, 5 7, 1 2, 5 6);
    order!(0 4, 1 5, 2 6, 3 7, 2 4, 3 5, 1 2, 3 4, 5 6);

    // Each column becomes a run of 8 / LANES vectors, or of one.
    let mut runs = V::transpose(rows);
    if V::LANES >= 8 {
        merge_neighbours::<V, 1>(&mut runs);
    }
    if V::LANES >= 4 {
        merge_neighbours::<V, 2>(&mut runs);
    }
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

#[inline(always)]
fn order_at_distance<V: Vector, const N: usize, const DISTANCE: usize>(vectors: &mut [V; N]) {
    for low in 0..N {
        if low & DISTANCE == 0 {
            (vectors[low], vectors[low + DISTANCE]) = vectors[low].min_max(vectors[low + DISTANCE]);
        }
    }
}
