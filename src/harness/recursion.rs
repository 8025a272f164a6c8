//! One recursion over `Fork` as two variants, with its counts, work and span.

use std::rc::Rc;

use super::closures::Counter;
use super::experiment::Experiment;
use crate::fork::{Parallel, Sequential, Traced};

/// Readies `|fork, input| …` for [`Experiment::recursion`]. A closure cannot be generic, so this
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
    /// each level, its span and a predicted speed-up. Answers are as for [`changes`](Self::changes).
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
        let mut this = self
            .changes(&name, move |input| sequential(Sequential, input))
            .changes(format!("{name}-par"), move |input| {
                parallel(Parallel::with_grain(grain), input)
            })
            .parallel_of(name);
        let counter = Rc::new(Counter::Recursion {
            grain,
            copy: I::clone,
            call: Box::new(move |fork, input| Box::new(traced(fork, input))),
        });
        for body in this.closures.bodies.iter_mut().rev().take(2) {
            body.counter = Some(Rc::clone(&counter));
        }
        this.recursion_is_last = true;
        this
    }
}
