//! Programs as a subject: shell commands with `{n}`, `{threads}` and `{input}` in them.

mod child;
mod output;

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::PathBuf;
use std::process::Stdio;
use std::time::Duration;

use self::child::{End, Limits};
use super::clock::Clock;
use super::job::Job;
use super::pace::paced;
use super::plan::{Arm, Plan, Variant};
use super::subject::{Abort, Draw, Sample, Subject};
use crate::results::Timed;
use crate::{Error, units};

/// Writes the input of size n for a seed.
pub(crate) type Writer = Box<dyn Fn(u64, u64, &mut dyn Write) -> io::Result<()>>;

pub(crate) enum Input {
    None,
    /// What this command prints.
    Command(String),
    BuiltIn(Writer),
}

/// Commands to time against each other.
pub(crate) struct Commands {
    pub(crate) name: String,
    /// Each command's label and text.
    pub(crate) commands: Vec<(String, String)>,
    pub(crate) input: Input,
    pub(crate) timeout: Duration,
    /// All commands must print the same.
    pub(crate) same_output: bool,
}

struct Programs {
    setup: Commands,
    /// Holds the input, and goes with it.
    folder: tempfile::TempDir,
    staged: Option<Draw>,
    /// The first command on the staged input, and a hash of what it printed.
    first_output: Option<(String, u64)>,
    /// For each command that has run, whether it reported its own time.
    self_timed: Vec<Option<bool>>,
}

impl Commands {
    pub(crate) fn into_job(self) -> Result<Job, Error> {
        let mut plan = Plan::new(self.name.clone());
        for (id, (name, command)) in self.commands.iter().enumerate() {
            let parallel = command.contains("{threads}");
            let baseline = parallel.then(|| name.clone());
            plan.variants.push(Variant {
                id,
                name: name.clone(),
                parallel,
                baseline,
                ..Variant::default()
            });
        }
        let folder = tempfile::Builder::new().prefix("recurve-").tempdir();
        let folder = folder.map_err(|error| Error::file(&std::env::temp_dir(), error))?;
        let self_timed = vec![None; self.commands.len()];
        let subject =
            Programs { setup: self, folder, staged: None, first_output: None, self_timed };
        Ok(Job::new(plan, Box::new(subject)))
    }
}

impl Programs {
    /// The input as it was made, and the copy that a command gets and may spoil.
    fn paths(&self) -> (PathBuf, PathBuf) {
        (self.folder.path().join("original"), self.folder.path().join("input"))
    }

    /// Runs a command to its end. A failure comes back as the reason for it.
    fn execute(
        &self,
        command: &str,
        stdin: Stdio,
        stdout: Stdio,
        clock: &dyn Clock,
    ) -> Result<Result<child::Report, String>, Abort> {
        let Commands { timeout, same_output, .. } = self.setup;
        let limits = Limits { timeout, hash_output: same_output };
        let report = match child::run(command, stdin, stdout, limits, clock) {
            Ok(report) => report,
            Err(error) => return Ok(Err(format!("could not be started: {error}"))),
        };
        let reason = match report.end {
            End::Exited(status) if status.success() => return Ok(Ok(report)),
            End::Exited(status) => format!("failed with {status}"),
            End::TimedOut => {
                format!("was ended at the timeout of {}", units::seconds(timeout.as_secs_f64()))
            }
            End::Interrupted => return Err(Abort::Halt(Error::invalid("interrupted"))),
        };
        Ok(Err(match report.stderr.tail() {
            tail if tail.is_empty() => reason,
            tail => format!("{reason}; its standard error:\n{tail}"),
        }))
    }
}

impl Subject for Programs {
    fn batches(&self) -> bool {
        false
    }

    fn can_be_ended(&self) -> bool {
        true
    }

    fn stage(&mut self, draw: Draw, calls: usize) -> Result<usize, Abort> {
        if calls == 0 || self.staged.replace(draw) == Some(draw) {
            return Ok(0);
        }
        self.first_output = None;
        let (original, _) = self.paths();
        let halt = |error: io::Error| Abort::Halt(Error::file(&original, error));
        let made = match &self.setup.input {
            Input::None => Ok(()),
            Input::BuiltIn(write) => {
                let mut file = BufWriter::new(File::create(&original).map_err(halt)?);
                write(draw.n, draw.input_seed(0), &mut file)
                    .and_then(|()| file.flush())
                    .map_err(halt)
            }
            Input::Command(command) => {
                let file = File::create(&original).map_err(halt)?;
                let command = fill_in(command, draw);
                let clock = super::WallClock::new();
                self.execute(&command, Stdio::null(), file.into(), &clock)?.map(drop).map_err(
                    |why| {
                        Abort::Halt(Error::invalid(format!("at n = {}, `{command}` {why}", draw.n)))
                    },
                )
            }
        };
        made.map(|()| 1)
    }

    fn sample(&mut self, arm: Arm, _calls: usize, clock: &dyn Clock) -> Result<Sample, Abort> {
        let draw = self.staged.unwrap_or_default();
        let (name, template) = &self.setup.commands[arm.variant.id];
        let (original, copy) = self.paths();
        let halt = |error: io::Error| Abort::Halt(Error::file(&original, error));
        let stdin = match self.setup.input {
            Input::None => Stdio::null(),
            _ if template.contains("{input}") => {
                std::fs::copy(&original, &copy).map(|_| Stdio::null()).map_err(halt)?
            }
            _ => File::open(&original).map_err(halt)?.into(),
        };
        let command = fill_in(template, draw)
            .replace("{threads}", &arm.threads.to_string())
            .replace("{input}", &quote(&copy.to_string_lossy()));
        let fail = |why: String| {
            Abort::Arm(Error::invalid(format!("at n = {}, `{command}` {why}", draw.n)))
        };
        let (report, pace) = paced(clock, || self.execute(&command, stdin, Stdio::piped(), clock));
        let report = report?.map_err(fail)?;

        let own_time =
            report.stdout.own_time.or(report.stderr.own_time).transpose().map_err(fail)?;
        if *self.self_timed[arm.variant.id].get_or_insert(own_time.is_some()) != own_time.is_some()
        {
            return Err(fail(format!("prints a `{}` line in some runs only", output::MARK)));
        }
        let (first, hash) = self.first_output.get_or_insert((name.clone(), report.stdout.hash));
        if self.setup.same_output && *hash != report.stdout.hash {
            let kept = match self.setup.input {
                Input::None => String::new(),
                _ => {
                    self.folder.disable_cleanup(true);
                    format!("; their input is kept as {}", original.display())
                }
            };
            return Err(Abort::Halt(Error::invalid(format!(
                "{name} and {first} printed different output (n = {}, seed {}, where {}){kept}",
                draw.n,
                draw.seed,
                "{seed} is ".to_owned() + &fill_in("{seed}", draw),
            ))));
        }
        let timed = Some(if own_time.is_some() { Timed::ByItself } else { Timed::WholeProcess });
        Ok(Sample { time: own_time.unwrap_or(report.elapsed), pace, operations: None, timed })
    }
}

fn fill_in(template: &str, draw: Draw) -> String {
    // 31 bits suit every language's seed, a Java `int` too.
    let seed = draw.input_seed(0) >> 33;
    template.replace("{n}", &draw.n.to_string()).replace("{seed}", &seed.to_string())
}

/// `word` as one word of a shell command.
pub(crate) fn quote(word: &str) -> String {
    if cfg!(windows) {
        return format!("\"{word}\"");
    }
    shlex::try_quote(word).map_or_else(|_| word.into(), String::from)
}
