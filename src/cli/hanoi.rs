//! `recurve hanoi`.

use std::io::{self, Write};
use std::num::IntErrorKind;
use std::ops::RangeInclusive;

use serde::Serialize;
use serde_json::value::RawValue;

use super::explain::{self, Rest};
use super::failure::{Failure, Outcome};
use super::output;
use crate::algorithms::hanoi::{self, FrameStewart, MAX_DISKS, MAX_PEGS, Move, letter};
use crate::explain::explained::last_member;
use crate::explain::families;

/// With an explanation, a list of more moves than this is left out, since it could be endless in
/// practice.
const MAX_EXPLAINED_MOVES: u64 = 1023;

/// Print the moves of the Towers of Hanoi
///
/// The tower goes from the first peg, A, to the last. Each line is a move: the disk (1 is the
/// smallest), the peg that it leaves and the peg that it lands on.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  recurve hanoi 3                          all seven moves
  recurve hanoi 3 --explain                the calls, and the pegs after each move
  recurve hanoi 40 | head                  the first ten of a trillion
  recurve hanoi 64 --pegs 4 --count        how much a fourth peg saves
  recurve hanoi 64 --nth 2^63 --position   the middle move, and the pegs after it")]
pub(super) struct Args {
    /// The height of the tower, 0 to 64
    #[arg(allow_negative_numbers = true, value_parser = |text: &str| within(text, 0..=MAX_DISKS, "disks"))]
    disks: u32,
    /// The number of pegs, 3 to 26; more than 3 use the Frame–Stewart algorithm
    #[arg(long, value_name = "P", default_value_t = 3, allow_negative_numbers = true)]
    #[arg(value_parser = |text: &str| within(text, 3..=MAX_PEGS, "pegs"))]
    pegs: u32,
    /// Print the number of moves instead of the moves
    #[arg(long, conflicts_with = "explain")]
    count: bool,
    /// Print only move K, counted from 1 (such as 1000 or 2^40)
    #[arg(long, value_name = "K", allow_negative_numbers = true, value_parser = move_number)]
    #[arg(conflicts_with = "explain")]
    nth: Option<u64>,
    /// Also print each peg's disks after move K, from the bottom up
    #[arg(long, requires = "nth")]
    position: bool,
    #[command(flatten)]
    explaining: explain::Options,
}

fn within(text: &str, limits: RangeInclusive<u32>, what: &str) -> Result<u32, String> {
    let number = text.trim().parse().ok().filter(|number| limits.contains(number));
    let (least, most) = limits.into_inner();
    number.ok_or_else(|| format!("expected {least} to {most} {what}, which is the limit"))
}

fn move_number(text: &str) -> Result<u64, String> {
    let number = match text.trim().strip_prefix("2^") {
        Some(power) => power.parse().map(|power| 2u64.checked_pow(power)),
        None => text.trim().parse().map(Some),
    };
    match number {
        Ok(Some(number)) => Ok(number),
        Err(error) if *error.kind() != IntErrorKind::PosOverflow => {
            Err("expected the number of a move, counted from 1, such as 1000 or 2^40".into())
        }
        _ => Err(format!("the limit is {}, the last move of {MAX_DISKS} disks", u64::MAX)),
    }
}

/// What `--count` and `--nth` ask for.
#[derive(Serialize)]
struct Answer {
    disks: u32,
    pegs: u32,
    count: u64,
    #[serde(flatten)]
    nth: Option<Nth>,
    #[serde(skip_serializing_if = "Option::is_none")]
    explanation: Option<Box<RawValue>>,
}

#[derive(Serialize)]
struct Nth {
    nth: u64,
    #[serde(rename = "move")]
    step: Step,
    position: Vec<Vec<u32>>,
}

#[derive(Serialize)]
struct Step {
    disk: u32,
    from: char,
    to: char,
}

impl From<Move> for Step {
    fn from(step: Move) -> Self {
        Self { disk: step.disk(), from: letter(step.from()), to: letter(step.to()) }
    }
}

