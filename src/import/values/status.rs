//! Columns that say how each run ended. Success has to be recognised: anything else is a failure.

use super::heading::{has, words};
use crate::import::text::table::is_numeric;
use crate::import::text::{failure, is_missing};
use crate::results::Reason;

const SUCCESSES: &str = "ok okay success successful succeeded pass passed done complete completed \
    finished accepted ac correct valid verified solved optimal sorted good true yes y 1 ✓ ✔ ✅";
const DENIALS: &str = "false no n none ok 0 0.0";
const SKIPS: &str = "skip skipped ignored pending";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::import) enum Status {
    /// A word for success, as under `status` or `correct`.
    Success,
    /// 0 for success.
    ExitCode,
    /// An empty cell or a word such as `no` means success, as under `error` or `timed_out`.
    Trouble,
    /// Any remark, which counts only if it is a word for a failure.
    Remark,
}

impl Status {
    /// How the `cells` under `heading` tell of the runs, if they do.
    pub(in crate::import) fn of_column(
        heading: &str,
        cells: &mut dyn Iterator<Item = &str>,
    ) -> Option<Self> {
        let words = words(heading);
        let any = |list: &str| words.iter().any(|word| has(list, word));
        let is_only = |list: &str| {
            let is_filler =
                |word: &str| has("is has was run test result code message msg out", word);
            any(list) && words.iter().all(|word| has(list, word) || is_filler(word))
        };
        let trouble = "error errors err failed failure failures exception crashed signal killed \
                       timeout timed timedout oom";
        let success = "status outcome verdict state ok success passed correct valid verified";
        let is_code = is_only("exit exitcode return returncode retcode rc status");
        let is_remark = is_only("result note notes comment comments remark remarks message");
        if heading.contains('%') || !(is_code || is_remark || is_only(trouble) || is_only(success))
        {
            return None;
        }
        let filled: Vec<&str> = cells.filter(|cell| !is_missing(cell)).collect();
        let all = |is: &dyn Fn(&str) -> bool| filled.iter().all(|cell| is(cell));
        let are_whole = all(&|cell| cell.trim_end_matches(".0").parse::<i64>().is_ok());
        let has_success = filled.iter().any(|cell| is_in(SUCCESSES, cell) && !is_numeric(cell));
        match () {
            () if filled.is_empty() => Some(Self::Remark),
            () if is_code && are_whole => Some(Self::ExitCode),
            () if is_only(success) || is_code || (is_only("result") && has_success) => {
                Some(Self::Success)
            }
            () if is_remark => Some(Self::Remark),
            // Numbers in every row under `error` or `timeout` are an error bar or a time limit.
            () if is_only("error err timeout") && all(&is_numeric) => {
                let has_zero = filled.iter().any(|cell| is_in(DENIALS, cell));
                (are_whole && (has_zero || any("code"))).then_some(Self::Trouble)
            }
            () => Some(Self::Trouble),
        }
    }

    /// `Ok` for a run that succeeded. Otherwise, why its figures are no sample.
    pub(in crate::import) fn check(self, cell: &str) -> Result<(), Reason> {
        let succeeded = match self {
            Self::Success => is_in(SUCCESSES, cell),
            Self::ExitCode => cell.parse() == Ok(0.0),
            Self::Trouble => is_missing(cell) || is_in(DENIALS, cell),
            Self::Remark => return failure::named(cell).map_or(Ok(()), Err),
        };
        match succeeded {
            true => Ok(()),
            false if is_missing(cell) || is_in(SKIPS, cell) => Err(Reason::Blank),
            false => Err(failure::mentioned(cell).unwrap_or(Reason::Failed)),
        }
    }
}

fn is_in(list: &str, cell: &str) -> bool {
    let word = cell.trim_end_matches(['.', '!', '\u{fe0f}']).trim_start_matches(['✓', '✔', '✅']);
    has(
        list,
        &if word.is_empty() { cell.replace('\u{fe0f}', "") } else { word.trim().to_lowercase() },
    )
}
