//! Which of a benchmark's parameters is n.

use std::collections::{BTreeMap, BTreeSet};

use super::Outcome;
use super::vocabulary::{Role, role};
use crate::import::text::table::size_with;
use crate::import::text::{Error, Mark, quote};

/// Values by name. A positional argument has its number, from 1, for a name.
pub(super) type Parameters = BTreeMap<String, String>;

/// A size as a program or a command line spells it.
pub(super) fn size(text: &str) -> Option<u64> {
    size_with(text.trim(), Mark::Point)
}

/// The name of the parameter that is the size: the `wanted` one, or else the one that is called so,
/// or else the only number that varies. `None` if none is a number.
pub(super) fn choose_size<'a>(
    runs: impl Iterator<Item = &'a Parameters>,
    wanted: Option<&str>,
) -> Outcome<Option<String>> {
    let mut values = BTreeMap::<&str, BTreeSet<&str>>::new();
    for (name, value) in runs.flatten() {
        values.entry(name).or_default().insert(value);
    }
    if let Some(wanted) = wanted {
        return Ok(find(values.keys().copied(), wanted));
    }
    values.retain(|name, values| {
        !matches!(role(name), Role::Threads | Role::Bookkeeping)
            && values.iter().all(|value| size(value).is_some())
    });
    if values.values().any(|values| values.len() > 1) {
        values.retain(|_, values| values.len() > 1);
    }
    let rank = |name: &str| if let Role::Size(rank) = role(name) { rank } else { usize::MAX };
    let best = values.keys().map(|name| rank(name)).min();
    values.retain(|name, _| Some(rank(name)) == best);
    if values.len() < 2 {
        return Ok(values.into_keys().next().map(String::from));
    }
    let names = list(values.keys().copied());
    Err(Error::new(format!("n may be any of the parameters {names}: name it with --size-column")))
}

/// The one of `names` that the user means by `wanted`.
pub(super) fn find<'a>(mut names: impl Iterator<Item = &'a str>, wanted: &str) -> Option<String> {
    let bare = wanted.strip_prefix("parameter_").unwrap_or(wanted);
    names.find(|&name| name == wanted || name == bare).map(String::from)
}

pub(super) fn list<'a>(names: impl Iterator<Item = &'a str>) -> String {
    names.take(12).map(quote).collect::<Vec<_>>().join(", ")
}
