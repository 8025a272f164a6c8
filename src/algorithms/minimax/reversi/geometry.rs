//! Sets of squares. A set is a `u64`, with a1 in the lowest bit and h8 in the highest.

pub(super) const CORNERS: u64 = 0x8100_0000_0000_0081;
pub(super) const CENTRE: u64 = 0x0000_0018_1800_0000;
pub(super) const COLUMN_A: u64 = 0x0101_0101_0101_0101;
const COLUMN_H: u64 = COLUMN_A << 7;
/// Columns b to g. A run of discs that is kept to them cannot wrap around the board's side.
pub(super) const INNER_COLUMNS: u64 = !(COLUMN_A | COLUMN_H);
pub(super) const END_ROWS: u64 = 0xff00_0000_0000_00ff;
pub(super) const EDGES: u64 = END_ROWS | !INNER_COLUMNS;

/// The distances between neighbours along a row, a column and the two diagonals.
pub(super) const STEPS: [u64; 4] = [1, 8, 9, 7];
/// Where each of [`STEPS`] can land, going towards h8.
pub(super) const LANDINGS_UP: [u64; 4] = [!COLUMN_A, !0, !COLUMN_A, !COLUMN_H];
/// Where each of [`STEPS`] can land, going towards a1.
pub(super) const LANDINGS_DOWN: [u64; 4] = [!COLUMN_H, !0, !COLUMN_H, !COLUMN_A];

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

#[inline(always)]
pub(super) fn count(set: u64) -> i32 {
    set.count_ones() as i32
}

/// The squares that have a neighbour in `set`.
#[inline(always)]
pub(super) fn around(set: u64) -> u64 {
    let sides = (set << 1 & !COLUMN_A) | (set >> 1 & !COLUMN_H);
    sides | (sides | set) << 8 | (sides | set) >> 8
}

/// The quadrants of the board with an odd number of `empty` squares. Who plays there first can
/// hope to play there last.
#[inline(always)]
pub(super) fn odd_quadrants(empty: u64) -> u64 {
    let mut parity = empty ^ empty >> 1;
    for step in [2, 8, 16] {
        parity ^= parity >> step;
    }
    (parity & 0x11_0000_0011) * 0x0f0f_0f0f
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quadrants_are_odd_by_their_own_empty_squares() {
        assert_eq!(odd_quadrants(1 << 3 | 1 << 4 | 1 << 31), 0x0f0f_0f0f);
        assert_eq!(odd_quadrants(1 << 63 | 1 << 32), 0xffff_ffff << 32);
    }
}
