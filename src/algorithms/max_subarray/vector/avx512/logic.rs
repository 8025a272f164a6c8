//! Lanes of `i64` and `i128`, and their loading.

use std::array;

use super::super::lanes::{Cpu, Lanes, Load, NarrowLanes};
use super::super::strips::{STEP, STRIPS};
use super::instructions::{Hardware, Instructions};

/// The back end, on the CPU's instructions or on a model of them.
#[derive(Clone, Copy, Debug)]
pub struct Avx512<I>(pub(super) I);

impl Avx512<Hardware> {
    #[inline]
    pub(crate) fn detect() -> Option<Self> {
        Hardware::detect().map(Self)
    }
}

impl<I: Instructions> Cpu for Avx512<I> {
    #[inline(always)]
    fn run<R>(self, job: impl FnOnce() -> R) -> R {
        self.0.run(job)
    }
}

macro_rules! same_name {
    ($($name:ident),*) => {$(
        #[inline(always)]
        fn $name(self, a: I::Register, b: I::Register) -> I::Register {
            self.0.$name(a, b)
        }
    )*};
}

impl<I: Instructions> Lanes<i64> for Avx512<I> {
    type Vector = I::Register;

    #[inline(always)]
    fn pack(self, lanes: [i64; STRIPS]) -> I::Register {
        self.0.set(lanes)
    }

    #[inline(always)]
    fn unpack(self, vector: I::Register) -> [i64; STRIPS] {
        self.0.get(vector)
    }

    same_name!(add, max);
}

impl<I: Instructions> NarrowLanes<i64> for Avx512<I> {
    same_name!(sub, min);
}

/// Eight i128.
#[derive(Clone, Copy)]
pub(crate) struct Words<R> {
    high: R,
    low: R,
}

/// `a`, with one more in the lanes of `mask`. It compiles to one masked addition.
#[inline(always)]
fn increment<I: Instructions>(cpu: I, a: I::Register, mask: u8) -> I::Register {
    cpu.blend(mask, a, cpu.add(a, cpu.set([1; STRIPS])))
}

impl<I: Instructions> Lanes<i128> for Avx512<I> {
    type Vector = Words<I::Register>;

    #[inline(always)]
    fn pack(self, lanes: [i128; STRIPS]) -> Self::Vector {
        let (high, low) = (lanes.map(|lane| (lane >> 64) as i64), lanes.map(|lane| lane as i64));
        Words { high: self.0.set(high), low: self.0.set(low) }
    }

    #[inline(always)]
    fn unpack(self, vector: Self::Vector) -> [i128; STRIPS] {
        let (high, low) = (self.0.get(vector.high), self.0.get(vector.low));
        array::from_fn(|i| i128::from(high[i]) << 64 | i128::from(low[i] as u64))
    }

    #[inline(always)]
    fn add(self, a: Self::Vector, b: Self::Vector) -> Self::Vector {
        let (cpu, low) = (self.0, self.0.add(a.low, b.low));
        let carry = cpu.greater_unsigned(b.low, low);
        Words { high: increment(cpu, cpu.add(a.high, b.high), carry), low }
    }

    /// `a.high` is below `i64::MAX`, as that of any sum is.
    #[inline(always)]
    fn max(self, a: Self::Vector, b: Self::Vector) -> Self::Vector {
        let (cpu, tiebreak) = (self.0, self.0.greater_unsigned(a.low, b.low));
        let greater = cpu.greater(increment(cpu, a.high, tiebreak), b.high);
        Words { high: cpu.max(a.high, b.high), low: cpu.blend(greater, b.low, a.low) }
    }

    #[inline(always)]
    fn at_least_zero(self, a: Self::Vector) -> Self::Vector {
        let (cpu, zero) = (self.0, self.0.set([0; STRIPS]));
        Words {
            high: cpu.max(a.high, zero),
            low: cpu.blend(cpu.greater(zero, a.high), a.low, zero),
        }
    }
}

#[inline(always)]
fn side_by_side<I: Instructions>(
    cpu: I,
    &[a, b, c, d]: &[i64; STEP],
    &[e, f, g, h]: &[i64; STEP],
) -> I::Register {
    cpu.set([a, b, c, d, e, f, g, h])
}

/// Of four rows, the first two columns and the last two.
#[inline(always)]
fn half_columns<I: Instructions>(cpu: I, rows: &[&[i64; STEP]]) -> [I::Register; 2] {
    let (a, b) = (side_by_side(cpu, rows[0], rows[1]), side_by_side(cpu, rows[2], rows[3]));
    [
        cpu.permute(a, cpu.set([0, 4, 8, 12, 1, 5, 9, 13]), b),
        cpu.permute(a, cpu.set([2, 6, 10, 14, 3, 7, 11, 15]), b),
    ]
}

impl<I: Instructions> Load<i64, i64> for Avx512<I> {
    #[inline(always)]
    fn columns(self, rows: [&[i64; STEP]; STRIPS]) -> [I::Register; STEP] {
        let cpu = self.0;
        let (upper, lower) = (half_columns(cpu, &rows[..4]), half_columns(cpu, &rows[4..]));
        let even = cpu.set([0, 1, 2, 3, 8, 9, 10, 11]);
        let odd = cpu.set([4, 5, 6, 7, 12, 13, 14, 15]);
        [
            cpu.permute(upper[0], even, lower[0]),
            cpu.permute(upper[0], odd, lower[0]),
            cpu.permute(upper[1], even, lower[1]),
            cpu.permute(upper[1], odd, lower[1]),
        ]
    }
}

impl<I: Instructions> Load<i64, i128> for Avx512<I> {
    #[inline(always)]
    fn columns(self, rows: [&[i64; STEP]; STRIPS]) -> [Words<I::Register>; STEP] {
        let [a, b, c, d] = Load::<i64, i64>::columns(self, rows);
        [
            Words { high: self.0.signs(a), low: a },
            Words { high: self.0.signs(b), low: b },
            Words { high: self.0.signs(c), low: c },
            Words { high: self.0.signs(d), low: d },
        ]
    }
}
