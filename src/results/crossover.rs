//! Where two series change places, as plain data.

use serde::Serialize;

/// The size from which one series is quicker than another that was ahead until then.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct Crossover {
    pub(crate) winner: String,
    pub(crate) loser: String,
    pub(crate) n: f64,
    pub(crate) low: f64,
    pub(crate) high: f64,
}
