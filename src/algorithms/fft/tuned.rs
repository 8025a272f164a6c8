//! The textbook's recursion, two levels at a time, with loops for a leaf.
//!
//! The first two levels split the signal into four transforms that do the same to different data.
//! Those run side by side in the lanes of vectors, so no level below needs a shuffle.

use super::butterfly::{Lanes, butterfly, combine};
use super::complex::Complex;
use super::twiddles;
use crate::algorithms::vectorised::vectorised;

/// The length of `signal` is a power of two.
pub(super) fn transform(signal: &mut [Complex], cutoff: usize) {
    match signal {
        [_] => return,
        [a, b] => return (*a, *b) = (*a + *b, *a - *b),
        _ => {}
    }
    let n = signal.len();
    let mut parts = Vec::with_capacity(n / 4);
    append_transform(signal.as_chunks().0, 1, n / 4, &mut parts, (cutoff / 4).max(4));
    vectorised(
        #[inline(always)]
        |_| join_lanes(&parts, signal),
    );
}

/// Appends the transform of `n` points of `signal` that lie `stride` apart.
fn append_transform(
    signal: &[[Complex; 4]],
    stride: usize,
    n: usize,
    out: &mut Vec<Lanes>,
    cutoff: usize,
) {
    if n <= cutoff {
        return vectorised(
            #[inline(always)]
            |_| append_leaf(signal, stride, n, out),
        );
    }
    let start = out.len();
    for first in [0, 2, 1, 3] {
        append_transform(&signal[first * stride..], 4 * stride, n / 4, out, cutoff);
    }
    join_quarters(&mut out[start..], n);
}

/// The recursion from the bottom up. Its leaves take the points in bit-reversed order.
#[inline(always)]
fn append_leaf(signal: &[[Complex; 4]], stride: usize, n: usize, out: &mut Vec<Lanes>) {
    if n == 1 {
        return out.push(Lanes::pack(&signal[0]));
    }
    let start = out.len();
    let mut size = if n.ilog2() % 2 == 1 { 2 } else { 4 };
    let groups = n / size;
    for group in 0..groups {
        let first = group.reverse_bits().unbounded_shr(usize::BITS - groups.ilog2());
        let point = |place: usize| Lanes::pack(&signal[(first + place * groups) * stride]);
        if size == 2 {
            out.extend([point(0) + point(1), point(0) - point(1)]);
        } else {
            out.extend(butterfly([point(0), point(1), point(2), point(3)]));
        }
    }
    while size < n {
        size *= 4;
        join_quarters(&mut out[start..], size);
    }
}

/// Makes one transform of each `n` points. Their quarters hold the transforms of every fourth
/// point, from the points 0, 2, 1 and 3 on.
fn join_quarters(points: &mut [Lanes], n: usize) {
    let twiddles = twiddles::of(n);
    vectorised(
        #[inline(always)]
        |_| {
            for part in points.chunks_exact_mut(n) {
                let [a, b, c, d] = quarters(part, twiddles.len());
                for (k, twiddles) in twiddles.iter().enumerate() {
                    [a[k], b[k], c[k], d[k]] = combine([a[k], c[k], b[k], d[k]], twiddles);
                }
            }
        },
    );
}

#[inline(always)]
fn join_lanes(parts: &[Lanes], spectrum: &mut [Complex]) {
    let twiddles = twiddles::of(spectrum.len());
    let [a, b, c, d] = quarters(spectrum, parts.len());
    for (k, (part, twiddles)) in parts.iter().zip(twiddles).enumerate() {
        [a[k], b[k], c[k], d[k]] = combine(part.unpack(), twiddles);
    }
}

#[inline(always)]
fn quarters<T>(points: &mut [T], length: usize) -> [&mut [T]; 4] {
    let (a, rest) = points.split_at_mut(length);
    let (b, rest) = rest.split_at_mut(length);
    let (c, rest) = rest.split_at_mut(length);
    [a, b, c, &mut rest[..length]]
}
