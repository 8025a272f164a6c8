//! The questions of each kind, from a seed.

use std::ops::RangeInclusive;

use super::sheet::Sheet;
use crate::algorithms::hanoi::{self, letter};
use crate::algorithms::max_subarray::kadane;
use crate::algorithms::minimax::tree::{Cutoff, Player, Rules, Tree};
use crate::analysis::recurrence::solve;
use crate::error::Error;
use crate::explain::families;
use crate::explain::game_tree::{MAX_STEPPED_NODES, Text, Worked};
use crate::explain::scene::{Cell, Row, Tone, counted};
use crate::seeded::Seeded;

/// Far more than anyone works by hand.
const MAX_LEAVES: usize = 1024;

/// The `value` of a flag, unless it is beyond its `limits`.
fn within(flag: &str, value: usize, limits: RangeInclusive<usize>) -> Result<usize, Error> {
    if limits.contains(&value) {
        return Ok(value);
    }
    let (least, most) = limits.into_inner();
    Err(Error::invalid(format!("{flag} {value} is beyond the limit of {least} to {most}")))
}

pub(crate) fn tree(
    random: &mut Seeded,
    depth: Option<usize>,
    branching: Option<usize>,
    root: Player,
    rules: Rules,
) -> Result<Sheet, Error> {
    // With fewer levels or children nothing can be cut.
    let depth = within("--depth", depth.unwrap_or(3), 2..=10)?;
    let branching = within("--branching", branching.unwrap_or(2), 2..=32)?;
    if branching.saturating_pow(depth as u32) > MAX_LEAVES {
        let why = format!("{branching}^{depth} leaves are beyond the limit of {MAX_LEAVES}");
        return Err(Error::invalid(why));
    }
    // Even of the smallest trees, every second one has a cut.
    let tree = loop {
        let text = nested_lists(random, depth, branching);
        let tree = text.parse::<Tree>().map_err(Error::invalid)?.with_root(root);
        let has_cut = |cutoff| !tree.explain(rules.with_cutoff(cutoff)).pruned_leaves.is_empty();
        if has_cut(Cutoff::Weak) && has_cut(Cutoff::Strict) {
            break tree;
        }
    };
    let (input, worked) = (tree.to_string(), Worked::new(tree, rules));
    let mut question = worked.blank();
    question.title = "Exercise: alpha-beta".into();
    question.captions.push(
        "Search the tree from left to right. Write α and β at each node as they change, and mark \
         the leaves that are never visited. What is the value of the root, and which path is best?"
            .into(),
    );
    let solution = worked.scene(MAX_STEPPED_NODES, None).expect("the root has few children");
    Ok(Sheet { input, question, solution, solution_text: Text(&worked).to_string() })
}

/// Leaves from a range so small that some are equal, where the two cut-off rules part.
fn nested_lists(random: &mut Seeded, depth: usize, branching: usize) -> String {
    if depth == 0 {
        return random.below(20).to_string();
    }
    let children = (0..branching).map(|_| nested_lists(random, depth - 1, branching));
    format!("[{}]", Vec::from_iter(children).join(","))
}

pub(crate) fn sort(random: &mut Seeded, size: Option<usize>) -> Result<Sheet, Error> {
    let size = within("--size", size.unwrap_or(8), 2..=64)?;
    let keys = loop {
        let keys = Vec::from_iter((0..size).map(|_| 1 + random.below(99) as i64));
        if !keys.is_sorted() {
            break keys;
        }
    };
    let task = "Sort the array by top-down mergesort. Of an odd number of elements the left half \
                gets the fewer, and a tie goes to the left. Show each split and each merge. How \
                many comparisons are made on each level, and how many in all?";
    let wide = keys.iter().map(|&key| key.into()).collect();
    let solution = families::mergesort::explain(wide, &|key| key.to_string(), None).scene;
    let (input, shown) = array(&keys);
    Ok(Sheet::new("Exercise: mergesort", task.into(), input, shown, solution))
}

