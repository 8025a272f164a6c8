//! From a recording to a scene: how deep to go, the calls down to there, and the levels' costs.

use std::any::Any;

use super::scene::{Band, Scene, Shape};
use crate::algorithms::fork::Recording;
use crate::algorithms::fork::recording::{Call, Level, MAX_CALLS};

/// A tree of up to this many calls is shown whole: 64 numbers to sort, or seven disks.
const WHOLE: u64 = 127;

/// A larger tree is cut to this many calls. Their boxes are wider, and should still fit a screen or
/// two.
const WHEN_CUT: u64 = 15;

/// The levels that get a row of their own in the table. The rest share one.
const TABLE_ROWS: usize = 64;

/// The deepest level to show of a tree with `calls` on each: the one `asked` for, if it has room.
pub(crate) fn choose_depth(calls: &[u64], asked: Option<usize>) -> usize {
    let fitting = |room: u64| {
        let totals = calls.iter().scan(0_u64, |total, &level| {
            *total = total.saturating_add(level);
            Some(*total)
        });
        totals.take_while(|&total| total <= room).count().saturating_sub(1)
    };
    let wanted = match asked {
        Some(depth) => depth,
        None if fitting(WHOLE) + 1 == calls.len() => calls.len(),
        None => fitting(WHEN_CUT).max(1),
    };
    wanted.min(fitting(MAX_CALLS as u64))
}

/// One call of a recording that is shown down to some depth.
#[derive(Clone, Copy)]
pub(crate) struct Visit<'a> {
    pub(crate) call: &'a Call,
    pub(crate) depth: usize,
    /// The levels below this one that are shown.
    below: &'a [Vec<Call>],
}

impl<'a> Visit<'a> {
    /// The first call, to be followed as deep as [`choose_depth`] says.
    pub(crate) fn first(recording: &'a Recording, asked: Option<usize>) -> Self {
        let levels = recording.calls();
        let depth = choose_depth(&recording.calls_by_level(), asked).min(levels.len() - 1);
        Self { call: &levels[0][0], depth: 0, below: &levels[1..=depth] }
    }

    pub(crate) fn levels_below(self) -> usize {
        self.below.len()
    }

    /// Its subproblems, if they are shown.
    pub(crate) fn children(self) -> Vec<Self> {
        let Some((level, below)) = self.below.split_first() else { return Vec::new() };
        let calls = level[self.call.children.clone()].iter();
        calls.map(|call| Self { call, depth: self.depth + 1, below }).collect()
    }

    /// Whether it has subproblems that are not shown.
    pub(crate) fn is_cut(self) -> bool {
        self.below.is_empty() && !self.call.children.is_empty()
    }

    /// Those of its observations that are of one type.
    pub(crate) fn observed<T: Any>(self) -> impl Iterator<Item = &'a T> {
        self.call.observations.iter().filter_map(|seen| seen.value.downcast_ref())
    }
}

impl Scene {
    /// Adds the box of a call.
    pub(crate) fn add_call(&mut self, parent: Option<usize>, visit: Visit<'_>) -> usize {
        let figure = self.add(parent, Shape::Card);
        self.figures[figure].hides_subtree = visit.is_cut();
        figure
    }

    /// After the last step: adds the calls and the `operations` of each level, as bands and as a
    /// table, and says so if the tree was cut.
    pub(crate) fn count_levels(&mut self, levels: &[Level], operations: &str) {
        let depth = self.figures.iter().map(|figure| figure.depth).max().unwrap_or(0);
        if depth + 1 < levels.len() {
            self.say_cut(depth, levels.len() - 1);
        }
        let sum = |levels: &[Level]| {
            let (calls, counts) = (levels.iter()).fold((0, 0), |sum: (u128, u128), level| {
                (sum.0 + u128::from(level.calls), sum.1 + u128::from(level.operations))
            });
            [calls.to_string(), counts.to_string()]
        };
        let counts_any = levels.iter().any(|level| level.operations > 0);
        for (at, level) in levels.iter().enumerate().take(depth + 1) {
            let cost = match level.operations {
                _ if !counts_any => String::new(),
                _ if at == depth && depth + 1 < levels.len() => {
                    format!("{operations}: {}, with the levels below", sum(&levels[at..])[1])
                }
                count => format!("{operations}: {count}"),
            };
            self.bands.push(Band { name: format!("Level {at}"), cost, since: self.steps.len() });
        }

        let mut heading = operations.chars();
        let heading = heading.next().into_iter().flat_map(char::to_uppercase).chain(heading);
        let mut row = |name: String, [calls, count]: [String; 2]| {
            self.levels
                .push([name, calls].into_iter().chain(counts_any.then_some(count)).collect());
        };
        row("Level".into(), ["Calls".into(), heading.collect()]);
        let (listed, rest) = levels.split_at(levels.len().min(TABLE_ROWS));
        for (at, level) in listed.iter().enumerate() {
            row(at.to_string(), sum(&[*level]));
        }
        if !rest.is_empty() {
            row(format!("{TABLE_ROWS} to {}", levels.len() - 1), sum(rest));
        }
        row("All".into(), sum(levels));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_small_tree_is_whole_and_a_large_one_is_cut_where_it_has_room() {
        let binary = |levels: u32| Vec::from_iter((0..levels).map(|level| 1 << level));
        assert_eq!([1, 7, 8, 64].map(|levels| choose_depth(&binary(levels), None)), [0, 6, 3, 3]);
        let asked = [0, 5, 9, 10, usize::MAX].map(|depth| choose_depth(&binary(64), Some(depth)));
        assert_eq!(asked, [0, 5, 9, 9, 9]);
        assert_eq!([choose_depth(&[1, 500], None), choose_depth(&[1, 5000], None)], [1, 0]);
    }
}
