//! What the drawing says about each node, and from which step on.

use std::collections::HashMap;

use super::narration::{self, NarratedStep};
use serde_json::json;

use super::json::Json;
use super::search::Worked;
use super::words::{number, relation};
use crate::algorithms::minimax::tree::walk::{Place, Token};
use crate::algorithms::minimax::tree::{Event, Player, Step, Value};
use crate::error::Error;
use crate::explain::explained::{Explained, raw};
use crate::explain::scene::{Band, Focus, Row, Scene, Shape, Style, Symbol, Tone, letters};
use crate::report::escape::shorten;

/// The most values of α or β that are written beside a node.
const MAX_HISTORY: usize = 4;

const SHAPES: [(Symbol, &str); 3] = [
    (Symbol::Triangle { points_up: true }, "MAX"),
    (Symbol::Triangle { points_up: false }, "MIN"),
    (Symbol::Square, "leaf, above its number"),
];

const MARKS: [(Symbol, &str); 3] = [
    (Symbol::Edge(Style::Best), "best path"),
    (Symbol::CutOff, "cut"),
    (Symbol::Edge(Style::Pruned), "never visited"),
];

impl Worked {
    /// The tree before the search, with room to write beside each node.
    pub(crate) fn blank(&self) -> Scene {
        let Narrator { mut scene, inner, .. } = Narrator::new(self, usize::MAX);
        for figure in inner.into_values() {
            for (line, name) in ["=", "α:", "β:"].into_iter().enumerate() {
                scene.write(figure, line, Row::Text(format!("{name} ______"), Tone::Faded));
            }
        }
        scene
    }

    /// The search, down to `depth` or as deep as whole levels have `room`. It is an error if not
    /// even the root's children have room.
    pub(crate) fn scene(&self, room: usize, depth: Option<usize>) -> Result<Scene, Error> {
        let mut nodes_by_level = Vec::new();
        for token in self.tree.walk() {
            if let Token::Open(place) | Token::Leaf(place, _) = token {
                nodes_by_level.resize(nodes_by_level.len().max(place.depth + 1), 0);
                nodes_by_level[place.depth] += 1;
            }
        }
        let deepest = nodes_by_level.len() - 1;
        let wanted = depth.map_or(deepest, |depth| depth.min(deepest));
        let fits = |depth: &usize| nodes_by_level[..=*depth].iter().sum::<usize>() <= room;
        let depth = (wanted.min(1)..=wanted).rev().find(fits).ok_or_else(|| {
            Error::invalid(format!(
                "this drawing has a limit of {room} nodes, and the root alone has more children"
            ))
        })?;

        let mut narrator = Narrator::new(self, depth);
        narration::steps(self).for_each(|narrated| narrator.tell(&narrated));
        let mut scene = narrator.finish();
        if depth < deepest {
            scene.say_cut(depth, deepest);
        }
        Ok(scene)
    }

    /// The search, as `recurve explain` gives it.
    pub(crate) fn explained(&self, depth: Option<usize>) -> Result<Explained, Error> {
        let (mut scene, answer) = (self.scene(super::MAX_STEPPED_NODES, depth)?, &self.answer);
        let tree = shorten(&self.tree.to_string(), 200);
        scene.captions.push(format!("The tree is {tree}. Its nodes are lettered level by level."));
        let json = raw(
            &json!({ "cut_at_depth": scene.cut, "path": answer.path, "pruned_leaves": answer.pruned_leaves }),
        );
        Ok(Explained { scene, json, answer: Some(raw(&Json(answer.value))) })
    }
}

struct Narrator<'a> {
    worked: &'a Worked,
    scene: Scene,
    /// The deepest level that is drawn.
    depth: usize,
    /// The figure of each inner node that is drawn, by its number.
    inner: HashMap<usize, usize>,
    /// The leftmost leaf under each figure, which never falls from one figure to the next.
    first_leaves: Vec<usize>,
    best_path: Vec<usize>,
    /// The values that α and β have taken, at each node from the root down.
    histories: Vec<[Vec<Value>; 2]>,
}

impl<'a> Narrator<'a> {
    fn new(worked: &'a Worked, depth: usize) -> Self {
        let captions = vec![typeset(&worked.rules_in_words())];
        let mut scene = Scene { captions, key: SHAPES.into(), ..Scene::default() };
        let (mut inner, mut first_leaves, mut best_path) = (HashMap::new(), Vec::new(), Vec::new());
        let (mut best_nodes, mut ancestors, mut leaves) =
            (worked.best_nodes().peekable(), Vec::new(), 0);
        for token in worked.tree.walk() {
            let (Token::Open(place) | Token::Leaf(place, _)) = token else { continue };
            let first_leaf = leaves;
            leaves += usize::from(matches!(token, Token::Leaf(..)));
            if place.depth > depth {
                continue;
            }
            ancestors.truncate(place.depth);
            let figure = scene.add(ancestors.last().copied(), shape(worked, token, place));
            ancestors.push(figure);
            first_leaves.push(first_leaf);
            best_path.extend(best_nodes.next_if_eq(&token).map(|_| figure));
            if let Token::Open(_) = token {
                inner.insert(place.number, figure);
                scene.figures[figure].hides_subtree = place.depth == depth;
                // Nobody chooses on a level of leaves, so that gets no band.
                if scene.bands.len() == place.depth {
                    let name = worked.tree.player().after(place.depth).to_string();
                    scene.bands.push(Band { name, cost: String::new(), since: 0 });
                }
            }
        }
        Self { worked, scene, depth, inner, first_leaves, best_path, histories: Vec::new() }
    }

