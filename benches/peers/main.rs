//! The tuned kernels against what people use, as a Markdown table of interleaved ratios.
//!
//! `cargo bench --bench peers` runs every section, and `-- sort find` only those named.

mod families;
mod games;
mod grid;
#[cfg(unix)]
mod numpy;
mod row;
mod scans;
mod sorts;

use std::time::Duration;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};
use recurve::{Experiment, Measurement};

use crate::row::Row;

type Section = (&'static str, fn() -> Vec<Row>);

const SECTIONS: &[Section] = &[
    ("harness", sorts::against_itself),
    ("sort", sorts::random_keys),
    ("patterns", sorts::patterns),
    #[cfg(unix)]
    ("numpy", numpy::rows),
    ("records", sorts::records),
    ("find", scans::subarrays),
    ("hanoi", scans::towers),
    ("twins", sorts::twins),
    ("twins", scans::twins),
    ("games", games::rows),
    ("quicksort", families::quicksort),
    ("selection", families::selection),
    ("karatsuba", families::karatsuba),
    ("strassen", families::strassen),
    ("fft", families::fft),
    ("closest-pair", families::closest_pair),
];

/// A table of its own, after the rows.
const GRID: &str = "grid";

fn main() {
    let wanted: Vec<String> =
        std::env::args().skip(1).filter(|arg| !arg.starts_with('-')).collect();
    let mut names: Vec<&str> = SECTIONS.iter().map(|(name, _)| *name).chain([GRID]).collect();
    names.dedup();
    if let Some(unknown) = wanted.iter().find(|name| !names.contains(&name.as_str())) {
        eprintln!("no section `{unknown}`: choose from {}", names.join(", "));
        std::process::exit(2);
    }
    let is_wanted = |name: &str| wanted.is_empty() || wanted.iter().any(|wanted| wanted == name);
    if SECTIONS.iter().any(|(name, _)| is_wanted(name)) {
        println!("{}", row::HEADER);
    }
    for (_, rows) in SECTIONS.iter().filter(|(name, _)| is_wanted(name)) {
        rows().iter().for_each(|row| println!("{row}"));
    }
    if is_wanted(GRID) {
        println!();
        grid::print();
    }
}

/// Runs an experiment with two threads for its parallel variants.
fn measure<I: Send + Sync + 'static>(experiment: Experiment<I>, seconds: u64) -> Measurement {
    let experiment = experiment.threads([2]).budget(Duration::from_secs(seconds));
    let run = experiment.run().unwrap_or_else(|error| panic!("{error}")).experiments.remove(0);
    run.warnings.iter().for_each(|warning| eprintln!("warning: {}: {warning}", run.name));
    run
}

/// `n` values, each made from 64 random bits.
fn random<T>(n: usize, seed: u64, make: impl Fn(u64) -> T) -> Vec<T> {
    let mut bits = Xoshiro256PlusPlus::seed_from_u64(seed);
    (0..n).map(|_| make(bits.next_u64())).collect()
}
