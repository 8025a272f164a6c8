//! An experiment on closures: its inputs, sizes and settings.

use std::ops::RangeInclusive;
use std::time::Duration;

use super::closures::{Closures, Reference};
use super::job::Job;
use super::plan::{MAX_SIZES, Plan};
use crate::Error;

/// A generator of inputs, the sizes to try, and the closures to time on them.
///
/// ```no_run
/// use recurve::{Experiment, doubling};
///
/// let scrambled = |n: usize, seed: u64| -> Vec<u64> {
///     (0..n as u64).map(|i| (i ^ seed).wrapping_mul(0x9E37_79B9_7F4A_7C15)).collect()
/// };
/// let results = Experiment::new("sorting", scrambled)
///     .sizes(doubling(1 << 10..=1 << 20))
///     .changes("stable", |v| v.sort())
///     .changes("unstable", |v| v.sort_unstable())
///     .run()?;
/// println!("{results}");
/// results.save("plots")?;
/// # Ok::<(), recurve::Error>(())
/// ```
///
/// Every call gets a fresh input. Making it, copying it, checking the answer and dropping both are
/// off the clock. Variants whose answers have the same type must give the same answers.
///
/// The same experiment can [`run`](Self::run) from a `main`, be an
/// [assertion](Self::assert_at_most) in a test, or run under criterion (`bench`, with the
/// `criterion` feature). A mistake in its definition is reported then.
#[must_use = "an experiment does nothing until it is run"]
pub struct Experiment<I> {
    pub(super) plan: Plan,
    pub(super) closures: Closures<I>,
    /// The last two variants are one recursion, and what is said of one holds for both.
    pub(super) recursion_is_last: bool,
    mistake: Option<String>,
}

impl<I> std::fmt::Debug for Experiment<I> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Experiment").field("name", &self.plan.name).finish_non_exhaustive()
    }
}

impl<I: Send + Sync + 'static> Experiment<I> {
    /// Starts an experiment whose inputs come from `generate(n, seed)`. The same arguments should
    /// give the same input.
    pub fn new(name: impl Into<String>, generate: impl Fn(usize, u64) -> I + 'static) -> Self {
        let (plan, closures) = (Plan::new(name.into()), Closures::new(generate));
        Self { plan, closures, recursion_is_last: false, mistake: None }
    }

    /// The values of n. Six or more that span a factor of 100 make for a firm verdict; see
    /// [`doubling`].
    pub fn sizes(mut self, sizes: impl IntoIterator<Item = usize>) -> Self {
        self.plan.sizes = sizes.into_iter().take(MAX_SIZES + 1).map(|n| n as u64).collect();
        self
    }

    /// The wall time for the whole experiment, preparation included: 10 s unless set. A variant
    /// stops growing when its next size would not fit.
    pub fn budget(mut self, budget: Duration) -> Self {
        self.plan.budget = budget;
        self
    }

    /// The seed from which all inputs and the order of samples follow: 1 unless set.
    pub fn seed(mut self, seed: u64) -> Self {
        self.plan.seed = seed;
        self
    }

    /// The sizes of the rayon pools that parallel variants run on: one thread a core unless set.
    pub fn threads(mut self, threads: impl IntoIterator<Item = usize>) -> Self {
        self.plan.threads = threads.into_iter().take(MAX_SIZES).collect();
        self
    }

    /// Names the kind of input, such as `sorted`. Each kind is saved in a file of its own.
    pub fn input(mut self, kind: impl Into<String>) -> Self {
        self.plan.input = kind.into();
        self
    }

    /// Names what n counts, such as `digits`, for the axes of plots. `disks` and `plies` are
    /// taken to be exponents of the work, and get a linear axis; `plies` also a branching factor.
    pub fn unit(mut self, unit: impl Into<String>) -> Self {
        self.plan.unit = unit.into();
        self
    }

    /// The bytes that an input of size n holds: 8 an element unless set. Short calls are timed in
    /// batches, and this bounds a batch's memory.
    pub fn input_bytes(mut self, bytes: impl Fn(usize) -> usize + 'static) -> Self {
        self.closures.bytes = Box::new(bytes);
        self
    }

    /// The right answer for an input, worked out off the clock. Every variant's answer must have
    /// this type, and equal it.
    pub fn oracle<A: PartialEq + Send + 'static>(
        mut self,
        answer: impl Fn(&I) -> A + 'static,
    ) -> Self {
        self.closures.oracle = Some(Box::new(move |input| Reference::oracle(answer(input))));
        self
    }

    /// Notes the first mistake in the definition, to be reported when the experiment is run.
    pub(crate) fn mistake(mut self, mistake: String) -> Self {
        self.mistake.get_or_insert(mistake);
        self
    }

    pub(crate) fn into_job(self) -> Result<Job, Error> {
        let variants = &self.plan.variants;
        let mut baselines = variants.iter().filter_map(|variant| variant.baseline.as_ref());
        let unknown = baselines.find(|&name| variants.iter().all(|other| other.name != *name));
        match self.mistake.or(unknown.map(|name| format!("no variant is named `{name}`"))) {
            None => Ok(Job { plan: self.plan, subject: Box::new(self.closures) }),
            Some(mistake) => {
                Err(Error::invalid(format!("experiment `{}`: {mistake}", self.plan.name)))
            }
        }
    }
}

/// The sizes from the start of `range`, each twice the one before, as far as its end.
///
/// ```
/// assert!(recurve::doubling(100..=1000).eq([100, 200, 400, 800]));
/// ```
pub fn doubling(range: RangeInclusive<usize>) -> impl Iterator<Item = usize> {
    let (first, last) = range.into_inner();
    std::iter::successors(Some(first), |&n| n.checked_mul(2).map(|twice| twice.max(1)))
        .take_while(move |&n| n <= last)
}
