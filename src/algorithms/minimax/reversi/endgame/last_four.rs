//! Two, three and four empty squares, each with code of its own.
//!
//! A mispredicted branch costs as much here as a whole move. So moves are chosen without a sort,
//! and the last two squares are played out before it is known whether they are legal.

use std::hint::{cold_path, select_unpredictable};

use super::last_flip::last_score;
use crate::algorithms::minimax::board::Square;
use crate::algorithms::minimax::reversi::back_end::BackEnd;
use crate::algorithms::minimax::reversi::discs::Discs;
use crate::algorithms::minimax::reversi::geometry::{around, odd_quadrants};

/// Below every score.
pub(crate) const NO_SCORE: i32 = -65;

/// Tests a position, given the best bound that a side's moves reach there, or [`NO_SCORE`] if it
/// has none. A pass goes round a loop, so that `best_move` is compiled only once.
#[inline(always)]
fn with_passes(
    (mut discs, mut bar): (Discs, i32),
    nodes: &mut u64,
    best_move: impl Fn(Discs, i32, &mut u64) -> i32,
) -> i32 {
    let mut passed = false;
    loop {
        match best_move(discs, bar, nodes) {
            NO_SCORE if passed => return -discs.result(),
            NO_SCORE => cold_path(),
            best => return if passed { -best } else { best },
        }
        (discs, bar, passed) = (discs.pass(), -bar, true);
        *nodes += 1;
    }
}

/// Tests a position with two empty squares.
#[inline(always)]
pub(super) fn two(cpu: impl BackEnd, discs: Discs, bar: i32, nodes: &mut u64) -> i32 {
    let empty = discs.empty();
    let (a, b) = (Square::first(empty), Square::first(empty & empty.wrapping_sub(1)));
    with_passes(
        (discs, bar),
        nodes,
        #[inline(always)]
        move |discs, bar, nodes| match in_order(cpu, discs, [a, b], bar, nodes) {
            first if first > bar => first,
            first => first.max(in_order(cpu, discs, [b, a], bar, nodes)),
        },
    )
}

#[inline(always)]
fn in_order(
    cpu: impl BackEnd,
    discs: Discs,
    [first, last]: [Square; 2],
    bar: i32,
    nodes: &mut u64,
) -> i32 {
    let flips = cpu.flips(discs.own, discs.other, first);
    *nodes += u64::from(flips != 0);
    select_unpredictable(flips != 0, -last_score(discs.other ^ flips, last, -bar), NO_SCORE)
}

/// Tests a position with three empty squares.
#[inline(always)]
pub(super) fn three(cpu: impl BackEnd, discs: Discs, bar: i32, nodes: &mut u64) -> i32 {
    by_parity(
        cpu,
        (discs, bar),
        nodes,
        #[inline(always)]
        move |child, bar, nodes| two(cpu, child, bar, nodes),
    )
}

/// Tests a position with four empty squares.
#[inline(always)]
pub(super) fn four(cpu: impl BackEnd, discs: Discs, bar: i32, nodes: &mut u64) -> i32 {
    by_parity(
        cpu,
        (discs, bar),
        nodes,
        #[inline(always)]
        move |child, bar, nodes| three(cpu, child, bar, nodes),
    )
}

/// Tests a position, given the test of its children.
#[inline(always)]
fn by_parity(
    cpu: impl BackEnd,
    test: (Discs, i32),
    nodes: &mut u64,
    below: impl Fn(Discs, i32, &mut u64) -> i32,
) -> i32 {
    with_passes(
        test,
        nodes,
        #[inline(always)]
        move |discs, bar, nodes| {
            let mut best = NO_SCORE;
            for square in ByParity::new(discs.moves(cpu), discs.empty()) {
                *nodes += 1;
                best = best.max(-below(discs.play(cpu, square), -bar, nodes));
                if best > bar {
                    break;
                }
            }
            best
        },
    )
}

/// Moves in odd quadrants first, and among equals those that no empty square touches.
pub(super) struct ByParity {
    moves: u64,
    preferred: [u64; 2],
}

impl ByParity {
    #[inline(always)]
    pub(super) fn new(moves: u64, empty: u64) -> Self {
        Self { moves, preferred: [odd_quadrants(empty), !around(empty)] }
    }
}

impl Iterator for ByParity {
    type Item = Square;

    #[inline(always)]
    fn next(&mut self) -> Option<Square> {
        let mut choice = std::num::NonZero::new(self.moves)?.get();
        for preferred in self.preferred {
            choice = select_unpredictable(choice & preferred != 0, choice & preferred, choice);
        }
        let square = Square::first(choice);
        self.moves ^= square.bit();
        Some(square)
    }
}
