//! The rules that a tree's file states in a comment, as the file of an exercise does.

use crate::algorithms::minimax::tree::{Cutoff, Player};

/// From `# MIN moves first, and a node cuts off when β < α.`, or from either half of that.
#[derive(Debug, Default, PartialEq)]
pub(crate) struct StatedRules {
    pub(crate) root: Option<Player>,
    pub(crate) cutoff: Option<Cutoff>,
}

impl StatedRules {
    /// Reads the comments of `text`. A rule that is stated in two ways or unclearly is an error.
    pub(crate) fn read(text: &str) -> Result<Self, String> {
        let comments =
            text.lines().filter_map(|line| line.split_once('#').or(line.split_once("//")));
        // As one line, since an editor may have broken the sentence anywhere.
        let words = comments.flat_map(|(_, comment)| comment.split_whitespace());
        let words = Vec::from_iter(words).join(" ").to_lowercase();
        let root = match ["max moves first", "min moves first"].map(|rule| words.contains(rule)) {
            [true, true] => {
                return Err("the comments say both that MAX and that MIN moves first".into());
            }
            [true, false] => Some(Player::Max),
            [false, true] => Some(Player::Min),
            [false, false] => None,
        };
        let mut cutoff = None;
        for after in words.split("cuts off when").skip(1) {
            let condition = after.split('.').next().unwrap_or_default();
            let stated = match condition.find(['≥', '≤', '<', '>']).map(|at| &condition[at..]) {
                Some(sign) if sign.starts_with(['≥', '≤']) || sign[1..].starts_with('=') => {
                    Cutoff::Weak
                }
                Some(_) => Cutoff::Strict,
                None => {
                    return Err("the comment on when a node cuts off has neither ≥ nor <".into());
                }
            };
            if *cutoff.get_or_insert(stated) != stated {
                return Err("the comments give two different rules for cutting off".into());
            }
        }
        Ok(Self { root, cutoff })
    }

    /// What to put after a tree to state these rules, unless they are the usual ones. It is in
    /// ASCII, which every spreadsheet opens.
    pub(crate) fn comment(root: Player, cutoff: Cutoff) -> String {
        let condition = match (root, cutoff) {
            (Player::Max, Cutoff::Weak) => return String::new(),
            (_, Cutoff::Weak) => "alpha >= beta",
            (_, Cutoff::Strict) => "beta < alpha",
        };
        format!(" # {root} moves first, and a node cuts off when {condition}.")
    }
}
