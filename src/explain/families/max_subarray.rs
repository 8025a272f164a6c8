//! The maximum subarray explained: the best on the left, on the right and across each cut.

use std::ops::Range;

use serde::Serialize;
use serde_json::value::RawValue;

use super::array::{Array, WHOLE, halves};
use crate::algorithms::fork::{Recording, record};
use crate::algorithms::max_subarray::{Element, Subarray, textbook};
use crate::explain::calls::Visit;
use crate::explain::explained::{Explained, json_number, raw};
use crate::explain::scene::{Row, Scene, Style, Tone, counted};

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
        running_sum: &|cut, at| {
            let (mut leftward, mut rightward) = ((at..cut).rev(), cut..=at);
            let scan: &mut dyn Iterator<Item = usize> =
                if at < cut { &mut leftward } else { &mut rightward };
            spell(
                scan.map(|at| values[at].widen())
                    .reduce(|sum, value| sum + value)
                    .expect("`at` is in it"),
            )
        },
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
    /// Outward from the cut, to the left and to the right. A long call has none.
    running_sums: Option<[Vec<Box<RawValue>>; 2]>,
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
    /// The sum of the values from a cut outward, up to and including the one at an index.
    running_sum: &'a dyn Fn(usize, usize) -> String,
    /// What a call compared, from the left: its left half, the cut, its right half.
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
        scene.title = format!("Maximum subarray of {}", counted(length as u64, "number"));
        scene.outcome = format!("sum {}", on_range(best));
        scene.captions.push(
            "The best range lies in the left half, in the right half or across the cut. To find the \
             best one across, a call adds up the numbers from the cut outward, and keeps the largest \
             running sum on each side. Of equal sums the one that starts first wins. A range such as \
             2..5 has the positions 2, 3 and 4, counted from 0."
                .into(),
        );
        let numbers = values.list(best.range.clone());
        scene.conclusions.push(format!("Best: sum {} ({numbers})", on_range(best)));
        scene.footnote = "Each box shows a call's numbers with its best range shaded, under them the \
                          running sums from its cut, and then the three sums that it compares. Thick \
                          lines lead down to the answer.";
        Explained::new(scene, recording.levels(), "additions", &raw(&calls))
            .with_answer(raw(&Candidate::from(best)))
    }

    /// Adds the box of a call, with what it is given.
    fn open(&mut self, parent: Option<usize>, visit: Visit<'_>, range: Range<usize>) -> usize {
        let figure = self.scene.add_call(parent, visit);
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

    /// Describes the call that returned `best`, and returns the figures on the way down to that
    /// range.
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
            running_sums: None,
            winner: None,
            best: best.into(),
        });
        let shown = halves(visit, &range).zip((self.candidates)(visit));
        let Some(((cut, [low, high]), [left, across, right])) = shown else {
            if visit.is_cut() {
                let words = format!("{range:?}: solved by calls that are not shown");
                self.scene.step(figure, words).result = format!("the best is {}", on_range(best));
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

        let running_sum = self.running_sum;
        let sum_at = |at| running_sum(cut, at);
        let ends = [across.range.start, across.range.end - 1];
        let is_largest = |at| if ends.contains(&at) { Tone::Marked } else { Tone::Faded };
        let scans: [(_, usize, &dyn Fn(usize) -> usize); 2] = [
            ("left", cut - start, &|step| cut - 1 - step),
            ("right", end - cut, &|step| cut + step),
        ];
        for ((side, length, place), largest) in scans.into_iter().zip(ends) {
            // The right side has no sums yet while the left is scanned.
            let is_scanned = |at: usize| at < cut || side == "right";
            let known = |at| if is_scanned(at) { sum_at(at) } else { String::new() };
            let sums = Array(&known).around_cut(start..end, cut, &|at| {
                if is_scanned(at) { is_largest(at) } else { Tone::Faded }
            });
            let numbers = values.around_cut(start..end, cut, &|_| Tone::Plain);
            let listed = Array(&|step| sum_at(place(step))).list(0..length);
            let step = self.scene.step(figure, format!("running sums to the {side}: {listed}"));
            step.result(format!("the largest is {}", sum_at(largest))).indented();
            step.panel(vec![Row::Grid(vec![("numbers".into(), numbers), ("sums".into(), sums)])]);
        }
        let (before, after) = (values.list(ends[0]..cut), values.list(cut..ends[1] + 1));
        let step =
            self.scene.step(figure, format!("the best across the cut is {before} | {after}"));
        step.result(
            format!("{} + {} = {}", sum_at(ends[0]), sum_at(ends[1]), across.sum)
                .replace("+ -", "- "),
        );
        step.panel(vec![close_up("across", &across.range)]).indented();
        self.calls[place].running_sums = (range.len() <= WHOLE).then(|| {
            scans.map(|(_, length, place)| {
                (0..length).map(|step| json_number(sum_at(place(step)))).collect()
            })
        });

        let named = [("left", &left), ("right", &right), ("across", &across)];
        let (winner, below) = match &best.range {
            best if *best == left.range => ("left", to_left),
            best if *best == right.range => ("right", to_right),
            _ => ("across", Vec::new()),
        };
        let sums = named.map(|(name, found)| format!("{name} {}", found.sum));
        let step = self.scene.step(figure, format!("{range:?}: {}", sums.join(", ")));
        step.result = format!("{winner} wins: {}", on_range(best));
        step.panel = named.map(|(name, found)| close_up(name, &found.range)).into();
        let numbers = values.in_box(visit, range.clone(), Some(cut), &|at| tone(&best.range, at));
        let scanned = Array(&sum_at).in_box(visit, range, Some(cut), &is_largest);
        self.scene.write(
            figure,
            0,
            Row::Grid(vec![(String::new(), numbers), (String::new(), scanned)]),
        );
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
