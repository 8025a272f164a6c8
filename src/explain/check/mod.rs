//! Checking a student's program, in any language, against our own answers.
//!
//! The program is run on the `cases`, and `numbers` or `hanoi` judges what it prints. The first
//! input on which it fails is made as small as possible by `shrink`, and `finding` puts it in words.

mod cases;
mod finding;
mod hanoi;
mod numbers;
mod shrink;

use std::time::{Duration, Instant};

pub(crate) use self::finding::Finding;
use self::finding::Mistake;
use crate::error::Error;
use crate::harness::program::{Fault, Judge, Program, Values};

/// Far more than the cases take, even with a quadratic algorithm in a slow language.
pub(crate) const TIMEOUT: Duration = Duration::from_secs(5);
/// The search for a smaller input ends after this long.
const SHRINKING: Duration = Duration::from_secs(8);

/// The problem that a program solves.
#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Problem {
    /// It reads whole numbers, one a line, and prints them in ascending order
    Sort,
    /// It reads whole numbers, and the first number that it prints is the best sum of a non-empty range
    Subarray,
    /// It prints the moves that take a tower from A to C, one a line, as `1 A C` or `A C`
    Hanoi,
}

/// A program to check.
pub(crate) struct Check<'a> {
    pub(crate) problem: Problem,
    pub(crate) command: &'a str,
    pub(crate) seed: u64,
    pub(crate) threads: usize,
    pub(crate) timeout: Duration,
}

pub(crate) struct Checked {
    /// How many of the cases were tried.
    pub(crate) cases: usize,
    /// The largest n among them.
    pub(crate) largest: u64,
    /// `None` if every answer was right.
    pub(crate) finding: Option<Finding>,
}

impl Problem {
    /// The n of an input. Hanoi's input is a single number, that of the disks.
    fn size(self, input: &[i64]) -> u64 {
        if self == Self::Hanoi { input[0] as u64 } else { input.len() as u64 }
    }

    fn mistake(self, input: &[i64], output: &str) -> Option<Mistake> {
        match self {
            Self::Sort => numbers::judge_sort(input, output),
            Self::Subarray => numbers::judge_subarray(input, output),
            Self::Hanoi => hanoi::judge(input[0] as u32, output),
        }
    }

    /// Checks the answers of timed runs.
    pub(crate) fn judge(self) -> Judge {
        Box::new(move |n, input, output| {
            let input = match self {
                Self::Hanoi => vec![n as i64],
                _ => numbers::read(input).map_err(|(line, text)| {
                    Error::invalid(format!(
                        "--check needs an input of whole numbers, but line {line} is {}",
                        crate::tokens::quote(text)
                    ))
                })?,
            };
            if self == Self::Subarray && input.is_empty() {
                return Err(Error::invalid("an empty input has no maximum subarray to check"));
            }
            Ok(self.mistake(&input, output).map(|mistake| mistake.to_string()))
        })
    }
}

impl Check<'_> {
    /// An error means Ctrl-C, or that no command can be run at all.
    pub(crate) fn run(&self) -> Result<Checked, Error> {
        let program = Program::new(self.command)?;
        let mut checked = Checked { cases: 0, largest: 0, finding: None };
        let mut slowest = Duration::ZERO;
        for input in cases::of(self.problem, self.seed) {
            checked.cases += 1;
            checked.largest = checked.largest.max(self.problem.size(&input));
            let start = Instant::now();
            if let Some(finding) = self.try_on(&program, &input, self.timeout)? {
                checked.finding = Some(self.shrink(&program, finding, slowest)?);
                break;
            }
            slowest = slowest.max(start.elapsed());
        }
        Ok(checked)
    }

    fn try_on(
        &self,
        program: &Program,
        input: &[i64],
        timeout: Duration,
    ) -> Result<Option<Finding>, Error> {
        let values = Values::default().with("n", self.problem.size(input));
        let values = values.with("seed", self.seed % (1 << 31)).with("threads", self.threads);
        let text: String = input.iter().map(|number| format!("{number}\n")).collect();
        let reply = program.ask(values, &text, timeout)?;
        let wrong = self.problem.mistake(input, &reply.output);
        // A program that prints a wrong answer and then fails its own assertion has that answer shown.
        let mistake = match reply.fault.clone() {
            Some(Fault::TimedOut(limit)) => Some(Mistake::Hang(limit)),
            Some(fault) => {
                wrong.filter(|_| !reply.output.trim().is_empty()).or(Some(Mistake::Crash(fault)))
            }
            None => wrong,
        };
        Ok(mistake.map(|mistake| Finding {
            problem: self.problem,
            input: input.to_vec(),
            mistake,
            reply,
        }))
    }

    /// `slowest` is the longest that the program took for a right answer.
    fn shrink(
        &self,
        program: &Program,
        mut finding: Finding,
        slowest: Duration,
    ) -> Result<Finding, Error> {
        // Hanoi's cases are every size in turn, so the first failure is the smallest. A command that
        // has never worked would fail on any input, and the smallest would suggest a wrong cause.
        if self.problem == Problem::Hanoi || slowest.is_zero() && !finding.is_wrong_answer() {
            return Ok(finding);
        }
        // Every hang costs the whole timeout, so a program that is known to be quick gets less.
        let timeout = self.timeout.min(Duration::from_millis(500) + 5 * slowest);
        let timeout = if slowest.is_zero() { self.timeout } else { timeout };
        let is_hang = |finding: &Finding| matches!(finding.mistake, Mistake::Hang(_));
        let (was_hang, deadline) = (is_hang(&finding), Instant::now() + SHRINKING);
        let mut shrinker = shrink::Shrinker::new(finding.input.clone(), !was_hang);
        while Instant::now() < deadline
            && let Some(candidate) = shrinker.next_candidate()
        {
            if let Some(smaller) = self.try_on(program, &candidate, timeout)?
                && is_hang(&smaller) == was_hang
            {
                shrinker.accept(candidate);
                finding = smaller;
            }
        }
        Ok(finding)
    }
}
