//! The inputs that a program is tried on, small ones first. Each costs a start of the program, so
//! there are only some fifty. Every number fits a 32-bit `int`.

use super::Problem;
use crate::seeded::Seeded;
use crate::suite::inputs;

const MAX: i64 = i32::MAX as i64;
const MIN: i64 = i32::MIN as i64;
const BILLION: i64 = 1_000_000_000;
/// Odd and even, and on both sides of the sizes at which a recursion often turns to another method.
const RANDOM_SIZES: [usize; 15] = [4, 5, 6, 7, 8, 9, 11, 13, 16, 17, 24, 33, 65, 100, 257];

#[rustfmt::skip]
const SORT: [&[i64]; 17] = [
    &[2, 1], &[], &[1], &[1, 2], &[1, 1], &[0, -1],
    &[1, 2, 3], &[1, 3, 2], &[2, 1, 3], &[2, 3, 1], &[3, 1, 2], &[3, 2, 1], &[2, 1, 2], &[1, 2, 1],
    // In the order of text, 10 comes before 9.
    &[10, 9, -2, -10],
    // These overflow a comparison by subtraction, and equal the usual sentinels.
    &[MAX, MIN, 0], &[MAX, MAX - 1, MAX, MIN, MIN + 1, MIN],
];

#[rustfmt::skip]
const SUBARRAY: [&[i64]; 18] = [
    &[1], &[-1], &[0], &[1, 2], &[2, -1], &[-1, 2], &[-2, -1], &[-1, -2],
    &[2, -1, 2], &[2, -3, 1], &[1, -3, 2], &[-1, 2, -1], &[-1, 0, -1], &[-3, -1, -2],
    &[-1, 2, 3, -1], &[3, -1, -1, 3],
    // Below a home-made minus infinity, and above what a 32-bit sum holds.
    &[-BILLION, -BILLION], &[2 * BILLION, 2 * BILLION],
];

pub(super) fn of(problem: Problem, seed: u64) -> Vec<Vec<i64>> {
    let mut random = Seeded::new(seed);
    let mut between = |n: usize, least: i64, most: i64| -> Vec<i64> {
        (0..n).map(|_| least + random.below((most - least + 1) as usize) as i64).collect()
    };
    let keys = |kind, n| inputs::keys(kind, n, seed).into_iter().map(i64::from).collect();
    let mut cases: Vec<Vec<i64>> = Vec::new();
    match problem {
        Problem::Sort => {
            cases.extend(SORT.map(Vec::from));
            cases.extend(RANDOM_SIZES.map(|n| between(n, -(n as i64), n as i64)));
            // Longer, these would exhaust Python's stack in a quicksort that is right but naive.
            cases.extend(["sorted", "reversed", "few-distinct", "saw"].map(|kind| keys(kind, 150)));
            cases.extend([vec![7; 40], keys("random", 1100), keys("random", 2500)]);
        }
        Problem::Subarray => {
            cases.extend(SUBARRAY.map(Vec::from));
            cases.extend(RANDOM_SIZES.map(|n| between(n, -20, 20)));
            // The best range is then a single number, nearly all of them, or all.
            for (least, most) in [(-1000, -1), (-10, 20), (1, 1000)] {
                cases.extend([10, 37, 300].map(|n| between(n, least, most)));
            }
        }
        Problem::Hanoi => cases.extend((1..=12).map(|disks| vec![disks])),
    }
    cases
}
