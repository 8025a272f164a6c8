//! Tables, CSV, plots and the HTML page, drawn from results alone.

mod bound;
mod by_size;
mod changes;
#[cfg(feature = "cli")]
mod choice;
mod crossovers;
pub(crate) mod escape;
mod files;
mod findings;
mod forecasts;
mod format;
pub(crate) mod gaps;
mod mark;
mod markdown;
mod notes;
#[cfg(feature = "plots")]
mod page;
#[cfg(feature = "plots")]
mod palette;
#[cfg(feature = "plots")]
mod plot;
mod reading;
mod samples;
mod speedup;
mod style;
mod summary;
mod table;
mod terminal;
pub(crate) mod tuning;
mod verdicts;
mod words;

#[cfg(feature = "cli")]
pub(crate) use changes::changes;
pub(crate) use escape::printable;
#[cfg(feature = "cli")]
pub(crate) use files::page_in;
pub(crate) use files::publish;
pub use format::Format;
pub(crate) use terminal::{Layout, against};
#[cfg(feature = "cli")]
pub(crate) use {
    choice::Choice,
    reading::in_order,
    style::{Reference, Style},
};

/// The page of `results`, for the fuzzer to look for panics in.
#[cfg(fuzzing)]
pub(crate) fn html(results: &crate::results::Results) -> Option<String> {
    Some(page::html(&results.experiments, &Style::default()))
}
