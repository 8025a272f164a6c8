//! Tables, CSV, plots and the HTML page, drawn from results alone.

#[cfg(feature = "cli")]
mod changes;
mod escape;
mod files;
mod findings;
mod markdown;
#[cfg(feature = "plots")]
mod page;
#[cfg(feature = "plots")]
mod plot;
mod samples;
mod table;
mod terminal;

#[cfg(feature = "cli")]
pub(crate) use changes::changes;
#[cfg(feature = "cli")]
pub(crate) use escape::markup;
pub(crate) use escape::printable;
#[cfg(feature = "cli")]
pub(crate) use files::page_in;
pub(crate) use files::{Format, publish};
#[cfg(fuzzing)]
pub(crate) use page::html;
pub(crate) use terminal::{against, text};
