//! Copies between the quadrants of a matrix in rows and the layout of the tuned recursion.
//!
//! There, a matrix is its four quadrants one after the other, and so on down to the leaves, which
//! are in rows. Zeros fill it up to a side that can be halved all the way.

use std::ops::Range;

use super::sums::update;

#[derive(Clone, Copy)]
pub(super) enum Quadrant {
    Q11,
    Q12,
    Q21,
    Q22,
}

/// A quadrant with its sign in a sum.
pub(super) type Term = (f64, Quadrant);

#[derive(Clone, Copy)]
pub(super) struct Layout {
    side: usize,
    leaf: usize,
    /// The leaves along the side of a quadrant: a power of two.
    leaves: usize,
}

impl Layout {
    /// Halves `side`, which is above `cutoff`, until it is not.
    pub(super) fn new(side: usize, cutoff: usize) -> Self {
        let parts = side.div_ceil(cutoff).next_power_of_two();
        Self { side, leaf: side.div_ceil(parts), leaves: parts / 2 }
    }

    pub(super) fn leaf(self) -> usize {
        self.leaf
    }

    pub(super) fn quadrant_entries(self) -> usize {
        (self.leaf * self.leaves).pow(2)
    }

    /// Overwrites `sum` with a sum of quadrants of `matrix`.
    pub(super) fn gather(self, matrix: &[f64], terms: &[Term], sum: &mut [f64]) {
        self.each_run(&mut |start, run| {
            let run = &mut sum[run];
            run.fill(0.0);
            for &(sign, quadrant) in terms {
                update(1.0, run, sign, &matrix[self.under(quadrant, start)]);
            }
        });
    }

    /// Adds `product` to each of some quadrants of `matrix`.
    pub(super) fn scatter(self, product: &[f64], terms: &[Term], matrix: &mut [f64]) {
        self.each_run(&mut |start, run| {
            for &(sign, quadrant) in terms {
                update(1.0, &mut matrix[self.under(quadrant, start)], sign, &product[run.clone()]);
            }
        });
    }

    /// Visits each row of each leaf of a quadrant, in the order of the matrix. It gives the row and
    /// the column where that starts in the quadrant, and its place in the layout.
    fn each_run(self, visit: &mut dyn FnMut((usize, usize), Range<usize>)) {
        // A leaf's number interleaves the bits of its two coordinates.
        let spaced = |index: usize| -> usize {
            (0..self.leaves.ilog2()).map(|bit| (index & 1 << bit) << bit).sum()
        };
        for row in 0..self.leaves * self.leaf {
            let (down, within) = (2 * spaced(row / self.leaf), row % self.leaf);
            for across in 0..self.leaves {
                let place = ((down + spaced(across)) * self.leaf + within) * self.leaf;
                visit((row, across * self.leaf), place..place + self.leaf);
            }
        }
    }

    /// The entries of the matrix under a row of a leaf: fewer or none at its edge.
    fn under(self, quadrant: Quadrant, (row, column): (usize, usize)) -> Range<usize> {
        let (half, side) = (self.leaves * self.leaf, self.side);
        let (row, column) =
            (row + quadrant as usize / 2 * half, column + quadrant as usize % 2 * half);
        if row >= side || column >= side {
            return 0..0;
        }
        row * side + column..row * side + side.min(column + self.leaf)
    }
}
