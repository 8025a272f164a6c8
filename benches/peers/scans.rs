//! Maximum subarray and Hanoi against their baselines and their physical limits.

use recurve::fork::Sequential;
use recurve::hanoi::{self, Move};
use recurve::max_subarray::{find, kadane, par_find};
use recurve::{Experiment, doubling};

use crate::row::{Row, Target};
use crate::{measure, random};

const KADANE: &str = "Kadane, with the range";

pub(crate) fn subarrays() -> Vec<Row> {
    let against_kadane = |kernel: &str, make: fn(u64) -> i32, least: f64| {
        let run = measure(with_find(make).sizes([1 << 20]).reads(KADANE, |v| kadane(v)), 2);
        Row::new(kernel, &run, "`find`", KADANE, Target::AtLeast(least))
    };
    let reading = "reading the array";
    let large = measure(with_find(small).sizes([1 << 26]).unchecked(reading, |v| read(v)), 12);
    vec![
        against_kadane("`find`, i32 within ±1,000", small, 6.0),
        against_kadane("`find`, i32 over its full range", |bits| bits as i32, 2.0),
        Row::new(
            "`find`, i32 within ±1,000, n = 2^26",
            &large,
            "`find`",
            reading,
            Target::TimeAtMost(1.3),
        ),
    ]
}

pub(crate) fn towers() -> Vec<Row> {
    let filling = "filling the buffer";
    let experiment = with_solver()
        .sizes([26])
        .changes("`textbook`", |out| hanoi::textbook(Sequential, disks(out), out).unwrap())
        .unchecked(filling, |out| fill(out));
    let (run, kernel) = (measure(experiment, 12), "Hanoi, 26 disks into a buffer");
    vec![
        Row::new(kernel, &run, "`solve_into`", "`textbook`", Target::AtLeast(30.0)),
        Row::new(kernel, &run, "`solve_into`", filling, Target::TimeAtMost(2.0)),
    ]
}

pub(crate) fn twins() -> Vec<Row> {
    let subarrays = with_find(small).reads("par", |v| par_find(v)).parallel_of("`find`");
    let subarrays = measure(subarrays.sizes(doubling(1..=1 << 23)), 5);
    let towers =
        with_solver().changes("par", |out| hanoi::par_solve_into(disks(out), out).unwrap());
    let towers = measure(towers.parallel_of("`solve_into`").sizes(1..=24), 5);
    vec![
        Row::new("`par_find`", &subarrays, "par", "`find`", Target::TimeAtMost(1.1)),
        Row::new("`par_solve_into`", &towers, "par", "`solve_into`", Target::TimeAtMost(1.1)),
    ]
}

fn small(bits: u64) -> i32 {
    (((bits >> 32) * 2001) >> 32) as i32 - 1000
}

fn with_find(make: fn(u64) -> i32) -> Experiment<Vec<i32>> {
    Experiment::new("find", move |n, seed| random(n, seed, make))
        .input_bytes(|n| 4 * n)
        .reads("`find`", |v| find(v))
}

fn with_solver() -> Experiment<Vec<Move>> {
    Experiment::new("hanoi", |disks, _| vec![Move::default(); (1 << disks) - 1])
        .input_bytes(|disks| size_of::<Move>() << disks)
        .changes("`solve_into`", |out| hanoi::solve_into(disks(out), out).unwrap())
}

fn disks(buffer: &[Move]) -> u32 {
    (buffer.len() + 1).ilog2()
}

/// At this size memory sets the pace, whatever the width of the loads.
fn read(values: &[i32]) -> i32 {
    values.iter().fold(0, |sum, &value| sum.wrapping_add(value))
}

fn fill(out: &mut [Move]) {
    out.fill(Move::default());
}
