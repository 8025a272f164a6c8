//! Complex arithmetic and butterflies on several transforms side by side.

use std::f64::consts::FRAC_1_SQRT_2;
use std::ops::{Add, Mul, Sub};

use crate::algorithms::doubles::{Doubles, MAX_LANES};
use crate::algorithms::fft::Complex;

/// One complex number in each lane. With the real and imaginary parts in vectors of their own,
/// arithmetic needs no shuffles.
#[derive(Clone, Copy)]
pub(super) struct Points<D: Doubles> {
    cpu: D,
    re: D::Vector,
    im: D::Vector,
}

impl<D: Doubles> Points<D> {
    #[inline(always)]
    pub(super) fn splat(cpu: D, point: Complex) -> Self {
        Self { cpu, re: cpu.splat(point.re), im: cpu.splat(point.im) }
    }

    /// From real and imaginary parts in turn, as a signal has them.
    #[inline(always)]
    pub(super) fn load(cpu: D, parts: &[f64]) -> Self {
        let (low, high) = parts[..2 * D::LANES].split_at(D::LANES);
        let [re, im] = cpu.unzip(cpu.load(low), cpu.load(high));
        Self { cpu, re, im }
    }

    /// From all the real parts, followed by all the imaginary ones.
    #[inline(always)]
    pub(super) fn load_split(cpu: D, parts: &[f64]) -> Self {
        let (re, im) = parts[..2 * D::LANES].split_at(D::LANES);
        Self { cpu, re: cpu.load(re), im: cpu.load(im) }
    }

    /// Undoes [`load`](Self::load).
    #[inline(always)]
    pub(super) fn store(self, parts: &mut [f64]) {
        let (low, high) = parts[..2 * D::LANES].split_at_mut(D::LANES);
        let zipped = self.cpu.zip(self.re, self.im);
        self.cpu.store(zipped[0], low);
        self.cpu.store(zipped[1], high);
    }

    /// Multiplies each row of a square by its `factor`, and transposes the square.
    #[inline(always)]
    pub(super) fn scale_and_transpose(square: &mut [Self], factor: impl Fn(usize) -> Self) {
        let Self { cpu, re, im } = square[0];
        let (mut re, mut im) = ([re; MAX_LANES], [im; MAX_LANES]);
        for row in 0..D::LANES {
            Self { re: re[row], im: im[row], .. } = square[row] * factor(row);
        }
        cpu.transpose(&mut re);
        cpu.transpose(&mut im);
        for row in 0..D::LANES {
            square[row] = Self { cpu, re: re[row], im: im[row] };
        }
    }

    /// `self − i·other` and `self + i·other`, which need no multiplication.
    #[inline(always)]
    fn with_quarter_turns(self, other: Self) -> [Self; 2] {
        let Self { cpu, re, im } = self;
        [
            Self { cpu, re: cpu.add(re, other.im), im: cpu.sub(im, other.re) },
            Self { cpu, re: cpu.sub(re, other.im), im: cpu.add(im, other.re) },
        ]
    }

    /// Times (1 − i)/√2, the first eighth root of unity.
    #[inline(always)]
    fn eighth_turn(self) -> Self {
        let Self { cpu, re, im } = self;
        let scale = cpu.splat(FRAC_1_SQRT_2);
        let scaled = cpu.mul(re, scale);
        Self { cpu, re: cpu.mul_add(im, scale, scaled), im: cpu.mul_sub(im, scale, scaled) }
    }
}

/// Replaces 2, 4 or 8 points by their transform.
#[inline(always)]
pub(super) fn butterfly<D: Doubles>(points: &mut [Points<D>]) {
    match *points {
        [a, b] => points.copy_from_slice(&[a + b, a - b]),
        [a, b, c, d] => points.copy_from_slice(&transform_four(a, b, c, d)),
        [a, b, c, d, e, f, g, h] => {
            let (even, odd) = (transform_four(a, c, e, g), transform_four(b, d, f, h));
            let turned = odd[1].eighth_turn();
            [points[0], points[4]] = [even[0] + odd[0], even[0] - odd[0]];
            [points[1], points[5]] = [even[1] + turned, even[1] - turned];
            [points[2], points[6]] = even[2].with_quarter_turns(odd[2]);
            [points[3], points[7]] = even[3].with_quarter_turns(odd[3].eighth_turn());
        }
        _ => unreachable!("a butterfly has 2, 4 or 8 points"),
    }
}

#[inline(always)]
fn transform_four<D: Doubles>(
    a: Points<D>,
    b: Points<D>,
    c: Points<D>,
    d: Points<D>,
) -> [Points<D>; 4] {
    let (even, odd) = (a + c, b + d);
    let [first, third] = (a - c).with_quarter_turns(b - d);
    [even + odd, first, even - odd, third]
}

impl<D: Doubles> Add for Points<D> {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self { re: self.cpu.add(self.re, other.re), im: self.cpu.add(self.im, other.im), ..self }
    }
}

impl<D: Doubles> Sub for Points<D> {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self { re: self.cpu.sub(self.re, other.re), im: self.cpu.sub(self.im, other.im), ..self }
    }
}

impl<D: Doubles> Mul for Points<D> {
    type Output = Self;

    #[inline(always)]
    fn mul(self, other: Self) -> Self {
        let cpu = self.cpu;
        let re = cpu.mul_sub(self.re, other.re, cpu.mul(self.im, other.im));
        let im = cpu.mul_add(self.re, other.im, cpu.mul(self.im, other.re));
        Self { cpu, re, im }
    }
}
