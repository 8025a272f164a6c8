//! `recurve time`, on shell commands.

use std::process::Command;
use std::time::Duration;

use crate::common::{Ran, Scratch};
use serde_json::Value;

fn points(ran: &Ran, series: usize) -> Vec<Value> {
    ran.json()["experiments"][0]["series"][series]["points"].as_array().unwrap().clone()
}

fn wait_until(what: &str, done: impl Fn() -> bool) {
    let after_a_pause = |_| {
        std::thread::sleep(Duration::from_millis(10));
        done()
    };
    assert!((0..3000).any(after_a_pause), "{what} never happened");
}

fn has_ended(pid: &str) -> bool {
    let state = Command::new("ps").args(["-o", "stat=", "-p", pid.trim()]).output().unwrap().stdout;
    state.trim_ascii().first().is_none_or(|&state| state == b'Z')
}

#[test]
fn a_program_reports_its_own_time_and_threads_are_swept() {
    let command = "echo recurve-time: $(({n} * {n} / {threads})) us >&2";
    let ran =
        Scratch::new().run("time --json --sizes 100..6400 --threads 1,4 --budget 1min", &[command]);
    let ran = ran.ends(0, &[]);
    assert_eq!(points(&ran, 0)[0]["median_s"], 0.01);
    let series = &ran.json()["experiments"][0]["series"];
    assert_eq!(series[0]["growth"]["best"], "n^2");
    assert!((series[1]["speedup"]["value"].as_f64().unwrap() - 4.0).abs() < 1e-3);
}

#[cfg(unix)]
#[test]
fn a_program_whose_threads_stay_idle_gets_a_ceiling_and_a_cause() {
    // It claims a second of work on any number of threads, and so uses one core at most.
    let command = "echo recurve-time: 1 s # {n} {threads}";
    let ran = Scratch::new().run("time --json --sizes 1 --threads 1,2 --budget 1min", &[command]);
    let run = &ran.ends(0, &[]).json()["experiments"][0];
    let speedup = &run["series"][1]["speedup"];
    assert_eq!((&speedup["value"], &speedup["ceiling"]), (&1.0.into(), &2.0.into()));
    // No cause is named on a busy machine, and a single core is a cause of its own.
    let is_free = run["waiting_share"].as_f64() < Some(0.15) && run["machine"]["cores"] != 1;
    assert!(!is_free || speedup["loss"]["cause"] == "idle-cores", "{speedup}");
}

#[test]
fn each_round_has_a_fresh_input_that_all_commands_share() {
    let dir = Scratch::new();
    let commands = ["echo {n} {seed}", "cat >> a", "cat {input} >> b; echo spoilt > {input}"];
    dir.run("time --sizes 5 --budget 1min --gen", &commands).ends(0, &[]);
    let seen =
        |file| std::collections::BTreeSet::from_iter(dir.read(file).lines().map(String::from));
    assert_eq!(seen("a"), seen("b"));
    assert!(seen("a").len() >= 3 && seen("a").iter().all(|line| line.starts_with("5 ")));
}

#[test]
fn the_generator_is_off_the_clock() {
    let ran = Scratch::new()
        .run("time --json --sizes 1 --budget 3s --gen", &["sleep 1 # {n}", "sleep 0.05"]);
    let time = points(&ran.ends(0, &[]), 0)[0]["low_s"].as_f64().unwrap();
    assert!((0.05..1.0).contains(&time), "{time}");
}

