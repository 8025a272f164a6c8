//! What a cell or a heading means.

mod figure;
mod heading;
mod statistic;
mod status;
mod unit;

pub(super) use figure::{Figures, Stated, Value};
pub(super) use heading::{Role, has, is_timed, role, words};
pub(super) use statistic::{Statistic, Summary};
pub(super) use status::Status;
pub(crate) use unit::Unit;
