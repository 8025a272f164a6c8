//! Noticing a failure before a `|`.
//!
//! A shell gives a pipeline the status of its last command alone. Its option `pipefail` is missing
//! from the `sh` of many systems, and would fail `yes | head -1` too. So each command before a `|`
//! is wrapped in a subshell that writes its status to a file.

mod scanner;

use std::io;

use tempfile::TempPath;

use super::fault::{Fault, Status};
use super::template::quote;

/// SIGPIPE, which ends a writer whose reader has stopped.
const BROKEN_PIPE: Status = Status::Signal(13);
/// Python, Rust, Node.js and `xargs` do not die of SIGPIPE, but fail with one of these messages.
const BROKEN_PIPE_MESSAGES: [&str; 3] = ["Broken pipe", "write EPIPE", "terminated by signal 13"];

pub(super) struct Pipelines {
    script: String,
    /// The text of each wrapped command.
    parts: Vec<String>,
    /// A line for each that failed: its place in `parts`, and its status.
    failures: Option<TempPath>,
}

impl Pipelines {
    pub(super) fn of(script: &str) -> io::Result<Self> {
        let places = if cfg!(unix) { scanner::writers(script) } else { Vec::new() };
        let parts = places.iter().map(|place| script[place.clone()].trim().to_owned()).collect();
        if places.is_empty() {
            return Ok(Self { script: script.into(), parts, failures: None });
        }
        let mut insertions = Vec::new();
        for (part, place) in places.iter().enumerate() {
            // The inner subshell keeps an `exec` or a `trap` of the user's away from our trap.
            insertions.push((place.start, format!(" ( trap 'recurve_ended {part} $?' EXIT; ( ")));
            insertions.push((place.end, " ) ) ".into()));
        }
        insertions.sort();
        let mut script = script.to_owned();
        insertions.iter().rev().for_each(|(place, text)| script.insert_str(*place, text));

        let failures = tempfile::Builder::new().prefix("recurve-").tempfile()?.into_temp_path();
        let file = quote(&failures.to_string_lossy());
        let script =
            format!(r#"recurve_ended() {{ [ "$2" = 0 ] || echo "$1 $2" >> {file}; }}; {script}"#);
        Ok(Self { script, parts, failures: Some(failures) })
    }

    /// The script to run in place of the user's.
    pub(super) fn script(&self) -> &str {
        &self.script
    }

    /// The first failure, once the script has run. A writer whose reader stopped early has not
    /// failed.
    pub(super) fn fault(&self, stderr: &str) -> io::Result<Option<Fault>> {
        let Some(file) = &self.failures else { return Ok(None) };
        let parse = |line: &str| {
            let (part, code) = line.split_once(' ')?;
            Some((part.parse::<usize>().ok()?, Status::from_shell(code.parse().ok()?)))
        };
        let mut failures: Vec<_> =
            std::fs::read_to_string(file)?.lines().filter_map(parse).collect();
        failures.retain(|&(_, status)| status != BROKEN_PIPE);
        // Each broken-pipe message excuses the failure of one writer, starting with the one nearest
        // to the reader.
        failures.sort_by_key(|&(part, status)| (matches!(status, Status::Code(_)), part));
        for _ in stderr.lines().filter(|line| BROKEN_PIPE_MESSAGES.iter().any(|m| line.contains(m)))
        {
            failures.pop_if(|(_, status)| matches!(status, Status::Code(_)));
        }
        let first =
            failures.first().and_then(|&(part, status)| Some((self.parts.get(part)?, status)));
        Ok(first.map(|(part, status)| Fault::InPipeline { part: part.clone(), status }))
    }
}

#[cfg(all(test, unix))]
mod tests {
    use std::process::Command;

    use super::*;

    /// The part that failed, after checking that the wrapped script does what the user's does.
    fn failed_part(script: &str) -> Option<String> {
        let run = |script: &str| Command::new("sh").args(["-c", script]).output().unwrap();
        let pipelines = Pipelines::of(script).unwrap();
        let (plain, wrapped) = (run(script), run(pipelines.script()));
        assert_eq!((plain.status, plain.stdout), (wrapped.status, wrapped.stdout), "{script}");
        match pipelines.fault(&String::from_utf8_lossy(&wrapped.stderr)).unwrap()? {
            Fault::InPipeline { part, .. } => Some(part),
            other => panic!("{other}"),
        }
    }

    #[test]
    fn a_failure_before_a_pipe_is_found_wherever_the_pipeline_stands() {
        let parts = [
            "false",
            "exit 7",
            "exec false 2>&1",
            "é=1 sh -c 'kill -9 $$' 2>/dev/null",
            "{ echo a; exit 3; }",
            "(echo a; false)",
            "for i in 1 2; do echo $i | cat; false; done",
            "if true; then false; fi",
            "case a in (b|c) ;; a) false;; esac",
        ];
        let scripts = [
            "PART|cat",
            "echo a | PART | cat; echo b",
            "set -e; true && PART |\n cat",
            "echo \"'$( PART | cat)\" $((1|2))",
            "f() { PART | cat; }; f >/dev/null 2>&1",
            "while ! PART | cat; do :; done # it's |",
            "cat <<'E'\nit's | text\nE\nPART | cat",
            "case x in x|y) PART | cat; esac",
        ];
        for (part, script) in parts.iter().flat_map(|part| scripts.map(|script| (*part, script))) {
            let script = script.replace("PART", part);
            assert_eq!(failed_part(&script).as_deref(), Some(part), "{script}");
        }
    }

    #[test]
    fn a_reader_may_stop_early_and_a_bar_need_not_be_a_pipe() {
        for script in [
            "yes | cat | head -1",
            "while :; do echo y; done | head -1",
            "{ echo 'BrokenPipeError: [Errno 32] Broken pipe' >&2; exit 1; } | cat",
            "{ false || true; } | cat",
            r#"false || echo 'a|b' "c|d" e\|f ${x:-|} `echo g` >| /dev/null"#,
            "cat <<E | cat\nfalse | $((1 + 1))\nE",
            "echo a | false",
        ] {
            assert_eq!(failed_part(script), None, "{script}");
        }
        let both = "exit 7 | { echo Broken pipe >&2; false; } | cat";
        assert_eq!(failed_part(both).as_deref(), Some("exit 7"));
    }
}
