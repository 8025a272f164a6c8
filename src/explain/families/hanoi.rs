//! The Towers of Hanoi explained: the tree of calls, and the pegs after each move.

use std::ops::Range;

use serde_json::{Value, json};

use crate::algorithms::fork::record;
use crate::algorithms::fork::recording::Level;
use crate::algorithms::hanoi::{self, FrameStewart, Move, Tower, letter};
use crate::explain::calls::{Visit, choose_depth};
use crate::explain::explained::{Explained, raw};
use crate::explain::scene::{Row, Scene, Shape, Tone, counted};

/// Explains how `disks` move from the first of `pegs` to the last.
pub(crate) fn explain(
    disks: u32,
    pegs: u32,
    depth: Option<usize>,
) -> Result<Explained, hanoi::Error> {
    let solution = FrameStewart::new(disks, pegs)?;
    let mut narrator = Narrator::new(disks, pegs, solution.move_count());
    if pegs > 3 || disks == 0 {
        let ((), recording) = record(|fork| solution.recurse(fork));
        narrator.call(None, Visit::first(&recording, depth));
        return Ok(narrator.finish(recording.levels()));
    }
    // No buffer holds the moves of a tall tower. But the top of its tree of calls is the tree of a
    // lower one, whose smallest disk stands for all that are left.
    let levels =
        Vec::from_iter((0..disks).map(|depth| Level { calls: 1 << depth, operations: 1 << depth }));
    let depth = choose_depth(&Vec::from_iter(levels.iter().map(|level| level.calls)), depth);
    let lower = depth as u32 + 1;
    let mut moves = vec![Move::default(); (1 << lower) - 1];
    let (outcome, recording) = record(|fork| hanoi::textbook(fork, lower, &mut moves));
    outcome?;
    narrator.hidden = disks - lower;
    narrator.call(None, Visit::first(&recording, Some(depth)));
    Ok(narrator.finish(&levels))
}

/// What a call is to do.
struct Task {
    disks: Range<u32>,
    from: u32,
    to: u32,
    moves: u64,
}

struct Narrator {
    scene: Scene,
    /// Each peg's disks from the bottom up, after the steps so far.
    stacks: Vec<Vec<u32>>,
    moves: u64,
    /// How many disks the recorded tower is lower than the real one.
    hidden: u32,
    calls: Vec<Value>,
}

impl Narrator {
    fn new(disks: u32, pegs: u32, moves: u64) -> Self {
        let method = match pegs {
            3 => {
                "A call parks all disks but its largest on the spare peg, moves the largest, and \
                  brings the others back onto it."
            }
            _ => {
                "A call parks its top disks using every peg, moves the rest with one peg fewer, \
                  and brings the parked ones back (Frame–Stewart)."
            }
        };
        let (tower, moves) = (counted(disks.into(), "disk"), counted(moves, "move"));
        let mut scene = Scene {
            title: format!("The Towers of Hanoi with {tower} on {pegs} pegs"),
            outcome: moves,
            captions: vec![format!(
                "{method} Disk 1 is the smallest, and the disks of a peg are listed from the bottom up."
            )],
            footnote: "Each box shows a call's task, its own move, and the pegs after that move. The \
                       moves are made from left to right.",
            ..Scene::default()
        };
        let mut stacks = vec![Vec::new(); pegs as usize];
        stacks[0].extend((1..=disks).rev());
        scene.start = vec![Row::Pegs { stacks: stacks.clone(), moved: 0..0, large: true }];
        Self { scene, stacks, moves: 0, hidden: 0, calls: Vec::new() }
    }

    fn finish(mut self, levels: &[Level]) -> Explained {
        let last = letter(self.stacks.len() as u32 - 1);
        self.scene
            .conclusions
            .push(format!("The tower is on {last} after {}.", counted(self.moves, "move")));
        Explained::new(self.scene, levels, "moves", &raw(&self.calls)).with_answer(raw(&self.moves))
    }

