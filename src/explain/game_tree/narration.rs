//! The steps of the search that are worth showing, in words.

use super::search::Worked;
use super::words::{number, relation, span};
use crate::algorithms::minimax::tree::{Bound, Event, Player, Step};
use crate::explain::scene::letters;

pub(super) struct NarratedStep {
    pub(super) step: Step,
    /// Whether it changed its node's window.
    moved: bool,
    /// Whether its node returns next.
    is_last: bool,
}

/// What a node returns is shown once, as a step of its parent.
pub(super) fn steps(worked: &Worked) -> impl Iterator<Item = NarratedStep> {
    let mut steps = worked.tree.steps(worked.rules).peekable();
    // The latest window of each node from the root down.
    let mut windows = Vec::new();
    std::iter::from_fn(move || {
        let step = steps.find(|s| s.depth == 0 || !matches!(s.event, Event::Return { .. }))?;
        let window = (step.alpha, step.beta);
        let moved = windows.get(step.depth) != Some(&window);
        windows.truncate(step.depth);
        windows.push(window);
        let is_last = steps.peek().is_some_and(|s| matches!(s.event, Event::Return { .. }));
        Some(NarratedStep { step, moved, is_last })
    })
}

impl NarratedStep {
    /// What happens, and what follows from it.
    pub(super) fn words(&self, worked: &Worked) -> (String, String) {
        let Self { ref step, moved, is_last } = *self;
        let (alpha, beta, condition) = (number(step.alpha), number(step.beta), worked.condition());
        let effect = || {
            let change = match step.player {
                _ if !moved => return String::new(),
                Player::Max if worked.rules.visits_all => format!("{alpha} is the highest so far"),
                Player::Min if worked.rules.visits_all => format!("{beta} is the lowest so far"),
                Player::Max => format!("α rises to {alpha}"),
                Player::Min => format!("β falls to {beta}"),
            };
            if is_last && worked.rules.cuts_off(step.alpha, step.beta) {
                format!("{change}; {condition}, but no child is left to cut")
            } else {
                change
            }
        };
        match step.event {
            Event::Enter => ("start".into(), String::new()),
            Event::Leaf { leaf, value } => (format!("leaf {leaf} = {}", number(value)), effect()),
            Event::Child { child, value, bound: Bound::Unknown } => {
                (format!("{} returns {}", letters(child), number(value)), effect())
            }
            Event::Child { child, value, bound } => {
                (format!("{} {} {}", letters(child), relation(bound), number(value)), effect())
            }
            Event::Cut { ref leaves } => {
                let noun = if leaves.len() == 1 { "leaf" } else { "leaves" };
                ("cut off".into(), format!("{condition}: skip {noun} {}", span(leaves)))
            }
            Event::Return { value, .. } => {
                let clamped = worked.answer.value;
                let remark = (clamped != value).then(|| format!("clamped to {}", number(clamped)));
                (format!("return {}", number(value)), remark.unwrap_or_default())
            }
        }
    }
}
