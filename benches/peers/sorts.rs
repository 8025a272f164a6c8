//! Sorting and selection against VQSort, numpy, std, rayon, glidesort and a radix sort.

use rayon::slice::ParallelSliceMut;
use recurve::mergesort::{self, Key};
use recurve::{Experiment, doubling, quicksort, selection};

use crate::numpy::{Dtype, Numpy};
use crate::row::Row;
use crate::vqsort::{Highway, Mangled};
use crate::{measure, random};

const N: usize = 1_000_000;
/// Within the first two caches, within the third, and in main memory.
const SIZES: [usize; 3] = [12_000, N, 10 * N];

const OURS: &str = "ours";
const STABLE: &str = "`slice::sort`";
const UNSTABLE: &str = "`sort_unstable`";

/// A key with a payload that shows whether equal keys kept their order.
type Record = (u64, u64);

/// The harness's own check: no order of samples may favour one of two equal variants.
pub(crate) fn against_itself() -> Row {
    let experiment = integers().sizes([1 << 8, 1 << 10, 1 << 12, 1 << 14, 1 << 16]);
    let run = measure(experiment.changes(OURS, |v| v.sort()).changes("itself", |v| v.sort()), 3);
    Row::new(STABLE, &run, OURS, "itself")
}

pub(crate) fn numbers() -> Vec<Row> {
    let peers = (Highway::load(), Numpy::load());
    let rows = [
        keys(&peers, |bits| bits as i16),
        keys(&peers, |bits| bits as i32),
        keys(&peers, |bits| bits as i32 as f32),
        keys(&peers, |bits| bits as i64),
        keys(&peers, |bits| bits as i64 as f64),
    ];
    rows.into_iter().flatten().collect()
}

fn keys<K: Key + Mangled + Dtype + PartialEq + 'static>(
    (highway, numpy): &(Option<Highway>, Option<Numpy>),
    make: fn(u64) -> K,
) -> Option<Row> {
    let name = std::any::type_name::<K>();
    let at_size = |n: usize| {
        let mut experiment = Experiment::new(name, move |n, seed| random(n, seed, make))
            .sizes([n])
            .changes(OURS, |v| mergesort::sort(v));
        let mut peers = Vec::new();
        if let Some(sort) = highway.as_ref().map(Highway::sort) {
            experiment = experiment.changes("VQSort", move |v| sort(v));
            peers.push("VQSort");
        }
        if let Some(sort) = numpy.as_ref().map(Numpy::sort) {
            experiment = experiment.changes("numpy", move |v| sort(v));
            peers.push("numpy");
        }
        let run = (!peers.is_empty()).then(|| measure(experiment, if n > N { 4 } else { 1 }))?;
        Some(Row::against_quickest(&format!("`sort`, {name}"), &run, OURS, &peers))
    };
    SIZES.into_iter().filter_map(at_size).reduce(Row::followed_by)
}

pub(crate) fn against_rust() -> Vec<Row> {
    let experiment = integers()
        .changes(OURS, |v| mergesort::sort(v))
        .changes(STABLE, |v| v.sort())
        .changes(UNSTABLE, |v| v.sort_unstable())
        .changes("radsort", |v| radsort::sort(v));
    let run = measure(experiment, 2);
    [STABLE, UNSTABLE, "radsort"].map(|peer| Row::new("`sort`, i32", &run, OURS, peer)).into()
}

pub(crate) fn records() -> Vec<Row> {
    let experiment = with_record_sort()
        .changes("std", |v| v.sort_by_key(|record| record.0))
        .changes("glidesort", |v| glidesort::sort_by_key(v, |record| record.0));
    let run = measure(experiment, 3);
    let keys = Experiment::new("indices", |n, seed| random(n, seed, |bits| bits))
        .sizes([200_000])
        .reads(OURS, |keys| with_indices(keys, |v| mergesort::sort_by_key(v, |&i| keys[i])))
        .reads("argsort", |keys| mergesort::argsort(keys))
        .reads("std", |keys| with_indices(keys, |v| v.sort_by_key(|&i| keys[i])));
    let indices = measure(keys, 2);
    let cached = Experiment::new("cached", |n, seed| random(n, seed, |bits| bits))
        .sizes([200_000])
        .changes(OURS, |v| mergesort::sort_by_cached_key(v, |key| key.swap_bytes()))
        .changes("std", |v| v.sort_by_cached_key(|key| key.swap_bytes()));
    vec![
        Row::against_quickest("`sort_by_key`, 16 bytes", &run, OURS, &["std", "glidesort"]),
        Row::new("`sort_by_key`, 200,000 indices", &indices, OURS, "std"),
        Row::new("`argsort`, 200,000 u64", &indices, "argsort", "std"),
        Row::new("`sort_by_cached_key`, 200,000 u64", &measure(cached, 1), OURS, "std"),
    ]
}

