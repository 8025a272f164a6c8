//! The times of one call at several values of a parameter.

use super::{Estimate, Measurement};
use crate::units;

#[derive(Clone, Debug)]
pub(crate) struct TuningCurve {
    /// What was varied: `cutoff`, `grain`…
    pub(crate) parameter: String,
    /// One series for each value, named by it, in increasing order. Each has at most one size.
    pub(crate) measurement: Measurement,
    /// The catalogue's variant that has the parameter, and the value that it runs with.
    pub(crate) in_use: Option<(String, usize)>,
    /// The values that were measured, in increasing order. One of them is the best.
    pub(crate) candidates: Vec<Candidate>,
    /// The place of the best among them.
    pub(crate) best: usize,
    pub(crate) baseline: Option<Baseline>,
}

/// The code that does not fork at all. It is the last of the measurement's series.
#[derive(Clone, Debug)]
pub(crate) struct Baseline {
    pub(crate) name: String,
    pub(crate) samples: usize,
    /// Its time over the best value's, from samples of the same rounds.
    pub(crate) slowdown: Estimate,
    pub(crate) time_s: f64,
    /// The best value is clearly faster.
    pub(crate) is_beaten: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Candidate {
    /// Its place among the measurement's series.
    pub(crate) series: usize,
    /// The value as its own type prints it.
    pub(crate) label: String,
    pub(crate) value: f64,
    pub(crate) samples: usize,
    /// Its time over the best's, from samples of the same rounds.
    pub(crate) slowdown: Estimate,
    /// The best value's time, multiplied by the slowdown. Unlike its own median, this is not
    /// distorted if the machine was slow for a while.
    pub(crate) time_s: f64,
    /// It is not shown to be noticeably slower than the best.
    pub(crate) as_good: bool,
}

impl TuningCurve {
    pub(crate) fn best(&self) -> &Candidate {
        &self.candidates[self.best]
    }

    /// Whether the best value is worth naming: it is not, if the baseline does as well.
    pub(crate) fn has_winner(&self) -> bool {
        self.baseline.as_ref().is_none_or(|baseline| baseline.is_beaten)
    }

    /// The values to recommend, with the best among them.
    pub(crate) fn as_good(&self) -> impl Iterator<Item = &Candidate> {
        self.candidates.iter().filter(|candidate| candidate.as_good && self.has_winner())
    }

    /// The one size.
    pub(crate) fn n(&self) -> u64 {
        self.measurement.series[self.best().series].points[0].n
    }

    /// `the grain of textbook-par at n = 1,000 on 2 threads`.
    pub(crate) fn subject(&self) -> String {
        let of = self.in_use.as_ref().map(|(variant, _)| format!(" of {variant}"));
        let on = match self.measurement.series[self.best().series].threads {
            1 => String::new(),
            threads => format!(" on {threads} threads"),
        };
        let n = units::size(self.n());
        format!("the {}{} at n = {n}{on}", self.parameter, of.unwrap_or_default())
    }
}
