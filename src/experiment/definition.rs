//! An experiment on closures: its inputs, sizes and settings.

use std::any::Any;
use std::collections::HashMap;
use std::marker::PhantomData;
use std::ops::RangeInclusive;
use std::time::Duration;

use crate::error::Error;
use crate::harness::Job;
use crate::harness::closures::Closures;
use crate::harness::plan::{MAX_SIZES, Plan, Variant};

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
    /// Behind a pointer, so that a long chain of methods moves one word.
    pub(super) draft: Box<Draft>,
    input: PhantomData<fn(I) -> I>,
}

/// An experiment without the type of its input, which only the closures need.
pub(super) struct Draft {
    pub(super) plan: Plan,
    pub(super) closures: Closures,
    /// The calls of the variants that work on the input itself, by name.
    pub(super) in_place: HashMap<String, Box<dyn Any>>,
    /// How many variants the last call added. A method such as `theory` applies to all of them.
    pub(super) added_last: usize,
    mistake: Option<String>,
}

impl<I> std::fmt::Debug for Experiment<I> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Experiment").field("name", &self.draft.plan.name).finish_non_exhaustive()
    }
}

impl<I: Send + Sync + 'static> Experiment<I> {
    /// Starts an experiment whose inputs come from `generate(n, seed)`. The same arguments should
    /// give the same input.
    pub fn new(name: impl Into<String>, generate: impl Fn(usize, u64) -> I + 'static) -> Self {
        let mut closures = Closures::new(Box::new(move |n, seed| Box::new(generate(n, seed))));
        // An input that owns no memory, such as a number, has the same size whatever n is.
        if !std::mem::needs_drop::<I>() {
            closures.bytes = Some(Box::new(|_| size_of::<I>()));
        }
        let draft = Draft {
            plan: Plan::new(name.into()),
            closures,
            in_place: HashMap::new(),
            added_last: 0,
            mistake: None,
        };
        Self { draft: Box::new(draft), input: PhantomData }
    }

    /// The values of n. Six or more that span a factor of 100 make for a firm verdict; see
    /// [`doubling`].
    pub fn sizes(mut self, sizes: impl IntoIterator<Item = usize>) -> Self {
        self.draft.plan.sizes = sizes.into_iter().take(MAX_SIZES + 1).map(|n| n as u64).collect();
        self
    }

    /// The wall time for the whole experiment, preparation included: 10 s unless set. A variant
    /// stops growing when its next size would not fit.
    pub fn budget(mut self, budget: Duration) -> Self {
        self.draft.plan.budget = budget;
        self
    }

    /// The seed from which all inputs and the order of samples follow: 1 unless set.
    pub fn seed(mut self, seed: u64) -> Self {
        self.draft.plan.seed = seed;
        self
    }

    /// The sizes of the rayon pools that parallel variants run on: one thread a core unless set.
    pub fn threads(mut self, threads: impl IntoIterator<Item = usize>) -> Self {
        self.draft.plan.threads = threads.into_iter().take(MAX_SIZES).collect();
        self
    }

    /// Names the kind of input, such as `sorted`. Each kind is saved in a file of its own.
    pub fn input(mut self, kind: impl Into<String>) -> Self {
        self.draft.plan.input = kind.into();
        self
    }

    /// Names what n counts, such as `digits`, for the axes of plots. `disks` and `plies` are
    /// taken to be exponents of the work, and get a linear axis; `plies` also a branching factor.
    pub fn unit(mut self, unit: impl Into<String>) -> Self {
        self.draft.plan.unit = unit.into();
        self
    }

    /// Says how many bytes an input of size n holds. The default is 8 for each element. Short calls
    /// are timed in batches, and this limits the memory of a batch. It also tells in advance which
    /// size would not fit in memory. Without it, that is estimated from how much memory the smaller
    /// inputs took.
    pub fn input_bytes(mut self, bytes: impl Fn(usize) -> usize + 'static) -> Self {
        self.draft.closures.bytes = Some(Box::new(bytes));
        self
    }

    /// The right answer for an input, worked out off the clock. Every variant's answer must have
    /// this type, and equal it.
    pub fn oracle<A: PartialEq + Send + 'static>(
        mut self,
        answer: impl Fn(&I) -> A + 'static,
    ) -> Self {
        self.draft.closures.checks.oracle =
            Some(Box::new(move |input| Box::new(answer(typed(input)))));
        self
    }

    /// Compares answers of type `A` with `agree` in place of `==`, as rounded ones need. It gets
    /// the oracle's answer, or else the first variant's, and then the one to check.
    ///
    /// ```
    /// # use std::time::Duration;
    /// recurve::Experiment::new("sum", |n, _seed| Vec::from_iter((1..=n).map(|i| 1.0 / i as f64)))
    ///     .sizes([100, 1000])
    ///     .budget(Duration::from_millis(20))
    ///     .agree_if(|a: &f64, b: &f64| (a - b).abs() <= 1e-12 * a.abs())
    ///     .reads("forwards", |terms| terms.iter().sum::<f64>())
    ///     .reads("backwards", |terms| terms.iter().rev().sum::<f64>())
    ///     .run()?;
    /// # Ok::<(), recurve::Error>(())
    /// ```
    pub fn agree_if<A: 'static>(mut self, agree: impl Fn(&A, &A) -> bool + 'static) -> Self {
        let agree =
            move |a: &dyn Any, b: &dyn Any| Some(agree(a.downcast_ref()?, b.downcast_ref()?));
        self.draft.closures.checks.agreement = Some(Box::new(agree));
        self
    }

    /// Checks each answer against its input, off the clock, in place of comparing answers. That
    /// suits an error bound that depends on the input, a problem with several right answers, and
    /// one whose answer is quicker to check than to find. Every answer must have the type `A`.
    ///
    /// ```
    /// # use std::time::Duration;
    /// recurve::Experiment::new("root", |n, _seed| n as f64)
    ///     .sizes([10, 1000])
    ///     .budget(Duration::from_millis(20))
    ///     .verify(|square, root: &f64| (root * root - square).abs() <= 1e-12 * square)
    ///     .reads("sqrt", |square| square.sqrt())
    ///     .run()?;
    /// # Ok::<(), recurve::Error>(())
    /// ```
    pub fn verify<A: 'static>(mut self, is_right: impl Fn(&I, &A) -> bool + 'static) -> Self {
        let verify = move |input: &dyn Any, answer: &dyn Any| {
            Some(is_right(typed(input), answer.downcast_ref()?))
        };
        self.draft.closures.checks.verifier = Some(Box::new(verify));
        self
    }

    /// Notes the first mistake in the definition, to be reported when the experiment is run.
    pub(super) fn mistake(mut self, mistake: String) -> Self {
        self.draft.mistake.get_or_insert(mistake);
        self
    }

    pub(super) fn amend(mut self, change: &dyn Fn(&mut Variant)) -> Self {
        self.draft.amend(change);
        self
    }

    pub(crate) fn into_job(self) -> Result<Job, Error> {
        self.draft.into_job()
    }
}

impl Draft {
    /// Changes the variants that were added last.
    fn amend(&mut self, change: &dyn Fn(&mut Variant)) {
        if self.added_last == 0 {
            self.mistake.get_or_insert_with(|| "add a variant before saying more about it".into());
        }
        self.plan.variants.iter_mut().rev().take(self.added_last).for_each(change);
    }

    fn into_job(self) -> Result<Job, Error> {
        let variants = &self.plan.variants;
        let mut baselines = variants.iter().filter_map(|variant| variant.baseline.as_ref());
        let unknown = baselines.find(|&name| variants.iter().all(|other| other.name != *name));
        match self.mistake.or(unknown.map(|name| format!("no variant is named `{name}`"))) {
            None => Ok(Job::new(self.plan, Box::new(self.closures))),
            Some(mistake) => {
                Err(Error::invalid(format!("experiment `{}`: {mistake}", self.plan.name)))
            }
        }
    }
}

/// An input as its experiment's generator made it.
pub(super) fn typed<I: 'static>(input: &dyn Any) -> &I {
    input.downcast_ref().expect("an experiment has one type of input")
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
