//! Questions on alpha-beta.

use super::question::{Draft, Expected, Prompt, Question, listed};
use super::{Generator, within};
use crate::algorithms::minimax::tree::{Cutoff, Player, Rules, Tree};
use crate::error::Error;
use crate::explain::examples;
use crate::explain::game_tree::{MAX_STEPPED_NODES, StatedRules, Text, Worked};

/// Far more than anyone works by hand.
const MAX_LEAVES: usize = 1024;

/// Trees that have a cut under either rule. The more leaves are pruned, the less there is to do.
pub(crate) fn generator(
    depth: Option<usize>,
    branching: Option<usize>,
    root: Player,
    cutoff: Cutoff,
    is_class: bool,
) -> Result<Generator, Error> {
    // With fewer levels or children nothing can be cut.
    let branching = within("--branching", branching.unwrap_or(2), 2..=32)?;
    // Eight leaves are pruned in so few ways that most of a class would have the same answer.
    let usual_depth = if is_class && branching == 2 { 4 } else { 3 };
    let depth = within("--depth", depth.unwrap_or(usual_depth), 2..=10)?;
    if branching.saturating_pow(depth as u32) > MAX_LEAVES {
        let why = format!("{branching}^{depth} leaves are beyond the limit of {MAX_LEAVES}");
        return Err(Error::invalid(why));
    }
    Ok(Box::new(move |random, _| {
        let pruned = |tree: &Tree, cutoff| {
            tree.explain(Rules::default().with_cutoff(cutoff)).pruned_leaves.len()
        };
        // Even of the smallest trees, every second one has a cut.
        let tree = loop {
            let tree = examples::tree(random, depth, branching).with_root(root);
            if pruned(&tree, Cutoff::Weak) > 0 && pruned(&tree, Cutoff::Strict) > 0 {
                break tree;
            }
        };
        let summary = format!("{tree}{}", StatedRules::comment(root, cutoff));
        let difficulty = tree.leaf_count() - pruned(&tree, cutoff);
        Draft { summary, difficulty, solve: Box::new(move || solve(tree, cutoff)) }
    }))
}

fn solve(tree: Tree, cutoff: Cutoff) -> Question {
    let rules = Rules::default().with_cutoff(cutoff);
    let (input, found) = (tree.to_string(), tree.explain(rules));
    let marked = (0..tree.leaf_count()).map(|leaf| found.pruned_leaves.contains(&leaf)).collect();
    let value = found.value.to_i64().expect("the leaves are whole numbers");
    let worked = Worked::new(tree, rules);
    let mut posed = worked.blank();
    posed.title = "alpha-beta".into();
    posed.captions.push(
        "Search the tree from left to right. Write α and β at each node as they change, and mark \
         the leaves that are never visited. What is the value of the root, and which path is best?"
            .into(),
    );
    let words = "Mark the pruned leaves, by their numbers here or in the drawing.".into();
    Question {
        input,
        posed,
        solution: worked.scene(MAX_STEPPED_NODES, None).expect("the root has few children"),
        solution_text: Text(&worked).to_string(),
        answer: format!(
            "value {value}; pruned leaves {}; best path {}",
            listed(&found.pruned_leaves),
            worked.best_path()
        ),
        prompts: vec![
            Prompt { words, expected: Expected::Leaves(marked) },
            Prompt::numbers("What is the value of the root?", [value.into()]),
        ],
        ..Question::default()
    }
}
