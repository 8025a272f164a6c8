//! Timings that were taken elsewhere, and lists of numbers.
//!
//! Timings pass through one pipeline:
//!
//! 1. [`formats`] recognises the text and takes it apart, into tables or into named benchmarks. A
//!    new input format is one more file there.
//! 2. [`values`] says what a cell or a heading means.
//! 3. [`roles`] finds n, the times and the variants among the columns of a table, and [`names`]
//!    finds them in the names of benchmarks.
//! 4. The [`collector`] sorts the figures into series, records whatever gave no figure as a gap,
//!    and says what was read.
//!
//! Where two readings remain, a step stops with an error that lists them, and [`advice`] turns
//! those that work into flags.

mod advice;
mod collector;
mod formats;
pub(crate) mod game_tree;
mod names;
mod options;
mod roles;
mod series;
mod table;
#[cfg(test)]
mod tests;
pub(crate) mod text;
mod values;

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use collector::Collector;
pub(crate) use formats::Pattern;
pub(crate) use options::Options;
use text::Outcome;
pub(crate) use values::Unit;

use crate::results::{self, Measurement};

/// The longest file, which is room for millions of rows.
const MAX_BYTES: u64 = 256 << 20;

/// Reads a file, a criterion folder, or standard input (`-`), in whichever format it is.
pub(crate) fn read(path: &Path, options: &Options) -> Outcome<Vec<Measurement>> {
    if path == Path::new("-") {
        return read_stream(&mut io::stdin(), "timings", options);
    } else if !path.is_dir() {
        let name = path.file_stem().unwrap_or_default().to_string_lossy();
        return read_stream(&mut File::open(path)?, &name, options);
    }
    let read = |options: &Options| {
        let mut collector = Collector::new("criterion", options);
        formats::criterion::read(path, &mut collector)?;
        collector.finish()
    };
    advice::read_or_advise(&read, options)
}

/// `name` stands in for the experiment and the variant where the file names none.
pub(crate) fn read_stream(
    stream: &mut (dyn Read + Send),
    name: &str,
    options: &Options,
) -> Outcome<Vec<Measurement>> {
    let text = text::read_all(stream, MAX_BYTES)?;
    let is_own = |json: &&str| json.contains("\"format\"") && json.contains("\"experiments\"");
    if let Some(json) = formats::json::within(&text).filter(is_own) {
        return results::parse(json).map(|own| own.experiments).map_err(text::Error::new);
    }
    let read = |options: &Options| {
        let mut collector = Collector::new(name, options);
        formats::read(&text, &mut collector)?;
        collector.finish()
    };
    advice::read_or_advise(&read, options)
}
