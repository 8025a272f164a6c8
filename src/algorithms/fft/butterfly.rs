//! Two levels of butterflies at once, on one transform or on four side by side.

use std::array::from_fn;
use std::ops::{Add, Mul, Sub};

use super::complex::Complex;

/// What a butterfly works on: a point of one transform, or the same point of several.
pub(super) trait Points:
    Copy + Add<Output = Self> + Sub<Output = Self> + Mul<Complex, Output = Self>
{
    /// Times −i, which needs no multiplication.
    fn quarter_turn(self) -> Self;
}

/// The transform of four points.
#[inline(always)]
pub(super) fn butterfly<P: Points>([a, b, c, d]: [P; 4]) -> [P; 4] {
    let (even, odd) = ((a + c, a - c), (b + d, (b - d).quarter_turn()));
    [even.0 + odd.0, even.1 + odd.1, even.0 - odd.0, even.1 - odd.1]
}

/// From point k of the transforms of every fourth point, the points k, k + n/4, … of the whole.
#[inline(always)]
pub(super) fn combine<P: Points>([a, b, c, d]: [P; 4], twiddles: &[Complex; 3]) -> [P; 4] {
    butterfly([a, b * twiddles[0], c * twiddles[1], d * twiddles[2]])
}

impl Points for Complex {
    #[inline(always)]
    fn quarter_turn(self) -> Self {
        Self { re: self.im, im: -self.re }
    }
}

/// The same point of four transforms, one in each lane of a vector.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Lanes {
    re: [f64; 4],
    im: [f64; 4],
}

impl Lanes {
    #[inline(always)]
    pub(super) fn pack(points: &[Complex; 4]) -> Self {
        Self { re: from_fn(|lane| points[lane].re), im: from_fn(|lane| points[lane].im) }
    }

    #[inline(always)]
    pub(super) fn unpack(&self) -> [Complex; 4] {
        from_fn(|lane| Complex { re: self.re[lane], im: self.im[lane] })
    }
}

impl Points for Lanes {
    #[inline(always)]
    fn quarter_turn(self) -> Self {
        Self { re: self.im, im: from_fn(|lane| -self.re[lane]) }
    }
}

impl Add for Lanes {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        let re = from_fn(|lane| self.re[lane] + other.re[lane]);
        let im = from_fn(|lane| self.im[lane] + other.im[lane]);
        Self { re, im }
    }
}

impl Sub for Lanes {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        let re = from_fn(|lane| self.re[lane] - other.re[lane]);
        let im = from_fn(|lane| self.im[lane] - other.im[lane]);
        Self { re, im }
    }
}

impl Mul<Complex> for Lanes {
    type Output = Self;

    #[inline(always)]
    fn mul(self, factor: Complex) -> Self {
        let re = from_fn(|lane| self.re[lane] * factor.re - self.im[lane] * factor.im);
        let im = from_fn(|lane| self.re[lane] * factor.im + self.im[lane] * factor.re);
        Self { re, im }
    }
}
