//! How people and programs write that a run went wrong.

use crate::results::Reason;

pub(crate) const TIMEOUTS: &str = "timeout|timed out|time out|timedout|timed_out|time-out|t/o|\
    tle|dnf|did not finish|too slow|too long|inf|infinity|∞";
pub(crate) const ERRORS: &str = "error|err|failed|failure|fail|crashed|crash|killed|aborted|\
    segfault|oom|mle|out of memory|memoryerror|stack overflow|stackoverflow|recursionerror";
const CRASHES: &str = "segmentation fault|core dumped|panic|panicked|traceback|terminated|\
    sigsegv|sigkill|sigabrt|sigterm";

/// The failure that a whole cell such as `timeout`, `>60 s` or `crashed` stands for.
pub(crate) fn named(cell: &str) -> Option<Reason> {
    if cell.starts_with(|c: char| c.is_ascii_digit()) {
        return None;
    }
    let is_in = |words: &str| words.split('|').any(|word| word.eq_ignore_ascii_case(cell));
    let limit = cell.strip_prefix('>').map(str::trim_start);
    if is_in(TIMEOUTS) || limit.is_some_and(|limit| limit.starts_with(char::is_numeric)) {
        return Some(Reason::TimedOut);
    }
    is_in(ERRORS).then_some(Reason::Failed)
}

/// The failure that a few words such as `Segmentation fault (core dumped)` tell of.
pub(crate) fn mentioned(text: &str) -> Option<Reason> {
    let lower = text.to_lowercase();
    let words: Vec<&str> = lower.split(|c: char| !c.is_alphanumeric()).collect();
    let spaced = format!(" {} ", words.join(" "));
    let has = |list: &str| {
        list.split('|')
            .any(|phrase| spaced.contains(phrase) && spaced.contains(&format!(" {phrase} ")))
    };
    let is_thrown = |word: &&str| word.ends_with("error") || word.ends_with("exception");
    match named(text) {
        None if has("no error|0 failed|standard error|std error|mean error|max error") => None,
        None if has("wrong answer") => Some(Reason::WrongAnswer),
        None if has(TIMEOUTS) || has("time limit exceeded") => Some(Reason::TimedOut),
        None if has(ERRORS) || has(CRASHES) || words.iter().any(is_thrown) => Some(Reason::Failed),
        named => named,
    }
}
