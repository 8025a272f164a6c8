//! New over old for one quantity of one series: at each size, at the largest, and as a whole.

use serde::Serialize;

use crate::results::{Estimate, Quantity};

/// A slowdown that sets in only at large sizes is looked for in this many of them together.
const LARGEST: usize = 3;

/// How the two sides were measured, which decides what else than the code can move a ratio.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Method {
    /// Timed in separate runs, between which the machine drifts.
    Apart,
    /// Timed in the same rounds, on the same inputs.
    InTurns,
    /// Counted, and the count would come out the same again.
    Exact,
    /// Counted, but on other inputs, or as the threads happened to run.
    Sampled,
}

/// The sizes that a ratio covers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Scope {
    Whole,
    Largest,
    Size(u64),
}

/// How many ratios are judged at once. The more there are, the likelier one strays by chance, so
/// each interval is widened to match (Bonferroni). The few wholes are a family of their own, so
/// that they do not pay for the many sizes.
#[derive(Clone, Copy, Debug)]
pub(super) struct Families {
    pub(super) wholes: usize,
    pub(super) parts: usize,
}

impl Families {
    /// For series that have these numbers of sizes.
    pub(super) fn of(sizes: impl Iterator<Item = usize>) -> Self {
        let (wholes, parts) = sizes.fold((0, 0), |(w, p), sizes| (w + 1, p + sizes + 1));
        Self { wholes, parts }
    }

    pub(super) fn members(self, scope: Scope) -> f64 {
        (if scope == Scope::Whole { self.wholes } else { self.parts }).max(1) as f64
    }

    /// The factor by which a normal 95% interval must grow to hold for a whole family. Its tail
    /// falls at least as fast as exp(−z²/2), which gives the logarithm.
    pub(super) fn widening(self, scope: Scope) -> f64 {
        const Z_95: f64 = 1.96;
        (1.0 + 2.0 * self.members(scope).ln() / (Z_95 * Z_95)).sqrt()
    }
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Ratios {
    #[serde(skip)]
    pub(crate) quantity: Quantity,
    #[serde(skip)]
    pub(crate) method: Method,
    /// What was measured, in the plural.
    pub(crate) unit: String,
    pub(crate) whole: Estimate,
    pub(crate) largest: Estimate,
    sizes: Vec<AtSize>,
}

#[derive(Clone, Copy, Debug, Serialize)]
struct AtSize {
    n: u64,
    #[serde(flatten)]
    ratio: Estimate,
}

impl Ratios {
    /// From the evidence at each size, by increasing size. `ln_ratio` pools any of it, and is never
    /// given none.
    pub(super) fn pool<T: Copy>(
        (quantity, unit, method): (Quantity, &str, Method),
        evidence: &[(u64, Vec<T>)],
        ln_ratio: &dyn Fn(Scope, &[T]) -> Option<Estimate>,
    ) -> Option<Self> {
        let evidence: Vec<_> = evidence.iter().filter(|(_, items)| !items.is_empty()).collect();
        let over = |scope: Scope, sizes: &[&(u64, Vec<T>)]| {
            let pooled: Vec<T> = sizes.iter().flat_map(|(_, items)| items).copied().collect();
            let Estimate { value, low, high } = ln_ratio(scope, &pooled)?;
            Some(Estimate { value: value.exp(), low: low.exp(), high: high.exp().min(f64::MAX) })
        };
        let first_of_largest = evidence.len().checked_sub(1)?.saturating_sub(LARGEST - 1);
        let at_size = |&size: &&(u64, Vec<T>)| {
            Some(AtSize { n: size.0, ratio: over(Scope::Size(size.0), &[size])? })
        };
        Some(Self {
            quantity,
            method,
            unit: unit.into(),
            whole: over(Scope::Whole, &evidence)?,
            largest: over(Scope::Largest, &evidence[first_of_largest..])?,
            sizes: evidence.iter().filter_map(at_size).collect(),
        })
    }

    pub(super) fn last_size(&self) -> Option<u64> {
        self.sizes.last().map(|size| size.n)
    }

    pub(crate) fn falls_at_most_sizes(&self) -> bool {
        2 * self.sizes.iter().filter(|size| size.ratio.value < 1.0).count() > self.sizes.len()
    }

    /// Every ratio that is judged, the widest scope first.
    pub(crate) fn scopes(&self) -> impl Iterator<Item = (Scope, Estimate)> {
        let sizes = self.sizes.iter().map(|size| (Scope::Size(size.n), size.ratio));
        [(Scope::Whole, self.whole), (Scope::Largest, self.largest)].into_iter().chain(sizes)
    }
}
