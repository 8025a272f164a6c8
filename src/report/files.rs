//! The files of an output folder that are drawn from its results.

use std::error::Error as Cause;

use super::format::Format;
use super::mark::MARK;
use super::style::Style;
use super::{by_size, markdown, samples};
#[cfg(feature = "plots")]
use super::{page, plot};
use crate::error::Error;
use crate::results::folder::Folder;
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
            folder.adopt("index.html", MARK)?;
            folder.write("index", "html", page::html(all, self).as_bytes())?;
        }
        Ok(())
    }
}

/// The folder's page: `index.html`, unless the user has a file of that name.
#[cfg(feature = "cli")]
pub(crate) fn page_in(folder: &std::path::Path) -> Option<std::path::PathBuf> {
    crate::results::folder::find(folder, "index", "html")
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
    let mut earlier = drawn_before(folder, &stem)?;
    for format in Format::ALL {
        let is_there = earlier.iter().any(|name| name.ends_with(format.extension()));
        if !(format == Format::Svg || formats.contains(&format) || is_there) {
            continue;
        }
        let files = draw(measurement, format, style);
        for (name, content) in files.map_err(|why| Error::content(folder.path(), why))? {
            let path = folder.write(&format!("{stem}_{name}"), format.extension(), &content)?;
            earlier.retain(|name| !path.ends_with(name));
        }
    }
    for path in earlier.iter().map(|name| folder.path().join(name)) {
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

/// What stands near the start of a file that we draw under this name. A CSV file has no room for a
/// comment, so its header is the mark.
fn mark_of(name: &str, extension: &str) -> Option<&'static str> {
    match (name, extension) {
        (SAMPLES, "csv") => Some(samples::HEADER),
        (BY_SIZE, "csv") => Some(by_size::HEADER),
        (TABLE, "md") => Some(MARK),
        #[cfg(feature = "plots")]
        (_, "svg" | "png") if plot::is_name(name) => Some(MARK),
        _ => None,
    }
}

/// The names of the unedited files that were drawn for one measurement.
fn drawn_before(folder: &mut Folder, stem: &str) -> Result<Vec<String>, Error> {
    let prefix = format!("{stem}_");
    let mark = |file: &str| {
        let (name, extension) = file.strip_prefix(&prefix)?.rsplit_once('.')?;
        mark_of(name, extension)
    };
    for entry in std::fs::read_dir(folder.path()).into_iter().flatten().flatten() {
        let file = entry.file_name().to_string_lossy().into_owned();
        mark(&file).map_or(Ok(()), |mark| folder.adopt(&file, mark))?;
    }
    let mut own = folder.own_files(&prefix);
    // What `tune` wrote has the same stem, but shows a measurement of its own.
    own.retain(|file| !file[prefix.len()..].starts_with("tune-"));
    Ok(own)
}
