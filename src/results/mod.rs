//! The samples as plain data, and the files that they are read from.

mod class;
mod derived;
pub(crate) mod folder;
mod growth;
#[cfg(feature = "cli")]
pub(crate) mod import;
mod model;
pub(crate) mod store;

pub use class::{Class, ParseClassError};
pub use derived::Estimate;
pub(crate) use derived::{Band, Speedup};
pub use growth::Growth;
pub(crate) use model::{Count, Counts, FORMAT, ForkCost, Heap, Shape, Timed};
pub use model::{Machine, Measurement, Point, Results, Series};
#[cfg(feature = "cli")]
pub(crate) use store::parse;
