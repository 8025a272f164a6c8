//! The mergesorts against std's, rayon's, glidesort and a radix sort.

use std::cmp::Ordering;

use rayon::slice::ParallelSliceMut;
use recurve::mergesort::{self, Key};
use recurve::{Experiment, doubling};

use crate::row::{Row, Target};
use crate::{measure, random};

const N: usize = 1 << 20;
const STABLE: &str = "`slice::sort`";
const UNSTABLE: &str = "`sort_unstable`";

/// A key with a payload that shows whether equal keys kept their order.
type Record = (u64, u64);

/// The harness's own check: no order of samples may favour one of two equal variants.
pub(crate) fn against_itself() -> Vec<Row> {
    let experiment = integers().sizes([1 << 8, 1 << 10, 1 << 12, 1 << 14, 1 << 16]);
    let run = measure(experiment.changes("one", |v| v.sort()).changes("itself", |v| v.sort()), 3);
    let [one, itself] = ["one", "itself"].map(|name| run.variant(name).expect("the variant ran"));
    let mut ratios =
        Vec::from_iter(one.points.iter().filter_map(|p| one.speedup_over(itself, p.n)));
    ratios.sort_by(|a, b| a.value.total_cmp(&b.value));
    let worst = Row::new(STABLE, &run, "one", "itself", Target::Level(0.03));
    let (kernel, peer) = (format!("{STABLE}, the middle one of five sizes"), worst.peer.clone());
    vec![Row { kernel, peer, target: worst.target, speedup: ratios[ratios.len() / 2] }, worst]
}

pub(crate) fn random_keys() -> Vec<Row> {
    let narrow = [Target::AtLeast(3.5), Target::AtLeast(2.5)];
    let wide = [Target::AtLeast(1.6), Target::None];
    let mut rows = Vec::new();
    rows.extend(keys("i32", |bits| bits as i32, i32::cmp, narrow));
    rows.extend(keys("u32", |bits| bits as u32, u32::cmp, narrow));
    rows.extend(keys("f32", |bits| bits as i32 as f32, f32::total_cmp, narrow));
    rows.extend(keys("i64", |bits| bits as i64, i64::cmp, wide));
    rows.extend(keys("u64", |bits| bits, u64::cmp, wide));
    rows.extend(keys("f64", |bits| bits as i64 as f64, f64::total_cmp, wide));

    let large = measure(with_sort(integers()).sizes([1 << 23]).changes(STABLE, |v| v.sort()), 4);
    rows.push(Row::new("`sort`, i32, n = 2^23", &large, "`sort`", STABLE, Target::AtLeast(3.0)));

    for n in [300_000, 10_000_000] {
        let experiment = Experiment::new("u64", |n, seed| random(n, seed, |bits| bits))
            .sizes([n])
            .changes("sort", |v| mergesort::sort(v))
            .changes(UNSTABLE, |v| v.sort_unstable());
        let run = measure(experiment, if n > N { 4 } else { 1 });
        let kernel = format!("`sort`, u64, n = {n}");
        rows.push(Row::new(&kernel, &run, "sort", UNSTABLE, Target::AtLeast(1.25)));
    }

    let rayon = "rayon's `par_sort`";
    let parallel = with_sort(integers())
        .sizes([N])
        .changes("par_sort", |v| mergesort::par_sort(v))
        .parallel_of("`sort`")
        .changes(rayon, |v| v.par_sort())
        .parallel_of("`sort`")
        .changes("glidesort", |v| glidesort::sort(v))
        .changes("radsort", |v| radsort::sort(v));
    let run = measure(parallel, 4);
    let row = |peer: &str, least| {
        Row::new("`par_sort`, i32, 2 threads", &run, "par_sort", peer, Target::AtLeast(least))
    };
    rows.extend([row("`sort`", 1.5), row(rayon, 5.0)]);
    rows.extend(
        ["glidesort", "radsort"]
            .map(|peer| Row::new("`sort`, i32", &run, "`sort`", peer, Target::None)),
    );
    rows
}

