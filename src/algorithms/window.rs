//! A rectangle of a matrix that can be written to. Unlike a slice, it can be split between two
//! columns, so that several threads can each write their own part of every row.
#![allow(unsafe_code)]

use std::marker::PhantomData;

/// It borrows `columns` numbers in each of `rows` rows, which start `pitch` numbers apart.
pub(super) struct Window<'a> {
    first: *mut f64,
    pitch: usize,
    rows: usize,
    columns: usize,
    borrowed: PhantomData<&'a mut [f64]>,
}

// SAFETY: A window is the only way to its numbers, as a `&mut [f64]` is.
unsafe impl Send for Window<'_> {}

impl<'a> Window<'a> {
    /// The whole of a matrix that is stored row after row.
    #[inline]
    pub(super) fn new(entries: &'a mut [f64], columns: usize) -> Self {
        let (first, rows) = (entries.as_mut_ptr(), entries.len() / columns);
        Self { first, pitch: columns, rows, columns, borrowed: PhantomData }
    }

    /// A row, which is empty if it lies below the window.
    #[inline(always)]
    pub(super) fn row(&mut self, row: usize) -> &mut [f64] {
        if row >= self.rows || self.columns == 0 {
            return &mut [];
        }
        // SAFETY: The row is inside the window, which stays borrowed for as long as the slice.
        unsafe { std::slice::from_raw_parts_mut(self.first.add(row * self.pitch), self.columns) }
    }

    /// Part of a row, without the checks that would slow an inner loop.
    ///
    /// # Safety
    ///
    /// All of it is inside the window.
    #[inline(always)]
    pub(super) unsafe fn run(&mut self, row: usize, column: usize, length: usize) -> &mut [f64] {
        debug_assert!(row < self.rows && column + length <= self.columns);
        // SAFETY: The caller vouches for the place, and the window stays borrowed.
        unsafe { std::slice::from_raw_parts_mut(self.first.add(row * self.pitch + column), length) }
    }

    /// Where an entry would be, for a prefetch.
    #[inline(always)]
    pub(super) fn address(&self, row: usize, column: usize) -> *const f64 {
        self.first.wrapping_add(row * self.pitch + column)
    }

    #[inline]
    pub(super) fn reborrow(&mut self) -> Window<'_> {
        Window { ..*self }
    }

    /// The rows before `row`, and the rest, of which there may be none.
    #[inline]
    pub(super) fn split_at_row(self, row: usize) -> [Self; 2] {
        let rows = row.min(self.rows);
        let first = self.first.wrapping_add(rows * self.pitch);
        [Self { rows, ..self }, Self { first, rows: self.rows - rows, ..self }]
    }

    /// The columns before `column`, and the rest, of which there may be none.
    #[inline]
    pub(super) fn split_at_column(self, column: usize) -> [Self; 2] {
        let columns = column.min(self.columns);
        let first = self.first.wrapping_add(columns);
        [Self { columns, ..self }, Self { first, columns: self.columns - columns, ..self }]
    }
}
