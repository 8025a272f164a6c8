//! Timings that were taken elsewhere.

mod options;

use std::collections::BTreeMap;
use std::fs::File;
use std::io;
use std::path::Path;

pub(crate) use options::Options;

use super::{Measurement, Point, Series};
use crate::text;

/// The longest file: some five million rows of a table.
const MAX_BYTES: u64 = 256 << 20;

/// Why timings could not be read, and from where.
#[derive(Debug, thiserror::Error)]
#[error("{place}: {cause}")]
pub(crate) struct Error {
    place: String,
    cause: text::Error,
}

/// Reads a file, a criterion folder, or standard input (`None` or `-`), in whichever format it is.
pub(crate) fn read(path: Option<&Path>, options: &Options) -> Result<Vec<Measurement>, Error> {
    let path = path.filter(|&path| path != Path::new("-"));
    let place = path.map_or_else(|| "standard input".into(), |path| path.display().to_string());
    read_from(path, options).map_err(|cause| Error { place, cause })
}

fn read_from(path: Option<&Path>, options: &Options) -> Result<Vec<Measurement>, text::Error> {
    let text = match path {
        Some(path) => text::read_all(File::open(path)?, MAX_BYTES)?,
        None => text::read_all(io::stdin(), MAX_BYTES)?,
    };
    let name = path.and_then(Path::file_stem).map_or("timings".into(), |s| s.to_string_lossy());
    let mut sizes = BTreeMap::<u64, Vec<f64>>::new();
    for (line, row) in (1..).zip(text.lines()).skip(1) {
        let cells = row.split_once(',');
        let (n, time): (u64, f64) = cells
            .and_then(|(n, time)| n.parse().ok().zip(time.parse().ok()))
            .ok_or_else(|| text::Error::at(line, "expected a size and a time"))?;
        sizes.entry(n).or_default().push(time * options.unit.unwrap_or(1.0));
    }
    let points = sizes
        .into_iter()
        .map(|(n, samples_s)| Point { n, samples_s, ..Point::default() })
        .collect();
    let series =
        vec![Series { variant: name.to_string(), threads: 1, points, ..Series::default() }];
    Ok(vec![Measurement { name: name.into(), series, ..Measurement::default() }])
}