#[test]
fn outputs_are_compared_on_request() {
    let dir = Scratch::new();
    let line = "time --sizes 50 --budget 0.5s --input reversed --same-output";
    dir.run(line, &["sort -n", "sort -rn | sort -n"]).ends(0, &[]);
    let ran = dir.run(line, &["sort -n", "cat"]).ends(1, &["different output", "n = 50", "seed 1"]);
    let ran = ran.ends(
        1,
        &["`sort -n` and `cat`", "line 1:\n  `sort -n` printed `-", "\n  `cat` printed `2"],
    );
    let kept = std::path::Path::new(ran.err.trim_end().rsplit_once("kept as ").unwrap().1);
    assert_eq!(std::fs::read_to_string(kept).unwrap().lines().count(), 50);
    assert_eq!(
        std::fs::read(kept).unwrap(),
        std::fs::read(kept.with_file_name("output-2")).unwrap()
    );
    std::fs::remove_dir_all(kept.parent().unwrap()).unwrap();
    dir.run(line, &["sort -n"]).ends(2, &["two commands"]);
    dir.run(&format!("{line} --threads 1,2"), &["sort -n # {threads}"]).ends(0, &[]);
}

#[test]
fn a_failure_is_reported_and_what_was_measured_is_kept() {
    let dir = Scratch::new();
    let failing = "test {n} -lt 4 || { echo out of cheese >&2; exit 7; }";
    let ran = dir.run("time --json --sizes 1..8 --budget 1min", &[failing, "true {n}"]);
    let ran = ran.ends(1, &["n = 4", "7", "out of cheese"]);
    assert_eq!((points(&ran, 0).len(), points(&ran, 1).len()), (2, 4));
    assert_eq!(dir.run("report --json", &[]).json(), ran.json());
}

#[test]
fn a_run_that_ended_early_passes_no_gate() {
    let dir = Scratch::new();
    let line = |out: &str| format!("time --sizes 1..32 --budget 1min --out {out} --gen");
    for out in ["old", "new"] {
        dir.run(&line(out), &["test {n} -le 32", "cat"]).ends(0, &[]);
    }
    for last in [16, 0] {
        dir.run(&line("new"), &[&format!("test {{n}} -le {last}"), "cat"]).ends(1, &["test"]);
        dir.run("compare old new --fail-over 1000%", &[]).ends(1, &[]);
        dir.run("fit new --at-most n^3", &[]).ends(1, &["early"]);
    }
}

#[test]
fn a_hang_is_ended_with_its_children() {
    let dir = Scratch::new();
    let hanging = "test {n} -lt 2 || { sleep 600 & echo $! > pid; wait; }";
    let ran = dir.run("time --json --sizes 1,2 --budget 1s --timeout 1s", &[hanging]);
    assert_eq!(points(&ran.ends(1, &["n = 2", "timeout of 1.00 s"]), 0).len(), 1);
    wait_until("the child's end", || has_ended(&dir.read("pid")));
}

#[test]
fn ctrl_c_ends_the_child_and_keeps_the_samples() {
    ["INT", "QUIT"].into_iter().for_each(interrupt_with);
}

fn interrupt_with(signal: &str) {
    let dir = Scratch::new();
    let hanging = "test {n} -lt 2 || { sleep 600 & echo $! > p; mv p pid; wait; }";
    let recurve = dir.command(&["time", "--json", "--sizes", "1,2", hanging]).spawn().unwrap();
    wait_until("the hang", || dir.path("pid").exists());
    Command::new("sh").args(["-c", &format!("kill -{signal} {}", recurve.id())]).status().unwrap();
    let ran = Ran::from(recurve.wait_with_output().unwrap()).ends(130, &["interrupted"]);
    assert_eq!(points(&ran, 0).len(), 1);
    wait_until("the child's end", || has_ended(&dir.read("pid")));
}

#[test]
fn a_program_that_now_fails_is_a_regression_and_fails_a_bound() {
    let dir = Scratch::new();
    let line = "time --sizes 1..512 --budget 1min --label p --at-most n^2";
    dir.run(line, &["echo recurve-time: {n} ms"]).ends(0, &["the program reported"]);
    let ran = dir
        .run(line, &["test {n} -lt 256 && echo recurve-time: {n} ms"])
        .ends(1, &["some runs failed"]);
    assert!(!ran.err.contains("Every series"));
    dir.run("compare plots/history plots --fail-over 10%", &[]).ends(1, &["failed at n = 256"]);
}

