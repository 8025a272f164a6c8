//! Mergesort explained: the splits, and each merge with its two pointers.

use std::cmp::Ordering;
use std::ops::Range;

use serde::Serialize;
use serde_json::value::RawValue;
use serde_json::{Value, json};

use super::array::{Array, FIRST_STEPS, WHOLE, halves, numbers, plain};
use crate::algorithms::fork::record;
use crate::algorithms::mergesort::textbook;
use crate::explain::calls::Visit;
use crate::explain::explained::{Explained, raw};
use crate::explain::scene::{Row, Scene, Tone, counted};

/// The sorted numbers are kept for `explain --json` only up to this many, which is all it takes.
pub(crate) const MAX_ANSWER: usize = 100_000;

/// Explains the sorting of `keys`, whose numbers `spell` writes.
pub(crate) fn explain(
    keys: Vec<i128>,
    spell: &dyn Fn(i128) -> String,
    depth: Option<usize>,
) -> Explained {
    let ((), recording) = record(|fork| textbook(fork, &mut keys.clone()));
    let (all, comparisons) = (0..keys.len(), counted(recording.operations(), "comparison"));
    let scene = Scene {
        title: format!("Mergesort of {}", counted(all.end as u64, "number")),
        outcome: comparisons,
        captions: vec![
            "Each call sorts its halves and merges them. The pointer i runs over the left half and \
             j over the right, both from 0. Of two equal numbers, the left one is taken first."
                .into(),
        ],
        footnote: "Each box shows what the call is given, with its split, and under that what it returns.",
        ..Scene::default()
    };
    let mut narrator = Narrator { scene, keys, spell, calls: Vec::new() };
    let first = Visit::first(&recording, depth);
    let root = narrator.open(None, first, all.clone());
    narrator.call(root, first, all.clone());

    let Narrator { mut scene, keys, calls, .. } = narrator;
    scene.conclusions.push(format!("Sorted: {}", Array(&|at| spell(keys[at])).list(all)));
    let answer = (keys.len() <= MAX_ANSWER).then(|| raw(&numbers(&keys, spell)));
    Explained { answer, ..Explained::new(scene, recording.levels(), "comparisons", &raw(&calls)) }
}

/// A call in the JSON. Of a long one, only the places and the count are given.
#[derive(Default, Serialize)]
struct Call {
    depth: usize,
    start: usize,
    split: Option<usize>,
    end: usize,
    comparisons: u64,
    left: Option<Vec<Box<RawValue>>>,
    right: Option<Vec<Box<RawValue>>>,
    sorted: Option<Vec<Box<RawValue>>>,
    steps: Option<Vec<Value>>,
}

struct Narrator<'a> {
    scene: Scene,
    /// As they stand after the steps so far.
    keys: Vec<i128>,
    spell: &'a dyn Fn(i128) -> String,
    calls: Vec<Call>,
}

