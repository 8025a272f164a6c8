//! Closures as a benchmark: their inputs and their thread pools.
//!
//! The input's type is erased, so that this code is compiled once and not for each experiment.

use std::any::Any;
use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use rayon::{ThreadPool, ThreadPoolBuilder};

use super::answer::{self, Answer, Checks, References};
use super::barrier::Barrier;
use super::benchmark::{Abort, Benchmark, Draw, Meter, Sample};
use super::clock::Clock;
use super::heap::HeapUse;
use super::machine_speed::{probe, probed};
use super::plan::{PlannedSeries, Variant};
use super::quiet_moment::{self, QuietMoments};
use super::{heap, machine};
use crate::algorithms::fork::{self, Trace, Traced};
use crate::error::Error;

/// As much as a main thread has, so that a recursion that works there works here.
const STACK_BYTES: usize = 8 << 20;

pub(crate) type Input = Box<dyn Any + Send + Sync>;
pub(crate) type Answers = Vec<Option<Box<dyn Answer>>>;
/// Makes a call on each input inside the meter, given the variant's threshold.
pub(crate) type Batch = Box<dyn Fn(&[Input], usize, Meter) -> Answers + Send + Sync>;
/// Makes one traced call, and returns whatever is to be dropped afterwards.
pub(crate) type TracedCall = Box<dyn FnOnce(Traced<'_>) -> Box<dyn Any>>;

type OfInput<T> = Box<dyn Fn(&dyn Any) -> T>;

/// The code of one variant.
pub(crate) struct Body {
    pub(crate) batch: Batch,
    pub(crate) counter: Option<Counter>,
}

pub(crate) enum Counter {
    Plain(OfInput<u64>),
    /// Readies a call on a copy of the input.
    Recursion(OfInput<TracedCall>),
}

pub(crate) struct Closures {
    generate: Box<dyn Fn(usize, u64) -> Input>,
    pub(crate) bytes: Option<Box<dyn Fn(usize) -> usize>>,
    pub(crate) checks: Checks,
    /// By the id of their variant.
    pub(crate) bodies: Vec<Body>,
    pools: BTreeMap<usize, Arc<ThreadPool>>,
    quiet_moments: QuietMoments,
    seeks_quiet_moments: bool,
    draw: Draw,
    inputs: Vec<Input>,
    references: Vec<References>,
    #[cfg(any(feature = "cli", feature = "criterion"))]
    under_valgrind: super::worker::UnderValgrind,
}

impl Closures {
    pub(crate) fn new(generate: Box<dyn Fn(usize, u64) -> Input>) -> Self {
        Self {
            generate,
            bytes: None,
            checks: Checks::default(),
            bodies: Vec::new(),
            pools: BTreeMap::new(),
            quiet_moments: QuietMoments::default(),
            seeks_quiet_moments: false,
            draw: Draw::default(),
            inputs: Vec::new(),
            references: Vec::new(),
            #[cfg(any(feature = "cli", feature = "criterion"))]
            under_valgrind: Default::default(),
        }
    }

    fn pool(&mut self, threads: usize) -> Result<Arc<ThreadPool>, Abort> {
        if let Some(pool) = self.pools.get(&threads) {
            return Ok(Arc::clone(pool));
        }
        let builder = ThreadPoolBuilder::new().num_threads(threads).stack_size(STACK_BYTES);
        let builder = builder.start_handler(|_| heap::mark_pool_thread());
        let pool = builder.build().map(Arc::new).map_err(|error| {
            Abort::Halt(Error::invalid(format!("cannot start {threads} threads: {error}")))
        })?;
        self.pools.insert(threads, Arc::clone(&pool));
        Ok(pool)
    }

    /// Prepares and runs a batch on one pool thread, so that its inputs are in that thread's cache.
    /// That thread calls `first` before. Sequential variants run on a pool too: baselines then share
    /// their kind of stack and heap.
    fn observe(
        &mut self,
        PlannedSeries { variant, threads }: PlannedSeries,
        calls: usize,
        first: &mut (dyn FnMut() + Send),
        meter: &mut (dyn FnMut(&mut dyn FnMut()) + Send),
    ) -> Result<Answers, Abort> {
        let pool = self.pool(if variant.parallel { threads } else { machine::cores() })?;
        let (batch, inputs) = (&self.bodies[variant.id].batch, &self.inputs[..calls]);
        let on_pool = || {
            first();
            batch(inputs, threshold(variant), meter)
        };
        self.guard(&variant.name, || pool.install(on_pool))
    }

    fn guard<T>(&self, name: &str, code: impl FnOnce() -> T) -> Result<T, Abort> {
        catch_unwind(AssertUnwindSafe(code)).map_err(|panic| self.panicked(name, &*panic))
    }

    fn panicked(&self, name: &str, panic: &dyn Any) -> Abort {
        let text = panic.downcast_ref::<String>().map(String::as_str);
        let text = text.or(panic.downcast_ref::<&str>().copied()).unwrap_or("no message");
        Abort::Fatal(self.draw.blame(name, 0, format!("panicked: {text}")))
    }

    fn check(&mut self, variant: &str, answers: Answers) -> Result<(), Abort> {
        for (call, answer) in answers.into_iter().enumerate() {
            let Some(answer) = answer else { continue };
            let (input, references) = (&*self.inputs[call], &mut self.references[call]);
            if let Some(reason) = self.checks.objection(input, references, variant, answer) {
                return Err(Abort::Fatal(self.draw.blame(variant, call, reason)));
            }
        }
        Ok(())
    }
}

impl Benchmark for Closures {
    fn batches(&self) -> bool {
        true
    }

    fn input_bytes(&self, n: u64) -> Option<u64> {
        self.bytes.as_ref().map(|bytes| bytes(n as usize) as u64)
    }

    fn stage(&mut self, draw: Draw, calls: usize) -> Result<usize, Abort> {
        if draw != self.draw {
            self.inputs.clear();
            self.references.clear();
            self.draw = draw;
        }
        let missing = self.inputs.len()..calls;
        for call in missing.clone() {
            let generate = || (self.generate)(draw.n as usize, draw.input_seed(call));
            self.inputs.push(self.guard("the generator", generate)?);
            self.references.push(References::new());
        }
        Ok(missing.len())
    }

    fn seek_quiet_moments(&mut self, wanted: bool) {
        self.seeks_quiet_moments = wanted;
    }

    fn sample(
        &mut self,
        series: PlannedSeries,
        calls: usize,
        clock: &dyn Clock,
    ) -> Result<Sample, Abort> {
        let (mut sample, mut quiet_moments, wanted) =
            (Sample::default(), self.quiet_moments, self.seeks_quiet_moments);
        let seek = &mut || {
            if wanted {
                quiet_moments.seek(|| probe(clock), quiet_moment::to_next_core);
            }
        };
        let answers =
            self.observe(series, calls, seek, &mut |calls| sample = time(clock, calls))?;
        self.quiet_moments = quiet_moments;
        sample.operations = answer::mean_operations(&answers);
        self.check(&series.variant.name, answers)?;
        Ok(sample)
    }

    fn side_by_side(
        &mut self,
        PlannedSeries { variant, threads }: PlannedSeries,
        calls: usize,
        clock: &dyn Clock,
    ) -> Result<Option<Sample>, Abort> {
        let pool = self.pool(threads)?;
        let (batch, inputs) = (&self.bodies[variant.id].batch, &self.inputs[..calls]);
        let (ready, done) = (Barrier::new(threads), Barrier::new(threads));
        let copy = |_: rayon::BroadcastContext| {
            let _open_on_panic = (ready.opener(), done.opener());
            let mut sample = Sample::default();
            batch(inputs, threshold(variant), &mut |calls| {
                ready.pass();
                sample = time(clock, calls);
                done.pass();
            });
            sample
        };
        let samples = self.guard(&variant.name, || pool.broadcast(copy))?;
        Ok(samples.into_iter().max_by_key(|sample| sample.time))
    }

    fn count(&mut self, variant: &Variant) -> Result<Trace, Abort> {
        let input = &*self.inputs[0];
        self.guard(&variant.name, || match &self.bodies[variant.id].counter {
            Some(Counter::Plain(count)) => Trace { work: count(input), ..Trace::default() },
            Some(Counter::Recursion(ready)) => fork::trace(threshold(variant), ready(input)).1,
            None => Trace::default(),
        })
    }

    fn strands(&mut self, variant: &Variant, clock: &dyn Clock) -> Option<Trace> {
        let Some(Counter::Recursion(ready)) = &self.bodies[variant.id].counter else { return None };
        let nanoseconds = || clock.now().as_nanos() as u64;
        Some(fork::time_strands(threshold(variant), &nanoseconds, ready(&*self.inputs[0])).1)
    }

    fn heap_use(&mut self, series: PlannedSeries) -> Result<Option<HeapUse>, Abort> {
        heap::of_call(&mut |meter| self.observe(series, 1, &mut || (), meter).map(drop)).map(Some)
    }

    #[cfg(any(feature = "cli", feature = "criterion"))]
    fn call_here(&mut self, variant: &Variant, meter: Meter) -> Result<(), Abort> {
        let batch = &self.bodies[variant.id].batch;
        self.guard(&variant.name, || drop(batch(&self.inputs[..1], threshold(variant), meter)))
    }

    #[cfg(any(feature = "cli", feature = "criterion"))]
    fn instructions(
        &mut self,
        plan: &super::plan::Plan,
        series: PlannedSeries,
        draw: Draw,
    ) -> Result<u64, Abort> {
        self.under_valgrind.count(None, plan, &series.variant.name, draw)
    }
}

/// A sequential variant splits nothing, and so is not charged for the work that splitting adds.
fn threshold(variant: &Variant) -> usize {
    variant.threshold.unwrap_or(usize::MAX)
}

fn time(clock: &dyn Clock, calls: &mut dyn FnMut()) -> Sample {
    let (time, probe) = probed(clock, || {
        let start = clock.now();
        calls();
        clock.since(start)
    });
    Sample { time, probe, ..Sample::default() }
}
