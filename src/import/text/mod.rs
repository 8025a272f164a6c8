//! Text as people save and paste it.
//!
//! Whatever could be read in two ways is an error that names both, and whatever is passed over
//! gets a note.

pub(crate) mod decimal;
mod decode;
mod error;
pub(crate) mod failure;
pub(crate) mod list;
mod name;
mod number;
pub(crate) mod rows;
pub(crate) mod table;
mod unit;

pub(crate) use decode::{count_lines, read_all};
pub(crate) use error::{Error, NOT_UTF8, Outcome, Setting, enumerate};
pub(crate) use name::printable;
pub(crate) use number::{Mark, Number, is_missing};
pub(crate) use unit::{per_time, split_figure, unit_of_heading, whole_minutes};

pub(crate) use crate::tokens::{plain, quote};
pub(crate) use crate::units::seconds_in;