pub(super) fn run(args: Args, json: bool) -> Outcome {
    let Args { disks, pegs, .. } = args;
    let solution = FrameStewart::new(disks, pegs).map_err(Failure::usage)?;
    let count = solution.move_count();
    let jump = |number| -> Result<_, hanoi::Error> {
        Ok((number, solution.nth_move(number)?, solution.position(number)?))
    };
    let nth = args.nth.map(jump).transpose().map_err(Failure::usage)?;
    args.explaining.check(None, json)?;
    let explain = |depth| families::hanoi::explain(disks, pegs, depth).map_err(Failure::usage);
    let Rest::Answer(explanation) = args.explaining.deliver(json, &explain)? else { return Ok(()) };

    let lists = !args.count && nth.is_none();
    let is_left_out = lists && args.explaining.is_wanted() && count > MAX_EXPLAINED_MOVES;
    if is_left_out {
        output::note(
            "note: only the number of moves is printed. To list them all, leave out --explain, --svg and --html",
        );
    } else if lists {
        // Counting in binary is several times as quick as following the plan.
        return match pegs {
            3 => {
                list(&args, json, count, explanation, hanoi::moves(disks).map_err(Failure::usage)?)
            }
            _ => list(&args, json, count, explanation, solution.moves()),
        };
    }
    if json {
        let nth = nth.map(|(nth, step, position)| Nth {
            nth,
            step: step.into(),
            position: (0..pegs).map(|peg| position.disks_on(peg)).collect(),
        });
        return output::json(&Answer { disks, pegs, count, nth, explanation });
    }
    if args.count || is_left_out {
        output::line(count)?;
    }
    match nth {
        Some((_, step, position)) if args.position => output::line(format!("{step}\n{position}")),
        Some((_, step, _)) => output::line(step),
        None => Ok(()),
    }
}

/// Prints the moves as they are made: there may be far more than any memory holds.
fn list(
    args: &Args,
    json: bool,
    count: u64,
    explanation: Option<Box<RawValue>>,
    mut moves: impl Iterator<Item = Move>,
) -> Outcome {
    let Args { disks, pegs, .. } = *args;
    output::stream(|out| {
        if !json {
            return write_each::<8>(out, pegs, moves, |step| Ok(format!("{step}\n")));
        }
        let object = |step: Move| serde_json::to_string(&Step::from(step));
        write!(out, r#"{{"disks":{disks},"pegs":{pegs},"count":{count},"moves":["#)?;
        if let Some(first) = moves.next() {
            write!(out, "\n{}", object(first)?)?;
        }
        write_each::<40>(out, pegs, moves, |step| Ok(format!(",\n{}", object(step)?)))?;
        writeln!(out, "]{}}}", last_member(explanation.as_deref()))
    })
}

/// Spells each distinct move once, in at most `WIDTH` bytes, and copies it from then on.
fn write_each<const WIDTH: usize>(
    out: &mut dyn Write,
    pegs: u32,
    moves: impl Iterator<Item = Move>,
    spell: impl Fn(Move) -> io::Result<String>,
) -> io::Result<()> {
    const CHUNK: usize = 1 << 16;
    let mut spellings = vec![([0; WIDTH], 0); (MAX_DISKS * pegs * pegs) as usize];
    let (mut chunk, mut used) = (vec![0; CHUNK + WIDTH], 0);
    for step in moves {
        let index = ((step.disk() - 1) * pegs + step.from()) * pegs + step.to();
        let (bytes, length) = &mut spellings[index as usize];
        if *length == 0 {
            let text = spell(step)?;
            *length = text.len();
            bytes[..*length].copy_from_slice(text.as_bytes());
        }
        // A copy of fixed width is an instruction or two; the next one overwrites the excess.
        chunk[used..used + WIDTH].copy_from_slice(bytes);
        used += *length;
        if used >= CHUNK {
            out.write_all(&chunk[..used])?;
            used = 0;
        }
    }
    out.write_all(&chunk[..used])
}
