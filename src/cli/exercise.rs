//! `recurve exercise`.

use std::fs;
use std::path::PathBuf;

use serde_json::json;

use super::failure::{Failure, Outcome};
use super::output;
use super::tree::{CutoffName, PlayerName};
use crate::algorithms::minimax::tree::Rules;
use crate::explain::exercise::questions;
use crate::explain::render::{html, svg};
use crate::results::folder::write_whole;
use crate::seeded::Seeded;

/// Write a question for a class and, in separate files, its solution
///
/// Within one release, the same seed and options give the same files. Each question comes as text
/// and as a drawing, and each solution also as a page that steps through it.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  recurve exercise tree --seed 7 --depth 3 --branching 3 --out week5
  recurve exercise sort --seed 7 --size 10
  recurve exercise recurrence --seed 7")]
pub(super) struct Args {
    /// What the question is about
    kind: Kind,
    /// Which of the possible questions
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// The folder for KIND-SEED-question.* and KIND-SEED-solution.*
    #[arg(long, value_name = "DIR", default_value = "exercises")]
    out: PathBuf,
    /// sort and subarray: 2 to 64 numbers [default: 8]; hanoi: 1 to 7 disks [default: 3 or 4];
    /// recurrence: the least n for which the levels are added up
    #[arg(long, value_name = "N")]
    size: Option<usize>,
    /// tree: the moves from the root to a leaf, 2 to 10 [default: 3]; recurrence: the levels to
    /// draw below the root, 1 to 4 [default: 3]
    #[arg(long, value_name = "D")]
    depth: Option<usize>,
    /// tree: the children of a node, 2 to 32 [default: 2]; recurrence: the calls, 1 to 16
    #[arg(long, value_name = "B")]
    branching: Option<usize>,
    /// tree: when a node gives up its remaining children [default: weak]
    #[arg(long, ignore_case = true)]
    cutoff: Option<CutoffName>,
    /// tree: who moves at the root [default: max]
    #[arg(long, ignore_case = true)]
    root: Option<PlayerName>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Kind {
    /// Alpha-beta on a tree that has a cut under either rule
    Tree,
    /// Mergesort of an array
    Sort,
    /// The maximum subarray of an array
    Subarray,
    /// A tower to move
    Hanoi,
    /// A recurrence to solve by its recursion tree
    Recurrence,
}

impl Kind {
    /// Its name, and the options that it takes.
    fn about(self) -> (&'static str, &'static [&'static str]) {
        match self {
            Self::Tree => ("tree", &["--depth", "--branching", "--cutoff", "--root"]),
            Self::Sort => ("sort", &["--size"]),
            Self::Subarray => ("subarray", &["--size"]),
            Self::Hanoi => ("hanoi", &["--size"]),
            Self::Recurrence => ("recurrence", &["--size", "--depth", "--branching"]),
        }
    }
}

pub(super) fn run(args: Args, json: bool) -> Outcome {
    let Args { kind, seed, size, depth, branching, cutoff, root, ref out } = args;
    let (name, takes) = kind.about();
    let given = [
        ("--size", size.is_some()),
        ("--depth", depth.is_some()),
        ("--branching", branching.is_some()),
        ("--cutoff", cutoff.is_some()),
        ("--root", root.is_some()),
    ];
    if let Some((flag, _)) = given.iter().find(|(flag, given)| *given && !takes.contains(flag)) {
        let takes = takes.join(", ");
        return Err(Failure::usage(format!("`exercise {name}` takes no {flag}, only {takes}")));
    }
    let random = &mut Seeded::new(seed);
    let sheet = match kind {
        Kind::Tree => {
            let rules = Rules::default().with_cutoff(cutoff.unwrap_or(CutoffName::Weak).into());
            let root = root.unwrap_or(PlayerName::Max).into();
            questions::tree(random, depth, branching, root, rules)
        }
        Kind::Sort => questions::sort(random, size),
        Kind::Subarray => questions::subarray(random, size),
        Kind::Hanoi => questions::hanoi(random, size),
        Kind::Recurrence => questions::recurrence(random, size, depth, branching),
    }?;

    let files = [
        ("question.txt", sheet.question_text()),
        ("question.svg", svg(&sheet.question)),
        ("solution.txt", sheet.solution_text + "\n"),
        ("solution.svg", svg(&sheet.solution)),
        ("solution.html", html(&sheet.solution)),
    ];
    fs::create_dir_all(out)
        .map_err(|error| Failure::usage(format!("{}: {error}", out.display())))?;
    let mut paths = Vec::new();
    for (part, content) in files {
        let path = out.join(format!("{name}-{seed}-{part}"));
        write_whole(&path, content.as_bytes())?;
        paths.push(path.display().to_string());
    }
    if json {
        let (question, solution) = paths.split_at(2);
        return output::json(&json!({
            "kind": name, "seed": seed, "input": sheet.input, "question": question, "solution": solution,
        }));
    }
    output::line(paths.join("\n"))
}
