//! `recurve exercise`.

use std::path::PathBuf;

use serde_json::json;

use super::failure::{Failure, Outcome};
use super::output;
use super::tree::{CutoffName, PlayerName};
use crate::explain::exercise::{self, Generator, arrays, hanoi, recurrence, sheets, tree};
use crate::explain::render::{html, svg};
use crate::results::folder::Folder;

/// More than the largest lecture hall holds.
const MAX_COUNT: usize = 1000;

/// Write questions for a class and, in separate files, their solutions
///
/// Without --count there is one question, as text, as a drawing and as a page where a student can
/// try it. With --count there are three files: questions.html, solutions.html and key.csv. Within one
/// release of recurve, the same seed and options give the same questions.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  recurve exercise tree --count 60 --depth 3 --branching 3 --out week5
  recurve exercise sort --seed 7 --size 10
  recurve exercise recurrence --count 60 --exam")]
pub(super) struct Args {
    /// What the questions are about
    kind: Kind,
    /// Write N different questions that are about equally hard, up to 1,000
    #[arg(long, value_name = "N")]
    count: Option<usize>,
    /// Leave out the form with which students can check their answers
    #[arg(long)]
    exam: bool,
    /// Another seed gives other questions
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// The folder for the files
    #[arg(long, value_name = "DIR", default_value = "exercises")]
    out: PathBuf,
    /// For sort and subarray, 2 to 64 numbers [default: 8]. For hanoi, 1 to 7 disks [default: 4].
    /// For recurrence, the n of the T(n) that is asked for, rounded up to a power of b
    #[arg(long, value_name = "N")]
    size: Option<usize>,
    /// For tree, the moves from the root to a leaf, 2 to 10 [default: 3, or 4 for binary trees with
    /// --count]. For recurrence, the levels to draw below the root, 1 to 4 [default: 3]
    #[arg(long, value_name = "D")]
    depth: Option<usize>,
    /// For tree, the children of a node, 2 to 32 [default: 2]. For recurrence, the number of calls,
    /// 1 to 16
    #[arg(long, value_name = "B")]
    branching: Option<usize>,
    /// For tree, when a node gives up its remaining children [default: weak]
    #[arg(long, ignore_case = true)]
    cutoff: Option<CutoffName>,
    /// For tree, who moves at the root [default: max]
    #[arg(long, ignore_case = true)]
    root: Option<PlayerName>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Kind {
    /// Alpha-beta on a tree where some leaves are pruned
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
    let (name, seed, generator) = (args.kind.about().0, args.seed, generator(&args)?);
    let (files, mut document);
    if let Some(count) = args.count {
        let count = exercise::within("--count", count, 1..=MAX_COUNT)?;
        let questions = exercise::class(name, &generator, seed, count)?;
        files = vec![
            ("question", "questions".to_owned(), "html", sheets::questions(&questions, !args.exam)),
            ("solution", "solutions".into(), "html", sheets::solutions(&questions)),
            ("solution", "key".into(), "csv", sheets::key(&questions)),
        ];
        document = json!({ "ids": Vec::from_iter(questions.iter().map(|question| &question.id)) });
    } else {
        let one = exercise::single(name, &generator, seed);
        let parts = [
            ("question", "txt", one.text()),
            ("question", "svg", svg(&one.posed)),
            ("question", "html", sheets::questions(std::slice::from_ref(&one), !args.exam)),
            ("solution", "txt", format!("{}\n", one.solution_text)),
            ("solution", "svg", svg(&one.solution)),
            ("solution", "html", html(&one.solution)),
        ];
        files = parts
            .map(|(part, extension, text)| (part, format!("{}-{part}", one.id), extension, text))
            .into();
        document = json!({ "input": one.input });
    }

    let (mut folder, mut paths) = (Folder::open(&args.out)?, Vec::new());
    for (part, stem, extension, text) in &files {
        let path = match args.count {
            // These names hold no seed. The key to papers that are handed out must not be lost.
            Some(_) => folder.write_with_history(stem, extension, text.as_bytes()),
            None => folder.write(stem, extension, text.as_bytes()),
        }?;
        paths.push((*part, path.display().to_string()));
    }
    folder.warnings.iter().for_each(output::warn);
    if !json {
        return output::line(Vec::from_iter(paths.into_iter().map(|(_, path)| path)).join("\n"));
    }
    (document["kind"], document["seed"]) = (name.into(), seed.into());
    for part in ["question", "solution"] {
        document[part] = paths.iter().filter(|path| path.0 == part).map(|path| &*path.1).collect();
    }
    output::json(&document)
}

/// What makes the questions of this kind. An option that the kind does not take is refused.
fn generator(args: &Args) -> Outcome<Generator> {
    let Args { kind, count, size, depth, branching, cutoff, root, .. } = *args;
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
    Ok(match kind {
        Kind::Tree => {
            let (root, cutoff) =
                (root.unwrap_or(PlayerName::Max), cutoff.unwrap_or(CutoffName::Weak));
            tree::generator(depth, branching, root.into(), cutoff.into(), count.is_some())
        }
        Kind::Sort => arrays::sort_generator(size),
        Kind::Subarray => arrays::subarray_generator(size),
        Kind::Hanoi => hanoi::generator(size, count.unwrap_or(1)),
        Kind::Recurrence => recurrence::generator(size, depth, branching),
    }?)
}
