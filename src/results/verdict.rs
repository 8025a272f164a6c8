//! The one answer about a series' growth, as plain data.

use serde::Serialize;

use super::Class;

/// How a series grows, by all the evidence: the clock, counted operations and instructions.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Verdict {
    /// The class that the evidence supports best; `None` if it cannot tell.
    pub best: Option<Class>,
    /// Every class that the evidence cannot rule out, slowest-growing first.
    pub plausible: Vec<Class>,
    /// What it rests on, in words: `counts; the clock agrees`.
    pub basis: String,
}
