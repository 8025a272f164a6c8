//! Quicksort explained: each partition, comparison by comparison.

use std::ops::Range;

use serde_json::{Value, json};

use super::array::{Array, FIRST_STEPS, WHOLE, numbers, plain};
use crate::algorithms::fork::record;
use crate::algorithms::quicksort::textbook;
use crate::error::Error;
use crate::explain::calls::Visit;
use crate::explain::explained::{Explained, raw};
use crate::explain::scene::{Row, Scene, Tone, counted};

/// On sorted input the recursion is as deep as the list is long. This deep, it is recorded in full.
const MAX_DEPTH: usize = 128;

/// Sorted input of this length takes 50 million comparisons.
const MAX_NUMBERS: usize = 10_000;

/// Explains the sorting of `keys`, whose numbers `spell` writes.
pub(crate) fn explain(
    keys: Vec<i128>,
    spell: &dyn Fn(i128) -> String,
    depth: Option<usize>,
) -> Result<Explained, Error> {
    if keys.len() > MAX_NUMBERS {
        return Err(Error::invalid(format!(
            "quicksort is explained for up to {MAX_NUMBERS} numbers"
        )));
    }
    let ((), recording) = record(|fork| textbook(fork, &mut keys.clone()));
    if recording.levels().len() > MAX_DEPTH {
        return Err(Error::invalid(format!(
            "the calls nest deeper than the limit of {MAX_DEPTH}. Sorted or repeated numbers are \
             quicksort's worst case: try {MAX_DEPTH} of them or fewer"
        )));
    }
    let all = 0..keys.len();
    let scene = Scene {
        title: format!("Quicksort of {}", counted(all.end as u64, "number")),
        outcome: counted(recording.operations(), "comparison"),
        captions: vec![
            "Each call takes its last number as the pivot, and partitions the others around it \
             (Lomuto's method). The pointers i and j start at 0, the call's first number, and j \
             visits each number in turn. If that number is not larger than the pivot, it is swapped \
             with the one at i, and i moves on."
                .into(),
        ],
        footnote: "Each box shows what the call is given, and under that the numbers after its \
                   partition. The pivot is orange, and the numbers that go to its left are blue.",
        ..Scene::default()
    };
    let mut narrator = Narrator { scene, keys, spell, calls: Vec::new() };
    let first = Visit::first(&recording, depth);
    let root = narrator.open(None, first, all.clone());
    narrator.call(root, first, all.clone());

    let Narrator { mut scene, keys, calls, .. } = narrator;
    let sorted = Array(&|at| spell(keys[at])).list(all);
    scene.step(root, "every number is now in its place".into());
    scene.conclusions.push(format!("Sorted: {sorted}"));
    let explained = Explained::new(scene, recording.levels(), "comparisons", &raw(&calls));
    Ok(explained.with_answer(raw(&numbers(&keys, spell))))
}

struct Narrator<'a> {
    scene: Scene,
    /// As they stand after the steps so far.
    keys: Vec<i128>,
    spell: &'a dyn Fn(i128) -> String,
    calls: Vec<Value>,
}

