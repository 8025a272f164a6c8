//! The instructions of a shell command: those of all the processes that come of it.

use std::process::Command;

use super::process_tree;
use crate::error::Error;
use crate::harness::valgrind::{Callgrind, Profile};

/// A forked process starts with its parent's count, so that is written out and reset first.
const OPTIONS: [&str; 2] = ["--dump-before=fork", "--dump-before=vfork"];
/// Makes the shell fork at once, which puts its start-up in a profile of its own. That is not the
/// command's work, and it would not repeat: it spells out the id of its parent.
const PROLOGUE: &str = "(:);";

pub(super) struct Counter(Callgrind);

impl Counter {
    pub(super) fn new() -> Result<Self, Error> {
        Callgrind::new().map(Self)
    }

    pub(super) fn shell(&self, script: &str) -> Command {
        let mut shell =
            process_tree::shell(&format!("{PROLOGUE}{script}"), &|sh| self.0.command(&OPTIONS, sh));
        // Left to itself, Python lays its dictionaries out anew in every run.
        shell.env("PYTHONHASHSEED", std::env::var_os("PYTHONHASHSEED").unwrap_or("0".into()));
        shell
    }

    /// The total, once the shell has exited.
    pub(super) fn total(self) -> Result<u64, Error> {
        let is_start_up = |profile: &Profile| {
            let mut commands = profile.text.lines().filter(|line| line.starts_with("cmd:"));
            profile.dump == Some(1) && commands.next().is_some_and(|line| line.contains(PROLOGUE))
        };
        let profiles = self.0.take()?;
        Ok(profiles.iter().filter(|p| !is_start_up(p)).map(|profile| profile.instructions).sum())
    }
}
