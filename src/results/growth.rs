//! A verdict on growth, as plain data.

use serde::Serialize;

/// How a series grows.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Growth {}
