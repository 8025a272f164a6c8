//! The tuned kernels against what people use, as a Markdown table of interleaved ratios.
//!
//! `cargo bench --bench peers` runs every section, and `-- sort find` only those named.

mod games;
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
    ("records", sorts::records),
    ("find", scans::subarrays),
    ("hanoi", scans::towers),
    ("twins", sorts::twins),
    ("twins", scans::twins),
    ("games", games::rows),
];

fn main() {
    let wanted: Vec<String> =
        std::env::args().skip(1).filter(|arg| !arg.starts_with('-')).collect();
    if let Some(unknown) =
        wanted.iter().find(|name| SECTIONS.iter().all(|(known, _)| known != name))
    {
        let mut names: Vec<&str> = SECTIONS.iter().map(|(name, _)| *name).collect();
        names.dedup();
        eprintln!("no section `{unknown}`: choose from {}", names.join(", "));
        std::process::exit(2);
    }
    println!("{}", row::HEADER);
    for (name, rows) in SECTIONS {
        if wanted.is_empty() || wanted.iter().any(|wanted| wanted == name) {
            rows().iter().for_each(|row| println!("{row}"));
        }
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
