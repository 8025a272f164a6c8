//! What was asked for, started or written in a file, and did not become a sample.

use serde::{Deserialize, Serialize};

use super::Series;

/// Something that should have been measured, and was not. No gate passes over a gap in silence.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Gap {
    /// The size, if it is known. A size may have samples and a gap too, if only some runs failed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub n: Option<u64>,
    /// Why there is no sample.
    pub reason: Reason,
    /// What helps to find the cause, such as an exit status or the line of a file. It may be empty.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub detail: String,
}

/// Why there is a [`Gap`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Reason {
    /// The code panicked or reported an error, or its status is not known to mean success.
    Failed,
    /// The program ended with a status other than 0.
    ExitStatus,
    /// A signal ended the program.
    Signal,
    /// The code did not finish in the time allowed.
    TimedOut,
    /// The code gave a wrong answer.
    WrongAnswer,
    /// An error elsewhere ended the whole run.
    Halted,

    /// The size would not fit the time budget.
    Budget,
    /// The size would not fit the memory.
    Memory,
    /// The series that this one is compared with did not reach the size.
    BaselineEnded,
    /// The size was not tried, because a smaller one had failed.
    NotTried,
    /// Ctrl-C or another signal ended the run.
    Interrupted,
    /// A file lists the run without a time: it is blank, not a number, or marked as skipped.
    Blank,
    /// A row or line of a file holds figures, but could not be understood.
    Unreadable,
    /// A line of a log holds figures, but does not match the pattern.
    Unmatched,
    /// A file's times are 0, or have too few digits to be relied on.
    Rounded,
    /// A benchmark has no size, so it says nothing about growth.
    NoSize,
    /// A reason that this release does not know.
    #[serde(other)]
    Other,
}

impl Reason {
    /// Whether the code under test went wrong. Such a gap fails a gate, while any other keeps the
    /// gate from deciding.
    pub fn is_failure(self) -> bool {
        use Reason::*;
        matches!(self, Failed | ExitStatus | Signal | TimedOut | WrongAnswer | Halted)
    }
}

impl Gap {
    /// `n` is a size, or `None`.
    pub(crate) fn new(n: impl Into<Option<u64>>, reason: Reason) -> Self {
        Self { n: n.into(), reason, detail: String::new() }
    }

    /// The detail is saved and shown, so it must not hold the text of a command.
    pub(crate) fn because(self, detail: impl Into<String>) -> Self {
        Self { detail: detail.into(), ..self }
    }
}

/// Some gaps together. `report/gaps.rs` puts them into words.
pub(crate) struct Gaps<'a>(pub(crate) &'a [Gap]);

impl Series {
    /// Whether any of its gaps is a failure.
    pub(crate) fn has_failed(&self) -> bool {
        self.gaps.iter().any(|gap| gap.reason.is_failure())
    }

    /// Whether it has a gap for this reason.
    pub(crate) fn has_gap(&self, reason: Reason) -> bool {
        self.gaps.iter().any(|gap| gap.reason == reason)
    }

    /// The first release saved no gaps, but only the keys `stopped` and `failed`. This reads the
    /// gap from them.
    pub(super) fn recover_gap(&mut self) {
        let recorded = if self.failed { self.has_failed() } else { !self.gaps.is_empty() };
        if recorded || !self.failed && self.stopped.is_none() {
            return;
        }
        let sentence = self.stopped.as_deref().unwrap_or("");
        let known = FIRST_SENTENCES
            .iter()
            .find(|(words, reason)| reason.is_failure() == self.failed && sentence.contains(words));
        let sizes = sizes_in(sentence);
        let gap = match known {
            Some(&(_, reason)) if !sizes.is_empty() => {
                return self.gaps.extend(sizes.into_iter().map(|n| Gap::new(n, reason)));
            }
            Some(&(_, reason)) => Gap::new(None, reason),
            None if self.failed => Gap::new(None, Reason::Failed).because(sentence),
            None => Gap::new(None, Reason::Other).because(sentence),
        };
        self.gaps.push(gap);
    }
}

/// What the first release wrote under `stopped`.
const FIRST_SENTENCES: [(&str, Reason); 7] = [
    ("would not fit the budget", Reason::Budget),
    ("would not fit the memory", Reason::Memory),
    ("its baseline ends before", Reason::BaselineEnded),
    ("it timed out at n", Reason::TimedOut),
    ("it failed at n", Reason::Failed),
    ("the run ended early", Reason::Halted),
    ("the run ended early", Reason::Interrupted),
];

/// The sizes in such a sentence as `it failed at n = 4096, 2^14 and 10M`.
fn sizes_in(sentence: &str) -> Vec<u64> {
    let size = |word: &str| {
        if let Some(exponent) = word.strip_prefix("2^") {
            return 2u64.checked_pow(exponent.parse().ok()?);
        }
        word.replace('k', "000").replace('M', "000000").replace('G', "000000000").parse().ok()
    };
    let words = sentence.split_once("n = ").map_or("", |(_, rest)| rest).split([' ', ',']);
    words.filter(|word| !matches!(*word, "" | "and")).map_while(size).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_stops_of_the_first_release_become_gaps() {
        let at = |sizes: &[u64], reason| sizes.iter().map(|&n| Gap::new(n, reason)).collect();
        let cases: [(&str, bool, Vec<Gap>); 6] = [
            ("n = 2^14 would not fit the budget of 2 s", false, at(&[16384], Reason::Budget)),
            ("n = 10M would not fit the memory", false, at(&[10_000_000], Reason::Memory)),
            (
                "it timed out at n = 5, 64k and 2^20",
                true,
                at(&[5, 64000, 1 << 20], Reason::TimedOut),
            ),
            ("the run ended early", false, vec![Gap::new(None, Reason::Interrupted)]),
            ("the run ended early", true, vec![Gap::new(None, Reason::Halted)]),
            ("it crashed", true, vec![Gap::new(None, Reason::Failed).because("it crashed")]),
        ];
        for (sentence, failed, gaps) in cases {
            let mut series = Series { stopped: Some(sentence.into()), failed, ..Series::default() };
            series.recover_gap();
            series.recover_gap();
            assert_eq!(series.gaps, gaps, "{sentence}");
        }
    }
}
