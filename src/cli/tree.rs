//! `recurve tree`.

use std::path::{Path, PathBuf};

use clap::ValueEnum;

use super::explain::Drawings;
use super::failure::{Failure, Outcome};
use super::{output, source};
use crate::algorithms::minimax::tree::{Cutoff, Player, Rules, Tree, Window};
use crate::explain::game_tree::{
    Json, MAX_DRAWN_NODES, MAX_STEPPED_NODES, StatedRules, Text, Worked,
};
use crate::explain::render::{html, svg};
use crate::import::game_tree;

/// Room for the most nodes that a tree may have, at eight bytes each.
const MAX_BYTES: u64 = 32 << 20;

/// Search a game tree with alpha-beta, step by step
///
/// A tree is nested lists of numbers, of any width and with leaves at any depth. This prints α and β
/// at each step, the value of the root, the best path, and the leaves that are never visited. A
/// comment such as `# MIN moves first, and a node cuts off when β < α.` sets the rules for a file.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  echo '[[3,12,8],[2,4,6],[14,5,2]]' | recurve tree
  recurve tree exercise.txt --root min --cutoff strict
  recurve tree exercise.txt --window -inf,10 --svg answer.svg
  recurve tree exercise.txt --minimax --html steps.html")]
pub(super) struct Args {
    /// The tree; standard input if omitted or -
    file: Option<PathBuf>,
    /// When a node gives up its remaining children [default: as the file says, or else weak]
    #[arg(long, ignore_case = true)]
    cutoff: Option<CutoffName>,
    /// Who moves at the root [default: as the file says, or else max]
    #[arg(long, ignore_case = true)]
    root: Option<PlayerName>,
    /// Show plain minimax, which visits every leaf and prunes nothing
    #[arg(long, conflicts_with_all = ["cutoff", "window"])]
    minimax: bool,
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
    let (tree, rules) = read(file, args.column.as_deref(), args.root, args.cutoff)?;
    let worked =
        Worked::new(tree, Rules { window: args.window, visits_all: args.minimax, ..rules });
    let scene =
        |room| worked.scene(room, drawings.depth).map_err(|error| source::failure(file, error));
    let printed = drawings
        .write(&|| Ok(svg(&scene(MAX_DRAWN_NODES)?)), &|| Ok(html(&scene(MAX_STEPPED_NODES)?)))?;
    match (printed, json) {
        (true, _) => Ok(()),
        (false, true) => output::json(&Json(&worked)),
        (false, false) => output::line(Text(&worked)),
    }
}

/// The tree in `file`, under the rules of the flags, or else those that the file states.
pub(super) fn read(
    file: Option<&Path>,
    column: Option<&str>,
    root: Option<PlayerName>,
    cutoff: Option<CutoffName>,
) -> Outcome<(Tree, Rules)> {
    let text = source::read_text(file, MAX_BYTES)?;
    let (tree, mut notes) =
        game_tree::read(&text, column).map_err(|error| source::failure(file, error))?;
    let (root, cutoff) = (root.map(Player::from), cutoff.map(Cutoff::from));
    let stated = match StatedRules::read(&text) {
        Err(why) if root.is_none() || cutoff.is_none() => {
            return Err(source::failure(file, format!("{why}: give --root and --cutoff")));
        }
        stated => stated.unwrap_or_default(),
    };
    let differs = [
        ("--root", root.zip(stated.root).is_some_and(|(flag, stated)| flag != stated)),
        ("--cutoff", cutoff.zip(stated.cutoff).is_some_and(|(flag, stated)| flag != stated)),
    ];
    for (flag, _) in differs.iter().filter(|(_, differs)| *differs) {
        notes.push(format!("{flag} replaces the rule that the file states"));
    }
    notes
        .iter()
        .for_each(|note| output::note(format_args!("note: {}: {note}", source::name(file))));
    let rules = Rules::default().with_cutoff(cutoff.or(stated.cutoff).unwrap_or_default());
    Ok((tree.with_root(root.or(stated.root).unwrap_or(Player::Max)), rules))
}
