//! Closures as a subject: their inputs, their thread pools and the checking of their answers.

use std::any::Any;
use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::rc::Rc;
use std::sync::Arc;

use rayon::{ThreadPool, ThreadPoolBuilder};

use super::clock::Clock;
use super::gate::Gate;
use super::plan::{Lane, Variant};
use super::steadiness::paced;
use super::subject::{Draw, Fault, Insight, Sample, Subject};
use super::{heap, machine, tally};
use crate::Error;
use crate::fork::{self, Trace, Traced};

/// As much as a main thread has, so that a recursion that works there works here.
const STACK_BYTES: usize = 8 << 20;

/// Runs the calls that it is given, and observes them: with the clock, or the heap counter.
pub(super) type Meter<'a> = &'a mut dyn FnMut(&mut dyn FnMut());
type Answers = Vec<Option<Box<dyn Answer>>>;
type Run<I> = Box<dyn Fn(&[I], Meter) -> Answers + Send + Sync>;
type TracedCall<I> = Box<dyn Fn(Traced<'_>, &mut I) -> Box<dyn Any>>;
type Oracle<I> = Box<dyn Fn(&I) -> Reference>;

pub(super) trait Answer: Any + Send {
    /// `None` if the two have different types.
    fn equals(&self, other: &dyn Any) -> Option<bool>;
}

impl<A: PartialEq + Send + 'static> Answer for A {
    fn equals(&self, other: &dyn Any) -> Option<bool> {
        other.downcast_ref().map(|other: &A| self == other)
    }
}

/// An answer that later ones are held to.
pub(super) struct Reference {
    /// The variant that gave it; `None` for the oracle.
    from: Option<String>,
    answer: Box<dyn Answer>,
}

impl Reference {
    pub(super) fn oracle(answer: impl Answer) -> Self {
        Self { from: None, answer: Box::new(answer) }
    }
}

pub(super) struct Body<I> {
    pub(super) run: Run<I>,
    pub(super) counter: Option<Rc<Counter<I>>>,
}

pub(super) enum Counter<I> {
    Plain(Box<dyn Fn(&I) -> u64>),
    Recursion { grain: usize, copy: fn(&I) -> I, call: TracedCall<I> },
}

pub(super) struct Closures<I> {
    generate: Box<dyn Fn(usize, u64) -> I>,
    pub(super) bytes: Box<dyn Fn(usize) -> usize>,
    pub(super) oracle: Option<Oracle<I>>,
    pub(super) bodies: Vec<Body<I>>,
    pools: BTreeMap<usize, Arc<ThreadPool>>,
    draw: Draw,
    inputs: Vec<I>,
    /// For each input, the first answer of each type.
    references: Vec<Vec<Reference>>,
}

impl<I: Send + Sync> Closures<I> {
    pub(super) fn new(generate: impl Fn(usize, u64) -> I + 'static) -> Self {
        Self {
            generate: Box::new(generate),
            bytes: Box::new(|n| n.saturating_mul(8)),
            oracle: None,
            bodies: Vec::new(),
            pools: BTreeMap::new(),
            draw: Draw::default(),
            inputs: Vec::new(),
            references: Vec::new(),
        }
    }

    fn pool(&mut self, threads: usize) -> Result<Arc<ThreadPool>, Fault> {
        if let Some(pool) = self.pools.get(&threads) {
            return Ok(Arc::clone(pool));
        }
        let builder = ThreadPoolBuilder::new().num_threads(threads).stack_size(STACK_BYTES);
        let pool = builder.build().map(Arc::new).map_err(|error| {
            Fault::Fatal(Error::invalid(format!("cannot start {threads} threads: {error}")))
        })?;
        self.pools.insert(threads, Arc::clone(&pool));
        Ok(pool)
    }

    /// Prepares and runs a batch on one pool thread, so that its inputs are in that thread's cache.
    /// Sequential variants run on a pool too: twins then share their kind of stack and heap.
    fn observe<T: Send + Default>(
        &mut self,
        lane: Lane,
        calls: usize,
        meter: impl Fn(&mut dyn FnMut()) -> T + Sync,
    ) -> Result<(T, Answers), Fault> {
        let pool =
            self.pool(if lane.variant.parallel { lane.threads } else { machine::cores() })?;
        let (run, inputs) = (&self.bodies[lane.variant.id].run, &self.inputs[..calls]);
        self.guard(&lane.variant.name, || {
            pool.install(|| {
                let mut reading = T::default();
                let answers = run(inputs, &mut |calls| reading = meter(calls));
                (reading, answers)
            })
        })
    }

    fn guard<T>(&self, name: &str, code: impl FnOnce() -> T) -> Result<T, Fault> {
        catch_unwind(AssertUnwindSafe(code)).map_err(|panic| {
            let text = panic.downcast_ref::<String>().map(String::as_str);
            let text = text.or(panic.downcast_ref::<&str>().copied()).unwrap_or("no message");
            Fault::Fatal(self.draw.blame(name, 0, format!("panicked: {text}")))
        })
    }

