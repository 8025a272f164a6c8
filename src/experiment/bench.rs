//! Experiments under criterion.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::time::Duration;

use criterion::{BenchmarkId, Criterion, SamplingMode, Throughput};

use crate::harness::{Draw, Job, WallClock};
use crate::{Class, Error, Experiment, Results, suite};

/// The sizes that criterion gets for each variant.
const SIZES: usize = 4;
/// With these, the catalogue's benchmarks take about four minutes.
const WARM_UP: Duration = Duration::from_millis(150);
const MEASUREMENT: Duration = Duration::from_millis(900);
/// The most that the closing run spends on one experiment.
const CLOSING_BUDGET: Duration = Duration::from_secs(6);

/// The `main` of a benchmark target with `harness = false`. It owns the `Criterion`, so filters,
/// `--save-baseline`, `--test` and the other flags work as usual.
///
/// ```no_run
/// use recurve::{Bench, Experiment, doubling};
///
/// fn main() -> Result<(), recurve::Error> {
///     let sums = Experiment::new("sum", |n, seed| vec![seed % 100; n])
///         .sizes(doubling(1 << 10..=1 << 20))
///         .reads("fold", |values| values.iter().sum::<u64>());
///     Bench::new().experiment(sums).run()
/// }
/// ```
///
/// criterion gets four sizes of each variant, timed as the harness times them. It goes through
/// them in a fixed order, which biases comparisons, so the bench ends with a short interleaved run
/// of what the filter chose. That prints recurve's table and saves to `target/recurve/`.
#[derive(Default)]
#[must_use = "a bench does nothing until it is run"]
pub struct Bench {
    jobs: Vec<Result<Job, Error>>,
}

impl std::fmt::Debug for Bench {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Bench").field("experiments", &self.jobs.len()).finish()
    }
}

impl Bench {
    /// A bench without experiments.
    pub fn new() -> Self {
        Self::default()
    }

    /// A bench of recurve's own catalogue.
    pub fn catalogue() -> Self {
        Self { jobs: suite::CATALOGUE.iter().map(|entry| entry.job(entry.inputs[0])).collect() }
    }

    /// Adds an experiment, as one criterion group.
    pub fn experiment<I: Send + Sync + 'static>(mut self, experiment: Experiment<I>) -> Self {
        self.jobs.push(experiment.into_job());
        self
    }

    /// Runs the benchmarks that the command line chooses.
    ///
    /// # Errors
    ///
    /// If a definition has a mistake, the closing run meets a wrong answer, or cannot be saved.
    ///
    /// # Panics
    ///
    /// If a variant gives a wrong answer under criterion, which has no other way to fail.
    pub fn run(self) -> Result<(), Error> {
        let mut jobs = self.jobs.into_iter().collect::<Result<Vec<Job>, Error>>()?;
        let mut criterion = Criterion::default()
            .warm_up_time(WARM_UP)
            .measurement_time(MEASUREMENT)
            .sample_size(10)
            .nresamples(10_000)
            .configure_from_args();
        let mut groups = BTreeSet::new();
        for job in &mut jobs {
            job.plan.settle()?;
            let (name, input) = (&job.plan.name, &job.plan.input);
            let group =
                if groups.insert(name.clone()) { name.clone() } else { format!("{name}-{input}") };
            under_criterion(&mut criterion, &group, job);
        }
        criterion.final_summary();
        jobs.retain(|job| !job.plan.variants.is_empty());
        if is_measuring() && !jobs.is_empty() { closing_run(jobs) } else { Ok(()) }
    }
}

impl<I: Send + Sync + 'static> Experiment<I> {
    /// Runs this one experiment as a [`Bench`].
    ///
    /// # Errors
    ///
    /// As [`Bench::run`].
    pub fn bench(self) -> Result<(), Error> {
        Bench::new().experiment(self).run()
    }
}

/// Runs the job as a group, and narrows its plan to what the filter chose: criterion calls only
/// those benchmarks.
fn under_criterion(criterion: &mut Criterion, group: &str, job: &mut Job) {
    let Job { plan, subject } = job;
    let clock = WallClock::new();
    let mut group = criterion.benchmark_group(group);
    group.sampling_mode(SamplingMode::Flat);
    let (mut variants, mut sizes, mut all_sizes) = (BTreeSet::new(), BTreeSet::new(), true);
    for lane in plan.lanes() {
        let name = match lane.variant.parallel && plan.threads.len() > 1 {
            true => format!("{}-{}t", lane.variant.name, lane.threads),
            false => lane.variant.name.clone(),
        };
        let offered = spread(&plan.sizes, lane.variant.bench_up_to);
        let mut chosen = BTreeSet::new();
        for &n in &offered {
            let mut draw = Draw { seed: plan.seed, n, round: 0 };
            group.throughput(Throughput::Elements(elements(n, lane.variant.expected)));
            group.bench_function(BenchmarkId::new(&name, n), |bencher| {
                chosen.insert(n);
                bencher.iter_custom(|calls| {
                    let time = Job::time_calls(&mut **subject, lane, &mut draw, calls, &clock);
                    time.unwrap_or_else(|error| panic!("{error}"))
                });
            });
        }
        if !chosen.is_empty() {
            variants.insert(lane.variant.id);
            all_sizes &= chosen.len() == offered.len();
            sizes.extend(chosen);
        }
    }
    group.finish();
    plan.variants.retain(|variant| variants.contains(&variant.id));
    if !all_sizes {
        plan.sizes.retain(|n| sizes.contains(n));
    }
}

/// What throughput counts: n, or the steps of exponential work, of which n is only the exponent.
fn elements(n: u64, expected: Option<Class>) -> u64 {
    let exponential = expected.filter(|class| class.is_exponential());
    exponential.map_or(n, |class| class.ln_at(n as f64).exp().round() as u64).max(1)
}

/// Up to [`SIZES`] sizes, evenly from the first to the last that is within `most`.
fn spread(sizes: &[u64], most: Option<u64>) -> BTreeSet<u64> {
    let within = sizes.partition_point(|&n| most.is_none_or(|most| n <= most));
    let places = (0..SIZES).filter_map(|step| Some(within.checked_sub(1)? * step / (SIZES - 1)));
    places.map(|place| sizes[place]).collect()
}

/// `cargo test` runs a bench without `--bench`; the other flags ask for no measurement either.
fn is_measuring() -> bool {
    let has = |flag: &str| std::env::args().any(|arg| arg.split('=').next() == Some(flag));
    has("--bench")
        && !["--test", "--list", "--profile-time", "--load-baseline"].into_iter().any(has)
}

fn closing_run(jobs: Vec<Job>) -> Result<(), Error> {
    let folder = target_folder().join("recurve");
    for mut job in jobs {
        job.plan.budget = job.plan.budget.min(CLOSING_BUDGET);
        job.plan.min_rounds = 3;
        let results = Results::new(vec![super::measure(&mut job, &mut |_| ())?.measurement]);
        println!("\n{results}");
        results.save(&folder)?.iter().for_each(|warning| eprintln!("warning: {warning}"));
    }
    println!("\nInterleaved results and plots: {}", folder.display());
    Ok(())
}

/// A bench runs from `TARGET/PROFILE/deps/`.
fn target_folder() -> PathBuf {
    let program = std::env::current_exe().unwrap_or_default();
    let deps = program.parent().filter(|folder| folder.ends_with("deps"));
    deps.and_then(|deps| deps.ancestors().nth(2)).map_or_else(|| "target".into(), PathBuf::from)
}
