//! A recurrence explained: its recursion tree, the cost of each level, and their sum.

use serde_json::{Value, json};

use super::explained::{Explained, raw};
use crate::algorithms::fork::recording::MAX_CALLS;
use crate::analysis::recurrence::{
    Amount, Approximation, Problem, RecursionTree, Solution, SolveError,
};
use crate::explain::calls::choose_depth;
use crate::explain::scene::{Band, Focus, Row, Scene, Shape, Step, Tone};

/// On a level with more calls than this, equal siblings share one box.
const WIDEST_LEVEL: f64 = 16.0;

/// Boxes with formulas are wide: a tree of more than this many is cut at [`USUAL_DEPTH`].
const WHOLE: u64 = 48;
const USUAL_DEPTH: usize = 3;

/// The levels that the table lists and the sum spells out, beside the last.
const LISTED_LEVELS: usize = 16;

/// `count` equal calls, under the box at `parent` on the level above.
struct Group {
    parent: usize,
    count: Amount,
    problem: Problem,
}

/// Explains `solution` by its tree for `n`.
pub(crate) fn explain(
    solution: &Solution,
    n: Option<u64>,
    depth: Option<usize>,
) -> Result<Explained, SolveError> {
    let tree = RecursionTree::new(solution, n)?;
    let levels = groups(&tree, depth);
    let mut scene = scene(solution, &tree, &levels);
    scene.narrow = Some(Box::new(narrow(&scene, &tree, levels.len())));
    Ok(Explained { json: raw(&document(&tree, scene.cut)), scene, answer: None })
}

/// The tree for a phone, with one box for each of the `shown` levels. The steps have the formulas.
fn narrow(wide: &Scene, tree: &RecursionTree<'_>, shown: usize) -> Scene {
    let (mut scene, mut above) = (Scene { title: wide.title.clone(), ..Scene::default() }, None);
    for (depth, level) in tree.levels[..shown].iter().enumerate() {
        tell_level(&mut scene, tree, depth);
        scene.bands[depth].cost = format!("cost {}", level.cost());
        above = Some(match level.0[..] {
            [(count, problem)] => {
                draw(&mut scene, tree, above, &Group { parent: 0, count, problem })
            }
            _ => {
                let figure = scene.add(above, Shape::Card);
                scene.write(figure, 0, Row::Text(format!("{} calls", level.calls()), Tone::Plain));
                scene.write(
                    figure,
                    1,
                    Row::Text(format!("of {} sizes", level.0.len()), Tone::Plain),
                );
                figure
            }
        });
    }
    scene.figures[shown - 1].hides_subtree = wide.cut.is_some();
    scene.step(0, String::new());
    scene
}

fn scene(solution: &Solution, tree: &RecursionTree<'_>, levels: &[Vec<Group>]) -> Scene {
    let (n, base) = (tree.n, tree.base());
    let leaves = match tree.assumes_base_case() {
        true => "No base case is given, so a leaf is taken to cost 1.",
        false => "It costs what the base case says.",
    };
    let mut scene = Scene {
        title: format!("The recursion tree of {}", tree.recurrence()),
        outcome: format!("Θ({})", solution.class),
        captions: vec![format!(
            "The tree is shown in terms of n, and added up for n = {n}. A call on a size of up to \
             {base} is a leaf. {leaves}"
        )],
        footnote: "Each box shows a call, and under it the work that the call does itself. \
                   3 × T(n/2) stands for three such calls.",
        levels: table(tree),
        conclusions: conclusions(solution, tree),
        ..Scene::default()
    };
    let mut above = Vec::new();
    for (depth, level) in levels.iter().enumerate() {
        tell_level(&mut scene, tree, depth);
        let is_lowest = depth + 1 == levels.len();
        above = Vec::from_iter(level.iter().map(|group| {
            let figure = draw(&mut scene, tree, above.get(group.parent).copied(), group);
            scene.figures[figure].hides_subtree = is_lowest && !group.problem.is_leaf;
            figure
        }));
    }
    if levels.len() < tree.levels.len() {
        scene.say_cut(levels.len() - 1, tree.levels.len() - 1);
    }
    let words = format!("All levels: {} for n = {n}", tree.total());
    scene.step(0, words).result(format!("T(n) = Θ({})", solution.class));
    scene
}

