//! What Reversi players look at, as numbers for the evaluation to weigh.

use super::back_end::BackEnd;
use super::discs::Discs;
use super::geometry::{CORNERS, EDGES, around, count, odd_quadrants};
use super::stability::{anchored, most_stable};

pub(super) const FEATURES: usize = 24;
/// Features are in sixteenths, for the sake of the square roots.
pub(super) const ONE: i32 = 16;

/// What the weights apply to, given the moves that each side has.
#[inline(always)]
pub(super) fn features(
    cpu: impl BackEnd,
    discs: Discs,
    moves: u64,
    replies: u64,
) -> [i32; FEATURES] {
    let (Discs { own, other }, empty) = (discs, discs.empty());
    // The squares next to an empty corner tend to give it away.
    let risky = around(empty & CORNERS);
    let (frontier, odd) = (around(empty), odd_quadrants(empty));
    let anchored = anchored(own) | anchored(other);
    let stable = most_stable(cpu, discs, anchored);
    // An empty square that no other touches is a move that gives nothing away.
    let (lone, only_ours, only_theirs) = (empty & !frontier, moves & !replies, replies & !moves);
    // A gap in an edge between two discs of one colour lets the other colour wedge in.
    let gaps = |set: u64| ONE * count(empty & between(set));
    let lead = |set: u64| ONE * (count(own & set) - count(other & set));
    [
        ONE,
        ONE * (count(empty) & 1),
        root(moves),
        root(replies),
        root(moves & !risky),
        root(replies & !risky),
        root(moves & CORNERS),
        root(replies & CORNERS),
        root(only_ours & odd),
        root(only_theirs & odd),
        root(only_theirs),
        root(only_theirs & CORNERS),
        ONE * (count(lone & only_ours) - count(lone & only_theirs)),
        root(lone & moves & replies),
        root(empty & around(other)) - root(empty & around(own)),
        lead(!0),
        lead(frontier & !stable),
        lead(CORNERS),
        lead(risky & !EDGES),
        lead(risky & EDGES),
        lead(EDGES),
        lead(stable),
        gaps(own) - gaps(other),
        lead(around(anchored) & !EDGES),
    ]
}

/// The square root of the size of `set`: the first moves matter more than the tenth.
#[inline(always)]
fn root(set: u64) -> i32 {
    static ROOTS: [u8; 65] = {
        let (mut roots, mut n) = ([0; 65], 0);
        while n <= 64 {
            roots[n as usize] = (n * ONE * ONE).isqrt() as u8;
            n += 1;
        }
        roots
    };
    ROOTS[set.count_ones() as usize].into()
}

/// The squares of the edges whose two neighbours along the edge are in `set`.
#[inline(always)]
fn between(set: u64) -> u64 {
    set << 1 & set >> 1 & 0x7e00_0000_0000_007e | set << 8 & set >> 8 & 0x0081_8181_8181_8100
}
