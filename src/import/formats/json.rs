//! JSON as programs write it and people paste it.

use std::borrow::Cow;

use regex_lite::Regex;
use serde_json::Value;

use crate::import::text::{Error, Outcome};

/// Limits that keep the parsed document near 1 GB: a value takes 32 bytes, and an object 630.
const MAX_VALUES: usize = 12_000_000;
const MAX_OBJECTS: usize = 1_000_000;

/// The JSON in `text`, without the code fence or the comments that it picks up when it is passed
/// around. `None` if this is no JSON, though a line of a log may start with a bracket too.
pub(in crate::import) fn within(mut text: &str) -> Option<&str> {
    loop {
        text = text.trim_matches(crate::tokens::is_space);
        match text.split_once('\n') {
            Some((first, rest)) if first.starts_with("```") || first.starts_with("//") => {
                text = rest
            }
            _ => break,
        }
    }
    let inner = text.strip_prefix('[').map_or(text, str::trim_start);
    let is_json = inner.starts_with('[')
        || inner.strip_prefix('{').is_some_and(|rest| rest.trim_start().starts_with(['"', '}']));
    is_json.then(|| text.trim_end_matches('`'))
}

/// The documents in `text`, of which JSON Lines has one on each line.
pub(super) fn documents(text: &str) -> Outcome<Vec<Value>> {
    let count = |byte: u8| memchr::memchr_iter(byte, text.as_bytes()).count();
    if count(b',') > MAX_VALUES || count(b'{') + count(b'[') > MAX_OBJECTS {
        let limits = format!("{MAX_VALUES} values or {MAX_OBJECTS} objects and lists");
        return Err(Error::new(format!("the JSON has more than the limit of {limits}")));
    }
    let text = without_non_finite(text);
    serde_json::Deserializer::from_str(&text).into_iter().collect::<Result<_, _>>().map_err(
        |error| match error.is_eof() {
            true => Error::new(format!("the JSON is cut short: {error}")),
            false => Error::new(format!("not valid JSON: {error}")),
        },
    )
}

/// Google Benchmark and Python write `NaN` and `Infinity`, though JSON has no such words.
pub(super) fn without_non_finite(json: &str) -> Cow<'_, str> {
    if !json.contains("NaN") && !json.contains("Infinity") {
        return json.into();
    }
    let word = Regex::new(r#"(":|[\[,])(\s*)-?(NaN|Infinity)\b"#).expect("it is valid");
    word.replace_all(json, "${1}${2}null")
}

/// The items of a list; none of anything else.
pub(super) fn items(list: &Value) -> &[Value] {
    list.as_array().map_or(&[], Vec::as_slice)
}

/// A list of numbers, which is empty if it is absent.
pub(super) fn numbers(list: &Value) -> Outcome<Vec<f64>> {
    let number = |item: &Value| {
        item.as_f64().ok_or_else(|| {
            Error::new(format!("{} is not a time", crate::tokens::quote(&item.to_string())))
        })
    };
    items(list).iter().map(number).collect()
}

/// The text under `key`, which `object` must have.
pub(super) fn text<'a>(object: &'a Value, key: &str) -> Outcome<&'a str> {
    object[key].as_str().ok_or_else(|| Error::new(format!("a benchmark has no `{key}`")))
}

/// A string, a number or a truth value, as a person would write it.
pub(super) fn scalar(value: &Value) -> Option<String> {
    match value {
        Value::String(text) => Some(text.clone()),
        Value::Number(_) | Value::Bool(_) => Some(value.to_string()),
        _ => None,
    }
}