/// The boxes of each level that is drawn.
fn groups(tree: &RecursionTree<'_>, depth: Option<usize>) -> Vec<Vec<Group>> {
    let root = Group { parent: 0, count: Amount::ONE, problem: tree.levels[0].0[0].1 };
    let (mut levels, mut boxes) = (vec![vec![root]], vec![1]);
    for level in &tree.levels[1..] {
        let mut below = Vec::new();
        for (parent, group) in levels[levels.len() - 1].iter().enumerate() {
            for (each, problem) in tree.calls(group.problem) {
                let count = group.count * each;
                let has_room = level.calls().value() <= WIDEST_LEVEL && group.count == Amount::ONE;
                let apart = count.whole().filter(|_| has_room);
                let (copies, count) = apart.map_or((1, count), |copies| (copies, Amount::ONE));
                below.extend((0..copies).map(|_| Group { parent, count, problem }));
            }
        }
        boxes.push(below.len() as u64);
        levels.push(below);
        if boxes.iter().sum::<u64>() > MAX_CALLS as u64 {
            break;
        }
    }
    let usual = (boxes.iter().sum::<u64>() > WHOLE).then_some(USUAL_DEPTH);
    levels.truncate(choose_depth(&boxes, depth.or(usual)) + 1);
    levels
}

fn draw(
    scene: &mut Scene,
    tree: &RecursionTree<'_>,
    parent: Option<usize>,
    group: &Group,
) -> usize {
    let Group { count, problem, .. } = *group;
    let times = if count == Amount::ONE { String::new() } else { format!("{count} × ") };
    let (size, work) = match problem.is_leaf {
        true => (problem.size.to_string(), format!("{times}{}", problem.cost)),
        false => (tree.size(problem), tree.work_times(&count.to_string(), problem)),
    };
    let figure = scene.add(parent, Shape::Card);
    if parent.is_none() {
        scene.figures[figure].since = 0;
    }
    scene.figures[figure].write(0, 0, Row::Text(format!("{times}T({size})"), Tone::Plain));
    scene.write(figure, 1, Row::Text(work, Tone::Chosen));
    figure
}

fn tell_level(scene: &mut Scene, tree: &RecursionTree<'_>, depth: usize) {
    let level = &tree.levels[depth];
    let (calls, cost) = (level.calls().to_string(), level.cost().to_string());
    let has_inner_calls = level.0.iter().any(|call| !call.1.is_leaf);
    let n = tree.n;
    let noun = |one, many| if calls == "1" { one } else { many };
    let (words, formula) = match tree.formula(depth) {
        Some(formula) => {
            let sizes = Vec::from_iter(level.0.iter().map(|call| tree.size(call.1)));
            let sizes = match &sizes[..] {
                [largest, _, _, .., smallest] => format!("{largest} down to {smallest}"),
                few => few.join(", "),
            };
            (format!("{calls} {} on {sizes}", noun("call", "calls")), formula)
        }
        None if has_inner_calls => {
            (format!("{calls} {}, and some paths have ended", noun("call", "calls")), String::new())
        }
        // With calls of one size, all leaves are on this level.
        None if tree.levels.iter().all(|level| level.0.len() == 1) => {
            (format!("{calls} {}", noun("leaf", "leaves")), tree.leaves())
        }
        None => (format!("the last {}", noun("leaf", "leaves")), String::new()),
    };
    let result = match &*formula {
        "" => format!("cost {cost}"),
        formula => format!("{formula} (for n = {n}: {cost})"),
    };
    let (focus, words) = (Focus::Level(depth), format!("Level {depth}: {words}"));
    scene.steps.push(Step {
        focus,
        indent: depth,
        words,
        result: result.clone(),
        panel: Vec::new(),
    });
    scene.bands.push(Band {
        name: format!("Level {depth}"),
        cost: result,
        since: scene.steps.len(),
    });
}

/// The first levels and the last, with `None` for any between.
fn listed(tree: &RecursionTree<'_>) -> Vec<Option<usize>> {
    let mut depths = Vec::from_iter((0..tree.levels.len()).map(Some));
    if depths.len() > LISTED_LEVELS + 2 {
        depths.splice(LISTED_LEVELS..depths.len() - 1, [None]);
    }
    depths
}

