//! Strassen's multiplication as it is taught: seven products of quadrants in place of eight.
//!
//! Work: T(n) = 7T(n/2) + n² = Θ(n^2.807). Span: Θ(n²), because the sums are serial.

use super::matrix::Matrix;
use crate::algorithms::fork::Fork;

pub(super) fn multiply(fork: impl Fork, a: &Matrix, b: &Matrix) -> Matrix {
    let n = a.side;
    fork.show(&a.cells);
    fork.show(&b.cells);
    if n == 1 {
        fork.count(1);
        return Matrix { side: 1, cells: vec![a.cells[0] * b.cells[0]] };
    }
    let [a11, a12, a21, a22] = &a.quadrants();
    let [b11, b12, b21, b22] = &b.quadrants();
    let factors = [
        (&(a11 + a22), &(b11 + b22)),
        (&(a21 + a22), b11),
        (a11, &(b12 - b22)),
        (a22, &(b21 - b11)),
        (&(a11 + a12), b22),
        (&(a21 - a11), &(b11 + b12)),
        (&(a12 - a22), &(b21 + b22)),
    ];
    let [m1, m2, m3, m4, m5, m6, m7] = &fork.join_each(n, factors, |(x, y)| multiply(fork, x, y));

    let c11 = &(m1 + m4) + &(m7 - m5);
    let c12 = m3 + m5;
    let c21 = m2 + m4;
    let c22 = &(m1 - m2) + &(m3 + m6);
    Matrix::from_quadrants(n, [c11, c12, c21, c22])
}
