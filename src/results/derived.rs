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
    /// The size from which the parallel series is the quicker.
    pub pays_from: Option<u64>,
}

/// The predicted speed-up on a number of cores.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub(crate) struct Band {
    pub(crate) cores: usize,
    pub(crate) low: f64,
    pub(crate) high: f64,
}
