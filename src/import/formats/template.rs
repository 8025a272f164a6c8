//! Commands with their parameters already put in, and how to take one out again.

use std::collections::{HashMap, HashSet};
use std::hash::{BuildHasher, RandomState};

/// A value that stands in a command more often than this is taken out everywhere or nowhere.
const MAX_PLACES: usize = 6;

/// Puts `{name}` back into each of the `commands`, in place of the value that it had there.
///
/// A value may also stand in a command by chance, as 1 does in `sort -k1 in-1.txt`. Of the
/// templates that would give a command, the right one gives the most other commands too.
pub(super) fn take_out(commands: &mut [String], name: &str, values: &[&str]) {
    // Templates are many and may be long, so only their hashes are kept.
    let hasher = RandomState::new();
    let mut support = HashMap::<u64, HashSet<&str>>::new();
    for (command, value) in commands.iter().zip(values) {
        for template in templates(command, name, value) {
            support.entry(hasher.hash_one(&template)).or_default().insert(value);
        }
    }
    for (command, value) in commands.iter_mut().zip(values) {
        let candidates = templates(command, name, value).into_iter();
        let best = candidates.max_by_key(|template| support[&hasher.hash_one(template)].len());
        *command = best.unwrap_or_default();
    }
}

/// `command` with `{name}` for `value` in each choice of its places, and last in all of them.
fn templates(command: &str, name: &str, value: &str) -> Vec<String> {
    let placeholder = format!("{{{name}}}");
    if value.is_empty() {
        return vec![command.into()];
    }
    let parts: Vec<&str> = command.split(value).collect();
    if parts.len() > MAX_PLACES + 1 {
        return vec![command.into(), parts.join(&placeholder)];
    }
    let template = |choice: usize| {
        let gap = |place: usize| if choice >> place & 1 == 1 { &placeholder } else { value };
        let rest = parts[1..].iter().enumerate().flat_map(|(place, &part)| [gap(place), part]);
        std::iter::once(parts[0]).chain(rest).collect()
    };
    (0..1 << (parts.len() - 1)).map(template).collect()
}
