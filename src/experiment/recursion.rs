//! One recursion over `Fork` as two variants, with its counts, work and span.

use std::rc::Rc;

use super::definition::{Experiment, typed};
use crate::algorithms::fork::{Parallel, Sequential, Traced};
use crate::harness::closures::{Counter, TracedCall};

/// Prepares `|fork, input| …` for [`Experiment::recursion`]. A closure cannot be generic, so this
/// writes it out once for each kind of [`Fork`](crate::fork::Fork).
#[macro_export]
macro_rules! recursion {
    ($call:expr $(,)?) => {
        ($call, $call, $call)
    };
}

impl<I: Clone + PartialEq + Send + Sync + 'static> Experiment<I> {
    /// Adds a recursion as two variants: `name`, sequential, and `name-par`, which forks problems
    /// above `grain`. A traced run adds what it [counts](crate::fork::Fork::count), the work on
    /// each level, its span and a predicted speed-up. Each of the two has counts of its own.
    /// Answers are as for [`changes`](Self::changes).
    ///
    /// ```no_run
    /// use recurve::{Experiment, doubling, mergesort, recursion};
    ///
    /// let results = Experiment::new("mergesort", |n, _seed| Vec::from_iter((0..n).rev()))
    ///     .sizes(doubling(1 << 10..=1 << 20))
    ///     .recursion("textbook", 4096, recursion!(|fork, v| mergesort::textbook(fork, v)))
    ///     .theory("T(n) = 2T(n/2) + n")
    ///     .run()?;
    /// # Ok::<(), recurve::Error>(())
    /// ```
    pub fn recursion<O: PartialEq + Send + 'static>(
        self,
        name: impl Into<String>,
        grain: usize,
        recursion: (
            impl Fn(Sequential, &mut I) -> O + Send + Sync + 'static,
            impl Fn(Parallel, &mut I) -> O + Send + Sync + 'static,
            impl Fn(Traced<'_>, &mut I) -> O + 'static,
        ),
    ) -> Self {
        let name = name.into();
        let (sequential, parallel, traced) = recursion;
        let traced: SharedTrace<I, O> = Rc::new(traced);
        let mut this = self
            .changes(&name, move |input| sequential(Sequential, input))
            .traced_by(Rc::clone(&traced))
            .forking(format!("{name}-par"), grain, parallel)
            .traced_by(traced)
            .parallel_of(name);
        this.draft.added_last = 2;
        this
    }

    /// Adds only the parallel form of a recursion, as `name`. Name its sequential baseline with
    /// [`parallel_of`](Self::parallel_of).
    #[cfg(any(feature = "cli", feature = "criterion"))]
    pub(crate) fn parallel_recursion<O: PartialEq + Send + 'static>(
        self,
        name: &str,
        grain: usize,
        (_, parallel, traced): (
            impl Fn(Sequential, &mut I) -> O,
            impl Fn(Parallel, &mut I) -> O + Send + Sync + 'static,
            impl Fn(Traced<'_>, &mut I) -> O + 'static,
        ),
    ) -> Self {
        self.forking(name.into(), grain, parallel).traced_by(Rc::new(traced))
    }

    /// The grain lives in the plan, so that a copy of the variant can run at another.
    fn forking<O: PartialEq + Send + 'static>(
        self,
        name: String,
        grain: usize,
        call: impl Fn(Parallel, &mut I) -> O + Send + Sync + 'static,
    ) -> Self {
        let call = move |input: &mut I, grain: usize| call(Parallel::with_grain(grain), input);
        self.add_in_place(name, call).amend(&|variant| variant.threshold = Some(grain))
    }

    fn traced_by<O: 'static>(mut self, call: SharedTrace<I, O>) -> Self {
        let ready = move |input: &dyn std::any::Any| -> TracedCall {
            let (call, mut copy) = (Rc::clone(&call), typed::<I>(input).clone());
            Box::new(move |fork| Box::new((call(fork, &mut copy), copy)))
        };
        if let Some(body) = self.draft.closures.bodies.last_mut() {
            body.counter = Some(Counter::Recursion(Box::new(ready)));
        }
        self.amend(&|variant| variant.counted = true)
    }
}

type SharedTrace<I, O> = Rc<dyn Fn(Traced<'_>, &mut I) -> O>;
