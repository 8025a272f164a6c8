//! The leaf sort and the merge, for any [`Vector`].
//!
//! The merge works in blocks. Lay the next block of one run against the next block of the other,
//! reversed: the smaller value of each pair belongs to the next block of output, and these form a
//! bitonic sequence. Counting where they came from moves the cursors. The larger values are simply
//! read again, so only half of a bitonic merge is computed, and no step waits for a network.

use std::hint::select_unpredictable;
use std::mem::MaybeUninit;

use super::{Vector, network};
use crate::mergesort::tuned::kernel::copy_bits;

/// The vectors in a block: half a leaf.
const BLOCK: usize = 4;

/// How far ahead of its six cursors a merge asks for memory. It gains a tenth at 2^20 keys.
const PREFETCH_BYTES: usize = 512;

/// [`Kernel::sort_leaf`](crate::mergesort::tuned::kernel::Kernel::sort_leaf).
///
/// # Safety
///
/// `V` is supported.
#[inline(always)]
pub(super) unsafe fn sort_leaf<V: Vector>(items: &[V::Lane], out: &mut [MaybeUninit<V::Lane>]) {
    if items.len() == 8 * V::LANES && out.len() == items.len() {
        // SAFETY: Both slices are eight vectors long.
        unsafe { store(network::sort(load::<V, 8>(items.as_ptr())), out.as_mut_ptr().cast()) }
    } else {
        // SAFETY: The caller vouches for `V`.
        unsafe { sort_padded::<V>(items, &[], out) }
    }
}

/// Sorts two slices that together fill no more than a leaf.
///
/// # Safety
///
/// `V` is supported.
#[inline(always)]
unsafe fn sort_padded<V: Vector>(a: &[V::Lane], b: &[V::Lane], out: &mut [MaybeUninit<V::Lane>]) {
    let mut padded = V::PADDING;
    let padded = &mut padded.as_mut()[..8 * V::LANES];
    padded[..a.len()].copy_from_slice(a);
    if !b.is_empty() {
        padded[a.len()..][..b.len()].copy_from_slice(b);
    }
    // SAFETY: `padded` is eight vectors long.
    unsafe { store(network::sort(load::<V, 8>(padded.as_ptr())), padded.as_mut_ptr()) };
    copy_bits(&padded[..a.len() + b.len()], out);
}

/// [`Kernel::merge`](crate::mergesort::tuned::kernel::Kernel::merge), from both ends at once: the two
/// chains of loads and counts hide each other's latency.
///
/// # Safety
///
/// `V` is supported.
#[inline(always)]
pub(super) unsafe fn merge<V: Vector>(
    left: &[V::Lane],
    right: &[V::Lane],
    out: &mut [MaybeUninit<V::Lane>],
) {
    assert_eq!(left.len() + right.len(), out.len());
    let block = BLOCK * V::LANES;
    let (mut i, mut j, mut i_end, mut j_end) = (0, 0, left.len(), right.len());
    // One end may read what the other has taken: it loses every comparison. So two runs of the
    // same whole number of blocks are merged by this loop alone.
    for _ in 0..out.len() / (2 * block) {
        if i + block > left.len() || j + block > right.len() || i_end < block || j_end < block {
            break;
        }
        let (left, right, out) =
            (left.as_ptr(), right.as_ptr(), out.as_mut_ptr().cast::<V::Lane>());
        let (i_last, j_last) = (i_end - block, j_end - block);
        // SAFETY: Each run has a block after its front cursor and one before its back cursor, and
        // so `out` has one at their sums.
        unsafe {
            let (front, back) = (out.add(i + j), out.add(i_last + j_end));
            let (first, last) =
                ((left.add(i), right.add(j)), (left.add(i_last), right.add(j_last)));
            let ahead = PREFETCH_BYTES / size_of::<V::Lane>();
            for stream in [first.0, first.1, front, front.add(block / 2)] {
                V::prefetch(stream.wrapping_add(ahead));
            }
            for stream in [last.0, last.1, back, back.add(block / 2)] {
                V::prefetch(stream.wrapping_sub(ahead));
            }
            let (low, _, from_right) = cross::<V>(load(first.0), load(first.1));
            let (_, high, from_left) = cross::<V>(load(last.0), load(last.1));
            (i, j) = (i + block - from_right, j + from_right);
            (i_end, j_end) = (i_end - from_left, j_last + from_left);
            if (from_right | from_left).is_multiple_of(block) {
                // Each end took a whole block from one run, as is usual among few distinct keys.
                store::<V, BLOCK>(
                    load(select_unpredictable(from_right == 0, first.0, first.1)),
                    front,
                );
                store::<V, BLOCK>(load(select_unpredictable(from_left == 0, last.1, last.0)), back);
            } else {
                store(sorted(low), front);
                store(sorted(high), back);
            }
        }
    }
    if i + j < i_end + j_end {
        let out = &mut out[i + j..i_end + j_end];
        // SAFETY: The caller vouches for `V`.
        unsafe { merge_rest::<V>(&left[i..i_end], &right[j..j_end], out) };
    }
}

