//! `recurve reversi solve`.

use std::path::PathBuf;
use std::time::Instant;

use serde::Serialize;

use crate::algorithms::minimax::reversi::DISC;
use crate::algorithms::minimax::reversi::obf::{self, Problem};
use crate::algorithms::minimax::{Game, Limit};
use crate::cli::board_game::{self, Search};
use crate::cli::failure::{Failure, Outcome};
use crate::cli::{output, source};
use crate::play::engine::Engine;
use crate::play::limits;
use crate::suite::board_game::Variant;
use crate::units;

/// Some 200,000 positions with their answers.
const MAX_FILE: u64 = 32 << 20;

/// Solve endgames exactly, and check the file's answers
///
/// A line of an .obf file holds 64 squares from a1 to h8 (X black, O white, - empty), the side to
/// move, and perhaps answers: "; A2:+38; C7:+36;" or "; +38;". A transcript or a GGF game can
/// stand in for the squares.
/// A score is the final difference in discs for the side to move, with empty squares going to the
/// winner. The exit status is 1 if a score differs from the file's.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  recurve reversi solve fforum-1-19.obf
  recurve reversi solve fforum-40-59.obf --threads 2 --table 1G")]
pub(super) struct Args {
    /// The .obf file [default: standard input]
    file: Option<PathBuf>,
    #[command(flatten)]
    search: Search,
}

#[derive(Serialize)]
struct Answer {
    positions: Vec<Solution>,
    nodes: u64,
    seconds: f64,
}

#[derive(Serialize)]
struct Solution {
    value: i64,
    /// `None` if the game is over.
    best: Option<String>,
    nodes: u64,
    seconds: f64,
    line: usize,
    empties: u32,
    /// The file's score, if it gives one.
    expected: Option<i64>,
    /// Whether the score and the move agree with the file.
    correct: Option<bool>,
    #[serde(skip)]
    objection: Option<String>,
}

pub(super) fn run(args: Args, json: bool) -> Outcome {
    let (variant, name) = (args.search.variant(), source::name(args.file.as_deref()));
    let text = source::read_text(args.file.as_deref(), MAX_FILE)?;
    let problems = read(&text, variant).map_err(|why| Failure::usage(format!("{name}: {why}")))?;
    let positions = args.search.resources.run(&[variant], || {
        if !json {
            output::line("line  empties  best  score    nodes      time  check")?;
        }
        let mut solutions = Vec::new();
        for problem in &problems {
            let solution = solve(problem, &args.search)?;
            if !json {
                output::line(row(&solution))?;
            }
            solutions.push(solution);
        }
        Ok(solutions)
    })?;
    let nodes = positions.iter().map(|solution| solution.nodes).sum();
    let seconds = positions.iter().map(|solution| solution.seconds).sum();
    let answer = Answer { positions, nodes, seconds };
    if json { output::json(&answer) } else { output::line(summary(&answer)) }?;

    let objection =
        |s: &Solution| Some(format!("{name}: line {}: {}", s.line, s.objection.as_ref()?));
    let objections: Vec<String> = answer.positions.iter().filter_map(objection).collect();
    if objections.is_empty() { Ok(()) } else { Err(Failure::check(objections.join("\n"))) }
}

/// The whole file is checked before the first search, which may take long.
fn read(text: &str, variant: Variant) -> Result<Vec<Problem>, String> {
    let problems = obf::parse(text).map_err(|error| error.to_string())?;
    let reach = limits::reach(variant);
    let too_early = |p: &&Problem| p.position.empties() > reach && p.position.moves().count() > 0;
    match problems.iter().find(too_early) {
        Some(Problem { line, position, .. }) => Err(format!(
            "line {line}: {} empty squares, and the limit for {variant} is {reach}",
            position.empties()
        )),
        None if problems.is_empty() => Err("there are no positions".into()),
        None => Ok(problems),
    }
}

/// Each position starts with an empty table, so that its figures stand alone.
fn solve(problem: &Problem, search: &Search) -> Outcome<Solution> {
    let empties = problem.position.empties();
    let mut table = search.resources.table(search.variant(), 16 << empties.min(36))?;
    let start = Instant::now();
    let found = Engine::new(search.variant()).think(&problem.position, Limit::NONE, &mut table);
    let seconds = start.elapsed().as_secs_f64();
    let (value, expected) = (found.value / DISC, problem.expected());
    let objection = problem.objection(value, found.best);
    Ok(Solution {
        value,
        best: found.best.map(|best| best.to_string()),
        nodes: found.nodes,
        seconds,
        line: problem.line,
        empties,
        expected,
        correct: expected.map(|_| objection.is_none()),
        objection,
    })
}

fn row(solution: &Solution) -> String {
    let Solution { line, empties, value, .. } = solution;
    let best = solution.best.as_deref().unwrap_or("over");
    let (nodes, time) = (units::count(solution.nodes as f64), units::seconds(solution.seconds));
    let check = solution.correct.map_or("-", |correct| if correct { "ok" } else { "WRONG" });
    format!("{line:>4}  {empties:>7}  {best:>4}  {value:>+5}  {nodes:>7}  {time:>8}  {check}")
}

fn summary(Answer { positions, nodes, seconds }: &Answer) -> String {
    let checks = || positions.iter().filter_map(|solution| solution.correct);
    let verdict = match checks().count() {
        0 => "the file has no answers".into(),
        checked => {
            format!("{} of {checked} agree with the file", checks().filter(|&ok| ok).count())
        }
    };
    let speed = units::count(*nodes as f64 / seconds.max(1e-9));
    format!("\n{}, {speed} a second; {verdict}", board_game::effort(*nodes, *seconds))
}
