//! An explanation, for people and for programs.

use serde::Serialize;
use serde_json::value::{RawValue, to_raw_value};
use serde_json::{Value, json};

use crate::algorithms::fork::recording::Level;
use crate::explain::scene::Scene;

pub(crate) struct Explained {
    pub(crate) scene: Scene,
    /// What `--json` has under `explanation`.
    pub(crate) json: Box<RawValue>,
    /// What the recursion returned, as `explain --json` gives it.
    pub(crate) answer: Option<Box<RawValue>>,
}

#[derive(Serialize)]
struct Document<'a> {
    cut_at_depth: Option<usize>,
    levels: Vec<Value>,
    calls: &'a RawValue,
}

impl Explained {
    /// Finishes a scene with the `operations` on each of the `levels`. `calls` are those that it
    /// shows, in the order in which they start.
    pub(super) fn new(
        mut scene: Scene,
        levels: &[Level],
        operations: &str,
        calls: &RawValue,
    ) -> Self {
        scene.count_levels(levels, operations);
        let level = |(depth, level): (usize, &Level)| json!({ "depth": depth, "calls": level.calls, operations: level.operations });
        let levels = levels.iter().enumerate().map(level).collect();
        Self {
            json: raw(&Document { cut_at_depth: scene.cut, levels, calls }),
            scene,
            answer: None,
        }
    }

    pub(super) fn with_answer(self, answer: Box<RawValue>) -> Self {
        Self { answer: Some(answer), ..self }
    }
}

pub(crate) fn raw(value: &impl Serialize) -> Box<RawValue> {
    to_raw_value(value).expect("the keys are strings")
}

/// What ends a JSON object that is streamed, before its brace.
pub(crate) fn last_member(explanation: Option<&RawValue>) -> String {
    explanation.map(|json| format!(r#","explanation":{json}"#)).unwrap_or_default()
}

/// A number with all of its digits, which `serde_json::Value` would round through an `f64`.
pub(crate) fn json_number(digits: String) -> Box<RawValue> {
    RawValue::from_string(digits).expect("a finite number prints as JSON has it")
}
