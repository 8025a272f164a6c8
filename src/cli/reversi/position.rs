//! The POSITION argument, which is typed, pasted or in a file; and how a position is shown.

use std::path::Path;

use crate::algorithms::minimax::reversi::{Position, obf};
use crate::cli::failure::Outcome;
use crate::cli::{board_game, source};

/// A game with all its comments takes a few thousand bytes.
const MAX_FILE: u64 = 1 << 20;

#[derive(clap::Args)]
pub(super) struct PositionArgs {
    /// The moves so far; 64 squares (X, O, -) and the side to move; a GGF game; or a file with one of
    /// these [default: the start]
    #[arg(allow_hyphen_values = true)]
    position: Option<String>,
    #[arg(hide = true)]
    more: Vec<String>,
}

impl PositionArgs {
    /// What reads as a position is never taken for the name of a file.
    pub(super) fn read(&self) -> Outcome<Position> {
        let first = self.position.as_deref().unwrap_or_default();
        match board_game::read_position(first, &self.more) {
            Err(_) if self.more.is_empty() && Path::new(first).exists() => {
                from_file(Path::new(first))
            }
            typed => typed,
        }
    }
}

pub(super) fn diagram(position: &Position) -> String {
    board_game::diagram(&position.to_string().chars().take(64).collect::<Vec<_>>())
}

pub(super) fn side(black: bool) -> &'static str {
    if black { "Black (X)" } else { "White (O)" }
}

fn from_file(file: &Path) -> Outcome<Position> {
    let text = source::read_text(Some(file), MAX_FILE)?;
    let problem = |why: String| source::failure(Some(file), why);
    match obf::parse(&text).as_deref() {
        Ok([]) => Err(problem("there is no position".into())),
        Ok([only]) => Ok(only.position),
        Ok(many) => Err(problem(format!(
            "its lines are {} positions: keep one, or use `reversi solve`",
            many.len()
        ))),
        // One position may also take several lines.
        Err(_) => text.parse().map_err(|error| source::failure(Some(file), error)),
    }
}