/// Merges two runs, of which one is shorter than a block.
///
/// # Safety
///
/// `V` is supported.
#[inline(always)]
unsafe fn merge_rest<V: Vector>(a: &[V::Lane], b: &[V::Lane], out: &mut [MaybeUninit<V::Lane>]) {
    let block = BLOCK * V::LANES;
    let (short, long) = if a.len() < b.len() { (a, b) } else { (b, a) };
    assert!(short.len() < block && short.len() + long.len() == out.len());
    let (mut i, mut j) = (0, 0);
    if !short.is_empty() && long.len() >= block {
        let mut padded = V::PADDING;
        let padded = &mut padded.as_mut()[..2 * block];
        padded[..short.len()].copy_from_slice(short);
        while j < short.len() && i + block <= long.len() {
            // SAFETY: `long` has a block at `i`, so `out` has one at `i + j`; `padded` is two
            // blocks long. `long` wins ties, so the padding is never taken.
            let from_short = unsafe {
                let (low, _, from_short) =
                    cross::<V>(load(long.as_ptr().add(i)), load(padded.as_ptr().add(j)));
                store(sorted(low), out.as_mut_ptr().add(i + j).cast());
                from_short
            };
            (i, j) = (i + block - from_short, j + from_short);
        }
    }
    if j == short.len() {
        copy_bits(&long[i..], &mut out[i + j..]);
    } else {
        // SAFETY: The caller vouches for `V`.
        unsafe { sort_padded::<V>(&long[i..], &short[j..], &mut out[i + j..]) };
    }
}

#[inline(always)]
fn sorted<V: Vector>(mut bitonic: [V; BLOCK]) -> [V; BLOCK] {
    network::sort_bitonic::<V, BLOCK, BLOCK>(&mut bitonic);
    bitonic
}

/// The smaller and the larger half of two sorted blocks, each bitonic, and how many lanes changed
/// sides. The compiler drops the half that the caller ignores.
#[inline(always)]
fn cross<V: Vector>(left: [V; BLOCK], right: [V; BLOCK]) -> ([V; BLOCK], [V; BLOCK], usize) {
    let mirror = [right[3].reverse(), right[2].reverse(), right[1].reverse(), right[0].reverse()];
    let (mut low, mut high) = (left, mirror);
    for i in 0..BLOCK {
        (low[i], high[i]) = left[i].min_max(mirror[i]);
    }
    (low, high, V::count_greater(left, mirror))
}

/// # Safety
///
/// `V` is supported, and `N` vectors can be read at `from`.
#[inline(always)]
unsafe fn load<V: Vector, const N: usize>(from: *const V::Lane) -> [V; N] {
    // SAFETY: As the caller promises.
    unsafe {
        let mut vectors = [V::load(from); N];
        for (i, vector) in vectors.iter_mut().enumerate() {
            *vector = V::load(from.add(i * V::LANES));
        }
        vectors
    }
}

/// # Safety
///
/// `N` vectors can be written at `to`.
#[inline(always)]
unsafe fn store<V: Vector, const N: usize>(vectors: [V; N], to: *mut V::Lane) {
    for (i, vector) in vectors.iter().enumerate() {
        // SAFETY: As the caller promises.
        unsafe { vector.store(to.add(i * V::LANES)) };
    }
}
