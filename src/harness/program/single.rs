//! A command that is run for its answer, one run at a time: to be checked, or to play a move.

use std::time::Duration;

use super::call::{Call, Stdout};
use super::fault::Fault;
use super::input::InputFolder;
use super::output::Keep;
use super::template::Values;
use crate::error::Error;
use crate::harness::benchmark::Abort;
use crate::harness::clock::WallClock;

/// No answer that is asked for here comes near this limit. It keeps a program that prints for ever
/// from using up the memory.
const KEEP: Keep = Keep { hash: false, text: 1 << 22 };

pub(crate) struct Program {
    template: String,
    folder: InputFolder,
}

pub(crate) struct Reply {
    pub(crate) fault: Option<Fault>,
    pub(crate) elapsed: Duration,
    /// Standard output, without any reported time.
    pub(crate) output: String,
    /// The end of standard error, indented.
    pub(crate) errors: String,
}

impl Program {
    pub(crate) fn new(template: &str) -> Result<Self, Error> {
        Ok(Self { template: template.into(), folder: InputFolder::new()? })
    }

    /// An error means Ctrl-C, or that no command can be run at all.
    pub(crate) fn ask(
        &self,
        values: Values,
        input: &str,
        timeout: Duration,
    ) -> Result<Reply, Error> {
        self.folder.write(&|file| file.write_all(input.as_bytes())).map_err(Abort::into_error)?;
        let (values, stdin) =
            self.folder.hand_to(&self.template, values).map_err(Abort::into_error)?;
        let (command, stdout) = (values.fill(&self.template), Stdout::Read(KEEP));
        let report =
            Call { command, stdin, stdout, timeout, counter: None }.run(&WallClock::new())?;
        let (output, errors) = (report.stdout.text(), report.stderr.tail());
        Ok(Reply { fault: report.fault, elapsed: report.elapsed, output, errors })
    }
}
