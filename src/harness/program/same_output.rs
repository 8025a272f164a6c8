//! `--same-output`: noticing that two outputs differ, and showing where.

use std::collections::HashMap;

use crate::harness::benchmark::InputKey;
use crate::tokens::quote;

/// A command, by its place among all, on a number of threads.
pub(super) type Runner = (usize, usize);

/// For each input, the first command that ran on it and a hash of what that printed. Warm-ups count
/// too, since a size may have no other sample.
#[derive(Default)]
pub(super) struct FirstOutputs(HashMap<(InputKey, u64), (Runner, u64)>);

impl FirstOutputs {
    /// Records an output, and names the command that printed another for the same input. `input`
    /// is a hash, because a generator may ignore its seed and give one draw several inputs.
    pub(super) fn differs(
        &mut self,
        key: InputKey,
        input: u64,
        by: Runner,
        output: u64,
    ) -> Option<Runner> {
        let &mut (first, expected) = self.0.entry((key, input)).or_insert((by, output));
        (expected != output).then_some(first)
    }
}

/// The first line at which two commands' outputs differ, as each of them has it.
pub(super) fn first_difference(names: [&str; 2], outputs: [&str; 2]) -> Option<String> {
    let mut lines = outputs.map(str::lines);
    let pairs = std::iter::from_fn(|| Some(lines.each_mut().map(Iterator::next)));
    let (place, pair) =
        pairs.take_while(|pair| *pair != [None; 2]).enumerate().find(|(_, [a, b])| a != b)?;
    // A long line is shown from shortly before the difference.
    let [a, b] = pair.map(Option::unwrap_or_default);
    let common = a.chars().zip(b.chars()).take_while(|(a, b)| a == b).count();
    let skipped = if common > 32 { common - 16 } else { 0 };
    let mut text = format!("They first differ in line {}:", place + 1);
    for (name, line) in names.into_iter().zip(pair) {
        let dots = if skipped > 0 { "…" } else { "" };
        text += &match line.map(|line| dots.chars().chain(line.chars().skip(skipped))) {
            Some(line) => format!("\n  {name} printed {}", quote(&String::from_iter(line))),
            None => format!("\n  {name} printed no such line"),
        };
    }
    Some(text)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn outputs_are_compared_only_if_they_had_the_same_input() {
        let (mut outputs, key) = (FirstOutputs::default(), |n| InputKey { seed: 1, n, round: 0 });
        assert_eq!(outputs.differs(key(1), 0, (0, 1), 10), None);
        assert_eq!(outputs.differs(key(2), 0, (0, 1), 20), None);
        assert_eq!(outputs.differs(key(1), 0, (1, 1), 10), None);
        assert_eq!(outputs.differs(key(1), 7, (1, 1), 11), None);
        assert_eq!(outputs.differs(key(1), 0, (1, 1), 11), Some((0, 1)));
    }

    #[test]
    fn the_first_difference_is_shown_from_both_sides() {
        let shown = |a, b| first_difference(["a", "b"], [a, b]);
        assert_eq!(shown("1\n2\n", "1\n2"), None);
        assert!(
            shown("1\n2\n", "1\n")
                .unwrap()
                .ends_with("2:\n  a printed `2`\n  b printed no such line")
        );
        let long = ["x".repeat(99) + "1", "x".repeat(99) + "2"];
        assert!(shown(&long[0], &long[1]).unwrap().contains("xx1`\n  b printed `…xx"));
    }
}
