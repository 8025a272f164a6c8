//! Why a recurrence has no answer here.

use std::fmt;

/// Why a text could not be read as a recurrence, or why no theorem here solves it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SolveError {
    reason: String,
    /// The characters before the cause, where it has a place.
    at: Option<usize>,
}

impl SolveError {
    pub(super) fn new(reason: impl Into<String>) -> Self {
        Self { reason: reason.into(), at: None }
    }

    pub(super) fn at(at: usize, reason: impl Into<String>) -> Self {
        Self { reason: reason.into(), at: Some(at) }
    }
}

impl fmt::Display for SolveError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.reason)?;
        self.at.map_or(Ok(()), |at| write!(f, " (at character {})", at + 1))
    }
}

impl std::error::Error for SolveError {}