    fn task(&self, visit: Visit<'_>) -> Option<Task> {
        if let Some(&Tower { top, height, from, to, .. }) = visit.observed().next() {
            return Some(Task { disks: top..top + height, from, to, moves: visit.call.total });
        }
        let largest: &Move = visit.observed().next()?;
        let height = largest.disk() + self.hidden;
        let moves = u64::MAX >> (u64::BITS - height);
        Some(Task { disks: 1..height + 1, from: largest.from(), to: largest.to(), moves })
    }

    fn call(&mut self, parent: Option<usize>, visit: Visit<'_>) {
        let Some(task) = self.task(visit) else { return };
        let Task { ref disks, from, to, moves } = task;
        let figure = self.scene.add(parent, Shape::Card);
        let heading = format!("{}: {} → {}", name(disks), letter(from), letter(to));
        self.scene.write(figure, 0, Row::Text(heading, Tone::Plain));
        // It appears with its first step. The root is there from the start.
        self.scene.figures[figure].since += usize::from(parent.is_some());
        let place = self.calls.len();
        self.calls.push(json!({
            "depth": visit.depth, "disks": disks.len(), "top": disks.start,
            "from": letter(from), "to": letter(to), "moves": moves,
        }));

        let children = visit.children();
        if children.is_empty() {
            self.scene.figures[figure].hides_subtree = moves > 1;
            return self.shift(figure, place, &task);
        }
        let words = format!("to move {} from {} to {}:", name(disks), letter(from), letter(to));
        self.scene.step(figure, words).panel = vec![self.pegs(disks, true)];
        for (index, &child) in children.iter().enumerate() {
            // The textbook's call moves its largest disk itself, between its two calls.
            if index == 1 && visit.call.operations > 0 {
                self.shift(
                    figure,
                    place,
                    &Task { disks: disks.end - 1..disks.end, moves: 1, ..task },
                );
                self.scene.steps.last_mut().into_iter().for_each(|step| step.indent += 1);
            }
            self.call(Some(figure), child);
        }
    }

    /// Does `task` in one step: a move, or all those of a call whose own calls are not shown.
    fn shift(&mut self, figure: usize, place: usize, &Task { ref disks, from, to, moves }: &Task) {
        if moves == 0 {
            return;
        }
        let source = &mut self.stacks[from as usize];
        let lifted = source.split_off(source.len() - disks.len());
        self.stacks[to as usize].extend(lifted);
        let first = self.moves + 1;
        self.moves += moves;
        let number = match moves {
            1 => format!("move {first}"),
            _ => format!("moves {first} to {}", self.moves),
        };
        let words = format!("{number}: {} from {} to {}", name(disks), letter(from), letter(to));
        let pegs = (0..)
            .zip(&self.stacks)
            .map(|(peg, stack)| format!("{}:{}", letter(peg), listed(stack)));
        let (result, panel) = (Vec::from_iter(pegs).join(" | "), vec![self.pegs(disks, true)]);
        let step = self.scene.step(figure, words);
        (step.result, step.panel) = (result, panel);
        let number =
            if moves > 1 { counted(moves, "move") } else { format!("{number}: {}", name(disks)) };
        self.scene.write(figure, 1, Row::Text(number, Tone::Chosen));
        self.scene.write(figure, 2, self.pegs(disks, false));

        let call = &mut self.calls[place];
        (call["after_move"], call["position"]) = (self.moves.into(), json!(self.stacks));
    }

    fn pegs(&self, moved: &Range<u32>, large: bool) -> Row {
        Row::Pegs { stacks: self.stacks.clone(), moved: moved.clone(), large }
    }
}

fn name(disks: &Range<u32>) -> String {
    match disks.len() {
        0 => "no disks".into(),
        1 => format!("disk {}", disks.start),
        _ => format!("disks {}–{}", disks.start, disks.end - 1),
    }
}

/// A peg's disks, each after a space. A long run of neighbours is given by its ends.
fn listed(stack: &[u32]) -> String {
    let run = |run: &[u32]| match run {
        [largest, _, _, _, _, _, _, .., smallest] => format!(" {largest}…{smallest}"),
        _ => run.iter().map(|disk| format!(" {disk}")).collect(),
    };
    stack.chunk_by(|below, above| *below == above + 1).map(run).collect()
}
