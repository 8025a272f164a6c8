//! The instructions of a shell command: those of all the processes that come of it.
//!
//! valgrind writes a process's count when the process ends, and starts afresh at an `exec`. So we
//! have it write the count before each `exec` too, and check that no process is left without one.

use std::collections::HashSet;
use std::fs;
use std::path::PathBuf;
use std::process::Command;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::process_tree;
use crate::error::Error;
use crate::harness::valgrind::{self, Callgrind};

/// The count is written out and reset before these functions. A forked process would otherwise
/// start with its parent's count, and an `exec` would lose it.
const DUMP_BEFORE: [&str; 7] =
    ["fork", "vfork", "_Fork", "posix_spawn*", "execve", "execveat", "fexecve"];
/// Makes the shell fork at once, which puts its start-up in a profile of its own. That is not the
/// command's work, and it would not repeat: it spells out the id of its parent.
const PROLOGUE: &str = "(:);";

pub(super) struct Counter {
    callgrind: Callgrind,
    /// How many files have been set aside.
    kept: AtomicUsize,
}

/// Why a command's instructions cannot all be counted.
pub(super) enum Uncounted {
    Killed,
    HiddenExec,
}

impl Counter {
    pub(super) fn new() -> Result<Self, Error> {
        Ok(Self { callgrind: Callgrind::new()?, kept: AtomicUsize::new(0) })
    }

    pub(super) fn shell(&self, script: &str) -> Command {
        let mut valgrind = self.callgrind.words();
        valgrind.push(self.callgrind.option_for_file("--log-file", "%p.log"));
        valgrind.extend(DUMP_BEFORE.map(|function| format!("--dump-before={function}")));
        let mut shell = process_tree::shell(&format!("{PROLOGUE}{script}"), &valgrind);
        // Left to itself, Python lays its dictionaries out anew in every run.
        shell.env("PYTHONHASHSEED", std::env::var_os("PYTHONHASHSEED").unwrap_or("0".into()));
        shell
    }

    /// Gives valgrind's files names of their own, while the command runs. They are named after the
    /// process, so the program after an `exec` would overwrite them. It takes valgrind many ticks
    /// to start that program. A file that is still being written follows its new name.
    pub(super) fn set_files_aside(&self) {
        for file in self.files().iter().filter(|file| file.extension() != Some("kept".as_ref())) {
            let number = self.kept.fetch_add(1, Relaxed);
            let _ = fs::rename(file, file.with_added_extension(format!("{number}.kept")));
        }
    }

    /// The total, once the shell has exited.
    pub(super) fn total(self) -> Result<Result<u64, Uncounted>, Error> {
        // Each process opens a log as it starts, and ends with a last profile. Each program writes
        // valgrind's banner to its log, and has a first profile.
        let (mut started, mut ended) = (HashSet::new(), HashSet::new());
        let (mut greetings, mut first_profiles, mut total) = (0, 0, 0);
        for path in self.files() {
            let text = fs::read(&path).map_err(|error| Error::file(&path, error))?;
            let text = String::from_utf8_lossy(&text);
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            let process = name.split('.').next().unwrap_or_default().to_owned();
            let Some(instructions) = valgrind::total(&text) else {
                greetings += usize::from(text.contains("For interactive control"));
                started.insert(process);
                continue;
            };
            if text.contains("desc: Trigger: Program termination") {
                ended.insert(process);
            }
            let is_first = text.contains("desc: Timerange: Basic block 0 -");
            first_profiles += usize::from(is_first);
            let command = text.lines().find(|line| line.starts_with("cmd:"));
            let is_start_up = is_first && command.is_some_and(|line| line.contains(PROLOGUE));
            total += if is_start_up { 0 } else { instructions };
        }
        if ended.is_empty() || !started.is_subset(&ended) {
            return Ok(Err(Uncounted::Killed));
        }
        Ok(if greetings > first_profiles { Err(Uncounted::HiddenExec) } else { Ok(total) })
    }

    /// The usual reason why a program that runs well alone fails under valgrind.
    pub(super) fn met_unknown_instruction(&self) -> bool {
        let mut logs = self.files().into_iter().filter_map(|file| fs::read_to_string(file).ok());
        logs.any(|log| log.contains("Unrecognised instruction"))
    }

    fn files(&self) -> Vec<PathBuf> {
        let entries = fs::read_dir(self.callgrind.folder()).into_iter().flatten().flatten();
        entries.map(|entry| entry.path()).collect()
    }
}

impl Uncounted {
    pub(super) fn reason(&self) -> &'static str {
        match self {
            Self::Killed => {
                "one of its processes was killed or left running, so valgrind wrote no count for it"
            }
            Self::HiddenExec => {
                "one of its programs calls `exec` where valgrind cannot see it, as a statically \
                 linked program without symbols does"
            }
        }
    }
}
