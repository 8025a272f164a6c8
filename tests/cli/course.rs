//! The programs and commands of docs/course.md, run as they stand there.

use std::path::Path;
use std::process::Command;

use crate::common::{Ran, Scratch};

const COURSE: &str = include_str!("../../docs/course.md");

fn blocks(language: &str) -> Vec<&'static str> {
    let fenced = COURSE.split("```").skip(1).step_by(2);
    fenced.filter_map(|block| block.strip_prefix(language)?.strip_prefix('\n')).collect()
}

#[test]
#[ignore = "needs a JDK, a C++ compiler and Python"]
fn each_language_leads_to_a_plot_and_a_table() {
    let dir = Scratch::new();
    for (language, file) in [("java", "Bench.java"), ("cpp", "bench.cpp"), ("python", "bench.py")] {
        dir.write(file, blocks(language)[0]);
    }
    let folder = Path::new(env!("CARGO_BIN_EXE_recurve")).parent().unwrap();
    let path = format!("{}:{}", folder.display(), std::env::var("PATH").unwrap());
    for line in blocks("sh").concat().lines() {
        let mut shell = Command::new("sh");
        let ran = shell.args(["-c", line]).env("PATH", &path).current_dir(dir.path("")).output();
        let said = ["t(2n)/t(n)", "that the program reported"];
        Ran::from(ran.unwrap()).ends(0, if line.starts_with("recurve") { &said } else { &[] });
    }
    for name in ["java", "cpp", "python"] {
        for file in ["time-linear.png", "time.png", "normalised.png", "by-size.csv", "table.md"] {
            assert!(dir.path(&format!("hand-in/{name}_{file}")).exists(), "{name}_{file}");
        }
    }
}