impl Narrator<'_> {
    /// Adds the box of a call, with what it is given.
    fn open(&mut self, parent: Option<usize>, visit: Visit<'_>, range: Range<usize>) -> usize {
        let figure = self.scene.add_call(parent, visit);
        let given = match range.len() {
            0 => Row::Text("empty".into(), Tone::Faded),
            _ => {
                let spell = |at: usize| (self.spell)(self.keys[at]);
                Row::Cells("", Array(&spell).in_box(visit, range, None, &plain))
            }
        };
        self.scene.write(figure, 0, given);
        figure
    }

    fn call(&mut self, figure: usize, visit: Visit<'_>, range: Range<usize>) {
        let (Range { start, end }, comparisons) = (range.clone(), visit.call.operations);
        let pivot = (range.len() > 1).then(|| self.partition(figure, visit, range.clone()));
        self.calls.push(json!({
            "depth": visit.depth, "start": start, "split": pivot, "end": end, "comparisons": comparisons,
        }));
        let Some(pivot) = pivot else { return };
        if let [left, right] = visit.children()[..] {
            let low = self.open(Some(figure), left, start..pivot);
            let high = self.open(Some(figure), right, pivot + 1..end);
            self.call(low, left, start..pivot);
            self.call(high, right, pivot + 1..end);
        } else {
            self.keys[range.clone()].sort();
            let sorted = Array(&|at| (self.spell)(self.keys[at])).list(range);
            let cost = counted(visit.call.total - comparisons, "comparison");
            let words = format!("calls that are not shown sort both sides: {sorted} ({cost})");
            self.scene.step(figure, words);
        }
    }

    /// Makes the swaps of one partition, and returns where its pivot ends up.
    fn partition(&mut self, figure: usize, visit: Visit<'_>, range: Range<usize>) -> usize {
        let Self { scene, keys, spell, .. } = self;
        let (start, last) = (range.start, range.end - 1);
        let (pivot, mut i) = (spell(keys[last]), start);
        // The numbers before `low_end` are known to go left of the pivot.
        let tone = |low_end: usize, pivot_at: usize| {
            move |at| match at {
                _ if at == pivot_at => Tone::Marked,
                _ if at < low_end => Tone::Chosen,
                _ => Tone::Plain,
            }
        };
        let close_up = |name, keys: &[i128], (i, j): (usize, usize)| {
            let pointers = if i == j { vec![(j, "i j")] } else { vec![(j, "j"), (i, "i")] };
            let cells =
                Array(&|at| spell(keys[at])).near(range.clone(), j, &pointers, &tone(i, last));
            Row::Cells(name, cells)
        };
        let given = Array(&|at| spell(keys[at])).list(range.clone());
        let words = format!("partition {given} around the pivot {pivot}");
        scene.step(figure, words).panel(vec![close_up("", keys, (i, start))]);

        let shown = if range.len() <= WHOLE { WHOLE } else { FIRST_STEPS };
        for j in start..last {
            let (is_low, was_at) = (keys[j] <= keys[last], i);
            let before = (j - start < shown).then(|| close_up("before", keys, (i, j)));
            if is_low {
                keys.swap(i, j);
                i += 1;
            }
            let Some(before) = before else { continue };
            let number = spell(keys[if is_low { was_at } else { j }]);
            let (relation, result) = match is_low {
                false => ('>', format!("leave {number} where it is")),
                true if was_at == j => ('≤', format!("{number} is already at i, and i moves on")),
                true => ('≤', format!("swap {number} with {}, and i moves on", spell(keys[j]))),
            };
            let words =
                format!("i = {}, j = {}: {number} {relation} {pivot}", was_at - start, j - start);
            let panel = vec![before, close_up("after", keys, (i, j + 1))];
            scene.step(figure, words).result(result).panel(panel).indented();
        }
        if let Some(omitted @ 1..) = visit.call.operations.checked_sub(shown as u64) {
            scene.step(figure, format!("… and {}", counted(omitted, "more comparison"))).indented();
        }

        keys.swap(i, last);
        let (text, tone) = (|at: usize| spell(keys[at]), tone(i, i));
        let parts = [start..i, i..i + 1, i + 1..range.end].map(|part| Array(&text).list(part));
        let cells = Array(&text).near(range.clone(), i, &[(i, "i")], &tone);
        let step = scene.step(figure, format!("swap the pivot to i = {}", i - start)).indented();
        step.result(parts.join(" | ").trim().into()).panel(vec![Row::Cells("", cells)]);
        scene.write(figure, 1, Row::Cells("", Array(&text).in_box_around(visit, range, i, &tone)));
        scene.write(
            figure,
            2,
            Row::Text(counted(visit.call.operations, "comparison"), Tone::Faded),
        );
        i
    }
}
