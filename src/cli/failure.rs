//! How a command ends when it does not succeed.

use std::fmt::Display;
use std::io;

pub(super) type Outcome<T = ()> = Result<T, Failure>;

/// An exit status, with the message for standard error.
#[derive(Debug)]
pub(super) struct Failure {
    pub(super) status: u8,
    pub(super) message: Option<String>,
}

impl Failure {
    /// A check failed: a wrong answer, a broken bound, a regression.
    pub(super) fn check(message: impl Display) -> Self {
        Self { status: 1, message: Some(message.to_string()) }
    }

    /// Bad usage or bad input.
    pub(super) fn usage(message: impl Display) -> Self {
        Self { status: 2, message: Some(message.to_string()) }
    }

    /// The data cannot decide a gate.
    pub(super) fn undecided(message: impl Display) -> Self {
        Self { status: 3, message: Some(message.to_string()) }
    }

    /// Standard output took no more. A reader that has seen enough, like `head`, is no failure.
    pub(super) fn output(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self { status: 0, message: None },
            _ => Self::usage(format!("cannot write to standard output: {error}")),
        }
    }
}

impl From<crate::error::Error> for Failure {
    fn from(error: crate::error::Error) -> Self {
        match error {
            crate::error::Error::Variant { .. } => Self::check(error),
            _ => Self::usage(error),
        }
    }
}
