//! A scalar model of the instructions, and the back end's kernels tested on it.

use std::array::from_fn;

use super::super::kernels::{narrow, wide};
use super::super::lanes::Cpu;
use super::super::strips::{STEP, STRIPS, Sums};
use super::instructions::{Hardware, Instructions};
use super::logic::Avx512;
use crate::algorithms::cpu::Isa;
use crate::seeded::Seeded;

#[derive(Clone, Copy)]
struct Model;

type Register = [i64; 8];

fn mask(holds: impl Fn(usize) -> bool) -> u8 {
    (0..8).map(|lane| u8::from(holds(lane)) << lane).sum()
}

impl Cpu for Model {
    fn run<R>(self, job: impl FnOnce() -> R) -> R {
        job()
    }
}

#[rustfmt::skip]
impl Instructions for Model {
    type Register = Register;

    fn set(self, lanes: Register) -> Register { lanes }
    fn get(self, register: Register) -> Register { register }
    fn add(self, a: Register, b: Register) -> Register { from_fn(|i| a[i].wrapping_add(b[i])) }
    fn sub(self, a: Register, b: Register) -> Register { from_fn(|i| a[i].wrapping_sub(b[i])) }
    fn min(self, a: Register, b: Register) -> Register { from_fn(|i| a[i].min(b[i])) }
    fn max(self, a: Register, b: Register) -> Register { from_fn(|i| a[i].max(b[i])) }
    fn signs(self, a: Register) -> Register { a.map(|lane| lane >> 63) }
    fn greater(self, a: Register, b: Register) -> u8 { mask(|i| a[i] > b[i]) }
    fn greater_unsigned(self, a: Register, b: Register) -> u8 { mask(|i| a[i] as u64 > b[i] as u64) }

    fn blend(self, mask: u8, a: Register, b: Register) -> Register {
        from_fn(|i| if mask >> i & 1 == 1 { b[i] } else { a[i] })
    }

    fn permute(self, a: Register, indices: Register, b: Register) -> Register {
        indices.map(|index| [a, b][index as usize >> 3 & 1][index as usize & 7])
    }
}

/// The total, the best prefix, the best suffix and the best range, from every range.
fn by_definition(strip: &[i64]) -> [i128; 4] {
    let sum = |range: &[i64]| range.iter().copied().map(i128::from).sum::<i128>();
    let best_from = |start| (start + 1..=strip.len()).map(|end| sum(&strip[start..end])).max();
    let suffix = (0..strip.len()).map(|start| sum(&strip[start..])).max();
    [Some(sum(strip)), best_from(0), suffix, (0..strip.len()).flat_map(best_from).max()]
        .map(Option::unwrap)
}

fn listed<L: Into<i128>>(strips: [Sums<L>; STRIPS]) -> Vec<[i128; 4]> {
    strips.map(|s| [s.total, s.prefix, s.suffix, s.best].map(Into::into)).into()
}

fn check<I: Instructions>(cpu: Avx512<I>) {
    let kinds: [fn(u64) -> i64; 4] = [
        |bits| (bits % 2001) as i64 - 1000,
        |bits| bits as i64 >> 4,
        |bits| bits as i64,
        |bits| [i64::MIN, i64::MAX, -1, 0, 1][bits as usize % 5],
    ];
    let (mut random, mut fitted) = (Seeded::new(7), [0; 4]);
    for round in 0..400 {
        let len = STEP * (1 + random.below(4));
        let block = Vec::from_iter((0..STRIPS * len).map(|_| kinds[round % 4](random.next_u64())));
        let expected = Vec::from_iter(block.chunks(len).map(by_definition));
        assert_eq!(listed(wide::<i128, _, _>(cpu, &block)), expected);
        if let Some(strips) = narrow::<i64, _, _>(cpu, &block) {
            assert_eq!(listed(strips), expected);
            fitted[round % 4] += 1;
        }
    }
    assert_eq!(fitted, [100, 100, 0, 0]);
}

#[test]
fn both_kernels_follow_the_definition_on_the_model_and_on_any_hardware() {
    check(Avx512(Model));
    if Isa::Avx512.is_testable() {
        check(Avx512(Hardware::detect().unwrap()));
    }
}