#[test]
fn own_times_are_not_ranked_against_wall_times() {
    let dir = Scratch::new();
    dir.run("time --sizes 1 --budget 1s", &["echo recurve-time: {n} ms", "true {n}"])
        .ends(0, &["only their growth"]);
    assert!(!dir.read("plots/index.html").contains("as fast as"));
    dir.run("time --help", &[]).ends(0, &["gen.py {n} {seed}"]);
}

#[test]
fn output_is_kept_though_a_detached_child_holds_the_pipe() {
    let dir = Scratch::new();
    // The child leaves the process group, and stays until the folder has gone.
    let stay =
        r#"setpgrp; open F, ">up$ARGV[0]"; select undef, undef, undef, 0.1 while -e "up$ARGV[0]""#;
    dir.write("stay.pl", stay);
    let holding = |word: &str| {
        format!(
            "perl stay.pl $$ & until [ -e up$$ ]; do :; done; echo {word}; echo recurve-time: {{n}}"
        )
    };
    let line = "time --json --sizes 7 --budget 0.1s --timeout 1min --same-output";
    let mut differing = dir.command(&Vec::from_iter(line.split(' ')));
    differing.args([holding("apple"), holding("pear")]).env("TMPDIR", dir.path(""));
    Ran::from(differing.output().unwrap()).ends(1, &["printed `apple`", "printed `pear`"]);
    assert_eq!(
        points(&dir.run(line, &[&holding("apple"), &holding("apple")]).ends(0, &[]), 0)[0]["median_s"],
        7.0
    );
}

#[test]
fn trouble_before_a_pipe_is_not_hidden() {
    let dir = Scratch::new();
    let line = "time --sizes 1,2 --budget 0.2s";
    dir.run(line, &["no-such-prog {n} | tail -1"]).ends(1, &["no-such-prog", "not found"]);
    dir.run(line, &["sh -c 'exit 7' {n} | cat"])
        .ends(1, &["`sh -c 'exit 7' 1` in its pipeline", "status 7"]);
    dir.run(&format!("{line} --gen"), &["exit {n} | cat", "cat"])
        .ends(1, &["`exit 1` in its pipeline"]);
    let ran = dir.run(line, &["(echo out of ch$((0))ice >&2; exit {n}); true"]).ends(0, &[]);
    assert_eq!(ran.err.matches("out of ch0ice").count(), 1, "{ran:?}");
    assert!(!dir.read("plots/time.json").contains("ch0ice"));
    let quiet = dir.run(line, &["yes {n} | head -1; echo recurve-time: 1 >&2"]).ends(0, &[]);
    assert!(!quiet.err.contains("standard error"), "{quiet:?}");
}

#[test]
fn a_hang_is_ended_in_whatever_process_group() {
    let dir = Scratch::new();
    // As GNU `timeout` does.
    let regrouped =
        r#"perl -e 'setpgrp; exec "sh", "-c", q(sleep 600 & echo $! > pid; wait)'; : {n}"#;
    dir.run("time --sizes 1 --timeout 1s", &[regrouped]).ends(1, &["timeout"]);
    wait_until("the child's end", || has_ended(&dir.read("pid")));
}

#[test]
#[cfg(target_os = "linux")]
fn orphans_are_ended_too_but_a_daemon_only_with_a_hang() {
    let dir = Scratch::new();
    let orphan = |detach: &str| {
        let perl = format!("perl -MPOSIX -e '{detach}; print $$; close STDOUT; sleep 600' > pid$$");
        format!("({perl} &); until [ -s pid$$ ]; do :; done; mv pid$$ pid; : {{n}}")
    };
    dir.run("time --sizes 1 --budget 0.1s --timeout 1min", &[&orphan("setpgrp")]).ends(0, &[]);
    assert!(has_ended(&dir.read("pid")));
    dir.run("time --sizes 1 --timeout 2s", &[&(orphan("setsid") + "; sleep 600")])
        .ends(1, &["timeout"]);
    assert!(has_ended(&dir.read("pid")));
}

