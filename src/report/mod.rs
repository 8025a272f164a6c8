//! Tables, CSV, plots and the HTML page, drawn from results alone.

mod changes;
mod escape;
mod files;
mod findings;
mod mark;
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
pub use files::Format;
#[cfg(feature = "cli")]
pub(crate) use files::page_in;
pub(crate) use files::publish;
#[cfg(fuzzing)]
pub(crate) use page::html;
pub(crate) use terminal::{against, text};
