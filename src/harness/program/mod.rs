//! Programs as a benchmark: shell commands with `{n}`, `{threads}` and `{input}` in them.

mod call;
mod child;
mod input;
mod instructions;
mod output;
mod process_tree;
mod template;

use std::collections::HashMap;
use std::process::Stdio;
use std::sync::mpsc::Sender;
use std::time::Duration;

use self::call::{Call, failure};
use self::child::{Report, Stdout};
pub(crate) use self::input::Input;
use self::input::InputFolder;
use self::instructions::Counter;
use self::template::Values;
pub(crate) use self::template::quote;
use super::benchmark::{Abort, Benchmark, Draw, Sample};
use super::clock::{Clock, WallClock};
use super::job::Job;
use super::plan::{Plan, PlannedSeries, Variant};
use crate::error::Error;
use crate::results::{Gap, Reason, Timed};

/// Commands to time against each other.
pub(crate) struct Commands {
    pub(crate) name: String,
    /// Each command's label and text.
    pub(crate) commands: Vec<(String, String)>,
    pub(crate) input: Input,
    pub(crate) timeout: Duration,
    /// All commands must print the same.
    pub(crate) same_output: bool,
    /// Gets the standard error of commands that succeed, once for each. It may name the user's
    /// files, so it stays out of the results.
    pub(crate) remarks: Sender<String>,
}

struct Programs {
    setup: Commands,
    folder: InputFolder,
    staged: Option<Draw>,
    /// What tells the staged input from another of its draw: a generator may ignore its seed.
    digest: u64,
    /// For each input, the first command that ran on it and a hash of what that printed. Commands
    /// warm up at different moments, and a size may have no other sample.
    first_outputs: HashMap<(Draw, u64), (String, u64)>,
    /// For each command that has run, what its times cover.
    timed: Vec<Option<Timed>>,
    /// The commands whose standard error has been passed on.
    remarked: Vec<String>,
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
        let benchmark = Programs {
            folder: InputFolder::new()?,
            staged: None,
            digest: 0,
            first_outputs: HashMap::new(),
            timed: vec![None; self.commands.len()],
            remarked: Vec::new(),
            setup: self,
        };
        Ok(Job::new(plan, Box::new(benchmark)))
    }
}

impl Programs {
    /// The series' command, on the input of `draw`, which is staged.
    fn call(&self, series: PlannedSeries, draw: Draw) -> Result<Call, Abort> {
        let (_, template) = &self.setup.commands[series.variant.id];
        let values = Values::of(draw).with("threads", series.threads.to_string());
        let (values, stdin) = match self.setup.input {
            Input::None => (values, Stdio::null()),
            _ if template.contains("{input}") => {
                (values.with("input", self.folder.copy()?), Stdio::null())
            }
            _ => (values, self.folder.open()?),
        };
        let stdout = Stdout::Read { hash: self.setup.same_output };
        Ok(Call { n: draw.n, command: values.fill(template), stdin, stdout, abort: Abort::Series })
    }

    fn generate(&mut self, template: &str, draw: Draw) -> Result<(), Abort> {
        let call = Call {
            n: draw.n,
            command: Values::of(draw).fill(template),
            stdin: Stdio::null(),
            stdout: Stdout::File(self.folder.create()?),
            abort: |error, _| Abort::Halt(error),
        };
        let shell = call.shell();
        let report = call.run(shell, self.setup.timeout, &WallClock::new())?;
        self.remark(template, draw, &report);
        if self.setup.same_output {
            self.digest = self.folder.digest()?;
        }
        Ok(())
    }

    /// A crash before a `|` leaves the exit status alone, and shows only here.
    fn remark(&mut self, name: &str, draw: Draw, report: &Report) {
        let tail = report.stderr.tail();
        if !tail.is_empty() && !self.remarked.iter().any(|known| known == name) {
            self.remarked.push(name.into());
            let remark = format!("at n = {}, `{name}` wrote to standard error:\n{tail}", draw.n);
            let _ = self.setup.remarks.send(remark);
        }
    }

