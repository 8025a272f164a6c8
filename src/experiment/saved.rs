//! Results on disk and on the screen.

use std::fmt;
use std::path::Path;

use crate::report::{self, Format};
use crate::results::folder::Folder;
use crate::results::store;
use crate::{Error, Measurement, Results, analysis};

impl Results {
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
    /// the plots and `index.html`. Results that it replaces move to `history/`. A file that
    /// recurve did not write is left alone; what comes back is a warning for each one in the way.
    ///
    /// # Errors
    ///
    /// If the folder or a file cannot be written. Every file is then still whole.
    pub fn save(&self, folder: impl AsRef<Path>) -> Result<Vec<String>, Error> {
        // The caller may have edited the samples, which are public.
        let mut experiments = self.experiments.clone();
        for measurement in &mut experiments {
            store::tidy(measurement).map_err(Error::invalid)?;
            analysis::derive(measurement);
        }
        save(folder.as_ref(), &experiments, &[Format::Svg])
    }
}

/// The table of each experiment, with its notes and warnings.
impl fmt::Display for Results {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (place, measurement) in self.experiments.iter().enumerate() {
            let gap = if place > 0 { "\n\n" } else { "" };
            write!(f, "{gap}{}", report::text(measurement))?;
            for warning in &measurement.warnings {
                write!(f, "\nwarning: {}", report::printable(warning))?;
            }
        }
        Ok(())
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
    path: &Path,
    fresh: &[Measurement],
    formats: &[Format],
) -> Result<Vec<String>, Error> {
    let mut folder = Folder::open(path)?;
    for measurement in fresh {
        store::save(&mut folder, measurement)?;
    }
    let (all, unreadable) = load_folder(path)?;
    folder.warnings.extend(unreadable.iter().map(|error| format!("{error}; it is left alone")));
    report::publish(&mut folder, &all, fresh, formats)?;
    Ok(folder.warnings)
}
