//! The accuracy of verdicts on the real series of tests/data/series.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use super::contest::USUAL;
use super::of_times;
use super::tests::point;
use crate::results::{Class, Growth, Point};

struct Case {
    name: String,
    class: Class,
    points: Vec<Point>,
}

fn cases(part: &str) -> Vec<Case> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/series");
    let read = |file: &str| fs::read_to_string(folder.join(file)).unwrap();
    let mut files = BTreeMap::new();
    let index = read("index.tsv");
    let rows = index.lines().map(|line| line.split('\t').collect::<Vec<_>>());
    let case = |row: Vec<&str>| {
        let (source, variant) = row[0].split_once('/').unwrap();
        let text = files.entry(source.to_owned()).or_insert_with(|| read(&format!("{source}.csv")));
        let mut samples = BTreeMap::<u64, Vec<f64>>::new();
        for line in text.lines().filter_map(|line| line.strip_prefix(variant)?.strip_prefix(',')) {
            let (n, seconds) = line.split_once(',').unwrap();
            samples.entry(n.parse().unwrap()).or_default().push(seconds.parse().unwrap());
        }
        assert!(samples.len() >= 4, "{} is not recorded", row[0]);
        let points = samples.into_iter().map(|(n, samples)| point(n, samples)).collect();
        Case { name: row[0].into(), class: row[1].parse().unwrap(), points }
    };
    rows.filter(|row| row[2] == part).map(case).collect()
}

/// Whether `found` is `truth`. A free power or base may be off by 0.08.
pub(super) fn is_right(found: Class, truth: Class) -> bool {
    let free = |class| USUAL.iter().all(|&(usual, _)| usual != class);
    let apart = (found.power() - truth.power()).abs() + (found.base() - truth.base()).abs();
    found == truth || (free(found) || free(truth)) && found.logs() == truth.logs() && apart <= 0.08
}

#[derive(Default)]
struct Tally {
    series: usize,
    right: usize,
    plausible: usize,
    listed: usize,
    untold: usize,
}

impl Tally {
    fn add(&mut self, growth: &Growth, truth: Class) {
        self.series += 1;
        self.right += usize::from(growth.best.is_some_and(|best| is_right(best, truth)));
        self.plausible += usize::from(growth.plausible.iter().any(|&class| is_right(class, truth)));
        self.listed += growth.plausible.len();
        self.untold += usize::from(growth.best.is_none());
    }

    /// The percentages that are right and plausible, and the mean length of a list.
    fn figures(&self) -> (f64, f64, f64) {
        let percent = |count: usize| 100.0 * count as f64 / self.series as f64;
        let length = self.listed as f64 / (self.series - self.untold) as f64;
        (percent(self.right), percent(self.plausible), length)
    }
}

/// The tallies of one part, in all and by source and method. Prints them, for docs/verdicts.md.
fn tallies(part: &str) -> BTreeMap<String, Tally> {
    let mut tallies = BTreeMap::<String, Tally>::new();
    for Case { name, class, points } in cases(part) {
        let growth = of_times(&points);
        let fields: Vec<&str> = name.split(['/', '-']).collect();
        let spacing = if name.ends_with("-even") { "evenly spaced" } else { "doubling" };
        for group in ["all", fields[0], fields[2], spacing] {
            tallies.entry(group.into()).or_default().add(&growth, class);
        }
    }
    for (group, tally @ Tally { series, untold, .. }) in &tallies {
        let (right, plausible, length) = tally.figures();
        println!(
            "| {part}, {group} | {series} | {right:.0}% | {plausible:.0}% | {length:.2} | {untold} |"
        );
    }
    tallies
}

#[test]
fn accuracy_holds_on_the_tuning_series() {
    let tallies = tallies("tuning");
    let (right, plausible, length) = tallies["all"].figures();
    assert!(right >= 84.0 && plausible >= 93.0 && length <= 1.5);
    let (right, plausible, length) = tallies["gbench"].figures();
    assert!(right >= 93.0 && plausible == 100.0 && length <= 1.2);
}

#[test]
fn accuracy_holds_on_the_held_out_series() {
    let (right, plausible, length) = tallies("held-out")["all"].figures();
    assert!(right >= 83.0 && plausible >= 94.0 && length <= 1.6);
}