fn keys<K: Key + PartialEq + Send + Sync + 'static>(
    name: &str,
    make: fn(u64) -> K,
    order: impl Fn(&K, &K) -> Ordering + Copy + Send + Sync + 'static,
    [over_stable, over_unstable]: [Target; 2],
) -> [Row; 2] {
    let experiment = Experiment::new(name, move |n, seed| random(n, seed, make))
        .sizes([N])
        .changes("sort", |v| mergesort::sort(v))
        .changes(STABLE, move |v| v.sort_by(order))
        .changes(UNSTABLE, move |v| v.sort_unstable_by(order));
    let (run, kernel) = (measure(experiment, 2), format!("`sort`, {name}"));
    [(STABLE, over_stable), (UNSTABLE, over_unstable)]
        .map(|(peer, target)| Row::new(&kernel, &run, "sort", peer, target))
}

pub(crate) fn patterns() -> Vec<Row> {
    let row = |name: &str, arrange: fn(&mut Vec<i32>)| {
        let generate = move |n, seed| {
            let mut keys = random(n, seed, |bits| bits as i32);
            arrange(&mut keys);
            keys
        };
        let experiment = with_sort(Experiment::new(name, generate)).sizes([N]);
        let run = measure(experiment.changes(STABLE, |v| v.sort()), 2);
        Row::new(&format!("`sort`, i32, {name}"), &run, "`sort`", STABLE, Target::AtLeast(0.8))
    };
    vec![
        row("sorted", |keys| keys.sort_unstable()),
        row("reversed", |keys| {
            // std takes a descent as one run only if it is strict.
            keys.sort_unstable_by(|a, b| b.cmp(a));
            keys.dedup();
        }),
        row("20 distinct values", |keys| keys.iter_mut().for_each(|key| *key = key.rem_euclid(20))),
    ]
}

pub(crate) fn records() -> Vec<Row> {
    let (std, rayon) = ("`slice::sort_by_key`", "rayon's `par_sort_by_key`");
    let experiment = with_record_sorts()
        .sizes([N])
        .changes(std, |v| v.sort_by_key(|record| record.0))
        .changes("glidesort", |v| glidesort::sort_by_key(v, |record| record.0))
        .changes(rayon, |v| v.par_sort_by_key(|record| record.0))
        .parallel_of(std);
    let run = measure(experiment, 8);
    let kernel = "`sort_by_key`, 16-byte records";
    let words = Experiment::new("u32", |n, seed| random(n, seed, |bits| bits as u32))
        .sizes([300_000])
        .changes("sort_by", |v| mergesort::sort_by(v, u32::cmp))
        .changes(STABLE, |v| v.sort());
    let words = measure(words, 2);
    vec![
        Row::new("`sort_by`, u32, n = 300000", &words, "sort_by", STABLE, Target::AtLeast(1.0)),
        Row::new(kernel, &run, "`sort_by_key`", std, Target::AtLeast(0.9)),
        Row::new(kernel, &run, "`sort_by_key`", "glidesort", Target::None),
        Row::new("`par_sort_by_key`, records, 2 threads", &run, "par", rayon, Target::AtLeast(1.2)),
    ]
}

pub(crate) fn twins() -> Vec<Row> {
    let keys =
        with_sort(integers()).changes("par", |v| mergesort::par_sort(v)).parallel_of("`sort`");
    let keys = measure(keys.sizes(doubling(2..=N)), 4);
    let records = measure(with_record_sorts().sizes(doubling(2..=N / 4)), 5);
    vec![
        Row::new("`par_sort`", &keys, "par", "`sort`", Target::TimeAtMost(1.1)),
        Row::new("`par_sort_by_key`", &records, "par", "`sort_by_key`", Target::TimeAtMost(1.1)),
    ]
}

fn integers() -> Experiment<Vec<i32>> {
    Experiment::new("i32", |n, seed| random(n, seed, |bits| bits as i32)).input_bytes(|n| 4 * n)
}

fn with_sort(experiment: Experiment<Vec<i32>>) -> Experiment<Vec<i32>> {
    experiment.changes("`sort`", |v| mergesort::sort(v))
}

fn with_record_sorts() -> Experiment<Vec<Record>> {
    let generate = |n, seed| random(n, seed, |bits| bits >> 32).into_iter().zip(0..).collect();
    Experiment::<Vec<Record>>::new("records", generate)
        .input_bytes(|n| n * size_of::<Record>())
        .changes("`sort_by_key`", |v| mergesort::sort_by_key(v, |record| record.0))
        .changes("par", |v| mergesort::par_sort_by_key(v, |record| record.0))
        .parallel_of("`sort_by_key`")
}
