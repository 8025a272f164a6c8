//! Why a text could not be read.

use std::collections::TryReserveError;
use std::fmt::{self, Display};
use std::io;

use super::number::Mark;

pub(crate) type Outcome<T = ()> = Result<T, Error>;

/// What to say of a text with U+FFFD in it.
pub(crate) const NOT_UTF8: &str = "� stands for bytes that are not UTF-8: save the file as UTF-8";

/// A cause, with its line where it has one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Error {
    line: Option<u64>,
    message: String,
    /// If the text can be read in several ways, the flag that would choose each.
    pub(crate) choices: Vec<Setting>,
}

/// A flag with its value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Setting {
    Size(String),
    Times(Vec<String>),
    Unit(&'static str),
    Mark(Mark),
    Baseline(String),
}

impl Error {
    pub(crate) fn new(message: impl Display) -> Self {
        Self { line: None, message: message.to_string(), choices: Vec::new() }
    }

    pub(crate) fn at(line: u64, message: impl Display) -> Self {
        Self { line: Some(line), ..Self::new(message) }
    }

    pub(crate) fn offering(self, choices: Vec<Setting>) -> Self {
        Self { choices, ..self }
    }

    /// The same error, in a text that has `lines` more lines before it.
    pub(crate) fn moved_down(self, lines: u64) -> Self {
        Self { line: self.line.map(|line| line + lines), ..self }
    }

    /// The same error, said to be at `place`.
    pub(crate) fn within(self, place: &str) -> Self {
        Self { message: format!("{place}: {}", self.message), ..self }
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(line) = self.line {
            write!(f, "line {line}: ")?;
        }
        f.write_str(&self.message)?;
        if self.message.contains('�') { write!(f, "; {NOT_UTF8}") } else { Ok(()) }
    }
}

/// `a, b, c`, or the first few of many and how many more there are.
pub(crate) fn enumerate(mut items: Vec<String>) -> String {
    const SHOWN: usize = 12;
    let more = items.split_off(items.len().min(SHOWN)).len();
    items.join(", ") + &if more > 0 { format!(" and {more} more") } else { String::new() }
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
