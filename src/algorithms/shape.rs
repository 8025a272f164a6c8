//! Inputs that an algorithm is not defined for.

use std::fmt;

/// An input of the wrong shape, such as a matrix that is not square. Its text names the cause.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ShapeError(pub(super) String);

impl fmt::Display for ShapeError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for ShapeError {}