    /// Holds an answer to the first one of its type, and says how it differs.
    fn check(&mut self, variant: &str, call: usize, answer: Box<dyn Answer>) -> Option<String> {
        let references = &mut self.references[call];
        if let (Some(oracle), true) = (&self.oracle, references.is_empty()) {
            references.push(oracle(&self.inputs[call]));
        }
        let compare =
            |known: &Reference| Some((known.answer.equals(&*answer)?, known.from.clone()));
        match references.iter().find_map(compare) {
            Some((true, _)) => None,
            Some((false, None)) => Some("gave a wrong answer".into()),
            Some((false, Some(other))) => Some(format!("and {other} gave different answers")),
            None if self.oracle.is_some() => {
                Some("gave an answer of another type than the oracle's".into())
            }
            None => {
                references.push(Reference { from: Some(variant.into()), answer });
                None
            }
        }
    }
}

impl<I: Send + Sync> Subject for Closures<I> {
    fn input_bytes(&self, n: u64) -> Option<u64> {
        Some((self.bytes)(n as usize).max(size_of::<I>()) as u64)
    }

    fn stage(&mut self, draw: Draw, calls: usize) -> Result<usize, Fault> {
        if draw != self.draw {
            self.inputs.clear();
            self.references.clear();
            self.draw = draw;
        }
        let missing = self.inputs.len()..calls;
        for call in missing.clone() {
            let generate = || (self.generate)(draw.n as usize, draw.input_seed(call));
            self.inputs.push(self.guard("the generator", generate)?);
            self.references.push(Vec::new());
        }
        Ok(missing.len())
    }

    fn sample(&mut self, lane: Lane, calls: usize, clock: &dyn Clock) -> Result<Sample, Fault> {
        let (sample, answers) = self.observe(lane, calls, |calls| time(clock, calls))?;
        let (name, tally) = (&lane.variant.name, tally::mean(&answers));
        for (call, answer) in answers.into_iter().enumerate() {
            if let Some(reason) = answer.and_then(|answer| self.check(name, call, answer)) {
                return Err(Fault::Fatal(self.draw.blame(name, call, reason)));
            }
        }
        Ok(Sample { tally, ..sample })
    }

    fn insight(&mut self) -> Option<&mut dyn Insight> {
        Some(self)
    }
}

impl<I: Send + Sync> Insight for Closures<I> {
    fn side_by_side(
        &mut self,
        lane: Lane,
        calls: usize,
        clock: &dyn Clock,
    ) -> Result<Sample, Fault> {
        let pool = self.pool(lane.threads)?;
        let (run, inputs) = (&self.bodies[lane.variant.id].run, &self.inputs[..calls]);
        let (ready, done) = (Gate::new(lane.threads), Gate::new(lane.threads));
        let copy = |_: rayon::BroadcastContext| {
            let _open_on_panic = (ready.opener(), done.opener());
            let mut sample = Sample::default();
            run(inputs, &mut |calls| {
                ready.pass();
                sample = time(clock, calls);
                done.pass();
            });
            sample
        };
        let samples = self.guard(&lane.variant.name, || pool.broadcast(copy))?;
        Ok(samples.into_iter().max_by_key(|sample| sample.time).unwrap_or_default())
    }

    fn counter(&self, variant: &Variant) -> Option<usize> {
        self.bodies[variant.id].counter.as_ref().map(|counter| Rc::as_ptr(counter).addr())
    }

    fn count(&mut self, variant: &Variant) -> Result<Trace, Fault> {
        let input = &self.inputs[0];
        self.guard(&variant.name, || match self.bodies[variant.id].counter.as_deref() {
            Some(Counter::Plain(count)) => Trace { work: count(input), ..Trace::default() },
            Some(Counter::Recursion { grain, copy, call }) => {
                fork::trace(*grain, |fork| call(fork, &mut copy(input))).1
            }
            None => Trace::default(),
        })
    }

    fn strands(&mut self, variant: &Variant, clock: &dyn Clock) -> Option<(usize, Trace)> {
        let counter = self.bodies[variant.id].counter.as_deref()?;
        let Counter::Recursion { grain, copy, call } = counter else { return None };
        let mut input = copy(&self.inputs[0]);
        let nanoseconds = || clock.now().as_nanos() as u64;
        Some((*grain, fork::time_strands(*grain, &nanoseconds, |fork| call(fork, &mut input)).1))
    }

    fn peak_heap(&mut self, lane: Lane) -> Result<u64, Fault> {
        Ok(self.observe(lane, 1, heap::peak)?.0)
    }
}

fn time(clock: &dyn Clock, calls: &mut dyn FnMut()) -> Sample {
    let (time, pace) = paced(clock, || {
        let start = clock.now();
        calls();
        clock.since(start)
    });
    Sample { time, pace, ..Sample::default() }
}
