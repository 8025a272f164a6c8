//! Results from a file or from plain numbers, on disk and on the screen.

use std::collections::BTreeMap;
use std::fmt;
use std::path::Path;

use crate::analysis;
use crate::error::Error;
use crate::report::{self, Format, Layout};
use crate::results::folder::Folder;
use crate::results::store;
use crate::results::{Measurement, Point, Results, Series};

impl Results {
    /// Fits times that were taken elsewhere: pairs of n and seconds, as one series called `name`.
    /// A size may come several times, and in any order.
    ///
    /// ```
    /// use recurve::{Class, Results, doubling};
    ///
    /// let times = doubling(100..=100_000).map(|n| (n as u64, 3e-9 * (n * n) as f64));
    /// let results = Results::from_times("bubble", times)?;
    /// assert_eq!(results.experiments[0].series[0].verdict.best, Some(Class::N_SQUARED));
    /// # Ok::<(), recurve::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If there are no times, or one is negative or no number.
    pub fn from_times(
        name: impl Into<String>,
        times: impl IntoIterator<Item = (u64, f64)>,
    ) -> Result<Self, Error> {
        let name = name.into();
        let mut samples: BTreeMap<u64, Vec<f64>> = BTreeMap::new();
        times.into_iter().for_each(|(n, seconds)| samples.entry(n).or_default().push(seconds));
        if samples.is_empty() {
            return Err(Error::invalid(format!("`{name}` has no times to fit")));
        }
        let point = |(n, samples_s)| Point { n, samples_s, ..Point::default() };
        let points = samples.into_iter().map(point).collect();
        let series =
            vec![Series { variant: name.clone(), threads: 1, points, ..Series::default() }];
        Ok(Self::new(checked(vec![Measurement { name, series, ..Measurement::default() }])?))
    }

    /// Opens a results file, or all those in a folder, whichever release saved them.
    ///
    /// # Errors
    ///
    /// If a file cannot be read, is damaged, or has a newer format than this release knows.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        if path.is_dir() {
            let (results, unreadable) = load_folder(path)?;
            return unreadable.into_iter().next().map_or(Ok(results), Err);
        }
        let mut results = store::load_file(path)?;
        results.experiments.iter_mut().for_each(analysis::derive);
        Ok(results)
    }

    /// Writes a results file for each experiment into `folder`, and with the `plots` feature also
    /// the plots and `index.html`. Results that it replaces move to `history/`. A file that recurve
    /// did not write, or that has been edited, is left alone; what comes back is a warning for each
    /// one in the way, and for results that held more than those that replace them.
    ///
    /// # Errors
    ///
    /// If the folder or a file cannot be written. Every file is then still whole.
    pub fn save(&self, folder: impl AsRef<Path>) -> Result<Vec<String>, Error> {
        self.save_as(folder, &[])
    }

    /// Like [`save`](Self::save), with files in further `formats`.
    ///
    /// ```
    /// use recurve::{Format, Results};
    ///
    /// let folder = tempfile::tempdir()?;
    /// let results = Results::from_times("scan", [(1000, 0.001), (2000, 0.002), (4000, 0.004)])?;
    /// results.save_as(&folder, &[Format::Csv, Format::Md])?;
    /// assert!(folder.path().join("scan_samples.csv").exists());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As `save`. Also if a format is a picture's and the `plots` feature is off.
    pub fn save_as(
        &self,
        folder: impl AsRef<Path>,
        formats: &[Format],
    ) -> Result<Vec<String>, Error> {
        if !cfg!(feature = "plots")
            && formats.iter().any(|f| matches!(f, Format::Svg | Format::Png))
        {
            return Err(Error::invalid("SVG and PNG need recurve's `plots` feature"));
        }
        // The caller may have edited the samples, which are public.
        let checked = checked(self.experiments.clone())?;
        save(Folder::open(folder.as_ref())?, &checked, formats)
    }
}

fn checked(mut experiments: Vec<Measurement>) -> Result<Vec<Measurement>, Error> {
    for measurement in &mut experiments {
        store::tidy(measurement).map_err(Error::invalid)?;
        analysis::derive(measurement);
    }
    Ok(experiments)
}

/// The tables of each experiment, with their notes and warnings, within 100 columns. `{:#}` gives
/// every column and crossover, and the table by size of every series.
impl fmt::Display for Results {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let layout = Layout { by_size: f.alternate(), wide: f.alternate(), ..Layout::default() };
        f.write_str(&layout.text_of_all(&mut self.experiments.iter()))
    }
}

/// The results in a folder, and an error for each results file that cannot be read.
pub(crate) fn load_folder(folder: &Path) -> Result<(Results, Vec<Error>), Error> {
    let (mut results, unreadable) = store::load_folder(folder)?;
    results.experiments.iter_mut().for_each(analysis::derive);
    Ok((results, unreadable))
}

/// Saves `fresh`, draws its files, and brings the folder's page up to date.
pub(crate) fn save(
    mut folder: Folder,
    fresh: &[Measurement],
    formats: &[Format],
) -> Result<Vec<String>, Error> {
    for measurement in fresh {
        store::save(&mut folder, measurement)?;
    }
    let (all, unreadable) = load_folder(folder.path())?;
    folder.warnings.extend(unreadable.iter().map(|error| format!("{error}; it is left alone")));
    report::publish(&mut folder, &all, fresh, formats)?;
    Ok(folder.warnings)
}