impl Narrator<'_> {
    /// Adds the box of a call, with what it is given.
    fn open(&mut self, parent: Option<usize>, visit: Visit<'_>, range: Range<usize>) -> usize {
        let figure = self.scene.add_call(parent, visit);
        let cut = halves(visit, &range).map(|(cut, _)| cut);
        let given = Array(&|at| (self.spell)(self.keys[at])).in_box(visit, range, cut, &plain);
        self.scene.write(figure, 0, Row::Cells("", given));
        figure
    }

    fn call(&mut self, figure: usize, visit: Visit<'_>, range: Range<usize>) {
        let (place, Range { start, end }) = (self.calls.len(), range.clone());
        let mut call = Call { depth: visit.depth, start, end, ..Call::default() };
        if let Some((cut, [left, right])) = halves(visit, &range) {
            let keys = Array(&|at| (self.spell)(self.keys[at]));
            let words = format!("split {} | {}", keys.list(start..cut), keys.list(cut..end));
            let close_up = keys.around_cut(range.clone(), cut, &plain);
            self.scene.step(figure, words).panel = vec![Row::Cells("", close_up)];
            let low = self.open(Some(figure), left, start..cut);
            let high = self.open(Some(figure), right, cut..end);
            self.call(low, left, start..cut);
            self.call(high, right, cut..end);

            (call.left, call.right) = (self.numbers(start..cut), self.numbers(cut..end));
            let steps = self.merge(figure, visit, start..cut, cut..end);
            (call.split, call.steps) = (Some(cut), (range.len() <= WHOLE).then_some(steps));
            call.comparisons = visit.call.operations;
            self.finish(figure, visit, range.clone(), "merged:", call.comparisons);
        } else if visit.is_cut() {
            self.keys[range.clone()].sort();
            call.comparisons = visit.call.total;
            self.finish(
                figure,
                visit,
                range.clone(),
                "sorted by calls that are not shown:",
                call.comparisons,
            );
        }
        call.sorted = self.numbers(range);
        self.calls.insert(place, call);
    }

    /// Describes the recorded moves of both pointers, and leaves the runs merged.
    fn merge(
        &mut self,
        figure: usize,
        visit: Visit<'_>,
        left: Range<usize>,
        right: Range<usize>,
    ) -> Vec<Value> {
        // The recording has only the start of a long merge. Its outcome is the runs in order.
        let mut merged = self.keys[left.start..right.end].to_vec();
        merged.sort();
        let spell = |at: usize| (self.spell)(self.keys[at]);
        let spell_merged = |at: usize| (self.spell)(merged[at]);
        let runs = Array(&spell);
        // Both runs with the pointers at (i, j), and the output up to what is `taken` there.
        let close_up = |(i, j): (usize, usize), taken: &Range<usize>| {
            let run = |name, range: &Range<usize>, offset, pointer| {
                let here = range.start + offset;
                let tone = |at| match at {
                    _ if taken.contains(&at) => Tone::Chosen,
                    _ if at < here => Tone::Faded,
                    _ => Tone::Plain,
                };
                Row::Cells(name, runs.near(range.clone(), here, &[(here, pointer)], &tone))
            };
            let (old, all) = (i + j, i + j + taken.len());
            let tone = |at| if at < old { Tone::Plain } else { Tone::Chosen };
            let output = Array(&spell_merged).near(0..all, all, &[], &tone);
            vec![
                run("left", &left, i, "i"),
                run("right", &right, j, "j"),
                Row::Cells("merged", output),
            ]
        };

        let words = format!("merge {} with {}", runs.list(left.clone()), runs.list(right.clone()));
        self.scene.step(figure, words).panel = close_up((0, 0), &(0..0));
        let shown = if merged.len() <= WHOLE { WHOLE } else { FIRST_STEPS };
        let (mut steps, (mut i, mut j)) = (Vec::new(), (0, 0));
        for &after in visit.observed::<(usize, usize)>().take(shown) {
            let (a, b) = (left.start + i, right.start + j);
            let (side, taken) = if after.0 > i { ("left", a) } else { ("right", b) };
            let relation = match self.keys[a].cmp(&self.keys[b]) {
                Ordering::Less => '<',
                Ordering::Equal => '=',
                Ordering::Greater => '>',
            };
            let words = format!("i = {i}, j = {j}: {} {relation} {}", spell(a), spell(b));
            let step = self.scene.step(figure, words);
            step.result = format!("take {} from the {side}", spell(taken));
            (step.indent, step.panel) = (step.indent + 1, close_up((i, j), &(taken..taken + 1)));
            steps.push(json!({ "i": i, "j": j, "take": side }));
            (i, j) = after;
        }

        let omitted = visit.call.operations - steps.len() as u64;
        let step = if omitted > 0 {
            self.scene.step(figure, format!("… and {}", counted(omitted, "more comparison")))
        } else {
            let (used_up, rest) = match left.start + i {
                rest if rest < left.end => ("right", rest..left.end),
                _ => ("left", right.start + j..right.end),
            };
            let step = self.scene.step(figure, format!("the {used_up} is used up"));
            step.result = format!("take the rest: {}", runs.list(rest.clone()));
            step.panel = close_up((i, j), &rest);
            step
        };
        step.indent += 1;
        self.keys[left.start..right.end].copy_from_slice(&merged);
        steps
    }

    /// Says what a call returns, and writes that into its box.
    fn finish(
        &mut self,
        figure: usize,
        visit: Visit<'_>,
        range: Range<usize>,
        how: &str,
        comparisons: u64,
    ) {
        let (keys, chosen) = (Array(&|at| (self.spell)(self.keys[at])), |_| Tone::Chosen);
        let cost = counted(comparisons, "comparison");
        let words = format!("{how} {} ({cost})", keys.list(range.clone()));
        let close_up = keys.near(range.clone(), range.start, &[], &chosen);
        self.scene.step(figure, words).panel = vec![Row::Cells("", close_up)];
        self.scene.write(figure, 1, Row::Cells("", keys.in_box(visit, range, None, &chosen)));
        self.scene.write(figure, 2, Row::Text(cost, Tone::Faded));
    }

    fn numbers(&self, range: Range<usize>) -> Option<Vec<Box<RawValue>>> {
        (range.len() <= WHOLE).then(|| numbers(&self.keys[range], self.spell))
    }
}
