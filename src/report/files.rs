//! The files of an output folder that are drawn from its results. Each carries a mark, by which a
//! later run knows that it may replace it.

use std::error::Error as Cause;
use std::path::{Path, PathBuf};

use super::format::Format;
use super::mark::MARK;
use super::style::Style;
use super::{by_size, markdown, samples};
#[cfg(feature = "plots")]
use super::{page, plot};
use crate::error::Error;
use crate::results::folder::{Folder, is_marked, write_whole};
use crate::results::{Measurement, Results, store};

/// A file's name, after its measurement's, and its content.
type Drawn = (&'static str, Vec<u8>);

const SAMPLES: &str = "samples";
const BY_SIZE: &str = "by-size";
const TABLE: &str = "table";

/// Draws the files of the `fresh` measurements, and the page of `all` that the folder holds.
pub(crate) fn publish(
    folder: &mut Folder,
    all: &Results,
    fresh: &[Measurement],
    formats: &[Format],
) -> Result<(), Error> {
    Style::default().publish(folder, &all.experiments, fresh, formats)
}

impl Style {
    /// The same as [`publish`], in this style.
    pub(crate) fn publish(
        &self,
        folder: &mut Folder,
        #[cfg_attr(not(feature = "plots"), expect(unused_variables))] all: &[Measurement],
        fresh: &[Measurement],
        formats: &[Format],
    ) -> Result<(), Error> {
        for measurement in fresh {
            write_files(folder, measurement, formats, self)?;
        }
        #[cfg(feature = "plots")]
        {
            let path = folder.claim("index", "html", |path| is_marked(path, MARK));
            write_whole(&path, page::html(all, self).as_bytes())?;
        }
        Ok(())
    }
}

/// The folder's `index.html`, if it is ours.
#[cfg(feature = "cli")]
pub(crate) fn page_in(folder: &Path) -> Option<PathBuf> {
    Some(folder.join("index.html")).filter(|page| is_marked(page, MARK))
}

/// What an earlier run drew must not stay behind to show results that are gone: it is drawn anew,
/// whether or not its format is asked for, or else removed.
fn write_files(
    folder: &mut Folder,
    measurement: &Measurement,
    formats: &[Format],
    style: &Style,
) -> Result<(), Error> {
    let stem = store::stem(measurement);
    let mut earlier = drawn_before(folder.path(), &stem);
    for format in Format::ALL {
        let is_there = earlier.iter().any(|(other, _)| *other == format);
        if !(format == Format::Svg || formats.contains(&format) || is_there) {
            continue;
        }
        let files = draw(measurement, format, style);
        for (name, content) in files.map_err(|why| Error::content(folder.path(), why))? {
            let ours = |path: &Path| is_ours(path, name, format);
            let path = folder.claim(&format!("{stem}_{name}"), format.extension(), ours);
            write_whole(&path, &content)?;
            earlier.retain(|(_, other)| *other != path);
        }
    }
    for (_, path) in earlier {
        std::fs::remove_file(&path).map_err(|error| Error::file(&path, error))?;
    }
    Ok(())
}

fn draw(
    measurement: &Measurement,
    format: Format,
    style: &Style,
) -> Result<Vec<Drawn>, Box<dyn Cause>> {
    Ok(match format {
        Format::Csv => vec![
            (SAMPLES, csv(samples::HEADER, samples::csv(measurement))?),
            (BY_SIZE, csv(by_size::HEADER, by_size::csv(measurement, style.reference))?),
        ],
        Format::Md => {
            let page = markdown::page(measurement, style.reference);
            vec![(TABLE, format!("<!-- {MARK} -->\n{page}").into_bytes())]
        }
        #[cfg(feature = "plots")]
        Format::Svg | Format::Png => {
            let mut files = Vec::new();
            for plot::Plot { name, chart, .. } in plot::all(measurement, style) {
                let picture = chart.picture();
                let is_png = format == Format::Png;
                files.push((name, if is_png { picture.png()? } else { picture.svg().into() }));
            }
            files
        }
        #[cfg(not(feature = "plots"))]
        Format::Svg | Format::Png => Vec::new(),
    })
}

fn csv(header: &str, records: Vec<Vec<String>>) -> Result<Vec<u8>, Box<dyn Cause>> {
    let mut out = csv::Writer::from_writer(format!("{header}\n").into_bytes());
    records.iter().try_for_each(|record| out.write_record(record))?;
    Ok(out.into_inner()?)
}

/// Whether `path` is a file that we draw under this name, with our mark. A CSV file has no room
/// for a comment, so its header is the mark. A file that the user has renamed is theirs.
fn is_ours(path: &Path, name: &str, format: Format) -> bool {
    let mark = match (format, name) {
        (Format::Csv, SAMPLES) => samples::HEADER,
        (Format::Csv, BY_SIZE) => by_size::HEADER,
        (Format::Md, TABLE) => MARK,
        #[cfg(feature = "plots")]
        (Format::Svg | Format::Png, _) if plot::is_name(name) => MARK,
        _ => return false,
    };
    is_marked(path, mark)
}

/// Our own files of one measurement.
fn drawn_before(folder: &Path, stem: &str) -> Vec<(Format, PathBuf)> {
    let ours = |entry: std::fs::DirEntry| {
        let file = entry.file_name().into_string().ok()?;
        let (name, extension) = file.strip_prefix(stem)?.strip_prefix('_')?.rsplit_once('.')?;
        let format = Format::ALL.into_iter().find(|format| format.extension() == extension)?;
        let plain_file = entry.file_type().is_ok_and(|kind| kind.is_file());
        (plain_file && is_ours(&entry.path(), name, format)).then(|| (format, entry.path()))
    };
    std::fs::read_dir(folder).into_iter().flatten().flatten().filter_map(ours).collect()
}
