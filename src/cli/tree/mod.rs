//! `recurve tree`.

pub(super) mod pasted;
mod worked;

use std::fs;
use std::path::{Path, PathBuf};

use clap::ValueEnum;

use super::failure::{Failure, Outcome};
use super::{output, source};
use crate::minimax::tree::{Cutoff, Player, Rules, Window};
use crate::results::folder::write_whole;
use worked::{Json, MAX_DRAWN_NODES, Svg, Text, Worked};

/// Room for the most nodes that a tree may have, at eight bytes each.
const MAX_BYTES: u64 = 32 << 20;

/// Works alpha-beta on an explicit tree, step by step
///
/// A tree is nested lists of numbers, of any width and with leaves at any depth. Prints α and β at
/// each step, the value, the best path (the leftmost among equals), the leaves never visited, and
/// the tree without them.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  echo '[[3,12,8],[2,4,6],[14,5,2]]' | recurve tree
  recurve tree exercise.txt --root min --cutoff strict
  recurve tree exercise.txt --window -inf,10 --svg answer.svg")]
pub(super) struct Args {
    /// The tree; standard input if omitted or -
    file: Option<PathBuf>,
    /// When a node gives up its remaining children
    #[arg(long, default_value = "weak", ignore_case = true)]
    cutoff: CutoffName,
    /// Who moves at the root
    #[arg(long, default_value = "max", ignore_case = true)]
    root: PlayerName,
    /// Start from α = A and β = B, and clamp the root's value into that window
    #[arg(long, value_name = "A,B", default_value = "-inf,inf", allow_hyphen_values = true)]
    window: Window,
    /// Also draw the searched tree into this file; with -, print the drawing alone
    #[arg(long, value_name = "F")]
    svg: Option<PathBuf>,
    /// Read one column of a table: its heading, or its number from 1
    #[arg(long)]
    column: Option<String>,
}

#[derive(Clone, Copy, ValueEnum)]
enum CutoffName {
    /// When α ≥ β
    Weak,
    /// When β < α
    Strict,
}

#[derive(Clone, Copy, ValueEnum)]
enum PlayerName {
    Max,
    Min,
}

pub(super) fn run(args: Args, json: bool) -> Outcome {
    let file = args.file.as_deref();
    let svg_is_printed = args.svg.as_deref() == Some(Path::new("-"));
    if svg_is_printed && json {
        return Err(Failure::usage("--json and --svg - both want standard output: name a file"));
    }
    if let (Some(file), Some(svg)) = (file, &args.svg)
        && fs::canonicalize(file).is_ok_and(|file| fs::canonicalize(svg).ok() == Some(file))
    {
        let file = file.display();
        return Err(Failure::usage(format!("--svg would overwrite {file}, which holds the tree")));
    }
    let name = source::name(file);
    let (tree, notes) = pasted::read(&source::read_text(file, MAX_BYTES)?, args.column.as_deref())
        .map_err(|error| Failure::usage(format!("{name}: {error}")))?;
    notes.iter().for_each(|note| output::note(format_args!("note: {name}: {note}")));

    let root = match args.root {
        PlayerName::Max => Player::Max,
        PlayerName::Min => Player::Min,
    };
    let cutoff = match args.cutoff {
        CutoffName::Weak => Cutoff::Weak,
        CutoffName::Strict => Cutoff::Strict,
    };
    let worked = Worked::new(tree.with_root(root), Rules { cutoff, window: args.window });
    if let Some(path) = &args.svg {
        let svg = Svg::new(&worked).ok_or_else(|| {
            Failure::usage(format!("{name}: --svg has a limit of {MAX_DRAWN_NODES} nodes"))
        })?;
        if svg_is_printed {
            return output::stream(|out| write!(out, "{svg}"));
        }
        save(path, &svg.to_string())?;
    }
    if json { output::line(Json(&worked)) } else { output::line(Text(&worked)) }
}

/// Writes a file whole or not at all. A link, a pipe or a device is written to, and not replaced.
fn save(path: &Path, svg: &str) -> Outcome {
    match fs::metadata(path) {
        Ok(found) if !found.is_file() => fs::write(path, svg)
            .map_err(|error| Failure::usage(format!("{}: {error}", path.display()))),
        _ => {
            let target = path.is_symlink().then(|| fs::canonicalize(path).ok()).flatten();
            write_whole(target.as_deref().unwrap_or(path), svg.as_bytes()).map_err(Failure::usage)
        }
    }
}
