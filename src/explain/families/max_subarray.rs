//! The maximum subarray explained: the best on the left, on the right and across each cut.

use std::ops::Range;

use serde::Serialize;
use serde_json::value::RawValue;

use super::array::{Array, halves};
use crate::algorithms::fork::{Recording, record};
use crate::algorithms::max_subarray::{Element, Subarray, textbook};
use crate::explain::calls::Visit;
use crate::explain::explained::{Explained, json_number, raw};
use crate::explain::scene::{Row, Scene, Shape, Style, Tone};

/// A range, with its sum spelled out.
type Found = Subarray<String>;

/// Explains the search of `values`, whose sums `spell` writes. `None` if there are no values.
pub(crate) fn explain<T: Element>(
    values: &[T],
    spell: &dyn Fn(T::Sum) -> String,
    depth: Option<usize>,
) -> Option<Explained> {
    let (best, recording) = record(|fork| textbook(fork, values));
    let spelled = |Subarray { sum, range }| Found { sum: spell(sum), range };
    let narrator = Narrator {
        scene: Scene::default(),
        values: Array(&|at| spell(values[at].widen())),
        candidates: &|visit| Some(visit.observed::<[_; 3]>().next()?.clone().map(spelled)),
        calls: Vec::new(),
    };
    Some(narrator.explain(&recording, values.len(), &spelled(best?), depth))
}

#[derive(Serialize)]
struct Call {
    depth: usize,
    start: usize,
    #[serde(rename = "split")]
    cut: Option<usize>,
    end: usize,
    left: Option<Candidate>,
    right: Option<Candidate>,
    across: Option<Candidate>,
    winner: Option<&'static str>,
    best: Candidate,
}

#[derive(Serialize)]
struct Candidate {
    sum: Box<RawValue>,
    start: usize,
    end: usize,
}

impl From<&Found> for Candidate {
    fn from(Found { sum, range }: &Found) -> Self {
        Self { sum: json_number(sum.clone()), start: range.start, end: range.end }
    }
}

struct Narrator<'a> {
    scene: Scene,
    values: Array<'a>,
    /// What a call weighed, from the left: its left half, the cut, its right half.
    candidates: &'a dyn Fn(Visit<'_>) -> Option<[Found; 3]>,
    calls: Vec<Call>,
}

impl Narrator<'_> {
    fn explain(
        mut self,
        recording: &Recording,
        length: usize,
        best: &Found,
        depth: Option<usize>,
    ) -> Explained {
        let first = Visit::first(recording, depth);
        let root = self.open(None, first, 0..length);
        let path = self.call(root, first, 0..length, best);
        let Self { mut scene, values, calls, .. } = self;
        for figure in path {
            scene.figures[figure].style = (Style::Best, scene.steps.len());
        }
        scene.title = format!("Maximum subarray: sum {}", on_range(best));
        scene.captions.push(
            "The best range lies in the left half, in the right half or across the cut. Of equal \
             sums the one that starts first wins. Positions count from 0, and an end is excluded."
                .into(),
        );
        let numbers = values.list(best.range.clone());
        scene.conclusions.push(format!("Best: sum {} ({numbers})", on_range(best)));
        scene.footnote = "In a box: a call's numbers with its cut, its best range shaded, and the \
                          three sums that it weighs. Thick lines lead down to the answer.";
        Explained::new(scene, recording.levels(), "additions", &raw(&calls))
    }

    /// Adds the box of a call, with what it is given.
    fn open(&mut self, parent: Option<usize>, visit: Visit<'_>, range: Range<usize>) -> usize {
        let figure = self.scene.add(parent, Shape::Card);
        self.scene.figures[figure].hides_subtree = visit.is_cut();
        self.mark(figure, visit, range, &(0..0));
        figure
    }

    /// Writes the values of a call into its box, with the `chosen` ones marked.
    fn mark(
        &mut self,
        figure: usize,
        visit: Visit<'_>,
        range: Range<usize>,
        chosen: &Range<usize>,
    ) {
        let cut = halves(visit, &range).map(|(cut, _)| cut);
        let cells = self.values.in_box(visit, range, cut, &|at| tone(chosen, at));
        self.scene.write(figure, 0, Row::Cells("", cells));
    }

    /// Tells the call that returned `best`, and returns the figures on the way down to that range.
    fn call(
        &mut self,
        figure: usize,
        visit: Visit<'_>,
        range: Range<usize>,
        best: &Found,
    ) -> Vec<usize> {
        let (values, Range { start, end }, place) = (self.values, range.clone(), self.calls.len());
        let (depth, none) = (visit.depth, || None);
        self.calls.push(Call {
            depth,
            start,
            cut: None,
            end,
            left: none(),
            right: none(),
            across: none(),
            winner: None,
            best: best.into(),
        });
        let shown = halves(visit, &range).zip((self.candidates)(visit));
        let Some(((cut, [low, high]), [left, across, right])) = shown else {
            if visit.is_cut() {
                let words = format!("{range:?}: by calls not shown");
                self.scene.step(figure, words).aside = format!("the best is {}", on_range(best));
                self.scene.write(figure, 1, Row::Text(on_range(best), Tone::Chosen));
                self.mark(figure, visit, range, &best.range);
            }
            return vec![figure];
        };
        let close_up = |name, chosen: &Range<usize>| {
            Row::Cells(name, values.around_cut(start..end, cut, &|at| tone(chosen, at)))
        };

        let words =
            format!("{range:?}: cut {} | {}", values.list(start..cut), values.list(cut..end));
        self.scene.step(figure, words).panel = vec![close_up("", &(0..0))];
        let figures =
            (self.open(Some(figure), low, start..cut), self.open(Some(figure), high, cut..end));
        let to_left = self.call(figures.0, low, start..cut, &left);
        let to_right = self.call(figures.1, high, cut..end, &right);

        let (before, after) = (across.range.start..cut, cut..across.range.end);
        let (before, after) = (values.list(before), values.list(after));
        let words =
            format!("scan outward from the cut: {before} | {after} add up to {}", across.sum);
        let step = self.scene.step(figure, words);
        (step.indent, step.panel) = (step.indent + 1, vec![close_up("across", &across.range)]);

        let named = [("left", &left), ("right", &right), ("across", &across)];
        let (winner, below) = match &best.range {
            best if *best == left.range => ("left", to_left),
            best if *best == right.range => ("right", to_right),
            _ => ("across", Vec::new()),
        };
        let sums = named.map(|(name, found)| format!("{name} {}", found.sum));
        let step = self.scene.step(figure, format!("{range:?}: {}", sums.join(", ")));
        step.aside = format!("{winner} wins: {}", on_range(best));
        step.panel = named.map(|(name, found)| close_up(name, &found.range)).into();
        self.mark(figure, visit, range, &best.range);
        for (line, ((name, _), sum)) in (1..).zip(named.into_iter().zip(sums)) {
            let tone = if name == winner { Tone::Chosen } else { Tone::Plain };
            self.scene.write(figure, line, Row::Text(sum, tone));
        }

        let call = &mut self.calls[place];
        [call.left, call.right, call.across] = named.map(|(_, found)| Some(found.into()));
        (call.cut, call.winner) = (Some(cut), Some(winner));
        [vec![figure], below].concat()
    }
}

fn tone(chosen: &Range<usize>, index: usize) -> Tone {
    if chosen.contains(&index) { Tone::Chosen } else { Tone::Plain }
}

fn on_range(Found { sum, range }: &Found) -> String {
    format!("{sum} on {range:?}")
}
