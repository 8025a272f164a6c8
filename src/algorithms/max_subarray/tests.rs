//! Every variant, and every back end, against the definition.

use rayon::ThreadPoolBuilder;

use super::tuned::{BLOCK, SHORTEST_BLOCK, bounded, search};
use super::vector::{BackEnd, STRIPS};
use super::*;
use crate::algorithms::fork::{Parallel, Sequential, trace};
use crate::seeded::Seeded;

type Answer<T> = Option<Subarray<<T as Element>::Sum>>;

/// The answers of the vector code, on each back end that this CPU has.
fn tuned_answers<T: Element>(values: &[T]) -> Vec<(String, Answer<T>)> {
    let on = |grain, back_end| {
        (!values.is_empty()).then(|| search(Parallel::with_grain(grain), values, back_end))
    };
    let mut all = vec![
        ("find".into(), find(values)),
        ("par_find".into(), par_find(values)),
        ("tuned in parallel".into(), on(0, BackEnd::best())),
    ];
    all.extend(
        BackEnd::all()
            .into_iter()
            .map(|back_end| (format!("{back_end:?}"), on(usize::MAX, back_end))),
    );
    all
}

fn answers<T: Element>(values: &[T]) -> Vec<(String, Answer<T>)> {
    let parallel = Parallel::with_grain(500);
    let plain = [
        ("kadane", kadane(values)),
        ("textbook", textbook(Sequential, values)),
        ("textbook in parallel", textbook(parallel, values)),
        ("linear", linear(Sequential, values)),
        ("linear in parallel", linear(parallel, values)),
    ];
    plain
        .into_iter()
        .map(|(name, answer)| (name.into(), answer))
        .chain(tuned_answers(values))
        .collect()
}

#[track_caller]
fn assert_all<T: Element>(values: &[T], expected: Answer<T>) {
    for (name, answer) in answers(values) {
        assert_eq!(answer, expected, "{name} on {} elements", values.len());
    }
}

/// `kadane` is the oracle where `brute_force` is too slow. The short tests check that they agree.
#[track_caller]
fn assert_tuned<T: Element>(values: &[T]) {
    let expected = kadane(values);
    for (name, answer) in tuned_answers(values) {
        assert_eq!(answer, expected, "{name} on {} elements", values.len());
    }
}

fn some<S>(sum: S, range: Range<usize>) -> Option<Subarray<S>> {
    Some(Subarray { sum, range })
}

/// Inputs of every shape that the kernels treat differently, over the whole range of i64.
fn shapes(length: usize, random: &mut Seeded) -> Vec<Vec<i64>> {
    let kinds: [fn(u64) -> i64; 12] = [
        |bits| (bits % 2001) as i64 - 1000,
        |bits| (bits % 2001) as i64 - 1100,
        |bits| (bits % 3) as i64 - 1,
        |bits| -1 - (bits % 5) as i64,
        |bits| (bits % 2) as i64,
        |_| 0,
        |bits| bits as i64,
        |bits| bits as i64 | i64::MIN,
        |bits| (bits as i64 >> 1) - (1 << 59),
        // Alike in their coarse values.
        |bits| (((bits % 3) as i64 - 1) << 62) + (bits as i64 >> 30),
        |bits| [i64::MIN, i64::MAX, -1, 0, 1][bits as usize % 5],
        |bits| if bits % 3000 == 0 { bits.reverse_bits() as i64 } else { (bits % 7) as i64 - 3 },
    ];
    kinds.iter().map(|kind| (0..length).map(|_| kind(random.next_u64())).collect()).collect()
}

/// Keeps small values as they are, and spreads large ones over the range of `bits` bits.
fn shrink(value: i64, bits: u32) -> i64 {
    if value.unsigned_abs() < 1 << (bits - 1) { value } else { value >> (64 - bits) }
}

fn assert_tuned_for_every_type(values: &[i64]) {
    fn each<T>(values: &[i64], convert: impl Fn(i64) -> T) -> Vec<T> {
        values.iter().copied().map(convert).collect()
    }
    assert_tuned(values);
    assert_tuned(&each(values, |value| shrink(value, 32) as i32));
    assert_tuned(&each(values, |value| shrink(value, 16) as i16));
    assert_tuned(&each(values, |value| shrink(value, 8) as i8));
    // Whole numbers this small add up without rounding.
    assert_tuned(&each(values, |value| shrink(value, 32) as f64));
    assert_tuned(&each(values, |value| shrink(value, 24) as f32));
}

#[test]
fn known_answers() {
    assert_all(&[5, 4, -7, 2, 5, 5, -20, 4, 7, -1], some(14i64, 0..6));
    assert_all(&[-4, -2, -9, -2], some(-2i64, 1..2));
    assert_all(&[-1, 0, 0, 3, 0, -3, 3], some(3i64, 1..4));
    assert_all::<i32>(&[], None);
    assert_eq!(brute_force::<f64>(&[]), None);
}

#[test]
fn every_short_input_of_ties_follows_the_definition() {
    for length in 1..=8 {
        for code in 0..3i32.pow(length) {
            let values: Vec<i32> =
                (0..length).map(|place| code / 3i32.pow(place) % 3 - 1).collect();
            let n = values.len();
            let expected = (0..n)
                .flat_map(|start| (start + 1..=n).map(move |end| start..end))
                .map(|range| Subarray {
                    sum: values[range.clone()].iter().sum::<i32>().into(),
                    range,
                })
                .min_by_key(|run: &Subarray<i64>| (-run.sum, run.range.start, run.range.end));
            assert_eq!(brute_force(&values), expected);
            assert_all(&values, expected);
        }
    }
}

