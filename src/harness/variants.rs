//! Adding variants to an experiment, and saying more about the one added last.

use std::any::TypeId;
use std::hint::black_box;
use std::rc::Rc;

use super::closures::{Answer, Body, Counter, Meter};
use super::experiment::Experiment;
use super::plan::Variant;
use crate::Class;

impl<I: Send + Sync + 'static> Experiment<I> {
    /// Adds a variant that reads its input. Its answer is what it returns.
    pub fn reads<O>(
        self,
        name: impl Into<String>,
        call: impl Fn(&I) -> O + Send + Sync + 'static,
    ) -> Self
    where
        I: Clone,
        O: PartialEq + Send + 'static,
    {
        self.prepares(name, I::clone, move |input| call(input))
    }

    /// Adds a variant that changes its input. Its answer is what it returns or, if it returns
    /// nothing, the changed input.
    pub fn changes<O>(
        self,
        name: impl Into<String>,
        call: impl Fn(&mut I) -> O + Send + Sync + 'static,
    ) -> Self
    where
        I: Clone + PartialEq,
        O: PartialEq + Send + 'static,
    {
        self.add(name.into(), I::clone, call, |input, output| {
            Some(if is_nothing::<O>() { Box::new(input) } else { Box::new(output) })
        })
    }

    /// Adds a variant that takes its input by value. Its answer is what it returns. Whatever it
    /// drops itself is on the clock.
    pub fn consumes<O>(
        self,
        name: impl Into<String>,
        call: impl Fn(I) -> O + Send + Sync + 'static,
    ) -> Self
    where
        I: Clone,
        O: PartialEq + Send + 'static,
    {
        let prepare = |input: &I| Some(input.clone());
        self.prepares(name, prepare, move |slot| call(slot.take().expect("one call an input")))
    }

    /// Adds a variant with a state of its own, such as a converted input or an empty cache.
    /// `prepare` makes it off the clock, anew for each call. Its answer is what `call` returns.
    pub fn prepares<S, O>(
        self,
        name: impl Into<String>,
        prepare: impl Fn(&I) -> S + Send + Sync + 'static,
        call: impl Fn(&mut S) -> O + Send + Sync + 'static,
    ) -> Self
    where
        O: PartialEq + Send + 'static,
    {
        self.add(name.into(), prepare, call, |_, output| {
            (!is_nothing::<O>()).then(|| Box::new(output) as Box<dyn Answer>)
        })
    }

    /// Adds a variant whose answer is not checked: it cannot be compared, or may rightly differ
    /// from the others', as a sum of floats does.
    pub fn unchecked<O>(
        self,
        name: impl Into<String>,
        call: impl Fn(&mut I) -> O + Send + Sync + 'static,
    ) -> Self
    where
        I: Clone,
    {
        self.add(name.into(), I::clone, call, |_, _| None)
    }

    /// Says that the variant added last runs on rayon. It is measured on each of the
    /// [`threads`](Self::threads), and its speed-up is taken over the variant named `twin`.
    pub fn parallel_of(self, twin: impl Into<String>) -> Self {
        if self.recursion_is_last {
            return self.mistake("a recursion has its parallel twin already".into());
        }
        let twin = twin.into();
        self.amend(|variant| (variant.parallel, variant.baseline) = (true, Some(twin.clone())))
    }

    /// Says how many `operations` (comparisons, nodes…) the variant added last takes on an input.
    /// `count` runs off the clock, and the class of its counts stands beside the clock's verdict.
    pub fn counts(
        mut self,
        operations: impl Into<String>,
        count: impl Fn(&I) -> u64 + 'static,
    ) -> Self {
        if self.recursion_is_last {
            return self.mistake("a recursion counts through its fork".into());
        }
        if let Some(body) = self.closures.bodies.last_mut() {
            body.counter = Some(Rc::new(Counter::Plain(Box::new(count))));
        }
        self.operations(operations)
    }

    /// Keeps the variant added last to sizes of up to `n` under criterion, which has no budget
    /// that would stop a slow variant.
    pub fn bench_up_to(self, n: usize) -> Self {
        self.amend(|variant| variant.bench_up_to = Some(n as u64))
    }

    /// Says that the variant added last solves nothing, and only touches the bytes that the others
    /// must. Reports give the others' distance to this physical limit.
    pub fn physical_limit(self) -> Self {
        self.amend(|variant| variant.limit = true)
    }

    /// Names what the variant added last counts through its `Fork`, such as `comparisons`.
    pub fn operations(self, operations: impl Into<String>) -> Self {
        let operations = operations.into();
        self.amend(|variant| variant.operations = Some(operations.clone()))
    }

    pub(crate) fn expects(self, class: Class, recurrence: Option<&str>) -> Self {
        self.amend(|variant| {
            variant.expected = Some(class);
            variant.recurrence = recurrence.map(str::to_owned);
        })
    }

    fn amend(mut self, change: impl FnMut(&mut Variant)) -> Self {
        if self.plan.variants.is_empty() {
            return self.mistake("add a variant before saying more about it".into());
        }
        let added_last = if self.recursion_is_last { 2 } else { 1 };
        self.plan.variants.iter_mut().rev().take(added_last).for_each(change);
        self
    }

    /// The one timed loop. Only `call` is inside the meter.
    fn add<S, O>(
        mut self,
        name: String,
        prepare: impl Fn(&I) -> S + Send + Sync + 'static,
        call: impl Fn(&mut S) -> O + Send + Sync + 'static,
        answer: impl Fn(S, O) -> Option<Box<dyn Answer>> + Send + Sync + 'static,
    ) -> Self {
        let run = move |inputs: &[I], meter: Meter| {
            let mut states: Vec<S> = inputs.iter().map(&prepare).collect();
            // Written once here, so that the page faults of a new allocation come before the clock.
            let mut outputs: Vec<Option<O>> = black_box(inputs.iter().map(|_| None).collect());
            meter(&mut || {
                for (state, output) in states.iter_mut().zip(&mut outputs) {
                    *output = Some(black_box(call(black_box(state))));
                }
            });
            states.into_iter().zip(outputs).map(|(state, out)| answer(state, out?)).collect()
        };
        self.recursion_is_last = false;
        let id = self.closures.bodies.len();
        self.closures.bodies.push(Body { run: Box::new(run), counter: None });
        self.plan.variants.push(Variant { id, name, ..Variant::default() });
        self
    }
}

fn is_nothing<O: 'static>() -> bool {
    TypeId::of::<O>() == TypeId::of::<()>()
}