    /// The first figure with no leaf to the left of `leaf` under it.
    fn starting_at(&self, leaf: usize) -> usize {
        self.first_leaves.partition_point(|&first| first < leaf)
    }

    fn tell(&mut self, narrated: &NarratedStep) {
        let Step { node, depth, player, ref event, alpha, beta } = narrated.step;
        let Some(&figure) = self.inner.get(&node) else { return };
        if depth < self.depth || matches!(event, Event::Enter | Event::Return { .. }) {
            let focus = match *event {
                Event::Leaf { leaf, .. } => Focus::WithParent(self.starting_at(leaf + 1) - 1),
                _ => Focus::Figure(figure),
            };
            let (what, remark) = narrated.words(self.worked);
            let mut words = format!("{player} {}: {what}", letters(node));
            if !self.worked.rules.visits_all {
                words += &format!(" (α = {}, β = {})", number(alpha), number(beta));
            }
            self.scene.step(figure, typeset(&words)).result(typeset(&remark)).focus = focus;
        }
        self.histories.resize_with(depth + 1, Default::default);
        let followed: &[_] = match (self.worked.rules.visits_all, player) {
            (false, _) => &[("α", alpha), ("β", beta)],
            _ if *event == Event::Enter => &[],
            (true, Player::Max) => &[("best", alpha)],
            (true, Player::Min) => &[("best", beta)],
        };
        for (side, &(letter, value)) in followed.iter().enumerate() {
            let values = &mut self.histories[depth][side];
            if values.last() != Some(&value) {
                values.push(value);
                self.scene.write(figure, 1 + side, Row::Text(history(letter, values), Tone::Plain));
            }
        }
        let (returned, value, bound) = match *event {
            Event::Cut { ref leaves } => {
                let pruned = self.starting_at(leaves.start)..self.starting_at(leaves.end);
                let style = (Style::Pruned, self.scene.steps.len());
                return self.scene.figures[pruned]
                    .iter_mut()
                    .for_each(|figure| figure.style = style);
            }
            Event::Child { child, value, bound } => (child, value, bound),
            Event::Return { value, bound } => (node, value, bound),
            Event::Enter | Event::Leaf { .. } => return,
        };
        let mut result = format!("{} {}", relation(bound), number(value));
        if returned == 0 && value != self.worked.answer.value {
            result += &format!(", clamped to {}", number(self.worked.answer.value));
        }
        if let Some(&figure) = self.inner.get(&returned) {
            self.scene.write(figure, 0, Row::Heading(typeset(&result)));
        }
    }

    fn finish(self) -> Scene {
        let Self { worked, mut scene, best_path, .. } = self;
        let (value, pruned) =
            (typeset(&number(worked.answer.value)), worked.answer.pruned_leaves.len());
        let leaves = worked.tree.leaf_count();
        let noun = if leaves == 1 { "leaf" } else { "leaves" };
        scene.conclusions.extend(worked.caveat().map(|caveat| typeset(&caveat)));
        if worked.rules.visits_all {
            scene.title = format!("Minimax on {leaves} {noun}");
            scene.outcome = format!("value {value}");
            scene.key.push(MARKS[0]);
            scene.footnote =
                "Beside a node stand its value, and the best values that it saw in turn.";
        } else {
            scene.title = format!("Alpha-beta on {leaves} {noun}");
            scene.outcome = format!("value {value}, with {pruned} pruned");
            scene.key.extend(MARKS);
            scene.footnote = "Beside a node stand its value, and α and β as they change. After a cut, \
                              only a bound (≤ or ≥) on the value is known.";
        }
        scene.step(0, format!("The value is {value}, and the best path is marked."));
        for figure in best_path {
            let style = &mut scene.figures[figure].style;
            *style = match *style {
                (Style::Pruned, since) => (Style::PrunedBest, since),
                _ => (Style::Best, scene.steps.len()),
            };
        }
        scene
    }
}

fn shape(worked: &Worked, token: Token, place: Place) -> Shape {
    match token {
        Token::Leaf(_, value) => {
            Shape::Leaf { number: place.number, value: typeset(&number(value)) }
        }
        _ => Shape::Triangle {
            points_up: worked.tree.player().after(place.depth) == Player::Max,
            name: letters(place.number),
        },
    }
}

/// The values that α or β took: `β: +∞ → 14 → 5`.
fn history(letter: &str, values: &[Value]) -> String {
    let shown = match *values {
        [first, .., last] if values.len() > MAX_HISTORY => {
            vec![number(first), "…".into(), number(last)]
        }
        _ => values.iter().copied().map(number).collect(),
    };
    typeset(&format!("{letter}: {}", shown.join(" → ")))
}

/// With a true minus sign.
fn typeset(text: &str) -> String {
    text.replace('-', "−")
}
