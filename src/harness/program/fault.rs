//! The ways in which a run of a command can fail.

use std::fmt;
use std::process::ExitStatus;
use std::time::Duration;

use crate::results::{Gap, Reason};
use crate::tokens::quote;
use crate::units;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Fault {
    Exited(Status),
    /// A command before a `|` failed.
    InPipeline {
        part: String,
        status: Status,
    },
    /// The shell could not find or open something, and went on.
    Incomplete,
    TimedOut(Duration),
}

/// How a process ended, other than with success.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Status {
    Code(i32),
    Signal(i32),
}

impl Status {
    /// A shell reports a child that a signal ended as 128 plus the signal.
    pub(super) fn from_shell(code: i32) -> Self {
        match code {
            129..160 if cfg!(unix) => Self::Signal(code - 128),
            _ => Self::Code(code),
        }
    }
}

impl From<ExitStatus> for Status {
    fn from(status: ExitStatus) -> Self {
        #[cfg(unix)]
        if let Some(signal) = std::os::unix::process::ExitStatusExt::signal(&status) {
            return Self::Signal(signal);
        }
        Self::from_shell(status.code().unwrap_or(-1))
    }
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Code(code) => write!(f, "exit status {code}"),
            Self::Signal(libc::SIGSEGV) => f.write_str("a segmentation fault (SIGSEGV)"),
            Self::Signal(libc::SIGABRT) => f.write_str("an abort (SIGABRT)"),
            Self::Signal(signal) => write!(f, "signal {signal}"),
        }
    }
}

impl Fault {
    /// A gap is saved, so it holds nothing of the command's text.
    pub(super) fn gap(&self, n: u64) -> Gap {
        match self {
            Self::Exited(status) | Self::InPipeline { status, .. } => {
                let is_signal = matches!(status, Status::Signal(_));
                let reason = if is_signal { Reason::Signal } else { Reason::ExitStatus };
                Gap::new(n, reason).because(status.to_string())
            }
            Self::Incomplete => Gap::new(n, Reason::Failed),
            Self::TimedOut(_) => Gap::new(n, Reason::TimedOut),
        }
    }
}

/// What the command did, as the rest of a sentence that starts with its name.
impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Exited(status) => write!(f, "failed with {status}"),
            Self::InPipeline { part, status } => {
                write!(f, "failed, because {} in its pipeline ended with {status}", quote(part))
            }
            Self::Incomplete => f.write_str("could not be run in full"),
            Self::TimedOut(limit) => {
                write!(f, "was ended at the timeout of {}", units::seconds(limit.as_secs_f64()))
            }
        }
    }
}
