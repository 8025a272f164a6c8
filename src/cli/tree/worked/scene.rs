//! What the drawing says about each node.

use std::collections::HashMap;

use super::{Worked, name, number, relation};
use crate::minimax::tree::walk::{Place, Token};
use crate::minimax::tree::{Event, Player, Value};

/// The most values of α or β that are written beside a node.
const MAX_HISTORY: usize = 4;

/// One node. A scene lists them in the order of the text, so a parent comes before its children.
pub(super) struct Figure {
    pub(super) parent: Option<usize>,
    pub(super) depth: usize,
    pub(super) shape: Shape,
    pub(super) visited: bool,
    pub(super) best: bool,
}

pub(super) enum Shape {
    Leaf {
        number: usize,
        value: String,
    },
    /// The notes are its value, α and β, if it was visited.
    Inner {
        player: Player,
        name: String,
        notes: Option<[String; 3]>,
    },
}

/// What happened at a visited node.
#[derive(Default)]
struct Record {
    alphas: Vec<Value>,
    betas: Vec<Value>,
    result: String,
}

impl Record {
    fn notes(self) -> [String; 3] {
        let notes = [self.result, history('α', self.alphas), history('β', self.betas)];
        notes.map(|note| typeset(&note))
    }
}

pub(super) fn figures(worked: &Worked) -> Vec<Figure> {
    let mut records = records(worked);
    let mut best_nodes = worked.best_nodes().peekable();
    let (mut figures, mut open) = (Vec::new(), Vec::new());
    for token in worked.tree.walk() {
        let parent = open.last().copied();
        let (depth, visited, shape) = match token {
            Token::Open(Place { number, depth, .. }) => {
                open.push(figures.len());
                let notes = records.remove(&number).map(Record::notes);
                let player = worked.tree.player().after(depth);
                (depth, notes.is_some(), Shape::Inner { player, name: name(number), notes })
            }
            Token::Leaf(place, value) => {
                let visited = worked.answer.pruned_leaves.binary_search(&place.number).is_err();
                let value = typeset(&number(value));
                (place.depth, visited, Shape::Leaf { number: place.number, value })
            }
            Token::Close => {
                open.pop();
                continue;
            }
        };
        let best = best_nodes.next_if_eq(&token).is_some();
        figures.push(Figure { parent, depth, shape, visited, best });
    }
    figures
}

fn records(worked: &Worked) -> HashMap<usize, Record> {
    let mut records: HashMap<usize, Record> = HashMap::new();
    for step in worked.tree.steps(worked.rules) {
        let record = records.entry(step.node).or_default();
        record.alphas.push(step.alpha);
        record.betas.push(step.beta);
        if let Event::Return { value, bound } = step.event {
            record.result = format!("{} {}", relation(bound), number(value));
            if step.depth == 0 && value != worked.answer.value {
                record.result += &format!(", clamped to {}", number(worked.answer.value));
            }
        }
    }
    records
}

/// The values that α or β took: `β: +∞ → 14 → 5`.
fn history(letter: char, mut values: Vec<Value>) -> String {
    values.dedup();
    let mut shown: Vec<String> = values.into_iter().map(number).collect();
    if shown.len() > MAX_HISTORY {
        shown.splice(1..shown.len() - 1, ["…".into()]);
    }
    format!("{letter}: {}", shown.join(" → "))
}

/// With a true minus sign.
pub(super) fn typeset(text: &str) -> String {
    text.replace('-', "−")
}