#[test]
fn all_variants_agree_with_brute_force() {
    let mut random = Seeded::new(1);
    for length in (0..70).chain([SHORTEST_BLOCK - 1, SHORTEST_BLOCK, 1001]) {
        for values in shapes(length, &mut random) {
            assert_all(&values, brute_force(&values));
        }
    }
}

fn assert_tuned_at(lengths: impl IntoIterator<Item = usize>) {
    let mut random = Seeded::new(2);
    for length in lengths {
        for values in shapes(length + 1, &mut random) {
            assert_tuned_for_every_type(&values[1..]);
        }
    }
}

#[test]
fn every_type_is_exact_around_the_thresholds_within_a_block() {
    assert_tuned_at((SHORTEST_BLOCK - 2..SHORTEST_BLOCK + 36).chain([4095, 4096, 4351, 9000]));
}

#[test]
fn blocks_are_joined_exactly() {
    assert_tuned_at([BLOCK - 1, BLOCK + 1, 2 * BLOCK + SHORTEST_BLOCK]);
}

#[test]
fn sums_on_the_edge_of_a_narrow_lane_do_not_wrap() {
    let strip = SHORTEST_BLOCK / STRIPS;
    let edges = [i64::MIN, i64::MIN / 2, -1, 0, 1, i64::MAX / 2, i64::MAX / 2 + 1, i64::MAX];
    for at in [0, 30, strip - 3, strip - 1, SHORTEST_BLOCK - 3] {
        for code in 0..512 {
            let mut values = vec![0; SHORTEST_BLOCK];
            values[at..at + 3].copy_from_slice(&[0, 3, 6].map(|shift| edges[code >> shift & 7]));
            assert_tuned(&values);
            assert_tuned(&values.iter().map(|&v| shrink(v, 32) as i32).collect::<Vec<_>>());
        }
    }
}

#[test]
fn bounds_decide_a_random_walk_and_give_up_on_ties() {
    let mut random = Seeded::new(6);
    for back_end in BackEnd::all() {
        for length in [SHORTEST_BLOCK, 3000, 20_000, BLOCK] {
            let values: Vec<i64> = (0..length).map(|_| random.next_u64() as i64).collect();
            assert_eq!(bounded::summarise(&values, back_end), Some(scan::scan(&values)));
        }
        assert_eq!(bounded::summarise(&[i64::MIN; 9000], back_end), None);
    }
}

#[test]
fn extremes_do_not_overflow() {
    let n = BLOCK + 5;
    assert_all(&vec![i32::MAX; n], some(n as i64 * i64::from(i32::MAX), 0..n));
    assert_all(&vec![i64::MAX; n], some(n as i128 * i128::from(i64::MAX), 0..n));
    assert_all(&vec![i32::MIN; n], some(i32::MIN.into(), 0..1));
    assert_all(&vec![i64::MIN; n], some(i64::MIN.into(), 0..1));
}

#[test]
fn nan_is_a_gap_and_a_huge_neighbour_costs_no_precision() {
    let signalling = f64::from_bits(0x7ff0_0000_0000_0001);
    for gap in [f64::NAN, signalling, f64::NEG_INFINITY, -1e300] {
        for at in [0, 1, 300, 599, 600, 1199] {
            let mut values = vec![0.5; 1200];
            values[at] = gap;
            let range = if at < 600 { at + 1..1200 } else { 0..at };
            let expected = some(range.len() as f64 / 2.0, range);
            assert_eq!(brute_force(&values), expected);
            assert_all(&values.iter().map(|&v| v as f32).collect::<Vec<_>>(), expected.clone());
            assert_all(&values, expected);
        }
    }
    assert_all(&[f64::NAN; 700], some(f64::NEG_INFINITY, 0..1));
}

#[test]
fn an_infinity_is_found_among_gaps() {
    let mut random = Seeded::new(3);
    for _ in 0..200 {
        let mut values: Vec<f64> = (0..5000).map(|_| random.below(9) as f64 - 4.0).collect();
        for special in [f64::NAN, f64::INFINITY, f64::NEG_INFINITY, f64::INFINITY] {
            values[random.below(5000)] = special;
        }
        for (name, answer) in answers(&values) {
            let Subarray { sum, range } = answer.unwrap();
            assert_eq!(sum, f64::INFINITY, "{name}");
            assert_eq!(values[range].iter().sum::<f64>(), sum, "{name}");
        }
    }
}

#[test]
fn rounding_is_small_and_the_same_on_any_number_of_threads() {
    let mut random = Seeded::new(4);
    let values: Vec<f64> =
        (0..1_100_000).map(|_| random.below(20_001) as f64 / 1e4 - 1.0).collect();
    let best = find(&values).unwrap();
    assert!((best.sum - kadane(&values).unwrap().sum).abs() < 1e-6);
    assert!((best.sum - values[best.range.clone()].iter().sum::<f64>()).abs() < 1e-6);
    assert_eq!(par_find(&values).as_ref(), Some(&best));
    for threads in [1, 2, 5] {
        let pool = ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        assert_eq!(pool.install(|| par_find(&values)).as_ref(), Some(&best));
    }
}

#[test]
fn counts_follow_the_recurrences() {
    let values = vec![1; 16 * BLOCK];
    let (_, additions) = trace(1, |fork| textbook(fork, &values[..1024]));
    assert_eq!(additions.levels, Vec::from_iter((0..10).map(|level| 1024 - (1 << level))));
    assert_eq!(additions.span, 2046 - 10);

    let (_, reads) = trace(BLOCK, |fork| search(fork, &values, BackEnd::best()));
    assert_eq!((reads.levels[4], reads.forks), (values.len() as u64, 15));
    assert!(reads.levels[0] < BLOCK as u64 / 3, "finding the ends read {}", reads.levels[0]);
}
