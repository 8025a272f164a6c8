//! A variant as plain data, for the families whose variants also solve a user's own input. One
//! list then serves the experiment and the command, on any type of number.

use crate::algorithms::fork::{Parallel, Sequential, Traced};
use crate::experiment::Experiment;

/// What [`recursion!`](crate::recursion) makes.
pub(super) type Forks<T, O> =
    (fn(Sequential, &mut [T]) -> O, fn(Parallel, &mut [T]) -> O, fn(Traced<'_>, &mut [T]) -> O);

/// A way to get an answer `O` from a slice of `T`.
pub(crate) struct Solver<T, O> {
    name: &'static str,
    method: Method<T, O>,
    theory: &'static str,
    /// Its place in the palette. A parallel form without one takes its baseline's.
    colour: Option<u8>,
    /// The variant that it is the parallel form of.
    baseline: Option<&'static str>,
    /// Whether it allocates as much again as its input.
    #[cfg_attr(not(feature = "cli"), allow(dead_code, reason = "only a command asks"))]
    pub(crate) needs_scratch: bool,
    /// Whether it is so slow that its input must be kept small.
    pub(crate) is_quadratic: bool,
}

pub(super) enum Method<T, O> {
    Plain(fn(&mut [T]) -> O),
    /// At a grain, under its name and as `name-par`. With a baseline, only in parallel.
    Recursion(usize, Forks<T, O>),
}

impl<T, O> Solver<T, O> {
    pub(super) fn new(name: &'static str, theory: &'static str, method: Method<T, O>) -> Self {
        Self {
            name,
            method,
            theory,
            colour: None,
            baseline: None,
            needs_scratch: false,
            is_quadratic: false,
        }
    }

    pub(super) fn colour(self, place: u8) -> Self {
        Self { colour: Some(place), ..self }
    }

    pub(super) fn parallel_of(self, baseline: &'static str) -> Self {
        Self { baseline: Some(baseline), ..self }
    }

    pub(super) fn with_scratch(self) -> Self {
        Self { needs_scratch: true, ..self }
    }

    pub(super) fn quadratic(self) -> Self {
        Self { is_quadratic: true, ..self }
    }

    /// The variants that it gives.
    #[cfg(feature = "cli")]
    pub(crate) fn names(&self) -> Vec<String> {
        let has_two = matches!(self.method, Method::Recursion(..)) && self.baseline.is_none();
        [self.name.into()]
            .into_iter()
            .chain(has_two.then(|| format!("{}-par", self.name)))
            .collect()
    }

    /// The one of `solvers` that gives the variant `name`.
    #[cfg(feature = "cli")]
    pub(crate) fn find(solvers: Vec<Self>, name: &str) -> Option<Self> {
        solvers.into_iter().find(|solver| solver.names().iter().any(|known| known == name))
    }

    /// Runs the variant `name`, which is one of its [`names`](Self::names).
    #[cfg(feature = "cli")]
    pub(crate) fn solve(&self, name: &str, input: &mut [T]) -> O {
        match self.method {
            Method::Plain(call) => call(input),
            Method::Recursion(_, (sequential, ..))
                if name == self.name && self.baseline.is_none() =>
            {
                sequential(Sequential, input)
            }
            Method::Recursion(grain, (_, parallel, _)) => {
                parallel(Parallel::with_grain(grain), input)
            }
        }
    }
}

/// Under criterion, which has no budget, a quadratic variant takes some 30 ms on this many.
const QUADRATIC_UP_TO: usize = 1 << 13;

impl<O: PartialEq + Send + 'static> Solver<i32, O> {
    /// Adds its variants. A recursion counts `operations`, and follows its theory on any input; the
    /// others are held to theirs if the input is `typical`.
    pub(super) fn add_to(
        self,
        experiment: Experiment<Vec<i32>>,
        operations: &str,
        typical: bool,
    ) -> Experiment<Vec<i32>> {
        let mut experiment = match self.method {
            Method::Plain(call) => experiment
                .changes(self.name, move |input| call(input))
                .theory_if(typical, self.theory),
            Method::Recursion(grain, (sequential, parallel, traced)) => {
                let forks = (
                    move |fork, input: &mut Vec<i32>| sequential(fork, input),
                    move |fork, input: &mut Vec<i32>| parallel(fork, input),
                    move |fork: Traced<'_>, input: &mut Vec<i32>| traced(fork, input),
                );
                let added = match self.baseline {
                    Some(_) => experiment.parallel_recursion(self.name, grain, forks),
                    None => experiment.recursion(self.name, grain, forks),
                };
                added.theory(self.theory).operations(operations)
            }
        };
        if let Some(baseline) = self.baseline {
            experiment = experiment.parallel_of(baseline);
        }
        if let Some(place) = self.colour {
            experiment = experiment.colour(place);
        }
        if self.is_quadratic { experiment.bench_up_to(QUADRATIC_UP_TO) } else { experiment }
    }
}
