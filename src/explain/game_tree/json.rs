//! The answer for other programs.

use serde::ser::{Serialize, SerializeMap, Serializer};

use super::search::Worked;
use crate::algorithms::minimax::tree::{Bound, Event, Player, Step, Tree, Value};
use crate::explain::explained::json_number;

/// A search, or a part of its answer, as the document has it.
pub(crate) struct Json<T>(pub(crate) T);

/// The steps are written as they are made: a large tree has millions.
struct Steps<'a>(&'a Worked);

impl Serialize for Json<&Worked> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Worked { tree, answer, .. } = self.0;
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("value", &Json(answer.value))?;
        map.serialize_entry("path", &answer.path)?;
        map.serialize_entry("pruned_leaves", &answer.pruned_leaves)?;
        map.serialize_entry("pruned_tree", &Json(answer.pruned_tree.clone()))?;
        map.serialize_entry("bound", word(answer.bound))?;
        map.serialize_entry("minimax_value", &Json(answer.minimax_value))?;
        map.serialize_entry("leaves", &tree.leaf_count())?;
        map.serialize_entry("steps", &Steps(self.0))?;
        map.end()
    }
}

impl Serialize for Steps<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.tree.steps(self.0.rules).map(Json))
    }
}

impl Serialize for Json<Step> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Step { node, depth, player, ref event, alpha, beta } = self.0;
        let (name, places, value, bound): (_, &[_], _, _) = match *event {
            Event::Enter => ("enter", &[], None, None),
            Event::Leaf { leaf, value } => ("leaf", &[("leaf", leaf)], Some(value), None),
            Event::Child { child, value, bound } => {
                ("child", &[("child", child)], Some(value), Some(bound))
            }
            Event::Cut { ref leaves } => {
                ("cut", &[("start", leaves.start), ("end", leaves.end)], None, None)
            }
            Event::Return { value, bound } => ("return", &[], Some(value), Some(bound)),
        };
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("node", &node)?;
        map.serialize_entry("depth", &depth)?;
        map.serialize_entry("player", if player == Player::Max { "max" } else { "min" })?;
        map.serialize_entry("event", name)?;
        places.iter().try_for_each(|(key, place)| map.serialize_entry(*key, place))?;
        value.map_or(Ok(()), |value| map.serialize_entry("value", &Json(value)))?;
        bound.map_or(Ok(()), |bound| map.serialize_entry("bound", word(bound)))?;
        map.serialize_entry("alpha", &Json(alpha))?;
        map.serialize_entry("beta", &Json(beta))?;
        map.end()
    }
}

impl Serialize for Json<Tree> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0.leaf() {
            Some(value) => Json(value).serialize(serializer),
            None => serializer.collect_seq(self.0.children().map(Json)),
        }
    }
}

/// JSON has no infinities, so they are the strings `"inf"` and `"-inf"`.
impl Serialize for Json<Value> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.0.is_finite() {
            json_number(self.0.to_string()).serialize(serializer)
        } else {
            serializer.collect_str(&self.0)
        }
    }
}

fn word(bound: Bound) -> &'static str {
    match bound {
        Bound::Exact => "exact",
        Bound::AtMost => "at_most",
        Bound::AtLeast => "at_least",
        Bound::Unknown => "unknown",
    }
}
