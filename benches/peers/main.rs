//! The tuned kernels against what people use, as a table of ratios from interleaved rounds.
//!
//! `cargo bench --bench peers` runs every section, and `-- sort find` only those named. With
//! `--write=MACHINE` it also puts the figures into docs/figures.md, under that name for the machine.

mod families;
mod figures;
mod games;
mod grid;
mod library;
mod numpy;
mod row;
mod scans;
mod sorts;
mod vqsort;

use std::process::ExitCode;
use std::sync::LazyLock;
use std::time::Duration;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};
use recurve::{Experiment, Measurement};

use crate::figures::Line;
use crate::row::Row;

/// A name for the command line, and what it measures.
type Section = (&'static str, fn() -> Vec<Row>);

/// The tables of docs/figures.md, with the sections that fill each.
const TABLES: &[(&str, &[Section])] = &[
    (
        "sorts",
        &[
            ("sort", sorts::numbers),
            ("std", sorts::against_rust),
            ("records", sorts::records),
            ("quicksort", sorts::quicksort),
            ("selection", sorts::selection),
        ],
    ),
    (
        "others",
        &[
            ("find", scans::subarrays),
            ("hanoi", scans::towers),
            ("games", games::rows),
            ("karatsuba", families::karatsuba),
            ("strassen", families::strassen),
            ("fft", families::fft),
            ("closest-pair", families::closest_pair),
        ],
    ),
    (
        "threads",
        &[
            ("par-sorts", sorts::on_two_threads),
            ("par-scans", scans::on_two_threads),
            ("par-families", families::on_two_threads),
        ],
    ),
];

/// The harness's check of itself, which is printed and not published.
const HARNESS: &str = "harness";
/// The sorts against std's over many kinds of input, in a table of another shape.
const GRID: &str = "grid";

/// The instruction set that the kernels use, as `RECURVE_ISA` names it.
static INSTRUCTION_SET: LazyLock<String> = LazyLock::new(|| {
    let experiment = Experiment::new("nothing", |n, _| n).sizes([1]).reads("nothing", |&n| n);
    let results = experiment.budget(Duration::from_millis(10)).run();
    let run = results.unwrap_or_else(|error| panic!("{error}")).experiments.remove(0);
    let run = serde_json::to_value(run).expect("a measurement is JSON");
    run["instruction_set"].as_str().expect("a run records its instruction set").into()
});

fn main() -> ExitCode {
    let (flags, wanted): (Vec<_>, Vec<_>) =
        std::env::args().skip(1).partition(|argument| argument.starts_with('-'));
    let machine = flags.iter().find_map(|flag| flag.strip_prefix("--write="));
    let sections = TABLES.iter().flat_map(|(_, sections)| *sections);
    let names = Vec::from_iter(sections.map(|(name, _)| *name).chain([HARNESS, GRID]));
    if let Some(unknown) = wanted.iter().find(|name| !names.contains(&name.as_str())) {
        eprintln!("There is no section `{unknown}`. Choose from {}.", names.join(", "));
        return ExitCode::from(2);
    }
    let is_wanted = |name: &str| wanted.is_empty() || wanted.iter().any(|wanted| wanted == name);
    let publish = |table: &str, lines: &[Line], whole: bool| {
        if let Some(machine) = machine.filter(|_| !lines.is_empty()) {
            let column = format!("{machine}, {}", *INSTRUCTION_SET);
            figures::write(table, &column, lines, whole).unwrap_or_else(|error| panic!("{error}"));
        }
    };

    println!("The kernels use the instruction set {}.\n\n{}", *INSTRUCTION_SET, row::HEADER);
    if is_wanted(HARNESS) {
        println!("{}", sorts::against_itself());
    }
    for (table, sections) in TABLES {
        let mut lines = Vec::new();
        for row in sections.iter().filter(|(name, _)| is_wanted(name)).flat_map(|(_, rows)| rows())
        {
            println!("{row}");
            let cell = row.cell();
            lines.push([row.kernel, row.peer, cell]);
        }
        // A peer that is not installed here keeps the figures of other machines.
        let whole = sections.iter().all(|(name, _)| is_wanted(name)) && library::all_were_found();
        publish(table, &lines, whole);
    }
    if is_wanted(GRID) {
        publish(GRID, &grid::run(), true);
    }
    ExitCode::SUCCESS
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
