//! A recurrence explained: its recursion tree, the cost of each level, and their sum.

use serde_json::{Value, json};

use super::explained::{Explained, raw};
use crate::algorithms::fork::recording::MAX_CALLS;
use crate::analysis::recurrence::{Problem, RecursionTree, Solution, SolveError, amount};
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
    count: f64,
    problem: Problem,
}

/// Explains `solution` by its tree for `n`.
pub(crate) fn explain(
    solution: &Solution,
    n: Option<f64>,
    depth: Option<usize>,
) -> Result<Explained, SolveError> {
    let tree = RecursionTree::new(solution, n)?;
    let (n, base) = (amount(tree.n), amount(tree.base()));
    let mut scene = Scene {
        title: format!("{} is Θ({})", solution.recurrence, solution.class),
        captions: vec![
            solution.why.clone(),
            format!(
                "The tree is shown in terms of n, and added up for n = {n}. Only the leading term \
                 of the work counts, with a factor of 1 and log to base 2. A size of up to {base} \
                 is a leaf, and costs 1."
            ),
        ],
        footnote: "In a box: a call, and under it the work that it does itself. 3 × T(n/2) stands \
                   for three such calls.",
        levels: table(&tree),
        conclusions: conclusions(solution, &tree),
        ..Scene::default()
    };
    let levels = groups(&tree, depth);
    let mut above = Vec::new();
    for (depth, level) in levels.iter().enumerate() {
        tell_level(&mut scene, &tree, depth);
        let is_lowest = depth + 1 == levels.len();
        above = Vec::from_iter(level.iter().map(|group| {
            let figure = draw(&mut scene, &tree, above.get(group.parent).copied(), group);
            scene.figures[figure].hides_subtree = is_lowest && !group.problem.is_leaf;
            figure
        }));
    }
    if levels.len() < tree.levels.len() {
        scene.say_cut(levels.len() - 1, tree.levels.len() - 1);
    }
    let step = scene.step(0, format!("All levels: {} for n = {n}", amount(tree.total())));
    step.aside = format!("T(n) = Θ({})", solution.class);
    Ok(Explained { json: raw(&document(&tree, scene.cut)), scene })
}

/// The boxes of each level that is drawn.
fn groups(tree: &RecursionTree<'_>, depth: Option<usize>) -> Vec<Vec<Group>> {
    let mut levels = vec![vec![Group { parent: 0, count: 1.0, problem: tree.levels[0].0[0].1 }]];
    let mut boxes = vec![1];
    for level in &tree.levels[1..] {
        let mut below = Vec::new();
        for (parent, group) in levels[levels.len() - 1].iter().enumerate() {
            for (each, problem) in tree.calls(group.problem) {
                let count = group.count * each;
                let apart =
                    level.calls() <= WIDEST_LEVEL && group.count == 1.0 && count.fract() == 0.0;
                let (copies, count) = if apart { (count as usize, 1.0) } else { (1, count) };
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
    let times = if count == 1.0 { String::new() } else { format!("{} × ", amount(count)) };
    let (size, work) = match problem.is_leaf {
        true => (amount(problem.size), "1".into()),
        false => (tree.size(problem), tree.work(problem)),
    };
    let figure = scene.add(parent, Shape::Card);
    if parent.is_none() {
        scene.figures[figure].since = 0;
    }
    scene.figures[figure].write(0, 0, Row::Text(format!("{times}T({size})"), Tone::Plain));
    scene.write(figure, 1, Row::Text(format!("{times}{work}"), Tone::Chosen));
    figure
}

fn tell_level(scene: &mut Scene, tree: &RecursionTree<'_>, depth: usize) {
    let level = &tree.levels[depth];
    let (calls, cost) = (amount(level.calls()), amount(level.cost()));
    let leaves: f64 = level.0.iter().filter(|call| call.1.is_leaf).map(|call| call.0).sum();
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
        None if leaves < level.calls() => {
            (format!("{calls} {}, and some paths have ended", noun("call", "calls")), String::new())
        }
        // With calls of one size, all leaves are on this level.
        None if tree.levels.iter().all(|level| level.0.len() == 1) => {
            (format!("{calls} {}", noun("leaf", "leaves")), tree.leaves())
        }
        None => (format!("the last {}", noun("leaf", "leaves")), String::new()),
    };
    let aside = match &*formula {
        "" => format!("here {cost}"),
        formula => format!("{formula} (here {cost})"),
    };
    let (focus, words) = (Focus::Level(depth), format!("Level {depth}: {words}"));
    scene.steps.push(Step { focus, indent: depth, words, aside: aside.clone(), panel: Vec::new() });
    scene.bands.push(Band {
        name: format!("Level {depth}"),
        cost: aside,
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
                format!("{} to {}", amount(smallest.1.size), amount(largest.1.size))
            }
            one => amount(one[0].1.size),
        };
        vec![depth.to_string(), amount(level.calls()), sizes, amount(level.cost())]
    };
    let calls = tree.levels.iter().map(|level| level.calls()).sum();
    let mut rows = vec![Vec::from(["Level", "Calls", "Size", "Cost"].map(String::from))];
    rows.extend(listed(tree).into_iter().map(row));
    rows.push(vec!["All".into(), amount(calls), String::new(), amount(tree.total())]);
    rows
}

fn conclusions(solution: &Solution, tree: &RecursionTree<'_>) -> Vec<String> {
    let cost = |depth: Option<usize>| {
        depth.map_or("…".into(), |depth| amount(tree.levels[depth].cost()))
    };
    let terms = Vec::from_iter(listed(tree).into_iter().map(cost)).join(" + ");
    let each =
        tree.geometric(None).map(|cost| format!(" Above the first leaf, level i costs {cost}."));
    let (height, leaves, each) = (tree.height(), tree.leaves(), each.unwrap_or_default());
    vec![
        format!("T({}) = {terms} = {}.", amount(tree.n), amount(tree.total())),
        format!(
            "For any n the tree is about {height} levels deep, and its leaves cost {leaves}.{each}"
        ),
        format!("The sum is Θ({}) ({}).", solution.class, solution.case),
    ]
}

fn document(tree: &RecursionTree<'_>, cut: Option<usize>) -> Value {
    let level = |depth: usize| {
        let level = &tree.levels[depth];
        let formula = (depth <= LISTED_LEVELS).then(|| tree.formula(depth)).flatten();
        let sizes =
            level.0.iter().map(|(calls, call)| json!({ "size": call.size, "calls": calls }));
        json!({
            "depth": depth, "calls": level.calls(), "cost": level.cost(), "formula": formula,
            "sizes": Vec::from_iter(sizes),
        })
    };
    json!({
        "cut_at_depth": cut, "n": tree.n, "sum": tree.total(), "height": tree.height(),
        "leaves": tree.leaves(), "levels": Vec::from_iter((0..tree.levels.len()).map(level)),
    })
}
