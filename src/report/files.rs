//! The files of an output folder that are drawn from its results. Each carries a mark, by which a
//! later run knows that it may replace it.

use std::path::{Path, PathBuf};

use super::mark::MARK;
use super::{markdown, samples};
use crate::Error;
use crate::results::folder::{Folder, is_marked, write_whole};
use crate::results::{Measurement, Results, store};

/// A kind of file that is drawn from results.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// The plots, which are always written with the `plots` feature.
    Svg,
    /// The plots at 300 dots an inch. It needs the `plots` feature.
    Png,
    /// The samples, and the table by size.
    Csv,
    /// The findings and the tables as Markdown.
    Md,
}

impl Format {
    pub(crate) const ALL: [Self; 4] = [Self::Svg, Self::Png, Self::Csv, Self::Md];

    pub(crate) fn extension(self) -> &'static str {
        match self {
            Self::Svg => "svg",
            Self::Png => "png",
            Self::Csv => "csv",
            Self::Md => "md",
        }
    }

    /// A CSV file has no room for a comment, so its header is the mark.
    fn is_ours(self, path: &Path) -> bool {
        is_marked(path, if self == Self::Csv { samples::HEADER } else { MARK })
    }
}

/// Draws the files of the `fresh` measurements, and the page of `all` that the folder holds.
pub(crate) fn publish(
    folder: &mut Folder,
    all: &Results,
    fresh: &[Measurement],
    formats: &[Format],
) -> Result<(), Error> {
    for measurement in fresh {
        let stem = store::stem(measurement);
        let mut earlier = drawn_before(folder.path(), &stem);
        // What an earlier run drew must not stay behind to show results that are gone.
        let wanted = |format: &Format| {
            *format == Format::Svg
                || formats.contains(format)
                || earlier.iter().any(|(f, _)| f == format)
        };
        for format in Format::ALL.into_iter().filter(wanted).collect::<Vec<_>>() {
            let files =
                draw(measurement, format).map_err(|why| Error::content(folder.path(), why))?;
            for (name, content) in files {
                let stem = format!("{stem}_{name}");
                let path = folder.claim(&stem, format.extension(), |path| format.is_ours(path));
                write_whole(&path, &content)?;
                earlier.retain(|(_, other)| *other != path);
            }
        }
        for (_, path) in
            earlier.iter().filter(|(format, _)| matches!(format, Format::Svg | Format::Png))
        {
            std::fs::remove_file(path).map_err(|error| Error::file(path, error))?;
        }
    }
    write_page(folder, all)
}

/// Each file's name, after the measurement's own, and its content.
fn draw(measurement: &Measurement, format: Format) -> Result<Vec<(String, Vec<u8>)>, String> {
    Ok(match format {
        Format::Csv => {
            vec![("samples".into(), samples::csv(measurement).map_err(|e| e.to_string())?)]
        }
        Format::Md => {
            let page = format!("<!-- {MARK} -->\n{}", markdown::page(measurement));
            vec![("table".into(), page.into_bytes())]
        }
        #[cfg(feature = "plots")]
        Format::Svg | Format::Png => {
            let file = |plot: super::plot::Plot| match format {
                Format::Png => Ok((plot.name, plot.picture.png().map_err(|e| e.to_string())?)),
                _ => Ok((plot.name, plot.picture.svg().into_bytes())),
            };
            super::plot::all(measurement).into_iter().map(file).collect::<Result<_, String>>()?
        }
        #[cfg(not(feature = "plots"))]
        Format::Svg | Format::Png => Vec::new(),
    })
}

/// Our own files of one measurement. A plot that the user has renamed is theirs.
fn drawn_before(folder: &Path, stem: &str) -> Vec<(Format, PathBuf)> {
    let ours = |entry: std::fs::DirEntry| {
        let name = entry.file_name().into_string().ok()?;
        let (part, extension) = name.strip_prefix(stem)?.strip_prefix('_')?.rsplit_once('.')?;
        let format = Format::ALL.into_iter().find(|format| format.extension() == extension)?;
        let known = match format {
            Format::Csv => part == "samples",
            Format::Md => part == "table",
            #[cfg(feature = "plots")]
            Format::Svg | Format::Png => super::plot::is_name(part),
            #[cfg(not(feature = "plots"))]
            Format::Svg | Format::Png => false,
        };
        let plain_file = entry.file_type().is_ok_and(|kind| kind.is_file());
        (known && plain_file && format.is_ours(&entry.path())).then(|| (format, entry.path()))
    };
    std::fs::read_dir(folder).into_iter().flatten().flatten().filter_map(ours).collect()
}

#[cfg(feature = "plots")]
fn write_page(folder: &mut Folder, all: &Results) -> Result<(), Error> {
    let path = folder.claim("index", "html", |path| is_marked(path, MARK));
    let page = super::page::html(all).map_err(|why| Error::content(&path, why))?;
    write_whole(&path, page.as_bytes())
}

#[cfg(not(feature = "plots"))]
fn write_page(_: &mut Folder, _: &Results) -> Result<(), Error> {
    Ok(())
}

/// The folder's `index.html`, if it is ours.
#[cfg(feature = "cli")]
pub(crate) fn page_in(folder: &Path) -> Option<PathBuf> {
    Some(folder.join("index.html")).filter(|page| is_marked(page, MARK))
}
