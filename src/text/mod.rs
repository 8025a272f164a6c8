//! Text as people save and paste it.

mod decode;
mod error;
mod glyphs;
mod number;
mod unit;

pub(crate) use decode::{Decoder, read_all};
pub(crate) use error::{Error, quote};
pub(crate) use glyphs::{is_space, plain};
pub(crate) use number::Mark;
pub(crate) use unit::seconds_in;
