//! The input of a round, as a file.

use std::fs::File;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::io::{self, BufWriter, Write};
use std::path::PathBuf;
use std::process::Stdio;

use super::template::Values;
use crate::error::Error;
use crate::harness::benchmark::Abort;
use crate::harness::interrupt;

/// Writes the input of size n for a seed.
pub(crate) type Writer = Box<dyn Fn(u64, u64, &mut dyn Write) -> io::Result<()>>;

pub(crate) enum Input {
    None,
    /// What this command prints, or writes to `{input}`.
    Command(String),
    BuiltIn(Writer),
}

/// Holds the input as it was made, and the copy that a command gets and may spoil.
pub(super) struct InputFolder(tempfile::TempDir);

impl InputFolder {
    pub(super) fn new() -> Result<Self, Error> {
        let folder = tempfile::Builder::new().prefix("recurve-").tempdir();
        folder.map(Self).map_err(|error| Error::file(&std::env::temp_dir(), error))
    }

    /// An empty input, to be filled.
    pub(super) fn create(&self) -> Result<File, Abort> {
        File::create(self.original()).map_err(|error| self.halt(error))
    }

    pub(super) fn write(
        &self,
        write: &dyn Fn(&mut dyn Write) -> io::Result<()>,
    ) -> Result<(), Abort> {
        let mut file = BufWriter::new(Interruptible(self.create()?));
        let written = write(&mut file).and_then(|()| file.flush());
        Abort::if_interrupted()?;
        written.map_err(|error| self.halt(error))
    }

    /// The path of the input, which does not exist until a generator writes it.
    pub(super) fn vacant_path(&self) -> PathBuf {
        let _ = std::fs::remove_file(self.original());
        self.original()
    }

    /// Hands the input to a command: as a copy if `template` has `{input}`, and otherwise on
    /// standard input.
    pub(super) fn hand_to(&self, template: &str, values: Values) -> Result<(Values, Stdio), Abort> {
        match template.contains("{input}") {
            true => Ok((values.with("input", self.copy()?), Stdio::null())),
            false => Ok((values, self.open()?)),
        }
    }

    pub(super) fn read(&self) -> Result<Vec<u8>, Abort> {
        std::fs::read(self.original()).map_err(|error| self.halt(error))
    }

    fn open(&self) -> Result<Stdio, Abort> {
        File::open(self.original()).map(Stdio::from).map_err(|error| self.halt(error))
    }

    /// A hash of the input.
    pub(super) fn digest(&self) -> Result<u64, Abort> {
        Ok(BuildHasherDefault::<DefaultHasher>::new().hash_one(self.read()?))
    }

    /// The path of a fresh copy.
    fn copy(&self) -> Result<String, Abort> {
        let copy = self.0.path().join("input");
        std::fs::copy(self.original(), &copy).map_err(|error| self.halt(error))?;
        Ok(copy.to_string_lossy().into_owned())
    }

    /// Leaves the input on the disk for the user to look at.
    pub(super) fn keep(&mut self) -> PathBuf {
        self.0.disable_cleanup(true);
        self.original()
    }

    /// Saves a text beside the input.
    pub(super) fn save(&self, name: &str, text: &str) -> Result<(), Abort> {
        std::fs::write(self.0.path().join(name), text).map_err(|error| self.halt(error))
    }

    fn original(&self) -> PathBuf {
        self.0.path().join("original")
    }

    fn halt(&self, error: io::Error) -> Abort {
        Abort::Halt(Error::file(&self.original(), error))
    }
}

/// The largest input takes many seconds to write, which Ctrl-C must not wait for.
struct Interruptible(File);

impl Write for Interruptible {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match interrupt::is_requested() {
            // `ErrorKind::Interrupted` would ask for another try.
            true => Err(io::Error::other("interrupted")),
            false => self.0.write(bytes),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}
