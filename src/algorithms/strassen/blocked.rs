//! The cubic method, blocked for registers and caches. It is the leaf of the tuned recursion.
#![allow(unsafe_code)]

use std::array::from_fn;

use crate::algorithms::vectorised::vectorised;

/// A tile of the product fills 12 of AVX2's 16 registers.
const ROWS: usize = 6;
const COLUMNS: usize = 8;
/// The terms of a dot product in one pass. A tile's rows of the left factor are then 12 KiB, and
/// stay in the first cache.
const DEPTH: usize = 256;
/// The lines of the right factor in one pass: 256 KiB, which stay in the second cache.
const LINES: usize = 4096;

/// A tile's width of the right factor, which is one cache line.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Line([f64; COLUMNS]);

/// The kernel for one side, with the buffers that it copies its factors to.
pub(super) struct Kernel {
    side: usize,
    /// Empty if a pass takes whole rows, which lie together already.
    left: Vec<f64>,
    /// One panel after another, each a column of lines.
    right: Vec<Line>,
}

impl Kernel {
    /// The side is at least 1.
    pub(super) fn new(side: usize) -> Self {
        let depth = side.min(DEPTH);
        let panels = side.div_ceil(COLUMNS).min(LINES / depth);
        let left = vec![0.0; if side > DEPTH { side * DEPTH } else { 0 }];
        Self { side, left, right: vec![Line([0.0; _]); panels * (depth + 1)] }
    }

    pub(super) fn side(&self) -> usize {
        self.side
    }

    /// Overwrites `product` with `a · b`.
    pub(super) fn multiply(&mut self, a: &[f64], b: &[f64], product: &mut [f64]) {
        vectorised(
            #[inline(always)]
            |fused| self.multiply_in_passes(a, b, product, fused),
        );
    }

    #[inline(always)]
    fn multiply_in_passes(&mut self, a: &[f64], b: &[f64], c: &mut [f64], fused: bool) {
        let side = self.side;
        // A spare line after each panel keeps the panels out of each other's cache sets.
        let pitch = side.min(DEPTH) + 1;
        let width = self.right.len() / pitch * COLUMNS;
        for k in (0..side).step_by(DEPTH) {
            let depth = DEPTH.min(side - k);
            for (copy, row) in self.left.chunks_exact_mut(depth).zip(a.chunks_exact(side)) {
                copy.copy_from_slice(&row[k..k + depth]);
            }
            let left = if self.left.is_empty() { a } else { &self.left };
            for first in (0..side).step_by(width) {
                let columns = first..side.min(first + width);
                for (line, row) in b[k * side..].chunks_exact(side).take(depth).enumerate() {
                    spread(&row[columns.clone()], &mut self.right[line..], pitch);
                }
                for row in (0..side).step_by(ROWS) {
                    // A tile that hangs over the edge repeats the last row, which is then dropped.
                    let rows = from_fn(|below| &left[(row + below).min(side - 1) * depth..]);
                    let panels = self.right.chunks_exact(pitch);
                    for (column, panel) in columns.clone().step_by(COLUMNS).zip(panels) {
                        let tile = tile(rows, &panel[..depth], fused);
                        store(tile, c, side, (row, column), k > 0);
                    }
                }
            }
        }
    }
}

/// Deals part of a row out to the panels. Columns past the edge keep stale numbers, which only
/// reach the part of a tile that is dropped.
#[inline(always)]
fn spread(row: &[f64], panels: &mut [Line], pitch: usize) {
    let (lines, rest) = row.as_chunks();
    for (panel, &line) in lines.iter().enumerate() {
        panels[panel * pitch] = Line(line);
    }
    if !rest.is_empty() {
        panels[lines.len() * pitch].0[..rest.len()].copy_from_slice(rest);
    }
}

type Tile = [[f64; COLUMNS]; ROWS];

/// The start of some rows of the left factor, times a panel of the right one.
#[inline(always)]
fn tile(rows: [&[f64]; ROWS], panel: &[Line], fused: bool) -> Tile {
    assert!(rows.iter().all(|row| row.len() >= panel.len()));
    let mut tile = [[0.0; COLUMNS]; ROWS];
    for (k, Line(line)) in panel.iter().enumerate() {
        for (sums, row) in tile.iter_mut().zip(rows) {
            // SAFETY: No row is shorter than the panel. A check here costs a fifth of the speed.
            let factor = unsafe { *row.get_unchecked(k) };
            for (sum, &entry) in sums.iter_mut().zip(line) {
                *sum = if fused { factor.mul_add(entry, *sum) } else { factor * entry + *sum };
            }
        }
    }
    tile
}

/// Writes a tile to the product, or adds it to what earlier passes have left there.
#[inline(always)]
fn store(tile: Tile, c: &mut [f64], side: usize, (row, column): (usize, usize), adds: bool) {
    let put = |out: &mut [f64], values: &[f64; COLUMNS]| match adds {
        true => out.iter_mut().zip(values).for_each(|(sum, value)| *sum += value),
        false => out.copy_from_slice(&values[..out.len()]),
    };
    // With fixed sizes, a whole tile goes straight from the registers.
    if row + ROWS <= side && column + COLUMNS <= side {
        for (below, values) in tile.iter().enumerate() {
            put(&mut c[(row + below) * side + column..][..COLUMNS], values);
        }
    } else {
        for (row, values) in (row..side).zip(tile) {
            put(&mut c[row * side + column..][..COLUMNS.min(side - column)], &values);
        }
    }
}
