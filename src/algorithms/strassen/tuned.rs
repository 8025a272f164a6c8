//! The textbook's recursion with the blocked kernel for a leaf, and with as few passes over memory
//! as it can make: at these sizes, the sums wait for memory and would eat what the products save.
//!
//! The first level forms its sums while it copies them to a [`Layout`] in which quadrants are
//! slices. The levels below take Winograd's form of the seven products, which needs 15 sums in
//! place of 18, and two quadrants of scratch.

use std::hint::black_box;

use super::blocked::Kernel;
use super::layout::{Layout, Quadrant::*, Term};
use super::sums::{assign, share_out, update};

/// The entries in a cache line. A vector that lies across two lines takes two accesses.
const LINE: usize = 8;

/// The textbook's m1 to m7: the left factor, the right factor, and where the product goes.
#[rustfmt::skip]
const PRODUCTS: [[&[Term]; 3]; 7] = [
    [&[(1.0, Q11), (1.0, Q22)],  &[(1.0, Q11), (1.0, Q22)],  &[(1.0, Q11), (1.0, Q22)]],
    [&[(1.0, Q21), (1.0, Q22)],  &[(1.0, Q11)],              &[(1.0, Q21), (-1.0, Q22)]],
    [&[(1.0, Q11)],              &[(1.0, Q12), (-1.0, Q22)], &[(1.0, Q12), (1.0, Q22)]],
    [&[(1.0, Q22)],              &[(1.0, Q21), (-1.0, Q11)], &[(1.0, Q11), (1.0, Q21)]],
    [&[(1.0, Q11), (1.0, Q12)],  &[(1.0, Q22)],              &[(-1.0, Q11), (1.0, Q12)]],
    [&[(1.0, Q21), (-1.0, Q11)], &[(1.0, Q11), (1.0, Q12)],  &[(1.0, Q22)]],
    [&[(1.0, Q12), (-1.0, Q22)], &[(1.0, Q21), (1.0, Q22)],  &[(1.0, Q11)]],
];

/// The side and the cut-off are at least 1.
pub(super) fn multiply(side: usize, a: &[f64], b: &[f64], cutoff: usize) -> Vec<f64> {
    let mut c = vec![0.0; side * side];
    if side <= cutoff {
        Kernel::new(side).multiply(a, b, &mut c);
        return c;
    }
    // A fresh page that is read first takes a second page fault when it is written.
    black_box(&mut c).fill(0.0);

    let layout = Layout::new(side, cutoff);
    let kernel = &mut Kernel::new(layout.leaf());
    let size = layout.quadrant_entries();
    // The levels below need 2/4 + 2/16 + … of a quadrant.
    let mut scratch = vec![0.0; 3 * size + 2 * size / 3 + LINE];
    let aligned = scratch.as_ptr().align_offset(size_of::<[f64; LINE]>()).min(LINE);
    let ([left, right, product], scratch) = cut(&mut scratch[aligned..], size);
    for [from_a, from_b, to_c] in PRODUCTS {
        layout.gather(a, from_a, left);
        layout.gather(b, from_b, right);
        winograd(kernel, left, right, product, scratch);
        layout.scatter(product, to_c, &mut c);
    }
    c
}

/// Overwrites `c` with `a · b`. Partial sums wait in the quadrants of `c` that are not due yet.
fn winograd(kernel: &mut Kernel, a: &[f64], b: &[f64], c: &mut [f64], scratch: &mut [f64]) {
    if c.len() == kernel.side() * kernel.side() {
        return kernel.multiply(a, b, c);
    }
    let size = c.len() / 4;
    let [a11, a12, a21, a22] = [0, 1, 2, 3].map(|quadrant| &a[quadrant * size..][..size]);
    let [b11, b12, b21, b22] = [0, 1, 2, 3].map(|quadrant| &b[quadrant * size..][..size]);
    let ([c11, c12, c21, c22], _) = cut(c, size);
    let ([x, y], scratch) = cut(scratch, size);
    let mut multiply = |a: &[f64], b: &[f64], c: &mut [f64]| winograd(kernel, a, b, c, scratch);

    assign(x, a11, -1.0, a21);
    assign(y, b22, -1.0, b12);
    multiply(x, y, c21);
    assign(x, a21, 1.0, a22);
    assign(y, b12, -1.0, b11);
    multiply(x, y, c22);
    update(1.0, x, -1.0, a11);
    update(-1.0, y, 1.0, b22);
    multiply(x, y, c12);
    update(-1.0, x, 1.0, a12);
    multiply(x, b22, c11);
    multiply(a11, b11, x);
    share_out(x, c11, c12, c21, c22);
    update(1.0, y, -1.0, b21);
    multiply(a22, y, c11);
    update(1.0, c21, -1.0, c11);
    multiply(a12, b21, c11);
    update(1.0, c11, 1.0, x);
}

/// `N` parts of `size` entries, and the rest.
fn cut<const N: usize>(mut entries: &mut [f64], size: usize) -> ([&mut [f64]; N], &mut [f64]) {
    let parts = [(); N].map(|()| entries.split_off_mut(..size).expect("room for every part"));
    (parts, entries)
}
