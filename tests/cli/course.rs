//! The programs and commands of docs/course.md, run as they stand there, and the example player.

use std::path::Path;
use std::process::Command;

use crate::common::{Ran, Scratch};

const COURSE: &str = include_str!("../../docs/course.md");

fn blocks(language: &str) -> Vec<&'static str> {
    let fenced = COURSE.split("```").skip(1).step_by(2);
    fenced.filter_map(|block| block.strip_prefix(language)?.strip_prefix('\n')).collect()
}

/// Each template's file and text, and a wrong function in its language.
fn templates() -> [(&'static str, &'static str, &'static str); 4] {
    [
        ("bench.py", blocks("python")[0], "numbers = sorted(numbers)[1:]"),
        ("Bench.java", blocks("java")[0], "Arrays.fill(numbers, 0);"),
        ("bench.cpp", blocks("cpp")[0], "numbers.resize(1);"),
        ("subarray.py", blocks("python")[1], "best = max(numbers)"),
    ]
}

fn shell(dir: &Scratch, line: &str) -> Ran {
    let folder = Path::new(env!("CARGO_BIN_EXE_recurve")).parent().unwrap();
    let path = format!("{}:{}", folder.display(), std::env::var("PATH").unwrap());
    let mut shell = Command::new("sh");
    shell.args(["-c", line]).env("PATH", path).current_dir(dir.path("")).output().unwrap().into()
}

#[test]
#[ignore = "needs a JDK, a C++ compiler and Python"]
fn each_template_leads_to_a_checked_program_a_plot_and_a_table() {
    let dir = Scratch::new();
    templates().iter().for_each(|(file, text, _)| dir.write(file, text));
    for line in blocks("sh").concat().lines() {
        // Fewer rounds than the page asks for are enough to show that its commands work.
        let line =
            line.replace(" --budget 1min", "").replace("recurve time", "recurve time --budget 6s");
        let said: &[&str] = match line.split(' ').nth(1) {
            Some("check" | "time") => &["gave the right answer"],
            _ => &[],
        };
        shell(&dir, &line).ends(0, said);
    }
    for name in ["python", "java", "cpp", "subarray"] {
        for file in ["time-linear.png", "time.png", "normalised.png", "by-size.csv", "table.md"] {
            assert!(dir.path(&format!("hand-in/{name}.random_{file}")).exists(), "{name}: {file}");
        }
    }
}

#[test]
#[ignore = "needs a JDK, a C++ compiler and Python"]
fn each_template_notices_a_wrong_answer_that_is_in_order() {
    let dir = Scratch::new();
    let commands = [
        "python3 bench.py",
        "(javac Bench.java && java Bench)",
        "(c++ bench.cpp -o bench && ./bench)",
        "python3 subarray.py",
    ];
    for ((file, text, wrong), command) in templates().into_iter().zip(commands) {
        let marked = text.lines().find(|line| line.ends_with(" your function")).unwrap();
        dir.write(file, text.replace(marked, wrong));
        shell(&dir, &format!("seq 3 | {command}")).ends(1, &["gives another answer"]);
    }
}

#[test]
#[ignore = "needs Python"]
fn the_example_player_keeps_to_the_rules() {
    let dir = Scratch::new();
    dir.write("player.py", include_str!("../../examples/reversi_player.py"));
    let player = "cmd:python3 player.py {board}";
    let ran = dir.run("reversi match --json --games 1 --time 1min", &[player, player]).ends(0, &[]);
    assert!(ran.json()["games"][0]["forfeit"].is_null(), "{ran:?}");
}
