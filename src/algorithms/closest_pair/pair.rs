//! Points, pairs of them, and the quadratic method, which also serves as the base case.

/// A point that remembers its place in the input.
#[derive(Clone, Copy)]
pub(crate) struct Point {
    pub(crate) x: f64,
    pub(crate) y: f64,
    pub(crate) index: usize,
}

/// Two of the given points.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Pair {
    /// Their places in the input, the earlier one first.
    pub indices: (usize, usize),
    /// The Euclidean distance between them.
    pub distance: f64,
}

impl Pair {
    /// The distance is not taken from squares, which overflow from 1e154 and vanish below 1e-162.
    pub(crate) fn of(p: &Point, q: &Point) -> Self {
        let indices = (p.index.min(q.index), p.index.max(q.index));
        Self { indices, distance: (p.x - q.x).hypot(p.y - q.y) }
    }

    /// The closer of two pairs.
    #[inline]
    pub(crate) fn min(self, other: Self) -> Self {
        if other.distance < self.distance { other } else { self }
    }

    /// Replaces this pair by that of `p` and `q`, if they are closer.
    #[inline]
    pub(super) fn consider(&mut self, p: &Point, q: &Point) {
        if (p.x - q.x).abs().max((p.y - q.y).abs()) < self.distance {
            *self = self.min(Self::of(p, q));
        }
    }

    /// The closest of this pair and all pairs of `points`.
    pub(super) fn or_any_of(mut self, points: &[Point]) -> Self {
        for (place, p) in points.iter().enumerate() {
            points[..place].iter().for_each(|q| self.consider(p, q));
        }
        self
    }

    /// The closest of this pair and all pairs of `strip`, which is in order of y. Also returns the
    /// number of pairs that it tried: at most seven a point, if no two on the same side of the
    /// strip are closer than this pair.
    pub(super) fn or_any_across(mut self, strip: &[Point]) -> (Self, u64) {
        let mut tried = 0;
        for (place, p) in strip.iter().enumerate() {
            for q in &strip[place + 1..] {
                if q.y - p.y >= self.distance {
                    break;
                }
                self.consider(p, q);
                tried += 1;
            }
        }
        (self, tried)
    }
}
