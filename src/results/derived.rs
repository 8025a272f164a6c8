//! Figures that follow from the samples. They are written for other programs, and worked out anew
//! on loading.

use serde::Serialize;

/// A value with its 95% interval.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Estimate {
    /// The median.
    pub value: f64,
    /// The lower end of the interval.
    pub low: f64,
    /// The upper end of the interval.
    pub high: f64,
}

/// A parallel series against its baseline, at the largest size that they share.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub(crate) struct Speedup {
    pub(crate) n: u64,
    #[serde(flatten)]
    pub(crate) estimate: Estimate,
    /// What as many independent copies of the baseline gain on this machine.
    pub(crate) ceiling: Option<f64>,
    /// The size from which the parallel series is the quicker.
    pub(crate) pays_from: Option<u64>,
}

/// The predicted speed-up on a number of cores.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub(crate) struct Band {
    pub(crate) cores: usize,
    pub(crate) low: f64,
    pub(crate) high: f64,
}
