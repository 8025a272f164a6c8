//! Questions for a class, with their solutions.

pub(crate) mod questions;
mod sheet;
