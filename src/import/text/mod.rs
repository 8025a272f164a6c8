//! Text as people save and paste it.
//!
//! Whatever could be read in two ways is an error that names both, and whatever is passed over
//! gets a note.

mod decode;
mod error;
mod failure;
pub(crate) mod list;
mod name;
mod number;
pub(crate) mod table;
mod unit;

pub(crate) use decode::{count_lines, read_all};
pub(crate) use error::{Error, NOT_UTF8, Outcome, enumerate};
pub(crate) use failure::Failure;
pub(crate) use name::printable;
pub(crate) use number::{Mark, Number, is_missing};
pub(crate) use unit::{per_time, split_unit, unit_of_heading};

pub(crate) use crate::tokens::{plain, quote};
pub(crate) use crate::units::seconds_in;
