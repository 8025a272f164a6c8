//! Sums of blocks that are not worked out until they are needed, one row at a time.
//!
//! A block counts as zero beyond its edges, so a matrix with an odd side needs no padding.

use std::ops::Range;

use crate::algorithms::doubles::Doubles;
use crate::algorithms::window::Window;

/// A block of a factor, with its sign in a sum.
#[derive(Clone, Copy)]
pub(super) struct Term<'a> {
    sign: f64,
    /// From the first entry of the block to the end of its matrix.
    entries: &'a [f64],
    pitch: usize,
    rows: usize,
    columns: usize,
}

impl<'a> Term<'a> {
    /// The whole of a matrix that is stored row after row.
    pub(super) fn new(entries: &'a [f64], columns: usize) -> Self {
        Self { sign: 1.0, entries, pitch: columns, rows: entries.len() / columns, columns }
    }

    pub(super) fn block(self, rows: Range<usize>, columns: Range<usize>) -> Self {
        Self {
            entries: self
                .entries
                .get(rows.start * self.pitch + columns.start..)
                .unwrap_or_default(),
            rows: rows.end.min(self.rows).saturating_sub(rows.start),
            columns: columns.end.min(self.columns).saturating_sub(columns.start),
            ..self
        }
    }

    pub(super) fn times(self, sign: f64) -> Self {
        Self { sign: self.sign * sign, ..self }
    }

    /// Where an entry would be, for a prefetch.
    #[inline(always)]
    pub(super) fn address(&self, row: usize, column: usize) -> *const f64 {
        self.entries.as_ptr().wrapping_add(row * self.pitch + column)
    }

    /// The entries of a row from `column` to the edge.
    #[inline(always)]
    fn row_from(&self, row: usize, column: usize) -> &'a [f64] {
        if row >= self.rows || column >= self.columns {
            return &[];
        }
        &self.entries[row * self.pitch..][column..self.columns]
    }
}

/// Overwrites `out` with a row of the sum of `terms`, from `column` on.
#[inline(always)]
pub(super) fn sum_row<D: Doubles>(
    cpu: D,
    terms: &[Term],
    row: usize,
    column: usize,
    out: &mut [f64],
) {
    let run = 4 * D::LANES;
    let whole =
        terms.iter().map(|term| term.row_from(row, column).len()).fold(out.len(), usize::min) / run
            * run;
    let (runs, rest) = out.split_at_mut(whole);
    for (out, start) in runs.chunks_exact_mut(run).zip((column..).step_by(run)) {
        let mut sums = [cpu.splat(0.0); 4];
        for term in terms {
            let entries = &term.entries[row * term.pitch + start..][..run];
            for (sum, lanes) in sums.iter_mut().zip(entries.chunks_exact(D::LANES)) {
                *sum = cpu.mul_add(cpu.splat(term.sign), cpu.load(lanes), *sum);
            }
        }
        for (sum, lanes) in sums.into_iter().zip(out.chunks_exact_mut(D::LANES)) {
            cpu.store(sum, lanes);
        }
    }
    if !rest.is_empty() {
        rest.fill(0.0);
        for term in terms {
            for (out, entry) in rest.iter_mut().zip(term.row_from(row, column + whole)) {
                *out += term.sign * entry;
            }
        }
    }
}

/// A block of the result that a product is added to, with a sign.
pub(super) struct Target<'a> {
    pub(super) sign: f64,
    pub(super) window: Window<'a>,
    /// Whether nothing has been put there yet, so that the product overwrites it.
    pub(super) is_blank: bool,
}

impl<'a> Target<'a> {
    pub(super) fn blank(window: Window<'a>) -> Self {
        Self { sign: 1.0, window, is_blank: true }
    }

    /// Adds a row of a product from `column` on, as far as the edge.
    #[inline(always)]
    pub(super) fn add_row(&mut self, row: usize, column: usize, product: &[f64], overwrites: bool) {
        let out = self.window.row(row).get_mut(column..).unwrap_or_default();
        for (out, entry) in out.iter_mut().zip(product) {
            *out = if overwrites { self.sign * entry } else { *out + self.sign * entry };
        }
    }
}
