//! The input of a round, as a file.

use std::fs::File;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::io::{self, BufWriter, Write};
use std::path::PathBuf;
use std::process::Stdio;

use crate::error::Error;
use crate::harness::benchmark::{Abort, Draw};
use crate::harness::interrupt;

/// Writes the input of size n for a seed.
pub(crate) type Writer = Box<dyn Fn(u64, u64, &mut dyn Write) -> io::Result<()>>;

pub(crate) enum Input {
    None,
    /// What this command prints.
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

    pub(super) fn write(&self, writer: &Writer, draw: Draw) -> Result<(), Abort> {
        let mut file = BufWriter::new(Interruptible(self.create()?));
        let written = writer(draw.n, draw.input_seed(0), &mut file).and_then(|()| file.flush());
        Abort::if_interrupted()?;
        written.map_err(|error| self.halt(error))
    }

    pub(super) fn open(&self) -> Result<Stdio, Abort> {
        File::open(self.original()).map(Stdio::from).map_err(|error| self.halt(error))
    }

    /// A hash of the input.
    pub(super) fn digest(&self) -> Result<u64, Abort> {
        let bytes = std::fs::read(self.original()).map_err(|error| self.halt(error))?;
        Ok(BuildHasherDefault::<DefaultHasher>::new().hash_one(bytes))
    }

    /// The path of a fresh copy.
    pub(super) fn copy(&self) -> Result<String, Abort> {
        let copy = self.0.path().join("input");
        std::fs::copy(self.original(), &copy).map_err(|error| self.halt(error))?;
        Ok(copy.to_string_lossy().into_owned())
    }

    /// Leaves the input on the disk for the user to look at.
    pub(super) fn keep(&mut self) -> PathBuf {
        self.0.disable_cleanup(true);
        self.original()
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