#[test]
fn mistakes_in_a_command_are_errors() {
    let dir = Scratch::new();
    let line = "time --sizes 1,2 --budget 0.1s";
    dir.run(line, &["echo {n} {size}"]).ends(2, &["has {size}", "{n}, {seed}"]);
    dir.run(&format!("{line} --gen"), &["seq {n} {threads}", "cat"]).ends(2, &["has {threads}"]);
    dir.run(line, &["echo {n} ${x} | awk '{print}'"]).ends(0, &[]);
    for second in ["", ">&2"] {
        let twice = format!("echo recurve-time: {{n}}; echo recurve-time: 1 {second}");
        dir.run(line, &[&twice]).ends(1, &["reported 2 times"]);
    }
}

#[test]
fn a_generator_may_write_the_input_itself() {
    let dir = Scratch::new();
    let line = "time --sizes 1,2 --budget 0.1s --gen";
    dir.run(line, &["echo noise; seq {n} > {input}", "test $(wc -l) = {n}"]).ends(0, &[]);
    dir.run(line, &["echo {n} {input}", "cat"]).ends(1, &["did not write"]);
}

#[test]
fn cpu_time_covers_the_children_and_leaves_out_waiting() {
    let busy = "perl -e '1 while (times)[0] < 0.05'";
    let command = format!("{busy} & {busy}; wait; sleep 0.3 # {{n}}");
    let ran = Scratch::new().run("time --json --sizes 1 --budget 0.1s --timeout 1min", &[&command]);
    let cpu = points(&ran.ends(0, &[]), 0)[0]["cpu_s"].as_f64().unwrap();
    assert!(cpu >= 0.1, "{cpu}");
    let ran = Scratch::new()
        .run("time --json --sizes 1 --budget 0.1s --timeout 1min", &["sleep 0.3 # {n}"]);
    assert!(points(&ran.ends(0, &[]), 0)[0]["cpu_s"].as_f64().unwrap() < 0.1);
}

#[test]
fn a_run_under_nohup_outlives_its_terminal() {
    let dir = Scratch::new();
    let mut nohup = Command::new("nohup");
    nohup.arg(env!("CARGO_BIN_EXE_recurve")).current_dir(dir.path(""));
    nohup.args(["time", "--sizes", "1,2", "--budget", "0.2s", "kill -HUP $PPID $$ # {n}"]);
    Ran::from(nohup.output().unwrap()).ends(0, &[]);
}

#[test]
fn placeholders_work_in_quotes_and_as_variables() {
    let dir = Scratch::new();
    dir.write("it's temporary/keep", "");
    let command = r#"test ${n} = 3 && test $(cat {input} "{input}" '{input}' | wc -l) = 9"#;
    let mut recurve = dir.command(&["time", "--sizes=3", "--budget=0.2s", "--input=saw", command]);
    Ran::from(recurve.env("TMPDIR", dir.path("it's temporary")).output().unwrap()).ends(0, &[]);
}

#[test]
fn a_run_in_which_everything_failed_replaces_the_one_before() {
    let dir = Scratch::new();
    dir.run("time --sizes 1,2 --budget 0.2s", &["true {n}"]).ends(0, &[]);
    dir.run("time --sizes 1,2 --budget 0.2s", &["false {n}"]).ends(1, &[]);
    dir.run("compare plots/history plots --fail-over 10%", &[]).ends(1, &["failed at n = 1"]);
}