fn with_indices(keys: &[u64], sort: impl Fn(&mut [usize])) -> Vec<usize> {
    let mut indices = Vec::from_iter(0..keys.len());
    sort(&mut indices);
    indices
}

pub(crate) fn quicksort() -> Vec<Row> {
    let Some(sort) = Highway::load().as_ref().map(Highway::sort) else { return Vec::new() };
    let experiment = integers()
        .changes(OURS, |v| quicksort::tuned(v, quicksort::CUTOFF))
        .changes("VQSort", move |v| sort(v));
    vec![Row::new("`quicksort::tuned`, i32", &measure(experiment, 1), OURS, "VQSort")]
}

pub(crate) fn selection() -> Vec<Row> {
    let Some(select) = Highway::load().as_ref().map(Highway::select) else { return Vec::new() };
    let experiment = with_selection().changes("VQSelect", move |v| select(v, N / 2));
    vec![Row::new(
        "`selection::tuned`, median of i32",
        &measure(experiment, 1),
        "`tuned`",
        "VQSelect",
    )]
}

pub(crate) fn on_two_threads() -> Vec<Row> {
    const PARALLEL: &str = "parallel";
    let keys = || {
        integers()
            .changes("`sort`", |v| mergesort::sort(v))
            .changes(PARALLEL, |v| mergesort::par_sort(v))
            .parallel_of("`sort`")
    };
    let large = measure(keys().changes("rayon", |v| v.par_sort()).parallel_of("`sort`"), 2);
    let every_size = measure(keys().sizes(doubling(2..=N)), 4);
    let records = with_record_sort()
        .changes(PARALLEL, |v| mergesort::par_sort_by_key(v, |record| record.0))
        .parallel_of(OURS)
        .changes("rayon", |v| v.par_sort_by_key(|record| record.0))
        .parallel_of(OURS);
    let quicksort = integers()
        .changes("`tuned`", |v| quicksort::tuned(v, quicksort::CUTOFF))
        .changes(PARALLEL, |v| quicksort::par_tuned(v, quicksort::CUTOFF))
        .parallel_of("`tuned`");
    let median = with_selection()
        .sizes([10 * N])
        .changes(PARALLEL, |v| *selection::par_tuned(v, 5 * N, selection::CUTOFF).unwrap())
        .parallel_of("`tuned`");
    vec![
        Row::new("`par_sort`, i32", &large, PARALLEL, "`sort`"),
        Row::new("`par_sort`, i32", &large, PARALLEL, "rayon"),
        Row::new("`par_sort`, worst size", &every_size, PARALLEL, "`sort`").worst(),
        Row::new("`par_sort_by_key`, 16 bytes", &measure(records, 3), PARALLEL, "rayon"),
        Row::new("`quicksort::par_tuned`", &measure(quicksort, 2), PARALLEL, "`tuned`"),
        Row::new("`selection::par_tuned`, 10^7", &measure(median, 3), PARALLEL, "`tuned`"),
    ]
}

fn integers() -> Experiment<Vec<i32>> {
    Experiment::new("i32", |n, seed| random(n, seed, |bits| bits as i32)).sizes([N])
}

fn with_selection() -> Experiment<Vec<i32>> {
    integers().changes("`tuned`", |v| {
        let middle = v.len() / 2;
        *selection::tuned(v, middle, selection::CUTOFF).unwrap()
    })
}

fn with_record_sort() -> Experiment<Vec<Record>> {
    let generate = |n, seed| random(n, seed, |bits| bits >> 32).into_iter().zip(0..).collect();
    Experiment::<Vec<Record>>::new("records", generate)
        .sizes([N])
        .changes(OURS, |v| mergesort::sort_by_key(v, |record| record.0))
}
