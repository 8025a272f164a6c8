//! Figures that follow from the samples. They are written for other programs, and worked out anew
//! on loading.

use serde::Serialize;

/// A value with its 95% interval.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Estimate {
    /// The best estimate.
    pub value: f64,
    /// The lower end of the interval.
    pub low: f64,
    /// The upper end of the interval.
    pub high: f64,
}

impl Estimate {
    /// A figure without any doubt.
    pub(crate) fn exact(value: f64) -> Self {
        Self { value, low: value, high: value }
    }
}

/// A parallel series against its baseline, at the largest size that they share.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Speedup {
    /// The size.
    pub n: u64,
    /// The baseline's time over its own.
    #[serde(flatten)]
    pub estimate: Estimate,
    /// What as many independent copies of the baseline gain on this machine.
    pub ceiling: Option<f64>,
    /// The size from which the parallel series is the faster.
    pub pays_from: Option<u64>,
    /// Why it gains no more, if it gains much less than its number of threads.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) loss: Option<Loss>,
}

impl Speedup {
    /// A speed-up of at least this part of the number of threads needs no explanation.
    pub(crate) const GOOD_EFFICIENCY: f64 = 0.8;
}

/// The shares of its threads' total time that a parallel call loses. The rest is useful work.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub(crate) struct Loss {
    /// The largest of them, as closely as it can be named.
    pub(crate) cause: Cause,
    /// Work that the sequential baseline does not do.
    pub(crate) extra_work: f64,
    /// Cores that sleep, spin or wait for each other.
    pub(crate) idle: f64,
    /// What cores cost each other even when they run independent copies.
    pub(crate) machine: f64,
}

/// Why a speed-up is poor.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Cause {
    /// The parallel code is slower than its baseline even on one thread, as with a small grain.
    ExtraWork,
    /// A program uses more CPU time on several threads, for extra work or for spinning.
    ExtraCpuTime,
    /// The threads hinder each other, as on a lock.
    Contention,
    /// Too little of the work can run in parallel.
    IdleCores,
    /// The call ends before other threads can be of much help.
    ShortCall,
    /// The cores share memory and caches, so that independent copies gain no more.
    Machine,
    /// There are more threads than cores.
    TooFewCores,
}

/// The predicted speed-up on a number of cores.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub(crate) struct Band {
    pub(crate) cores: usize,
    pub(crate) low: f64,
    pub(crate) high: f64,
}
