//! The samples as plain data, and the files that they are read from.

mod class;
mod growth;
pub(crate) mod import;
mod model;

pub use class::{Class, ParseClassError};
pub use growth::Growth;
pub(crate) use model::*;
pub use model::{Machine, Measurement, Point, Results, Series};
