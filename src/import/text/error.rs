//! Why a text could not be read.

use std::collections::TryReserveError;
use std::fmt::{self, Display};
use std::io;

/// A cause, with its line where it has one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Error {
    pub(super) line: Option<u64>,
    message: String,
}

impl Error {
    pub(crate) fn new(message: impl Display) -> Self {
        Self { line: None, message: message.to_string() }
    }

    pub(crate) fn at(line: u64, message: impl Display) -> Self {
        Self { line: Some(line), message: message.to_string() }
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            Some(line) => write!(f, "line {line}: {}", self.message),
            None => f.write_str(&self.message),
        }
    }
}

impl std::error::Error for Error {}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        error.downcast().unwrap_or_else(Self::new)
    }
}

impl From<TryReserveError> for Error {
    fn from(_: TryReserveError) -> Self {
        Self::new("out of memory: the input is larger than this process's memory limit allows")
    }
}

/// A piece of the user's text for a message: quoted, short, and harmless to a terminal.
pub(crate) fn quote(text: &str) -> String {
    const SHOWN: usize = 48;
    let mut quoted = String::from('`');
    for (index, c) in text.chars().enumerate() {
        match c {
            _ if index == SHOWN => return quoted + "…`",
            _ if c.is_control() => quoted.extend(c.escape_default()),
            _ => quoted.push(c),
        }
    }
    quoted + "`"
}