#[test]
fn later_commands_are_gated_against_the_first() {
    let dir = Scratch::new();
    let line = "time --sizes 1,2,4 --budget 1h --fail-over 1% --markdown pr.md";
    let taking = |ms: &str| format!("echo recurve-time: $(({ms})) ms");
    let (old, same, late) =
        (taking("{n} * 100"), taking("100 * {n}"), taking("{n} * 100 + {n} / 4 * 12"));
    let ran = dir.run(line, &[&old, &same]).ends(0, &["Passed", "1.000×"]);
    assert!(!ran.out.contains("slower") && dir.read("pr.md").starts_with("### Passed"));
    dir.run(line, &[&old, &same, &late]).ends(1, &["slower at n = 4", "1.030×"]);
    assert!(dir.read("pr.md").starts_with("### Failed: slower by more than 1%"));
    for (commands, status, words) in [
        ([&old, "false {n}"], 1, "failed at n = 1"),
        (["false {n}", &old], 1, "it failed at n = 1"),
    ] {
        assert!(!dir.run(line, &commands).ends(status, &[words]).out.contains("Passed"));
    }
    let line = "time --sizes 1 --budget 0.3s --fail-over 1%";
    dir.run(line, &[&taking("{n} * 9999"), "true {n}"]).ends(3, &["only one side reports"]);
    dir.run(line, &[&old]).ends(2, &["two commands"]);
}

#[test]
#[ignore = "needs valgrind"]
fn instructions_repeat_and_cover_the_children() {
    let dir = Scratch::new();
    let work = "awk 'BEGIN { for (i = 0; i < {n}; i++) s += i }'";
    let counts = |commands: &[&str]| {
        let ran = dir.run("time --json --instructions --sizes 100k --budget 0.5s", commands);
        let series = ran.ends(0, &[]).json()["experiments"][0]["series"].clone();
        let count = |series: &Value| series["instructions"]["points"][0]["instructions"].as_f64();
        Vec::from_iter(series.as_array().unwrap().iter().map(|series| count(series).unwrap()))
    };
    let first = counts(&[work, &format!("({work}); {work}")]);
    assert!(first[0] > 1e6 && (first[1] / first[0] - 2.0).abs() < 0.002, "{first:?}");
    assert_eq!(counts(&[work])[0], first[0]);

    let line = "time --instructions --sizes 100k --budget 3s --fail-over 0.5%";
    dir.run(line, &[work, &work.replace("i = 0", "i = -1000")]).ends(1, &["more instructions"]);
}

#[test]
#[ignore = "needs valgrind"]
fn instructions_are_counted_in_full_or_not_at_all() {
    let dir = Scratch::new();
    dir.write(".valgrindrc", "--leak-check=full\n");
    let line = "time --json --instructions --sizes 1000 --budget 0.1s --timeout 1min";
    let work = "i=0; while [ $i -lt {n} ]; do i=$((i+1)); done";
    let commands = [
        work.to_owned(),
        format!("({work}; /bin/true; :); :"),
        format!("{work}; exec sh -c '/bin/true; exec /bin/true'"),
        format!("{{ {work}; }} | cat"),
    ];
    let ran = dir.run(line, &commands.each_ref().map(String::as_str)).ends(0, &[]);
    let count = |series: usize| {
        ran.json()["experiments"][0]["series"][series]["instructions"]["points"][0]["instructions"]
            .as_f64()
            .unwrap()
    };
    assert!((1..4).all(|series| (0.98..1.2).contains(&(count(series) / count(0)))), "{ran:?}");

    let killed = format!(
        "({work}; : > done$$; while :; do :; done) & until [ -e done$$ ]; do :; done; kill -9 $!"
    );
    dir.run(line, &[&killed]).ends(1, &["was killed"]);
}

#[test]
fn counting_instructions_without_valgrind_says_how_to_get_it() {
    let dir = Scratch::new();
    let mut recurve = dir.command(&["time", "--instructions", "--sizes", "1", "true {n}"]);
    Ran::from(recurve.env("PATH", dir.path("")).output().unwrap()).ends(2, &["install valgrind"]);
}
