//! Text as people save and paste it.
//!
//! Whatever could be read in two ways is an error that names both, and whatever is passed over
//! gets a note.

mod decode;
mod error;
mod glyphs;
pub(crate) mod list;
mod number;
pub(crate) mod table;
mod unit;

pub(crate) use decode::read_all;
pub(crate) use error::{Error, quote};
pub(crate) use glyphs::{is_space, plain, printable};
pub(crate) use number::{Mark, Number, is_missing};
pub(crate) use unit::{seconds_in, split_unit, unit_of_heading};
