//! Two runs, or two builds in turns: what got slower, and whether that passes a gate.
//!
//! `matching` finds the series that both sides have, and makes a `remark` on everything else.
//! `drift`, `turns` and `counts` each turn a pair of series into `ratios`, with intervals that suit
//! how it was measured. `gate` holds the ratios to a limit, and weighs the remarks.

mod comparison;
mod counts;
#[cfg(test)]
mod damage;
mod drift;
mod gate;
mod matching;
mod mean;
mod memory;
mod ratios;
mod remark;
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
pub use memory::MemoryChange;
pub(crate) use ratios::{Method, Ratios, Scope};
pub(crate) use remark::{Matter, Remark, Setting, Side, Warning};
#[cfg(feature = "criterion")]
pub(crate) use stopping::is_settled;
#[cfg(feature = "cli")]
pub(crate) use stopping::is_settled_against_first;
