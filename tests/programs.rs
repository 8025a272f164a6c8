//! `recurve time`, on shell commands.

#![cfg(all(feature = "cli", unix))]

mod common;

use std::process::Command;
use std::time::Duration;

use common::{Ran, Scratch};
use serde_json::Value;

fn points(ran: &Ran, series: usize) -> Vec<Value> {
    ran.json()["experiments"][0]["series"][series]["points"].as_array().unwrap().clone()
}

fn wait_until(what: &str, done: impl Fn() -> bool) {
    let after_a_pause = |_| {
        std::thread::sleep(Duration::from_millis(10));
        done()
    };
    assert!((0..3000).any(after_a_pause), "{what} never happened");
}

fn has_ended(pid: &str) -> bool {
    let state = Command::new("ps").args(["-o", "stat=", "-p", pid.trim()]).output().unwrap().stdout;
    state.trim_ascii().first().is_none_or(|&state| state == b'Z')
}

#[test]
fn a_program_reports_its_own_time_and_threads_are_swept() {
    let command = "echo recurve-time: $(({n} * {n} / {threads})) us >&2";
    let ran =
        Scratch::new().run("time --json --sizes 100..6400 --threads 1,4 --budget 4s", &[command]);
    let ran = ran.ends(0, &[]);
    assert_eq!(points(&ran, 0)[0]["median_s"], 0.01);
    let series = &ran.json()["experiments"][0]["series"];
    assert_eq!(series[0]["growth"]["best"], "n^2");
    assert!((series[1]["speedup"]["value"].as_f64().unwrap() - 4.0).abs() < 1e-3);
}

#[test]
fn each_round_has_a_fresh_input_that_all_commands_share() {
    let dir = Scratch::new();
    let commands = ["echo {n} {seed}", "cat >> a", "cat {input} >> b; echo spoilt > {input}"];
    dir.run("time --sizes 5 --budget 2s --gen", &commands).ends(0, &[]);
    let seen =
        |file| std::collections::BTreeSet::from_iter(dir.read(file).lines().map(String::from));
    assert_eq!(seen("a"), seen("b"));
    assert!(seen("a").len() >= 3 && seen("a").iter().all(|line| line.starts_with("5 ")));
}

#[test]
fn the_generator_is_off_the_clock() {
    let ran = Scratch::new()
        .run("time --json --sizes 1 --budget 3s --gen", &["sleep 1 # {n}", "sleep 0.05"]);
    let time = points(&ran.ends(0, &[]), 0)[0]["low_s"].as_f64().unwrap();
    assert!((0.05..1.0).contains(&time), "{time}");
}

#[test]
fn outputs_are_compared_on_request() {
    let dir = Scratch::new();
    let line = "time --sizes 50 --budget 0.5s --input reversed --same-output";
    dir.run(line, &["sort -n", "sort -rn | sort -n"]).ends(0, &[]);
    let ran = dir.run(line, &["sort -n", "cat"]).ends(1, &["different output", "n = 50", "seed 1"]);
    let kept = std::path::Path::new(ran.err.trim_end().rsplit_once("kept as ").unwrap().1);
    assert_eq!(std::fs::read_to_string(kept).unwrap().lines().count(), 50);
    std::fs::remove_dir_all(kept.parent().unwrap()).unwrap();
}

#[test]
fn a_failure_is_reported_and_what_was_measured_is_kept() {
    let dir = Scratch::new();
    let failing = "test {n} -lt 4 || { echo out of cheese >&2; exit 7; }";
    let ran = dir.run("time --json --sizes 1..8 --budget 2s", &[failing, "true {n}"]);
    let ran = ran.ends(1, &["n = 4", "7", "out of cheese"]);
    assert_eq!((points(&ran, 0).len(), points(&ran, 1).len()), (2, 4));
    assert_eq!(dir.run("report --json", &[]).json(), ran.json());
    dir.run("time --sizes 1 --gen", &["no-such-generator {n}", "cat"])
        .ends(1, &["no-such-generator 1"]);
    assert_eq!(dir.run("report --json", &[]).json(), ran.json());
}

#[test]
fn a_hang_is_ended_with_its_children() {
    let dir = Scratch::new();
    let hanging = "test {n} -lt 2 || { sleep 600 & echo $! > pid; wait; }";
    let ran = dir.run("time --json --sizes 1,2 --budget 1s --timeout 1s", &[hanging]);
    assert_eq!(points(&ran.ends(1, &["n = 2", "timeout of 1.00 s"]), 0).len(), 1);
    wait_until("the child's end", || has_ended(&dir.read("pid")));
}

#[test]
fn ctrl_c_ends_the_child_and_keeps_the_samples() {
    let dir = Scratch::new();
    let hanging = "test {n} -lt 2 || { sleep 600 & echo $! > p; mv p pid; wait; }";
    let recurve = dir.command(&["time", "--json", "--sizes", "1,2", hanging]).spawn().unwrap();
    wait_until("the hang", || dir.path("pid").exists());
    Command::new("sh").args(["-c", &format!("kill -INT {}", recurve.id())]).status().unwrap();
    let ran = Ran::from(recurve.wait_with_output().unwrap()).ends(130, &["interrupted"]);
    assert_eq!(points(&ran, 0).len(), 1);
    wait_until("the child's end", || has_ended(&dir.read("pid")));
}

#[test]
fn a_program_that_now_fails_is_a_regression_and_decides_no_bound() {
    let dir = Scratch::new();
    let line = "time --sizes 1..512 --budget 2s --label p --at-most n^2";
    dir.run(line, &["echo recurve-time: {n} ms"]).ends(0, &["the program reported"]);
    let ran = dir
        .run(line, &["test {n} -lt 256 && echo recurve-time: {n} ms"])
        .ends(1, &["cannot decide"]);
    assert!(!ran.err.contains("Every series"));
    dir.run("compare plots/history plots --fail-over 10%", &[]).ends(1, &["failed at n = 256"]);
}

#[test]
fn own_times_are_not_ranked_against_wall_times() {
    let dir = Scratch::new();
    dir.run("time --sizes 1 --budget 1s", &["echo recurve-time: {n} ms", "true {n}"])
        .ends(0, &["only their growth"]);
    assert!(!dir.read("plots/index.html").contains("as fast as"));
    dir.run("time --help", &[]).ends(0, &["gen.py {n} {seed}"]);
}
