//! The roots of unity that a transform of one length multiplies by. Here ω is the first nth root.
//!
//! The n factors between the two passes of a long transform are not stored. Each is a product of
//! entries from tables of about √n rows, which stay in the cache, and whose rounding errors do not
//! pile up.

use std::borrow::Cow;
use std::sync::OnceLock;

use super::points::Points;
use crate::algorithms::doubles::{Doubles, MAX_LANES};
use crate::algorithms::fft::Complex;

/// The tables for up to 2 to this power points are kept for later calls, and take under 4 MB in
/// all. A longer transform takes so long that it can work its own out each time.
const KEPT_UP_TO: usize = 22;

/// Up to this many points all n factors are stored, since they then fit the cache too.
const ALL_FACTORS_UP_TO: usize = 1 << 12;

#[derive(Clone)]
pub(super) struct Roots {
    /// The shape of the matrix that the signal is read as.
    pub(super) rows: usize,
    pub(super) columns: usize,
    /// At `step + k`, the powers 1 to 7 of the kth root of order `8 · step`.
    joins: Vec<[Complex; 7]>,
    /// ω^k for k below `columns`, and ω^(k · columns) for k below `rows`.
    fine: Vec<Complex>,
    coarse: Vec<Complex>,
    /// In lanes: ω^(row · column) for the first rows of each strip, and for the first row of each
    /// square of the first strip.
    first_rows: Vec<f64>,
    /// How many those first rows are: all, or one square.
    stored_rows: usize,
    first_strip: Vec<f64>,
}

impl Roots {
    /// For `n` points, which are at least the square of `lanes`.
    pub(super) fn of(n: usize, lanes: usize) -> Cow<'static, Self> {
        type ByLanes = [OnceLock<Box<Roots>>; MAX_LANES.ilog2() as usize];
        static KEPT: [ByLanes; KEPT_UP_TO + 1] = [const { [const { OnceLock::new() }; _] }; _];
        match KEPT.get(n.ilog2() as usize) {
            Some(kept) => {
                let kept = &kept[lanes.ilog2() as usize - 1];
                Cow::Borrowed(kept.get_or_init(|| Box::new(Self::new(n, lanes))))
            }
            None => Cow::Owned(Self::new(n, lanes)),
        }
    }

    fn new(n: usize, lanes: usize) -> Self {
        let rows = 1 << (n.ilog2() / 2);
        let columns = n / rows;
        let root = |k: usize| Complex::root_of_unity(k, n);
        let join = |place: usize| {
            let step = 1 << place.max(1).ilog2();
            std::array::from_fn(|term| {
                Complex::root_of_unity((term + 1) * (place % step), 8 * step)
            })
        };
        let in_lanes = |table: &mut Vec<f64>, row: usize, first_column: usize| {
            let roots = Vec::from_iter((0..lanes).map(|lane| root(row * (first_column + lane))));
            table.extend(roots.iter().map(|root| root.re).chain(roots.iter().map(|root| root.im)));
        };
        let (mut first_rows, mut first_strip) = (Vec::new(), Vec::new());
        let stored_rows = if n <= ALL_FACTORS_UP_TO { rows } else { lanes };
        for column in (0..columns).step_by(lanes) {
            (0..stored_rows).for_each(|row| in_lanes(&mut first_rows, row, column));
        }
        (0..rows).step_by(lanes).for_each(|row| in_lanes(&mut first_strip, row, 0));
        Self {
            rows,
            columns,
            joins: (0..columns / 4).map(join).collect(),
            fine: (0..columns).map(root).collect(),
            coarse: (0..rows).map(|k| root(k * columns)).collect(),
            first_rows,
            stored_rows,
            first_strip,
        }
    }

    /// The factors that join eight transforms of `step` points each.
    #[inline(always)]
    pub(super) fn to_join_eighths(&self, step: usize) -> &[[Complex; 7]] {
        &self.joins[step..2 * step]
    }

    /// Multiplies each entry of the strip at `column` by ω^(row · column), and transposes each of
    /// its squares.
    #[inline(always)]
    pub(super) fn scale_and_transpose<D: Doubles>(
        &self,
        cpu: D,
        strip: &mut [Points<D>],
        column: usize,
    ) {
        let (row_length, square_length) = (2 * D::LANES, 2 * D::LANES * D::LANES);
        let stored =
            &self.first_rows[2 * column * self.stored_rows..][..row_length * self.stored_rows];
        let squares = strip.chunks_exact_mut(D::LANES);
        if self.stored_rows == self.rows {
            for (square, factors) in squares.zip(stored.chunks_exact(square_length)) {
                Points::scale_and_transpose(
                    square,
                    #[inline(always)]
                    |below| Points::load_split(cpu, &factors[below * row_length..]),
                );
            }
            return;
        }
        let stored = &stored[..square_length];
        for (index, (square, top)) in
            squares.zip(self.first_strip.chunks_exact(row_length)).enumerate()
        {
            let power = index * D::LANES * column;
            let corner = self.coarse[power >> self.columns.trailing_zeros()]
                * self.fine[power & (self.columns - 1)];
            let top = Points::load_split(cpu, top) * Points::splat(cpu, corner);
            Points::scale_and_transpose(
                square,
                #[inline(always)]
                |below| match below {
                    0 => top,
                    _ => top * Points::load_split(cpu, &stored[below * row_length..]),
                },
            );
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_tables_that_are_kept_stay_under_4_mb() {
        let bytes = |power: usize| {
            let roots = Roots::new(1 << power, MAX_LANES.min(1 << (power / 2)));
            let in_lanes = size_of_val(&roots.first_rows[..]) + size_of_val(&roots.first_strip[..]);
            size_of_val(&roots.joins[..]) + 16 * (roots.rows + roots.columns) + in_lanes
        };
        assert!((2..=KEPT_UP_TO).map(bytes).sum::<usize>() < 4_000_000);
        assert!(matches!(Roots::of(2 << KEPT_UP_TO, MAX_LANES), Cow::Owned(_)));
    }
}
