//! Four ways to gain little from rayon, each of which recurve names. Run it with `--release`.

use std::sync::Mutex;
use std::time::Duration;

use recurve::Experiment;

const GRAIN: usize = 4096;

/// A few nanoseconds of arithmetic for each value.
fn hash_all(values: &[u64]) -> u64 {
    values.iter().fold(0, |sum, &value| sum ^ hash(value))
}

fn hash(value: u64) -> u64 {
    (0..4).fold(value, |value, _| (value ^ value >> 31).wrapping_mul(0x9E37_79B9_7F4A_7C15))
}

/// Hardly any arithmetic, so that the memory sets the speed.
fn xor_all(values: &[u64]) -> u64 {
    values.iter().fold(0, |sum, value| sum ^ value)
}

fn split(values: &[u64], grain: usize, leaf: &(impl Fn(&[u64]) -> u64 + Sync)) -> u64 {
    if values.len() <= grain {
        return leaf(values);
    }
    let (left, right) = values.split_at(values.len() / 2);
    let (left, right) = rayon::join(|| split(left, grain, leaf), || split(right, grain, leaf));
    left ^ right
}

fn with_a_mutex(values: &[u64]) -> u64 {
    let total = Mutex::new(0);
    split(values, GRAIN, &|part| {
        part.chunks(8).map(hash_all).for_each(|sum| *total.lock().unwrap() ^= sum);
        0
    });
    total.into_inner().unwrap()
}

fn mostly_serial(values: &[u64]) -> u64 {
    let (serial, parallel) = values.split_at(values.len() / 10 * 9);
    hash_all(serial) ^ split(parallel, GRAIN, &hash_all)
}

fn main() -> Result<(), recurve::Error> {
    let start = |name: &str, n: usize| {
        let values = |n: usize, seed: u64| Vec::from_iter((0..n as u64).map(|i| i ^ seed));
        Experiment::new(name, values).sizes([n]).budget(Duration::from_secs(3))
    };
    let hashing = start("hashing", 1_000_000)
        .reads("plain", |values| hash_all(values))
        .reads("good", |values| split(values, GRAIN, &hash_all))
        .parallel_of("plain")
        .reads("grain-1", |values| split(values, 1, &hash_all))
        .parallel_of("plain")
        .reads("mutex", |values| with_a_mutex(values))
        .parallel_of("plain")
        .reads("serial", |values| mostly_serial(values))
        .parallel_of("plain");
    let scanning = start("scanning", 8_000_000)
        .reads("plain", |values| xor_all(values))
        .reads("rayon", |values| split(values, 16 * GRAIN, &xor_all))
        .parallel_of("plain");
    println!("{}\n\n{}", hashing.run()?, scanning.run()?);
    Ok(())
}
