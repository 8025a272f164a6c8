//! The textbook's recursion, three levels at a time, on one column in each lane of a vector.
#![allow(unsafe_code)]

use std::mem::MaybeUninit;

use super::points::{Points, butterfly};
use super::roots::Roots;
use crate::algorithms::doubles::Doubles;
use crate::algorithms::fft::Complex;
use crate::algorithms::window::Window;

/// How to transform strips of columns that have `length` points each.
#[derive(Clone, Copy)]
pub(super) struct Columns<'a, D> {
    pub(super) cpu: D,
    pub(super) length: usize,
    pub(super) roots: &'a Roots,
    pub(super) cutoff: usize,
}

impl<D: Doubles> Columns<'_, D> {
    /// The room that a strip takes. The spare place keeps strips out of each other's cache sets.
    pub(super) fn pitch(self) -> usize {
        self.length + 1
    }

    /// Fills `out`, a whole number of pitches long, with the transform of one strip after another.
    /// `input(row, strip)` is called for each row below `length` and each of those strips.
    #[inline(always)]
    pub(super) fn transform(
        self,
        input: impl Fn(usize, usize) -> Points<D>,
        out: &mut [MaybeUninit<Points<D>>],
    ) -> &mut [Points<D>] {
        let strips = self.leaves(input, out);
        for strip in strips.chunks_exact_mut(self.pitch()) {
            self.join(&mut strip[..self.length], self.length);
        }
        strips
    }

    /// The same, but its last level writes straight to the rows of `out`, which saves a copy.
    #[inline(always)]
    pub(super) fn transform_into(
        self,
        input: impl Fn(usize, usize) -> Points<D>,
        buffer: &mut [MaybeUninit<Points<D>>],
        mut out: Window,
    ) {
        let strips = self.leaves(input, buffer);
        if self.length == self.leaf() {
            for (strip, points) in strips.chunks_exact(self.pitch()).enumerate() {
                for (row, point) in points[..self.length].iter().enumerate() {
                    point.store(&mut out.row(row)[2 * D::LANES * strip..]);
                }
            }
            return;
        }
        let step = self.length / 8;
        if step > self.leaf() {
            for strip in strips.chunks_exact_mut(self.pitch()) {
                self.join(&mut strip[..self.length], step);
            }
        }
        let width = 2 * D::LANES * (strips.len() / self.pitch());
        assert!(out.row(self.length - 1).len() >= width);
        for (k, roots) in (0..step).zip(self.roots.to_join_eighths(step)) {
            for (points, column) in
                strips.chunks_exact(self.pitch()).zip((0..).step_by(2 * D::LANES))
            {
                let joined = self.join_eighths(&points[..8 * step], k, roots);
                for (eighth, point) in joined.into_iter().enumerate() {
                    // SAFETY: The row is below `length`, and the columns are below `width`.
                    point.store(unsafe { out.run(k + eighth * step, column, 2 * D::LANES) });
                }
            }
        }
    }

    /// The length of the shortest transforms, from which factors of eight lead to the whole.
    fn leaf(self) -> usize {
        [8, 2, 4][self.length.ilog2() as usize % 3]
    }

    /// Fills `out` with the transformed leaves of each strip.
    #[inline(always)]
    fn leaves(
        self,
        input: impl Fn(usize, usize) -> Points<D>,
        out: &mut [MaybeUninit<Points<D>>],
    ) -> &mut [Points<D>] {
        assert!(self.length >= 2 && self.length.is_power_of_two());
        assert!(out.len().is_multiple_of(self.pitch()));
        match self.leaf() {
            2 => self.leaves_of::<2>(input, out),
            4 => self.leaves_of::<4>(input, out),
            _ => self.leaves_of::<8>(input, out),
        }
        // SAFETY: That has written every place of every strip.
        unsafe { out.assume_init_mut() }
    }

    /// Transforms each `N` points that lie `length / N` apart, and puts them where the recursion
    /// would: at the number of their first point, with its bits reversed. The strips take turns,
    /// since they lie side by side in memory.
    #[inline(always)]
    fn leaves_of<const N: usize>(
        self,
        input: impl Fn(usize, usize) -> Points<D>,
        out: &mut [MaybeUninit<Points<D>>],
    ) {
        let (leaves, strips) = (self.length / N, out.len() / self.pitch());
        let zero = Points::splat(self.cpu, Default::default());
        for first in 0..leaves {
            let place = N * first.reverse_bits().unbounded_shr(usize::BITS - leaves.ilog2());
            for strip in 0..strips {
                let mut points = [zero; N];
                for (index, point) in points.iter_mut().enumerate() {
                    *point = input(first + index * leaves, strip);
                }
                butterfly(&mut points);
                for (slot, point) in out[strip * self.pitch() + place..][..N].iter_mut().zip(points)
                {
                    slot.write(point);
                }
            }
        }
        for strip in 0..strips {
            out[strip * self.pitch() + self.length].write(zero);
        }
    }

    /// Joins transformed leaves into transforms of `length` points. Above the cut-off it finishes
    /// one part before it starts the next, so that each is still in the cache for its next level.
    fn join(self, points: &mut [Points<D>], length: usize) {
        let mut joined = self.leaf();
        if points.len() > 8 * joined && points.len() * D::LANES > self.cutoff {
            joined = points.len() / 8;
            points.chunks_exact_mut(joined).for_each(|eighth| self.join(eighth, joined));
        }
        self.cpu.run(
            #[inline(always)]
            move || {
                while joined < length {
                    for part in points.chunks_exact_mut(8 * joined) {
                        for (k, roots) in (0..joined).zip(self.roots.to_join_eighths(joined)) {
                            for (eighth, point) in
                                self.join_eighths(part, k, roots).into_iter().enumerate()
                            {
                                // SAFETY: `k` is below `joined`, and the part is eight times as
                                // long.
                                unsafe { *part.get_unchecked_mut(k + eighth * joined) = point };
                            }
                        }
                    }
                    joined *= 8;
                }
            },
        );
    }

    /// From point k of the transforms of every eighth point, the points k, k + n/8, … of the whole.
    #[inline(always)]
    fn join_eighths(self, points: &[Points<D>], k: usize, roots: &[Complex; 7]) -> [Points<D>; 8] {
        /// Which eighth of `points` holds the transform of the points from 0, 1, 2, … on.
        const BIT_REVERSED: [usize; 8] = [0, 4, 2, 6, 1, 5, 3, 7];
        let step = points.len() / 8;
        assert!(k < step);
        let mut terms = [points[k]; 8];
        for term in 1..8 {
            // SAFETY: `k` is below `step`, and there are eight times as many points.
            let point = unsafe { *points.get_unchecked(k + BIT_REVERSED[term] * step) };
            terms[term] = point * Points::splat(self.cpu, roots[term - 1]);
        }
        butterfly(&mut terms);
        terms
    }
}
