//! Series of known growth, as tests/data holds them.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use crate::analysis::growth::curve::Curve;
use crate::analysis::machine_speed;
use crate::analysis::stats::estimate;
use crate::results::{Class, Measurement, Point, Series};

#[derive(Clone)]
pub(super) struct Case {
    pub(super) name: String,
    pub(super) class: Class,
    /// `tuning` or `held-out`; for other people's series, their source.
    pub(super) part: String,
    pub(super) points: Vec<Point>,
    pub(super) exact: bool,
    pub(super) parallel: bool,
}

impl Case {
    pub(super) fn curve(&self) -> Curve {
        if self.exact {
            Curve::of_counts(&Vec::from_iter(self.points.iter().map(|p| (p.n, p.median_s))))
        } else {
            Curve::of_times(&self.points, self.parallel)
        }
    }
}

pub(crate) fn point(n: u64, samples_s: Vec<f64>) -> Point {
    let time = estimate(samples_s.iter().copied()).unwrap();
    Point {
        n,
        samples_s,
        median_s: time.value,
        low_s: time.low,
        high_s: time.high,
        ..Point::default()
    }
}

/// Whether `found` is `truth`. An odd power or base may be off by 0.08.
pub(crate) fn is_right(found: Class, truth: Class) -> bool {
    let apart = (found.power() - truth.power()).abs() + (found.base() - truth.base()).abs();
    found == truth
        || (is_free(found) || is_free(truth)) && found.logs() == truth.logs() && apart <= 0.08
}

fn is_free(class: Class) -> bool {
    (2.0 * class.power()).fract() != 0.0 || class.base().fract() != 0.0
}

fn data(folder: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data").join(folder)
}

/// The fields of each line of a table after its heading.
fn rows(file: &Path, separator: char) -> Vec<Vec<String>> {
    let text =
        fs::read_to_string(file).unwrap_or_else(|error| panic!("{}: {error}", file.display()));
    text.lines().skip(1).map(|line| line.split(separator).map(String::from).collect()).collect()
}

/// The points of each variant in a file of `variant,n,value` or `variant,n,value,speed probe`.
fn variants(file: &Path) -> BTreeMap<String, Vec<Point>> {
    let mut samples = BTreeMap::<(String, u64), (Vec<f64>, Vec<u32>)>::new();
    for row in rows(file, ',') {
        let (values, probes) =
            samples.entry((row[0].clone(), row[1].parse().unwrap())).or_default();
        values.push(row[2].parse().unwrap());
        probes.extend(row.get(3).map(|probe| probe.parse::<u32>().unwrap()));
    }
    let mut variants = BTreeMap::<String, Vec<Point>>::new();
    for ((variant, n), (values, speed_probes_ns)) in samples {
        variants.entry(variant).or_default().push(Point { speed_probes_ns, ..point(n, values) });
    }
    variants
}

/// The series of a folder, whose index names each as `FILE/VARIANT`. Those of one file share
/// full speed.
fn indexed(folder: &str) -> Vec<Case> {
    let (index, mut files) = (rows(&data(folder).join("index.tsv"), '\t'), BTreeMap::new());
    let baseline = |name: &str| {
        let row = index.iter().find(|row| folder == "runs" && row[0] == name)?;
        Some(row[4].clone()).filter(|baseline| baseline != "-")
    };
    let is_parallel = |name: &str| baseline(name).is_some();
    let read = |name: &str| {
        let series = |(variant, points): (String, _)| {
            let experiment = variant.split('/').next().unwrap_or_default();
            let baseline = baseline(&format!("{name}/{variant}"))
                .map(|baseline| format!("{experiment}/{baseline}"));
            let threads = 1 + usize::from(baseline.is_some());
            Series { variant, threads, baseline, points, ..Series::default() }
        };
        let variants = variants(&data(folder).join(format!("{name}.csv")));
        let mut all = Measurement {
            series: variants.into_iter().map(series).collect(),
            ..Measurement::default()
        };
        machine_speed::adjust(&mut all);
        all.series
    };
    let case = |row: &Vec<String>| {
        let (file, variant) = row[0].split_once('/').unwrap();
        let all = files.entry(file.to_owned()).or_insert_with(|| read(file));
        let series = all.iter().find(|series| series.variant == variant);
        Case {
            points: series.unwrap_or_else(|| panic!("{} is not recorded", row[0])).points.clone(),
            class: row[1].parse().unwrap(),
            part: row[2].clone(),
            exact: folder == "counts",
            parallel: is_parallel(&row[0]),
            name: row[0].clone(),
        }
    };
    index.iter().map(case).collect()
}

/// The series of `folder` in tests/data that belong to `part`.
pub(super) fn recorded(folder: &str, part: &str) -> Vec<Case> {
    indexed(folder).into_iter().filter(|case| case.part == part).collect()
}

/// The series of a folder with `timings.csv` (variant, n, seconds) and `truth.tsv` (variant, class,
/// name, source).
pub(super) fn published(folder: &Path) -> Vec<Case> {
    let variants = variants(&folder.join("timings.csv"));
    let case = |row: Vec<String>| Case {
        name: format!("{} {}", row[0], row[2]),
        class: row[1].parse().unwrap(),
        part: row[3].split(':').next().unwrap().into(),
        points: variants[&row[0]].clone(),
        exact: false,
        parallel: false,
    };
    rows(&folder.join("truth.tsv"), '\t').into_iter().map(case).collect()
}

/// The series of all the folders in `PUBLISHED_SERIES`, which is a list like `PATH`.
pub(super) fn all_published() -> Vec<Case> {
    let folders = std::env::var_os("PUBLISHED_SERIES").expect("PUBLISHED_SERIES names no folder");
    std::env::split_paths(&folders).flat_map(|folder| published(&folder)).collect()
}

/// `case` as a student would take it: at four to seven of its sizes, once each.
pub(super) fn thinned(case: &Case, seed: usize) -> Option<Case> {
    let (sizes, last) = (4 + seed % 4, case.points.len() - 1);
    let once = |i: usize| {
        let whole = &case.points[(i * last + (sizes - 1) / 2) / (sizes - 1)];
        point(whole.n, vec![whole.samples_s[seed % whole.samples_s.len()]])
    };
    (last > sizes).then(|| Case { points: (0..sizes).map(once).collect(), ..case.clone() })
}
