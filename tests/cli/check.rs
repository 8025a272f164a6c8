//! `recurve check` and `recurve time --check`, on shell commands that are right and wrong.

use serde_json::{Value, json};

use crate::common::{Ran, Scratch};

/// Kadane's algorithm, with the best sum starting as `first`.
fn kadane(first: &str) -> String {
    let step = "run = (run > 0 ? run : 0) + $1; if (run > best) best = run";
    format!(
        r#"awk 'NR == 1 {{ best = {first} }} {{ {step} }} END {{ printf "sum %.0f\n", best }}'"#
    )
}

fn failure(kind: &str, command: &str) -> Value {
    let ran = Scratch::new().run("check --json", &[kind, command]).ends(1, &[]);
    assert_eq!(ran.json()["correct"], false);
    ran.json()["failure"].clone()
}

#[test]
fn right_programs_pass() {
    let dir = Scratch::new();
    let hanoi = format!("'{}' hanoi {{n}} | cut -d ' ' -f 2-", env!("CARGO_BIN_EXE_recurve"));
    for (kind, command) in [
        ("sort", "echo recurve-time: 1 ms; echo debugging >&2; sort -n {input}"),
        ("subarray", &kadane("$1")),
        ("hanoi", &hanoi),
    ] {
        dir.run("check --timeout 1min", &[kind, command])
            .ends(0, &["gave the right answer on all"]);
    }
}

#[test]
fn a_wrong_answer_is_shown_on_the_smallest_input() {
    let duplicates = failure("sort", "sort -nu");
    assert_eq!([&duplicates["input"], &duplicates["got"]], [&json!([0, 0]), &json!(["0"])]);
    assert_eq!(failure("sort", "sort -n | head -20")["input"].as_array().unwrap().len(), 21);
    assert_eq!(failure("sort", "LC_ALL=C sort")["input"].as_array().unwrap().len(), 2);
    let negative = failure("subarray", &kadane("0"));
    assert_eq!([&negative["input"], &negative["expected"]], [&json!([-1]), &json!(["-1"])]);
    let said = ["input     2 disks", "expected  1 A B, 2 A C, 1 B C", "Move 2, `A C`, is illegal"];
    Scratch::new().run("check hanoi", &["yes A C | head -{n}"]).ends(1, &said);
}

#[test]
fn a_crash_a_hang_and_stray_output_are_explained() {
    let dir = Scratch::new();
    let crashing = "test {n} -lt 3 || { echo out of cheese >&2; kill -SEGV $$; }; sort -n";
    dir.run("check sort", &[crashing]).ends(1, &["input     0 1 2\n", "segmentation", "of cheese"]);
    let hanging = "test {n} -gt 0 || sleep 600; sort -n";
    dir.run("check sort --timeout 2s", &[hanging])
        .ends(1, &["takes too long when it is given no numbers", "not finished"]);
    dir.run("check sort", &["echo Sorted:; sort -n"]).ends(1, &["`Sorted:`", "standard error"]);
    dir.run("check sort", &["./sort {size}"]).ends(2, &["has {size}"]);
}

#[test]
fn a_wrong_program_gets_no_report() {
    let dir = Scratch::new();
    let time = |command: &str| {
        let line = "time --sizes 1k..8k --budget 1min --check sort".split(' ').chain([command]);
        let mut recurve = dir.command(&Vec::from_iter(line));
        Ran::from(recurve.env("TMPDIR", dir.path("")).output().unwrap())
    };
    time("sort -nu").ends(1, &["nothing was timed", "input     0 0"]);
    time("sort -n | head -5000").ends(1, &["given 8000 numbers and printed 5000 numbers"]);
    assert!(!dir.path("plots/time.random.json").exists() && !dir.path("plots/index.html").exists());
    time("sort -n; echo recurve-time: {n} us").ends(0, &["gave the right answer"]);
    assert!(dir.path("plots/index.html").exists());
}

#[test]
fn the_empty_input_is_blamed_only_where_it_is_the_cause() {
    let dir = Scratch::new();
    for command in ["no-such-program", "sh no-such-file.sh", "exit 3"] {
        dir.run("check sort", &[command]).ends(1, &["very first input", "input     2 1\n"]);
    }
    let two_faults = failure("sort", "test {n} -gt 0 && sort -nr");
    assert_eq!(two_faults["input"].as_array().unwrap().len(), 2);
}
