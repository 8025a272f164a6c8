//! The two operations that Reversi spends its time in: finding moves, and flipping discs.
//!
//! A set of squares is a `u64`, with a1 in the lowest bit and h8 in the highest.

use crate::minimax::board::Square;

/// Columns b to g. A run of discs that is kept to them cannot wrap around the board's side.
pub(super) const INNER_COLUMNS: u64 = 0x7e7e_7e7e_7e7e_7e7e;

/// The distances between neighbours along a row, a column and the two diagonals.
pub(super) const STEPS: [u64; 4] = [1, 8, 9, 7];

/// The squares seen from one square, along each of [`STEPS`].
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Rays {
    /// Towards h8.
    pub(super) up: [u64; 4],
    /// Towards a1.
    pub(super) down: [u64; 4],
}

pub(super) static RAYS: [Rays; 64] = {
    const fn ray(square: usize, rows: i32, columns: i32) -> u64 {
        let (mut row, mut column) = (square as i32 / 8 + rows, square as i32 % 8 + columns);
        let mut ray = 0;
        while matches!((row, column), (0..8, 0..8)) {
            ray |= 1 << (8 * row + column);
            (row, column) = (row + rows, column + columns);
        }
        ray
    }
    let (mut rays, mut i) = ([Rays { up: [0; 4], down: [0; 4] }; 64], 0);
    while i < 64 {
        rays[i].up = [ray(i, 0, 1), ray(i, 1, 0), ray(i, 1, 1), ray(i, 1, -1)];
        rays[i].down = [ray(i, 0, -1), ray(i, -1, 0), ray(i, -1, -1), ray(i, -1, 1)];
        i += 1;
    }
    rays
};

/// An instruction set. Holding one proves that this processor has it.
pub(super) trait Kernel: Copy + Send + Sync {
    /// The squares on which `own` can play.
    fn moves(self, own: u64, other: u64) -> u64;

    /// The discs of `other` that `own` flips by playing on the empty `square`.
    fn flips(self, own: u64, other: u64, square: Square) -> u64;

    /// Calls a function compiled for this instruction set. Only what is inlined into `body`
    /// gains from that, so `body` and its helpers are `#[inline(always)]`.
    fn enter<T>(self, body: impl FnOnce() -> T) -> T;
}

/// Evaluates an expression with the best kernel that this processor has.
macro_rules! with_kernel {
    (|$kernel:ident| $body:expr) => {
        'chosen: {
            use $crate::minimax::reversi::kernel::{Kernel, Portable};
            #[cfg(target_arch = "x86_64")]
            if let Some($kernel) = $crate::minimax::reversi::avx2::Avx2::detect() {
                break 'chosen Kernel::enter(
                    $kernel,
                    #[inline(always)]
                    move || $body,
                );
            }
            let $kernel = Portable;
            break 'chosen Kernel::enter($kernel, move || $body);
        }
    };
}
pub(super) use with_kernel;

/// One direction at a time, on any processor.
#[derive(Clone, Copy)]
pub(super) struct Portable;

impl Kernel for Portable {
    #[inline]
    fn moves(self, own: u64, other: u64) -> u64 {
        let mut moves = 0;
        for step in STEPS {
            let through = if step == 8 { other } else { other & INNER_COLUMNS };
            let (mut up, mut down) = (own, own);
            for _ in 0..6 {
                up |= through & up << step;
                down |= through & down >> step;
            }
            moves |= (up & through) << step | (down & through) >> step;
        }
        moves & !(own | other)
    }

    #[inline]
    fn flips(self, own: u64, other: u64, square: Square) -> u64 {
        let Rays { up, down } = &RAYS[square.index()];
        let mut flips = 0;
        for (up, down) in up.iter().zip(down) {
            let ends = up & !other;
            let end = ends & ends.wrapping_neg() & own;
            flips |= up & end.saturating_sub(1);
            let end = 1 << (down & !other | 1).ilog2() & down & own;
            flips |= down & (end << 1).wrapping_neg();
        }
        flips
    }

    #[inline(never)]
    fn enter<T>(self, body: impl FnOnce() -> T) -> T {
        body()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::minimax::board::Squares;
    use crate::seeded::Seeded;

    fn flips_by_walking(own: u64, other: u64, square: Square) -> u64 {
        let mut flips = 0;
        for (rows, columns) in (0..9).map(|i| (i / 3 - 1, i % 3 - 1)) {
            let (mut row, mut column, mut run) = (square.row() as i32, square.column() as i32, 0);
            loop {
                (row, column) = (row + rows, column + columns);
                let on_board = (0..8).contains(&row) && (0..8).contains(&column);
                let bit = if on_board { 1 << (8 * row + column) } else { 0 };
                if bit & other == 0 {
                    flips |= if bit & own != 0 { run } else { 0 };
                    break;
                }
                run |= bit;
            }
        }
        flips
    }

    fn check(kernel: impl Kernel) {
        let mut random = Seeded::new(8);
        for round in 0..6000 {
            let [a, b, c, d] = std::array::from_fn(|_| random.next_u64());
            // Lopsided boards have the long runs.
            let (discs, mine) = (a | b, [c, c & d, c & d & random.next_u64()][round % 3]);
            let (own, other) = (discs & mine, discs & !mine);
            let mut moves = 0;
            for square in Squares(!discs) {
                let flips = flips_by_walking(own, other, square);
                assert_eq!(kernel.flips(own, other, square), flips, "{own:x} {other:x} {square}");
                moves |= if flips != 0 { square.bit() } else { 0 };
            }
            assert_eq!(kernel.moves(own, other), moves, "{own:x} {other:x}");
        }
    }

    #[test]
    fn every_kernel_agrees_with_a_walk_over_the_board() {
        check(Portable);
        with_kernel!(|kernel| check(kernel));
    }
}
