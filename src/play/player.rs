//! One side of a Reversi match: one of our engines, or a command that is run for each move.

use std::fmt;
use std::time::{Duration, Instant};

use super::engine::Engine;
use super::limits;
use crate::algorithms::minimax::reversi::{Move, Position};
use crate::algorithms::minimax::{Game, Table};
use crate::error::Error;
use crate::harness::program::{Fault, Program, Values};
use crate::tokens::quote;
use crate::units;

/// What a command may have in braces.
pub(crate) const PLACEHOLDERS: [&str; 2] = ["board", "time"];

pub(crate) enum Player {
    Engine(Engine, Table),
    Command(Program),
}

/// What a player did on its turn.
pub(super) struct Turn {
    pub(super) chosen: Result<Move, Foul>,
    pub(super) taken: Duration,
    /// The depth of a search that the clock ended.
    pub(super) depth: Option<u32>,
}

/// Why a command forfeits a game.
pub(super) enum Foul {
    Late(Duration),
    /// With the last line of its standard error.
    Failed(Fault, Option<String>),
    /// The last line that it printed, if any, is not a move.
    NoMove(Option<String>),
    Illegal {
        named: String,
        legal: Vec<Move>,
    },
}

impl Player {
    /// Chooses among the moves of `position`, which has a disc to place. Our engines stop early
    /// enough by themselves, so only a command can be late.
    pub(super) fn choose(&mut self, position: &Position, time: Duration) -> Result<Turn, Error> {
        match self {
            Self::Engine(engine, table) => {
                let start = Instant::now();
                let found = (position.moves().count() > 1)
                    .then(|| engine.think(position, limits::in_time(start, time), table));
                let chosen = found.and_then(|found| found.best).or(position.moves().next());
                let depth = found.filter(|found| !found.solved).map(|found| found.depth);
                Ok(Turn { chosen: chosen.ok_or(Foul::NoMove(None)), taken: start.elapsed(), depth })
            }
            Self::Command(program) => {
                let values =
                    Values::default().with("board", position).with("time", time.as_millis());
                let reply = program.ask(values, &format!("{position}\n"), time)?;
                let chosen = match reply.fault {
                    Some(Fault::TimedOut(_)) => Err(Foul::Late(time)),
                    Some(fault) => Err(Foul::Failed(fault, last_line(&reply.errors))),
                    None if reply.elapsed > time => Err(Foul::Late(time)),
                    None => read_move(position, &reply.output),
                };
                Ok(Turn { chosen, taken: reply.elapsed, depth: None })
            }
        }
    }

    pub(super) fn forget_game(&mut self) {
        if let Self::Engine(_, table) = self {
            table.clear();
        }
    }
}

fn last_line(text: &str) -> Option<String> {
    text.lines().map(str::trim).rfind(|line| !line.is_empty()).map(String::from)
}

/// The move is the last line, so that a program may print what it likes before.
fn read_move(position: &Position, output: &str) -> Result<Move, Foul> {
    let line = last_line(output).ok_or(Foul::NoMove(None))?;
    let (named, legal) = (line.to_lowercase(), Vec::from_iter(position.moves()));
    match (legal.iter().find(|legal| legal.to_string() == named), named.as_bytes()) {
        (Some(&chosen), _) => Ok(chosen),
        (None, [b'a'..=b'z', b'0'..=b'9'] | b"pass") => Err(Foul::Illegal { named, legal }),
        (None, _) => Err(Foul::NoMove(Some(line))),
    }
}

impl fmt::Display for Foul {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Late(time) => {
                let time = units::seconds(time.as_secs_f64());
                write!(
                    f,
                    "it took longer than the time limit of {time}, which includes its start-up"
                )
            }
            Self::Failed(fault, None) => write!(f, "it {fault}"),
            Self::Failed(fault, Some(said)) => write!(f, "it {fault}, after writing `{said}`"),
            Self::NoMove(None) => f.write_str("it printed no move"),
            Self::NoMove(Some(line)) => {
                write!(f, "its last line, {}, is not a move such as f5", quote(line))
            }
            Self::Illegal { named, legal } => {
                let legal = legal.iter().map(Move::to_string).collect::<Vec<_>>().join(", ");
                write!(f, "it played {named}, which is illegal (it could play {legal})")
            }
        }
    }
}
