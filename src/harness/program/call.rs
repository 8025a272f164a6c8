//! One run of a command, and the words for each way in which it can fail.

use std::process::{Command, Stdio};
use std::time::Duration;

use super::child::{self, End, Report, Stdout};
use super::process_tree;
use super::template::Filled;
use crate::error::Error;
use crate::harness::benchmark::Abort;
use crate::harness::clock::Clock;
use crate::results::{Gap, Reason};
use crate::units;

pub(super) struct Call {
    pub(super) n: u64,
    pub(super) command: Filled,
    pub(super) stdin: Stdio,
    pub(super) stdout: Stdout,
    /// What its failure ends.
    pub(super) abort: fn(Error, Gap) -> Abort,
}

impl Call {
    /// Runs `shell` to its end, which must be a success.
    pub(super) fn run(
        self,
        mut shell: Command,
        timeout: Duration,
        clock: &dyn Clock,
    ) -> Result<Report, Abort> {
        let Self { n, command: Filled { script, variables }, stdin, stdout, abort } = self;
        let gap = Gap::new(n, Reason::Failed);
        let fail = |why: String, gap| abort(failure(n, &script, &why), gap);
        shell.envs(variables).stdin(stdin);
        let report = child::run(shell, stdout, timeout, clock)
            .map_err(|error| fail(format!("could not be started: {error}"), gap.clone()))?;
        let gap = match report.end {
            End::Exited(status) if status.success() => gap,
            End::Exited(status) => {
                let reason =
                    if status.code().is_some() { Reason::ExitStatus } else { Reason::Signal };
                Gap::new(n, reason).because(status.to_string())
            }
            _ => Gap::new(n, Reason::TimedOut),
        };
        let reason = match report.end {
            End::Exited(status) if !status.success() => format!("failed with {status}"),
            End::Exited(_) if report.stderr.has_complaint() => "could not be run in full".into(),
            End::Exited(_) => return Ok(report),
            End::TimedOut => {
                format!("was ended at the timeout of {}", units::seconds(timeout.as_secs_f64()))
            }
            End::Interrupted => return Err(Abort::Halt(Error::invalid("interrupted"))),
        };
        Err(fail(
            match report.stderr.tail() {
                tail if tail.is_empty() => reason,
                tail => format!("{reason}; its standard error:\n{tail}"),
            },
            gap,
        ))
    }

    pub(super) fn shell(&self) -> Command {
        process_tree::shell(&self.command.script, &|shell| Command::new(shell))
    }
}

pub(super) fn failure(n: u64, script: &str, why: &str) -> Error {
    Error::invalid(format!("at n = {n}, `{script}` {why}"))
}
