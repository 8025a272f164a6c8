//! Two runs, or two builds in turns: what got slower, and whether that passes a gate.
//!
//! `matching` finds the series that both sides have. `drift`, `turns` and `counts` each turn such a
//! pair into `ratios`, with the doubt that suits how it was measured. `gate` holds those to a limit.

mod comparison;
mod counts;
mod drift;
mod gate;
mod matching;
mod ratios;
#[cfg(any(feature = "cli", feature = "criterion"))]
mod stopping;
#[cfg(test)]
mod tests;
mod turns;

pub use comparison::{Change, Comparison};
#[cfg(feature = "criterion")]
pub(crate) use gate::clock_limit;
#[cfg(any(feature = "cli", feature = "criterion"))]
pub(crate) use gate::percent;
pub(crate) use gate::{Finding, Gate};
pub(crate) use ratios::{Method, Ratios, Scope};
#[cfg(feature = "criterion")]
pub(crate) use stopping::is_settled;
#[cfg(feature = "cli")]
pub(crate) use stopping::is_settled_against_first;
