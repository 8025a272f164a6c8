//! What can go wrong in measuring, saving and loading.

use std::io;
use std::path::{Path, PathBuf};

/// Why an experiment could not be run, or its results not be saved or loaded.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The experiment cannot run as it is defined.
    #[error("{reason}")]
    #[non_exhaustive]
    Invalid {
        /// What to change.
        reason: String,
    },
    /// A variant gave a wrong answer, panicked or failed.
    #[error("{variant} {reason} (n = {n}, seed {seed}, which gives the generator {input_seed})")]
    #[non_exhaustive]
    Variant {
        /// The variant's name.
        variant: String,
        /// The size of the input.
        n: u64,
        /// The experiment's seed.
        seed: u64,
        /// The seed from which the generator made this input.
        input_seed: u64,
        /// What happened.
        reason: String,
    },
    /// A file could not be read or written, or does not hold what it should.
    #[error("{}: {cause}", path.display())]
    #[non_exhaustive]
    File {
        /// The file or folder.
        path: PathBuf,
        /// What is wrong with it.
        cause: io::Error,
    },
}

impl Error {
    pub(crate) fn invalid(reason: impl ToString) -> Self {
        Self::Invalid { reason: reason.to_string() }
    }

    pub(crate) fn file(path: &Path, cause: io::Error) -> Self {
        Self::File { path: path.to_owned(), cause }
    }

    pub(crate) fn content(path: &Path, reason: impl ToString) -> Self {
        Self::file(path, io::Error::new(io::ErrorKind::InvalidData, reason.to_string()))
    }
}
