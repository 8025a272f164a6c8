//! Questions on recurrences of the form aT(n/b) + cn^k.

use super::question::{Draft, Expected, Prompt, Question};
use super::{Generator, within};
use crate::analysis::recurrence::{Amount, RecursionTree, Solution, solve};
use crate::error::Error;
use crate::explain::scene::Row;
use crate::results::Class;

/// Recurrences from all three cases of the master theorem. The difficulty is the number of digits
/// of the value that is asked for.
pub(crate) fn generator(
    size: Option<usize>,
    depth: Option<usize>,
    branching: Option<usize>,
) -> Result<Generator, Error> {
    let depth = within("--depth", depth.unwrap_or(3), 1..=4)?;
    let size = size.map(|size| within("--size", size, 2..=1024)).transpose()?;
    let calls = branching.map(|calls| within("--branching", calls, 1..=16)).transpose()?;
    Ok(Box::new(move |random, _| {
        // Drawn around a balanced recurrence, so that each case is as likely.
        let divisor: usize = 2 + random.below(3);
        let power = random.below(if divisor == 2 { 4 } else { 3 });
        let balanced = divisor.pow(power as u32);
        let near =
            [balanced, balanced + 1 + random.below(divisor), 1 + random.below(balanced.max(2) - 1)];
        let unless_one =
            |factor: usize| if factor == 1 { String::new() } else { factor.to_string() };
        let (calls, factor) =
            (unless_one(calls.unwrap_or(near[random.below(3)])), 1 + random.below(6));
        let work = match power {
            0 => factor.to_string(),
            _ => unless_one(factor) + ["n", "n^2", "n^3"][power - 1],
        };
        let input =
            format!("T(n) = {calls}T(n/{divisor}) + {work}, T(1) = {}", 1 + random.below(5));

        // A power of the divisor keeps all sizes whole. By default the tree is one level deeper
        // than is drawn, so that the student has to reason about the leaves.
        let levels = size.map_or(depth + 1, |size| (size - 1).ilog(divisor) as usize + 1);
        let (n, depth) = (divisor.pow(levels as u32) as u64, depth.min(levels));
        let solved = solve(&input).expect("the master theorem covers it");
        Draft {
            difficulty: tree(&solved, n).total().to_string().len(),
            summary: input.clone(),
            solve: Box::new(move || question(input, &solved, power, (n, depth))),
        }
    }))
}

fn tree(solved: &Solution, n: u64) -> RecursionTree<'_> {
    RecursionTree::new(solved, Some(n)).expect("the tree has at most eleven levels")
}

/// The work of the recurrence has this `power` of n.
fn question(input: String, solved: &Solution, power: usize, (n, depth): (u64, usize)) -> Question {
    let task = format!(
        "Draw the recursion tree down to level {depth}, with the root on level 0. What does each \
         level cost, how many levels are there, and what do the leaves cost? Give the sum in Θ \
         notation. What is T({n})?"
    );
    let (tree, whole) = (tree(solved, n), |cost: Amount| [cost.whole().expect("all is whole")]);
    let mut prompts = Vec::from_iter(tree.levels.iter().enumerate().map(|(depth, level)| {
        Prompt::numbers(format!("For n = {n}, what does level {depth} cost?"), whole(level.cost()))
    }));
    prompts.push(Prompt::numbers(format!("What is T({n})?"), whole(tree.total())));

    let (of_leaves, of_work) = (tree.leaf_power(), power as f64);
    let powers = [of_leaves, of_work, of_work + 1.0];
    let classes =
        powers.into_iter().flat_map(|power| [0.0, 1.0].map(|logs| Class::polynomial(power, logs)));
    let mut classes = Vec::from_iter(classes.flatten());
    classes.sort();
    classes.dedup();
    let right =
        classes.iter().position(|&class| class == solved.class).expect("one of the three cases");
    let options = classes.iter().map(|class| format!("Θ({class})")).collect();
    prompts.push(Prompt {
        words: "How does T(n) grow?".into(),
        expected: Expected::Choice(options, right),
    });

    let explained = crate::explain::recurrence::explain(solved, Some(n), Some(depth));
    let solution = explained.expect("the tree was made before").scene;
    let question = Question::new("a recurrence", task, Row::Heading(input.clone()), solution);
    let answer = format!("Θ({}); T({n}) = {}", solved.class, tree.total());
    Question { input, answer, prompts, ..question }
}
