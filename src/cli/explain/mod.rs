//! `recurve explain`, and the flags with which other commands explain themselves.

mod input;
mod options;

use std::path::PathBuf;

use clap::ValueEnum;
pub(super) use options::{Drawings, Options, Rest};
use serde::Serialize;
use serde_json::value::RawValue;
use serde_json::{Value, json};

use super::failure::{Failure, Outcome};
use super::{output, source};
use crate::explain::render::{html, svg, text};
use crate::explain::scene::Step;

/// Show how an algorithm works, step by step, on your input or on a small random one
///
/// The steps are printed as text. --svg also draws the tree of calls, and --html writes a page that
/// steps through it.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  recurve explain quicksort
  recurve explain closest-pair --size 12 --seed 3 --html steps.html
  echo '1234 5678' | recurve explain karatsuba
  recurve explain selection numbers.txt --rank 0 --svg least.svg")]
pub(super) struct Args {
    /// The algorithm
    #[arg(ignore_case = true)]
    family: Family,
    /// The input, or - for standard input [default: what is piped in, or else a random input]
    file: Option<PathBuf>,
    /// The size of the random input. For a board game, it is the number of moves to look ahead
    #[arg(long, value_name = "N")]
    size: Option<usize>,
    /// Another seed gives another random input [default: 1]
    #[arg(long, value_name = "S", conflicts_with = "file")]
    seed: Option<u64>,
    /// For selection: the place in sorted order to find, counted from 0 [default: the median]
    #[arg(long, value_name = "K")]
    rank: Option<usize>,
    #[command(flatten)]
    reading: source::Reading,
    #[command(flatten)]
    drawings: Drawings,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Family {
    /// Reads a list of numbers
    #[value(alias = "subarray")]
    MaxSubarray,
    /// Reads a list of numbers
    #[value(alias = "sort")]
    Mergesort,
    /// Reads the number of disks
    Hanoi,
    /// Alpha-beta; reads nested lists such as [[3,12],[2,4]]
    #[value(alias = "tree")]
    GameTree,
    /// Minimax; reads a board such as xo..x...o
    Tictactoe,
    /// Minimax; reads the moves so far, such as f5d6
    Reversi,
    /// Reads a list of numbers
    Quicksort,
    /// Quickselect; reads a list of numbers
    #[value(alias = "quickselect")]
    Selection,
    /// Reads two whole numbers
    Karatsuba,
    /// Reads two square matrices, one row in each line or pair of brackets
    Strassen,
    /// Reads a list of 1, 2, 4, 8, … real numbers
    Fft,
    /// Reads points, one x and y in each line or pair of brackets
    ClosestPair,
}

#[derive(Serialize)]
struct Document<'a> {
    family: &'a str,
    answer: Option<&'a RawValue>,
    steps: Vec<Value>,
    explanation: &'a RawValue,
}

pub(super) fn run(args: Args, json: bool) -> Outcome {
    args.drawings.check(args.file.as_deref(), json.then_some("--json"))?;
    if args.rank.is_some() && args.family != Family::Selection {
        return Err(Failure::usage("--rank goes with `explain selection`"));
    }
    let explained = input::explain(&args)?;
    let scene = &explained.scene;
    match (args.drawings.write(&|| Ok(svg(scene)), &|| Ok(html(scene)))?, json) {
        (true, _) => Ok(()),
        (false, false) => output::line(text(scene)),
        (false, true) => {
            let step = |step: &Step| json!({ "text": step.words, "result": step.result });
            output::json(&Document {
                family: args.family.to_possible_value().expect("none is skipped").get_name(),
                answer: explained.answer.as_deref(),
                steps: scene.steps.iter().map(step).collect(),
                explanation: &explained.json,
            })
        }
    }
}
