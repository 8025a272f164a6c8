//! The answer for other programs.
//!
//! serde_json would round what does not fit an `f64`, and recurse once a level. The document holds
//! only numbers and fixed words, so there is nothing to escape.

use std::fmt::{self, Display, Formatter};

use super::Worked;
use crate::minimax::tree::{Bound, Event, Player, Step, Value};

pub(crate) struct Json<'a>(pub(crate) &'a Worked);

impl Display for Json<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Worked { tree, rules, answer } = self.0;
        write!(f, r#"{{"value":{},"path":"#, Number(answer.value))?;
        list(f, &answer.path, |f, index| index.fmt(f))?;
        f.write_str(r#","pruned_leaves":"#)?;
        list(f, &answer.pruned_leaves, |f, leaf| leaf.fmt(f))?;
        f.write_str(r#","pruned_tree":"#)?;
        answer.pruned_tree.write_lists(f, |f, leaf| Number(leaf).fmt(f))?;
        let (bound, truth) = (word(answer.bound), Number(answer.minimax_value));
        let leaves = tree.leaf_count();
        write!(f, r#","bound":"{bound}","minimax_value":{truth},"leaves":{leaves},"steps":"#)?;
        list(f, tree.steps(*rules), step)?;
        f.write_str("}")
    }
}

fn step(f: &mut Formatter<'_>, step: Step) -> fmt::Result {
    let Step { node, depth, player, event, alpha, beta } = step;
    let player = if player == Player::Max { "max" } else { "min" };
    write!(f, r#"{{"node":{node},"depth":{depth},"player":"{player}","event":"#)?;
    let finding = |value, bound| format!(r#""value":{},"bound":"{}""#, Number(value), word(bound));
    match event {
        Event::Enter => write!(f, r#""enter""#),
        Event::Leaf { leaf, value } => {
            write!(f, r#""leaf","leaf":{leaf},"value":{}"#, Number(value))
        }
        Event::Child { child, value, bound } => {
            write!(f, r#""child","child":{child},{}"#, finding(value, bound))
        }
        Event::Cut { leaves } => {
            write!(f, r#""cut","start":{},"end":{}"#, leaves.start, leaves.end)
        }
        Event::Return { value, bound } => write!(f, r#""return",{}"#, finding(value, bound)),
    }?;
    write!(f, r#","alpha":{},"beta":{}}}"#, Number(alpha), Number(beta))
}

fn list<T>(
    f: &mut Formatter<'_>,
    items: impl IntoIterator<Item = T>,
    write: impl Fn(&mut Formatter<'_>, T) -> fmt::Result,
) -> fmt::Result {
    f.write_str("[")?;
    for (index, item) in items.into_iter().enumerate() {
        f.write_str(if index > 0 { "," } else { "" })?;
        write(f, item)?;
    }
    f.write_str("]")
}

fn word(bound: Bound) -> &'static str {
    match bound {
        Bound::Exact => "exact",
        Bound::AtMost => "at_most",
        Bound::AtLeast => "at_least",
        Bound::Unknown => "unknown",
    }
}

/// JSON has no infinities, so they are the strings `"inf"` and `"-inf"`.
struct Number(Value);

impl Display for Number {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        if self.0.is_finite() { self.0.fmt(f) } else { write!(f, "\"{}\"", self.0) }
    }
}
