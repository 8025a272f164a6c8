//! What the drawing says about each node, and from which step on.

use std::collections::HashMap;

use super::narration::{self, NarratedStep};
use super::search::Worked;
use super::words::{name, number, relation};
use crate::algorithms::minimax::tree::walk::{Place, Token};
use crate::algorithms::minimax::tree::{Event, Player, Step, Value};
use crate::explain::scene::{Band, Row, Scene, Shape, Style, Symbol, Tone};

/// The most values of α or β that are written beside a node.
const MAX_HISTORY: usize = 4;

const SHAPES: [(Symbol, &str); 3] = [
    (Symbol::Triangle { points_up: true }, "MAX"),
    (Symbol::Triangle { points_up: false }, "MIN"),
    (Symbol::Square, "leaf, over its number"),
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

    /// The search, down to `depth` or as deep as whole levels have `room`. `None` if the root's
    /// children have none.
    pub(crate) fn scene(&self, room: usize, depth: Option<usize>) -> Option<Scene> {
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
        let depth = (wanted.min(1)..=wanted).rev().find(fits)?;

        let mut narrator = Narrator::new(self, depth);
        narration::steps(self).for_each(|narrated| narrator.tell(&narrated));
        let mut scene = narrator.finish();
        if depth < deepest {
            scene.say_cut(depth, deepest);
        }
        Some(scene)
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
                Event::Leaf { leaf, .. } => self.starting_at(leaf + 1) - 1,
                _ => figure,
            };
            let (what, remark) = narrated.words(self.worked);
            let window = format!("α = {}, β = {}", number(alpha), number(beta));
            let words = format!("{player} {}: {what} ({window})", name(node));
            self.scene.step(focus, typeset(&words)).aside = typeset(&remark);
        }
        self.histories.resize_with(depth + 1, Default::default);
        for (side, (letter, value)) in [('α', alpha), ('β', beta)].into_iter().enumerate() {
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
        scene.title = format!("Alpha-beta: value {value}, with {pruned} of {leaves} {noun} pruned");
        scene.captions.extend(worked.caveat().map(|caveat| typeset(&caveat)));
        scene.key.extend(MARKS);
        scene.footnote = "Beside a node: its value, or the bound (≤, ≥) that the cuts leave, and α \
                          and β as they change.";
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
            name: name(place.number),
        },
    }
}

/// The values that α or β took: `β: +∞ → 14 → 5`.
fn history(letter: char, values: &[Value]) -> String {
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