pub(crate) fn subarray(random: &mut Seeded, size: Option<usize>) -> Result<Sheet, Error> {
    let size = within("--size", size.unwrap_or(8), 2..=64)?;
    // An answer that is all of the array, or one number of several, can be seen without working.
    let values = loop {
        let values = Vec::from_iter((0..size).map(|_| random.below(19) as i64 - 9));
        let length = kadane(&values).map_or(0, |best| best.range.len());
        if (2.min(size - 1)..size).contains(&length) {
            break values;
        }
    };
    let task = "Find the range with the largest sum by divide and conquer. Of an odd number of \
                elements the left half gets the fewer. At each cut, give the best sum on the left, \
                on the right and across it. Of equal sums, take the range that starts first, and \
                then the one that ends first.";
    let solution = families::max_subarray::explain(&values, &|sum| sum.to_string(), None);
    let (solution, (input, shown)) = (solution.expect("there are values").scene, array(&values));
    Ok(Sheet::new("Exercise: maximum subarray", task.into(), input, shown, solution))
}

fn array(values: &[i64]) -> (String, Row) {
    let texts = Vec::from_iter(values.iter().map(i64::to_string));
    let cells = texts.iter().map(|text| Cell::new(text.clone(), Tone::Plain));
    (texts.join(", "), Row::Cells("", cells.collect()))
}

pub(crate) fn hanoi(random: &mut Seeded, size: Option<usize>) -> Result<Sheet, Error> {
    let disks = within("--size", size.unwrap_or(3 + random.below(2)), 1..=7)? as u32;
    let asked = 1 + random.below((1 << disks) - 1) as u64;
    let solve = || -> Result<_, hanoi::Error> {
        let (step, position) = (hanoi::nth_move(disks, asked)?, hanoi::position(disks, asked)?);
        let mut scene = families::hanoi::explain(disks, 3, None)?.scene;
        let (disk, from, to) = (step.disk(), letter(step.from()), letter(step.to()));
        scene.conclusions.push(format!(
            "Move {asked} takes disk {disk} from {from} to {to}, and leaves {}",
            position.to_string().replace('\n', " | ")
        ));
        Ok(scene)
    };
    let task = format!(
        "Move a tower of {} from peg A to peg C in the fewest moves, never putting a disk on a \
         smaller one. Draw the tree of calls, and list the moves. Which is move {asked}, and where \
         are the disks after it?",
        counted(disks.into(), "disk")
    );
    let stacks = vec![(1..=disks).rev().collect(), Vec::new(), Vec::new()];
    let (shown, solution) =
        (Row::Pegs { stacks, moved: 0..0, large: true }, solve().map_err(Error::invalid)?);
    Ok(Sheet::new("Exercise: the Towers of Hanoi", task, disks.to_string(), shown, solution))
}

pub(crate) fn recurrence(
    random: &mut Seeded,
    size: Option<usize>,
    depth: Option<usize>,
    branching: Option<usize>,
) -> Result<Sheet, Error> {
    let depth = within("--depth", depth.unwrap_or(3), 1..=4)?;
    let size = size.map(|size| within("--size", size, 2..=1024)).transpose()?;
    let calls = branching.map(|calls| within("--branching", calls, 1..=16)).transpose()?;
    // Drawn around a balanced recurrence, so that each case of the master theorem is as likely.
    let divisor: usize = 2 + random.below(3);
    let power = random.below(if divisor == 2 { 4 } else { 3 });
    let balanced = divisor.pow(power as u32);
    let near =
        [balanced, balanced + 1 + random.below(divisor), 1 + random.below(balanced.max(2) - 1)];
    let calls = calls.unwrap_or(near[random.below(3)]);
    let (calls, work) = (
        if calls == 1 { String::new() } else { calls.to_string() },
        ["1", "n", "n^2", "n^3"][power],
    );
    let input = format!("T(n) = {calls}T(n/{divisor}) + {work}");

    // A power of the divisor keeps all sizes whole. Left to itself it lies one level deeper than is
    // drawn, so that the leaves must be reasoned about.
    let levels = size.map_or(depth + 1, |size| (size - 1).ilog(divisor) as usize + 1);
    let (n, depth) = (divisor.pow(levels as u32), depth.min(levels));
    let explained = solve(&input).and_then(|solved| {
        crate::explain::recurrence::explain(&solved, Some(n as u64), Some(depth))
    });
    let task = format!(
        "Draw the recursion tree down to level {depth}, with the root on level 0. What does each \
         level cost, how many levels are there, and what do the leaves cost? Give the sum in Θ \
         notation. With T(1) = 1, what is T({n})?"
    );
    let (shown, solution) = (Row::Heading(input.clone()), explained.map_err(Error::invalid)?.scene);
    Ok(Sheet::new("Exercise: a recurrence", task, input, shown, solution))
}
