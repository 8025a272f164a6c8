//! The loops that sum a block's strips side by side, for any instruction set.

use std::array;

use super::lanes::{Lane, Lanes, Load, NarrowLanes};
use super::strips::{COARSE_SHIFT, STRIPS, Sums, strip_length};

/// The steps before the first check for overflow. Each later one comes four times as far in, so
/// that large values waste little time in narrow lanes, and small ones little in checks.
const FIRST_CHECK: usize = 8;

/// For integer lanes that may be too narrow: `None` if a sum may have wrapped.
///
/// It tracks the lowest and the highest running total, and these also show whether anything
/// overflowed. If they are less than half the type's range apart, then so are any two neighbouring
/// totals. No addition has then wrapped around, and every other sum fits too.
pub(super) fn narrow<L: Lane, T, C>(cpu: C, block: &[T]) -> Option<[Sums<L>; STRIPS]>
where
    C: Load<T, L> + NarrowLanes<L>,
{
    cpu.run(
        #[inline(always)]
        || {
            let (strips, steps) = cut(block);
            let (zero, lowest) = (cpu.pack([L::default(); STRIPS]), cpu.pack([L::LOWEST; STRIPS]));
            let (mut total, mut low, mut high, mut best) = (zero, zero, lowest, lowest);
            let mut step = 0;
            while step < steps {
                let check = steps.min(FIRST_CHECK.max(4 * step));
                while step < check {
                    for column in cpu.columns(rows(&strips, step)) {
                        low = cpu.min(low, total);
                        total = cpu.add(total, column);
                        high = cpu.max(high, total);
                        best = cpu.max(best, cpu.sub(total, low));
                    }
                    step += 1;
                }
                let spread = cpu.sub(cpu.at_least_zero(high), cpu.min(low, total));
                if cpu.unpack(spread).iter().any(|&spread| spread < L::default()) {
                    return None;
                }
            }
            Some(by_strip(cpu, Sums { total, prefix: high, suffix: cpu.sub(total, low), best }))
        },
    )
}

/// For lanes that hold any sum: Kadane's pass in each. It never subtracts one total from another,
/// which would cancel a float's digits.
pub(super) fn wide<L: Lane, T, C: Load<T, L>>(cpu: C, block: &[T]) -> [Sums<L>; STRIPS] {
    cpu.run(
        #[inline(always)]
        || {
            let (strips, steps) = cut(block);
            let (zero, lowest) = (cpu.pack([L::default(); STRIPS]), cpu.pack([L::LOWEST; STRIPS]));
            let (mut total, mut prefix, mut suffix, mut best) = (zero, lowest, zero, lowest);
            for step in 0..steps {
                for column in cpu.columns(rows(&strips, step)) {
                    total = cpu.add(total, column);
                    prefix = cpu.max(total, prefix);
                    suffix = cpu.add(cpu.at_least_zero(suffix), column);
                    best = cpu.max(suffix, best);
                }
            }
            by_strip(cpu, Sums { total, prefix, suffix, best })
        },
    )
}

/// The exact total of each strip, and upper bounds on its other sums, from its coarse values.
/// `None` if the strips are too long for that.
pub(super) fn upper_bounds<C>(cpu: C, block: &[i64]) -> Option<[Sums<i128>; STRIPS]>
where
    C: Load<i64, i32> + NarrowLanes<i32>,
{
    let coarse = narrow::<i32, _, _>(cpu, block)?;
    let mut wrapped = [0i64; STRIPS];
    cpu.run(
        #[inline(always)]
        || {
            for (total, strip) in wrapped.iter_mut().zip(block.chunks_exact(block.len() / STRIPS)) {
                *total = strip.iter().fold(0, |sum, &value| sum.wrapping_add(value));
            }
        },
    );
    Some(array::from_fn(|strip| {
        let above = coarse[strip].map(|sum| i128::from(sum) << COARSE_SHIFT);
        // The bound is off by less than 2⁶³, so the total's low word says by how much.
        let excess = (above.total as i64).wrapping_sub(wrapped[strip]);
        Sums { total: above.total - i128::from(excess), ..above }
    }))
}

/// The wrapping sum. It has strips because memory delivers more to several streams than to one.
///
/// The vectors are explicit. Given a plain loop and AVX-512, the compiler gathers one element from
/// each of many cache lines, which is several times slower than a search.
pub(super) fn read(cpu: impl Lanes<i32>, values: &[i32]) -> i32 {
    const LINE: usize = 2 * STRIPS;
    let (block, rest) = values.split_at(strip_length(values.len()) / LINE * LINE * STRIPS);
    cpu.run(
        #[inline(always)]
        || {
            let (strips, steps) = cut::<i32, LINE>(block);
            let mut sums = [cpu.pack([0; STRIPS]); 2];
            for step in 0..steps {
                for line in rows(&strips, step) {
                    for (sum, &lanes) in sums.iter_mut().zip(line.as_chunks().0) {
                        *sum = cpu.add(*sum, cpu.pack(lanes));
                    }
                }
            }
            let lanes = cpu.unpack(cpu.add(sums[0], sums[1]));
            lanes.iter().chain(rest).fold(0i32, |sum, &value| sum.wrapping_add(value))
        },
    )
}

/// Like `array::from_fn`, but unrolled early enough for the compiler to drop the bounds checks.
macro_rules! each_strip {
    ($make:expr) => {
        [$make(0), $make(1), $make(2), $make(3), $make(4), $make(5), $make(6), $make(7)]
    };
}

/// The strips as rows of `N` elements, and the number of rows in each.
#[inline(always)]
fn cut<T, const N: usize>(block: &[T]) -> ([&[[T; N]]; STRIPS], usize) {
    let (rows, _) = block.as_chunks();
    let steps = rows.len() / STRIPS;
    (each_strip!(|strip: usize| &rows[strip * steps..][..steps]), steps)
}

#[inline(always)]
fn rows<'a, R>(strips: &[&'a [R]; STRIPS], step: usize) -> [&'a R; STRIPS] {
    each_strip!(|strip: usize| &strips[strip][step])
}

#[inline(always)]
fn by_strip<L: Lane, C: Lanes<L>>(cpu: C, sums: Sums<C::Vector>) -> [Sums<L>; STRIPS] {
    let sums = sums.map(
        #[inline(always)]
        |vector| cpu.unpack(vector),
    );
    array::from_fn(|strip| sums.map(|lanes| lanes[strip]))
}
