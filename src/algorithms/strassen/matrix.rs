//! Square matrices that can be added, and taken apart into quadrants.

use std::ops::{Add, Sub};

pub(super) struct Matrix {
    pub(super) side: usize,
    /// Row after row.
    pub(super) cells: Vec<f64>,
}

impl Matrix {
    /// The four quadrants in reading order. An odd side gains a row and a column of zeros.
    pub(super) fn quadrants(&self) -> [Self; 4] {
        let half = self.side.div_ceil(2);
        let mut quadrants = [(); 4].map(|()| Self { side: half, cells: vec![0.0; half * half] });
        for (index, row) in self.cells.chunks(self.side).enumerate() {
            for (quadrant, part) in quadrants[index / half * 2..].iter_mut().zip(row.chunks(half)) {
                quadrant.cells[index % half * half..][..part.len()].copy_from_slice(part);
            }
        }
        quadrants
    }

    /// Undoes [`quadrants`](Self::quadrants).
    pub(super) fn from_quadrants(side: usize, quadrants: [Self; 4]) -> Self {
        let half = side.div_ceil(2);
        let mut cells = vec![0.0; side * side];
        for (index, row) in cells.chunks_mut(side).enumerate() {
            for (quadrant, part) in quadrants[index / half * 2..].iter().zip(row.chunks_mut(half)) {
                part.copy_from_slice(&quadrant.cells[index % half * half..][..part.len()]);
            }
        }
        Self { side, cells }
    }

    fn combine(&self, other: &Self, operation: impl Fn(f64, f64) -> f64) -> Self {
        let cells = self.cells.iter().zip(&other.cells).map(|(&x, &y)| operation(x, y)).collect();
        Self { side: self.side, cells }
    }
}

impl Add for &Matrix {
    type Output = Matrix;

    fn add(self, other: Self) -> Matrix {
        self.combine(other, f64::add)
    }
}

impl Sub for &Matrix {
    type Output = Matrix;

    fn sub(self, other: Self) -> Matrix {
        self.combine(other, f64::sub)
    }
}