    fn check_output(&mut self, name: &str, draw: Draw, hash: u64) -> Result<(), Abort> {
        if !self.setup.same_output {
            return Ok(());
        }
        let known = self.first_outputs.entry((draw, self.digest));
        let (first, expected) = known.or_insert_with(|| (name.into(), hash));
        if *expected == hash {
            return Ok(());
        }
        let kept = match self.setup.input {
            Input::None => String::new(),
            _ => format!("; their input is kept as {}", self.folder.keep().display()),
        };
        Err(Abort::Halt(Error::invalid(format!(
            "{name} and {first} printed different output (n = {}, seed {}, where {{seed}} is {}){kept}",
            draw.n,
            draw.seed,
            template::seed(draw),
        ))))
    }
}

impl Benchmark for Programs {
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
        match &self.setup.input {
            Input::None => {}
            Input::BuiltIn(writer) => self.folder.write(writer, draw)?,
            Input::Command(template) => self.generate(&template.clone(), draw)?,
        }
        Ok(1)
    }

    fn sample(
        &mut self,
        series: PlannedSeries,
        _calls: usize,
        clock: &dyn Clock,
    ) -> Result<Sample, Abort> {
        let draw = self.staged.unwrap_or_default();
        let call = self.call(series, draw)?;
        let (shell, script) = (call.shell(), call.command.script.clone());
        let report = call.run(shell, self.setup.timeout, clock)?;
        self.remark(&series.variant.name, draw, &report);

        let fail = |why: String| {
            Abort::Series(failure(draw.n, &script, &why), Gap::new(draw.n, Reason::Failed))
        };
        let own_time =
            report.stdout.own_time.or(report.stderr.own_time).transpose().map_err(fail)?;
        let timed = if own_time.is_some() { Timed::ByItself } else { Timed::WholeProcess };
        if *self.timed[series.variant.id].get_or_insert(timed) != timed {
            return Err(fail(format!("prints a `{}` line in some runs only", output::MARK)));
        }
        self.check_output(&series.variant.name, draw, report.stdout.hash)?;
        let time = own_time.unwrap_or(report.elapsed);
        Ok(Sample { time, probe: report.probe, cpu: None, operations: None, timed: Some(timed) })
    }

    fn instructions(
        &mut self,
        _plan: &Plan,
        series: PlannedSeries,
        draw: Draw,
    ) -> Result<u64, Abort> {
        self.stage(draw, 1)?;
        let (call, counter) = (self.call(series, draw)?, Counter::new().map_err(Abort::Halt)?);
        let shell = counter.shell(&call.command.script);
        let timeout = self.setup.timeout.saturating_mul(super::valgrind::TIMEOUTS);
        call.run(shell, timeout, &WallClock::new()).map_err(|abort| match abort {
            Abort::Series(error, gap) => {
                Abort::Series(Error::invalid(format!("under valgrind, {error}")), gap)
            }
            other => other,
        })?;
        counter.total().map_err(Abort::Halt)
    }
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    /// Whether two commands agree, when the first has gone on to another size in between.
    fn agree_after_a_while(input: Input, commands: [&str; 2]) -> bool {
        let commands = Commands {
            name: "warm-up".into(),
            commands: commands.map(|command| (command.into(), command.into())).into(),
            input,
            timeout: Duration::from_secs(60),
            same_output: true,
            remarks: std::sync::mpsc::channel().0,
        };
        let Job { plan, mut benchmark, .. } = commands.into_job().unwrap();
        [(0, 1), (0, 2), (1, 1)].into_iter().all(|(series, n)| {
            benchmark.stage(Draw { seed: 1, n, round: 0 }, 1).unwrap();
            benchmark.sample(plan.series()[series], 1, &WallClock::new()).is_ok()
        })
    }

    #[test]
    fn warm_ups_are_compared_if_they_had_the_same_input() {
        assert!(agree_after_a_while(Input::None, ["echo {n}", "expr {n} + 0"]));
        assert!(!agree_after_a_while(Input::None, ["echo {n}", "echo wrong"]));
        assert!(agree_after_a_while(Input::Command("echo $$".into()), ["cat", "sort"]));
    }
}