fn table(tree: &RecursionTree<'_>) -> Vec<Vec<String>> {
    let row = |depth: Option<usize>| {
        let Some(depth) = depth else { return vec!["…".into()] };
        let level = &tree.levels[depth];
        let sizes = match &level.0[..] {
            [largest, .., smallest] => {
                format!("{} to {}", smallest.1.size, largest.1.size)
            }
            one => one[0].1.size.to_string(),
        };
        vec![depth.to_string(), level.calls().to_string(), sizes, level.cost().to_string()]
    };
    let calls: Amount = tree.levels.iter().map(|level| level.calls()).sum();
    let mut rows = vec![Vec::from(["Level", "Calls", "Size", "Cost"].map(String::from))];
    rows.extend(listed(tree).into_iter().map(row));
    rows.push(vec!["All".into(), calls.to_string(), String::new(), tree.total().to_string()]);
    rows
}

fn conclusions(solution: &Solution, tree: &RecursionTree<'_>) -> Vec<String> {
    let cost = |depth: Option<usize>| {
        depth.map_or("…".into(), |depth| tree.levels[depth].cost().to_string())
    };
    let terms = Vec::from_iter(listed(tree).into_iter().map(cost)).join(" + ");
    let each =
        tree.geometric(None).map(|cost| format!(" Above the first leaf, level i costs {cost}."));
    let (height, each) = (tree.height(), each.unwrap_or_default());
    vec![
        sum_in_words(tree, &terms),
        format!("For any n the tree is about {height} levels deep.{each}"),
        format!("{} ({}).", solution.why.trim_end_matches('.'), solution.case),
    ]
}

/// The sum of the levels, which is called T(n) only if it is that.
fn sum_in_words(tree: &RecursionTree<'_>, terms: &str) -> String {
    let (n, total) = (tree.n, tree.total());
    let sum = format!("{terms} {} {total}", if total.prints_exactly() { '=' } else { '≈' });
    let reason = match tree.approximation() {
        None if tree.assumes_base_case() => {
            return format!("If a leaf costs 1, then T({n}) = {sum}.");
        }
        None => return format!("T({n}) = {sum}."),
        Some(Approximation::UpperBound) => "the recurrence gives only an upper bound".into(),
        Some(Approximation::UnknownFactor) => {
            "it counts only the largest term of the work, with a factor of 1".into()
        }
        Some(Approximation::Simplified) => {
            "it leaves out details of the recurrence that cannot change the class".into()
        }
        Some(Approximation::FractionalSize(size)) => {
            format!("it does not round sizes such as {size} to whole numbers")
        }
        Some(Approximation::MissingBaseCase(size)) => format!("no number is given for T({size})"),
        Some(Approximation::UndefinedWork(size)) => {
            format!("the work is not defined for the size {size}")
        }
    };
    format!("The levels add up to {sum}. This only estimates T({n}), because {reason}.")
}

/// T(n) with all its digits, if the levels add up to just that.
fn exact_value(tree: &RecursionTree<'_>) -> Option<String> {
    let total = tree.total();
    (tree.approximation().is_none() && total.prints_exactly()).then(|| total.to_string())
}

fn document(tree: &RecursionTree<'_>, cut: Option<usize>) -> Value {
    let level = |depth: usize| {
        let level = &tree.levels[depth];
        let formula = (depth <= LISTED_LEVELS).then(|| tree.formula(depth)).flatten();
        let sizes = level
            .0
            .iter()
            .map(|(calls, call)| json!({ "size": call.size.value(), "calls": calls.value() }));
        json!({
            "depth": depth, "calls": level.calls().value(), "cost": level.cost().value(), "formula": formula,
            "sizes": Vec::from_iter(sizes),
        })
    };
    json!({
        "cut_at_depth": cut, "n": tree.n.value(), "sum": tree.total().value(),
        "exact": exact_value(tree), "height": tree.height(),
        "leaves": tree.leaves(), "levels": Vec::from_iter((0..tree.levels.len()).map(level)),
    })
}
