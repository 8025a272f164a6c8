//! Two ways to drop repeated values, held to "at most n log n". The first passes. The second hides
//! a scan in `contains`, so this program ends in a panic that shows the evidence.
//!
//!     cargo run --release --example accidentally_quadratic
//!
//! In a project, `holds_up` would be the body of a `#[test]`.

use std::collections::BTreeSet;
use std::time::Duration;

use recurve::{Experiment, doubling};

fn unique_by_set(values: &[u64]) -> Vec<u64> {
    let mut seen = BTreeSet::new();
    values.iter().copied().filter(|&value| seen.insert(value)).collect()
}

fn unique_by_scan(values: &[u64]) -> Vec<u64> {
    let mut unique = Vec::new();
    for value in values {
        if !unique.contains(value) {
            unique.push(*value);
        }
    }
    unique
}

fn holds_up(name: &str, unique: fn(&[u64]) -> Vec<u64>) {
    let scrambled = |n: usize, seed: u64| -> Vec<u64> {
        (0..n as u64).map(|i| (i ^ seed).wrapping_mul(0x9E37_79B9_7F4A_7C15)).collect()
    };
    Experiment::new("unique", scrambled)
        .sizes(doubling(128..=32_768))
        .budget(Duration::from_secs(1))
        .reads(name, move |values| unique(values))
        .assert_at_most("n log n");
    println!("{name} grows at most as n log n");
}

fn main() {
    holds_up("unique_by_set", unique_by_set);
    holds_up("unique_by_scan", unique_by_scan);
}
