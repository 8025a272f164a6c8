//! How people write that a run gave no time.

/// How a run ended without a time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Failure {
    Error,
    Timeout,
}

impl Failure {
    pub(crate) const TIMEOUTS: &str = "timeout|timed out|time out|timedout|timed_out|time-out|t/o|\
        tle|dnf|did not finish|too slow|inf|infinity|∞";
    pub(crate) const ERRORS: &str = "error|err|failed|failure|fail|crashed|crash|killed|aborted|\
        segfault|oom|mle|out of memory|memoryerror|stack overflow|stackoverflow|recursionerror";

    /// The failure that a cell such as `timeout`, `>60 s` or `crashed` stands for.
    pub(crate) fn named(cell: &str) -> Option<Self> {
        if cell.starts_with(|c: char| c.is_ascii_digit()) {
            return None;
        }
        let is_in = |words: &str| words.split('|').any(|word| word.eq_ignore_ascii_case(cell));
        let limit = cell.strip_prefix('>').map(str::trim_start);
        if is_in(Self::TIMEOUTS) || limit.is_some_and(|limit| limit.starts_with(char::is_numeric)) {
            return Some(Self::Timeout);
        }
        is_in(Self::ERRORS).then_some(Self::Error)
    }
}
