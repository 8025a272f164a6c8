//! Timings that were taken elsewhere.
//!
//! A table, a log or a tool's output hands its figures to one `Collector`, which sorts them into
//! series. Medians of samples and verdicts are left to the analysis.

mod cells;
mod collector;
pub(crate) mod game_tree;
mod log;
mod options;
mod pattern;
mod series;
mod table;
#[cfg(test)]
mod testing;
#[cfg(test)]
mod tests;
pub(crate) mod text;
mod tools;
mod unit;
mod vocabulary;

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use collector::Collector;
pub(crate) use options::Options;
pub(crate) use pattern::Pattern;
use text::Outcome;
pub(crate) use unit::Unit;

use crate::results::{self, Measurement};

/// The longest file: millions of rows, and read within a second.
const MAX_BYTES: u64 = 256 << 20;

/// Reads a file, a criterion folder, or standard input (`-`), in whichever format it is.
pub(crate) fn read(path: &Path, options: &Options) -> Outcome<Vec<Measurement>> {
    if path == Path::new("-") {
        read_stream(&mut io::stdin(), "timings", options)
    } else if path.is_dir() {
        let mut collector = Collector::new("criterion");
        tools::read_criterion(path, options, &mut collector)?;
        collector.finish()
    } else {
        let name = path.file_stem().unwrap_or_default().to_string_lossy();
        read_stream(&mut File::open(path)?, &name, options)
    }
}

/// `name` stands in for the experiment and the variant where the file names none.
pub(crate) fn read_stream(
    stream: &mut (dyn Read + Send),
    name: &str,
    options: &Options,
) -> Outcome<Vec<Measurement>> {
    let mut text = text::read_all(stream, MAX_BYTES)?;
    let body = unwrapped(&text);
    let mut collector = Collector::new(name);
    if body.is_empty() {
        return Err(text::Error::new("there are no timings: it is empty"));
    } else if let Some(pattern) = options.pattern.get() {
        log::read(&text, pattern, options, &mut collector)?;
    } else if is_json(body) {
        if body.contains("\"format\"") && body.contains("\"experiments\"") {
            return results::parse(body).map(|own| own.experiments).map_err(text::Error::new);
        }
        tools::read_json(body, options, &mut collector)?;
    } else if !tools::read_lines(&text, options, &mut collector)? {
        tools::blank_out_context(&mut text);
        let layout = table::layout(&text, options)?;
        if !tools::read_csv(&text, &layout, options, &mut collector)? {
            table::read(&text, &layout, options, &mut collector)?;
        }
    }
    collector.finish()
}

/// A line of a log may start with a bracket too: `[INFO]`.
fn is_json(text: &str) -> bool {
    text.strip_prefix('[').map_or(text, str::trim_start).starts_with('{')
}

/// `text` without the code fence or the comments that JSON picks up when it is passed around.
fn unwrapped(mut text: &str) -> &str {
    loop {
        text = text.trim_matches(crate::tokens::is_space);
        match text.split_once('\n') {
            Some((first, rest)) if first.starts_with("```") || first.starts_with("//") => {
                text = rest
            }
            _ => return text.trim_end_matches('`'),
        }
    }
}
