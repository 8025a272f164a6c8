//! The one answer about a series' growth, as plain data.

use std::fmt;

use serde::Serialize;

use super::Class;
use super::growth::alternatives;

/// How a series grows, by all the evidence: time, counted operations and instructions.
/// `Display` gives it in words: `n log n, from comparisons and time`.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Verdict {
    /// The class that the evidence supports best; `None` if it cannot tell.
    pub best: Option<Class>,
    /// Every class that the evidence cannot rule out, slowest-growing first. Where the time and a
    /// count conflict, it has the classes of both.
    pub plausible: Vec<Class>,
    /// What it rests on, in words: `from comparisons and time`.
    pub basis: String,
}

impl Verdict {
    /// The verdict without its basis: `n or n log n`.
    pub(crate) fn classes(&self) -> String {
        alternatives(&self.plausible)
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.plausible.is_empty() {
            return f.pad(&self.classes());
        }
        f.pad(&format!("{}, {}", self.classes(), self.basis))
    }
}
