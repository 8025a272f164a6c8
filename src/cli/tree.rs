//! `recurve tree`.

use std::path::PathBuf;

use clap::ValueEnum;

use super::explain::Drawings;
use super::failure::{Failure, Outcome};
use super::{output, source};
use crate::algorithms::minimax::tree::{Cutoff, Player, Rules, Window};
use crate::explain::game_tree::{Json, MAX_DRAWN_NODES, MAX_STEPPED_NODES, Text, Worked};
use crate::explain::render::{html, svg};
use crate::import::game_tree;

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
  recurve tree exercise.txt --window -inf,10 --svg answer.svg
  recurve tree exercise.txt --html steps.html")]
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
    /// Read one column of a table: its heading, or its number from 1
    #[arg(long)]
    column: Option<String>,
    /// Accepted as on the other commands: this one always explains
    #[arg(long = "explain", hide = true)]
    _explain: bool,
    #[command(flatten)]
    drawings: Drawings,
}

#[derive(Clone, Copy, ValueEnum)]
pub(super) enum CutoffName {
    /// When α ≥ β
    Weak,
    /// When β < α
    Strict,
}

#[derive(Clone, Copy, ValueEnum)]
pub(super) enum PlayerName {
    Max,
    Min,
}

impl From<CutoffName> for Cutoff {
    fn from(name: CutoffName) -> Self {
        match name {
            CutoffName::Weak => Self::Weak,
            CutoffName::Strict => Self::Strict,
        }
    }
}

impl From<PlayerName> for Player {
    fn from(name: PlayerName) -> Self {
        match name {
            PlayerName::Max => Self::Max,
            PlayerName::Min => Self::Min,
        }
    }
}

pub(super) fn run(args: Args, json: bool) -> Outcome {
    let (file, drawings) = (args.file.as_deref(), &args.drawings);
    drawings.check(file, json.then_some("--json"))?;
    if drawings.depth.is_some() && drawings.named().next().is_none() {
        return Err(Failure::usage("--depth goes with --svg or --html"));
    }
    let name = source::name(file);
    let (tree, notes) =
        game_tree::read(&source::read_text(file, MAX_BYTES)?, args.column.as_deref())
            .map_err(|error| Failure::usage(format!("{name}: {error}")))?;
    notes.iter().for_each(|note| output::note(format_args!("note: {name}: {note}")));

    let rules = Rules { cutoff: args.cutoff.into(), window: args.window };
    let worked = Worked::new(tree.with_root(args.root.into()), rules);
    let scene = |flag: &str, room: usize| {
        worked.scene(room, drawings.depth).ok_or_else(|| {
            let why = "and the root alone has more children";
            Failure::usage(format!("{name}: {flag} has a limit of {room} nodes, {why}"))
        })
    };
    let printed = drawings.write(&|| Ok(svg(&scene("--svg", MAX_DRAWN_NODES)?)), &|| {
        Ok(html(&scene("--html", MAX_STEPPED_NODES)?))
    })?;
    match (printed, json) {
        (true, _) => Ok(()),
        (false, true) => output::json(&Json(&worked)),
        (false, false) => output::line(Text(&worked)),
    }
}
