//! The input of `recurve explain`: read from the user or made, and handed to the family's narrator.

use std::fmt::Display;
use std::io::{self, BufRead, IsTerminal};
use std::ops::RangeInclusive;
use std::path::Path;
use std::sync::mpsc;
use std::time::Duration;

use super::{Args, Family};
use crate::algorithms::minimax::{Game, TicTacToe, reversi};
use crate::cli::failure::{Failure, Outcome};
use crate::cli::{output, source, tree};
use crate::explain::examples;
use crate::explain::exercise::within;
use crate::explain::explained::Explained;
use crate::explain::families::{
    board_game, closest_pair, fft, hanoi, karatsuba, max_subarray, mergesort, quicksort, selection,
    strassen,
};
use crate::explain::game_tree::Worked;
use crate::import::text::list::Numbers;
use crate::import::text::rows;
use crate::seeded::Seeded;

/// Far more than the most points, digits or entries that are explained.
const MAX_BYTES: u64 = 1 << 20;

/// The made inputs from which the one with the most steps is taken.
const DRAWS: usize = 10;

/// A script may leave its standard input open and never write to it.
const WAIT_FOR_PIPE: Duration = Duration::from_secs(2);

pub(super) fn explain(args: &Args) -> Outcome<Explained> {
    let is_game = matches!(args.family, Family::Tictactoe | Family::Reversi);
    let describes_input = args.seed.is_some() || args.size.is_some() && !is_game;
    if describes_input && args.file.is_some() {
        return Err(Failure::usage(
            "--size is the size of a random input, so it does not go with a file",
        ));
    }
    if let Some(file) = args.file.as_ref().filter(|file| *file != Path::new("-") && !file.exists())
    {
        let why = "there is no such file. To give the input itself, pipe it in with echo";
        return Err(source::failure(Some(file), why));
    }
    if args.file.is_some() || !describes_input && is_piped() {
        return Input { args, random: None }.explain();
    }
    let seed = args.seed.unwrap_or(1);
    let mut input = Input { args, random: Some(Seeded::new(seed)) };
    let mut explained = input.explain()?;
    // These often end early by luck, with the first pivot, an empty strip or a winning move.
    if matches!(args.family, Family::Selection | Family::ClosestPair | Family::Tictactoe)
        && args.size.is_none_or(|size| size <= if is_game { 5 } else { 64 })
    {
        for _ in 1..DRAWS {
            let other = input.explain()?;
            explained = std::cmp::max_by_key(other, explained, |found| found.scene.steps.len());
        }
    }
    if args.family != Family::Hanoi {
        explained.scene.captions.push(format!("This is a random input, from the seed {seed}."));
    }
    Ok(explained)
}

/// Whether something arrives on standard input. It stays there to be read.
fn is_piped() -> bool {
    if io::stdin().is_terminal() {
        return false;
    }
    let (tell, told) = mpsc::channel();
    std::thread::spawn(move || {
        tell.send(io::stdin().lock().fill_buf().is_ok_and(|start| !start.is_empty()))
    });
    told.recv_timeout(WAIT_FOR_PIPE).unwrap_or_else(|_| {
        output::note(
            "note: nothing came on standard input, so a random input is used. To wait, give - as FILE",
        );
        false
    })
}

struct Input<'a> {
    args: &'a Args,
    /// Present if the input is to be made.
    random: Option<Seeded>,
}

impl Input<'_> {
    fn explain(&mut self) -> Outcome<Explained> {
        let Args { family, rank, ref file, ref drawings, .. } = *self.args;
        let (depth, refuse) =
            (drawings.depth, |why: &dyn Display| source::failure(file.as_deref(), why));
        let is_made = self.random.is_some();
        let explained = match family {
            Family::Mergesort | Family::Quicksort | Family::Selection => {
                let (keys, places) = self.numbers(&examples::keys)?;
                let spell = |key| fixed_point(key, places);
                match family {
                    Family::Mergesort => Ok(mergesort::explain(keys, &spell, depth)),
                    Family::Quicksort => quicksort::explain(keys, &spell, depth),
                    _ => selection::explain(keys, &spell, rank, depth),
                }
            }
            Family::MaxSubarray => {
                let (units, places) = self.numbers(&|random, n| {
                    examples::gains(random, n).into_iter().map(i128::from).collect()
                })?;
                let values: Result<Vec<i64>, _> = units.into_iter().map(i64::try_from).collect();
                let values =
                    values.map_err(|_| refuse(&"a number has more than the limit of 18 digits"))?;
                let explained =
                    max_subarray::explain(&values, &|sum| fixed_point(sum, places), depth);
                Ok(explained.ok_or_else(|| refuse(&"there are no numbers"))?)
            }
            Family::Fft => {
                let (units, places) = self.numbers(&|random, n| {
                    examples::digits(random, n, false)
                        .into_iter()
                        .map(|digit| digit as i128)
                        .collect()
                })?;
                let signal =
                    units.into_iter().map(|units| units as f64 / 10f64.powi(places as i32));
                fft::explain(&Vec::from_iter(signal), depth)
            }
            Family::Hanoi => {
                let disks = self.get((3, 0..=64), &|_, n| n as u32, &|text| {
                    let mut lines = text
                        .lines()
                        .map(str::trim)
                        .filter(|line| !line.is_empty() && !line.starts_with('#'));
                    let only = lines.next().filter(|_| lines.next().is_none());
                    only.and_then(|line| line.parse().ok())
                        .ok_or("expected the number of disks alone".into())
                })?;
                Ok(hanoi::explain(disks, 3, depth).map_err(|error| refuse(&error))?)
            }
            Family::Karatsuba => {
                let make = |random: &mut Seeded, n| [(); 2].map(|()| examples::factor(random, n));
                let [a, b] = self.get((4, 1..=karatsuba::MAX_DIGITS), &make, &|text| {
                    said(rows::factors(text))
                })?;
                karatsuba::explain([&a, &b], depth)
            }
            Family::Strassen => {
                let make = |random: &mut Seeded, n| (n, examples::digits(random, 2 * n * n, true));
                let (side, entries) = self
                    .get((2, 1..=strassen::MAX_SIDE), &make, &|text| said(rows::matrices(text)))?;
                let (a, b) = entries.split_at(side * side);
                strassen::explain(side, a, b, depth)
            }
            Family::ClosestPair => {
                let points =
                    self.get((10, 2..=closest_pair::MAX_POINTS), &examples::points, &|text| {
                        said(rows::points(text))
                    })?;
                closest_pair::explain(&points, depth)
            }
            Family::GameTree => return self.game_tree(),
            Family::Tictactoe => {
                let moves = self.size(3, 1..=9)?;
                let board = self.board(&TicTacToe::THREE_BY_THREE, 9 - moves)?;
                // Each further move on an empty 4×4 board takes ten times as long.
                let most = if board.plies_left() > 9 { 5 } else { 9 };
                let scoring = "A full line is worth 100 points. On a 4×4 board, three in a line are \
                               worth 1 point. A board's value is the points of MAX minus those of MIN.";
                Ok(board_game::explain(
                    ("tic-tac-toe", scoring),
                    board.x_to_move(),
                    &board,
                    self.size(most, 1..=most)? as u32,
                    depth,
                ))
            }
            Family::Reversi => {
                let scoring = "A board's value is the discs of MAX minus those of MIN. X is black.";
                let (moves, board) =
                    (self.size(2, 1..=5)?, self.board(&reversi::Position::START, 2)?);
                Ok(board_game::explain(
                    ("Reversi", scoring),
                    board.black_to_move(),
                    &board,
                    moves as u32,
                    depth,
                ))
            }
        };
        explained.map_err(|error| if is_made { error.into() } else { refuse(&error) })
    }

    fn size(&self, default: usize, limits: RangeInclusive<usize>) -> Outcome<usize> {
        Ok(within("--size", self.args.size.unwrap_or(default), limits)?)
    }

    /// What `make` gives for a size within the limits, or what `read` finds in the user's text.
    fn get<T>(
        &mut self,
        (default, limits): (usize, RangeInclusive<usize>),
        make: &dyn Fn(&mut Seeded, usize) -> T,
        read: &dyn Fn(&str) -> Result<T, String>,
    ) -> Outcome<T> {
        let (size, file) = (self.size(default, limits)?, self.args.file.as_deref());
        match &mut self.random {
            Some(random) => Ok(make(random, size)),
            None => {
                read(&source::read_text(file, MAX_BYTES)?).map_err(|why| source::failure(file, why))
            }
        }
    }

    /// A list of numbers in units of their last decimal place, and how many places that is.
    fn numbers(
        &mut self,
        make: &dyn Fn(&mut Seeded, usize) -> Vec<i128>,
    ) -> Outcome<(Vec<i128>, usize)> {
        let size = self.size(8, 1..=mergesort::MAX_ANSWER)?;
        match &mut self.random {
            Some(random) => Ok((make(random, size), 0)),
            None => read_units(self.args),
        }
    }

    /// The user's position, or one that is so many random `moves` from the `start`.
    fn board<G: Game + Clone + std::str::FromStr<Err: Display>>(
        &mut self,
        start: &G,
        moves: usize,
    ) -> Outcome<G> {
        self.get((1, 1..=9), &|random, _| examples::position(random, start, moves), &|text| {
            said(text.parse())
        })
    }

    fn game_tree(&mut self) -> Outcome<Explained> {
        let (leaves, file) = (self.size(8, 2..=1024)?, self.args.file.as_deref());
        let worked = match &mut self.random {
            Some(_) if !leaves.is_power_of_two() => {
                return Err(Failure::usage(format!(
                    "--size counts the leaves of a binary tree, and {leaves} is no power of two"
                )));
            }
            Some(random) => {
                Worked::new(examples::tree(random, leaves.ilog2() as usize, 2), Default::default())
            }
            None => {
                let (tree, rules) =
                    tree::read(file, self.args.reading.column.as_deref(), None, None)?;
                Worked::new(tree, rules)
            }
        };
        worked.explained(self.args.drawings.depth).map_err(|error| source::failure(file, error))
    }
}

fn said<T>(result: Result<T, impl Display>) -> Result<T, String> {
    result.map_err(|error| error.to_string())
}

/// The user's list of numbers in units of their last decimal place, and how many places that is.
fn read_units(args: &Args) -> Outcome<(Vec<i128>, usize)> {
    fn texts<T: ToString>(values: &[T]) -> Vec<String> {
        values.iter().take(mergesort::MAX_ANSWER + 1).map(T::to_string).collect()
    }
    let file = args.file.as_deref();
    let texts = match source::read_numbers(file, &args.reading)? {
        Numbers::I32(values) => texts(&values),
        Numbers::I64(values) => texts(&values),
        Numbers::I128(values) => texts(&values),
        Numbers::F64(values) => texts(&values),
        Numbers::Scaled(all, exponent) => all
            .into_iter()
            .map(|units| crate::import::text::decimal::Decimal { units, exponent }.to_string())
            .collect(),
    };
    if texts.is_empty() {
        return Err(source::failure(file, "there are no numbers"));
    }
    if texts.len() > mergesort::MAX_ANSWER {
        return Err(source::failure(
            file,
            format!("there are more than the limit of {} numbers", mergesort::MAX_ANSWER),
        ));
    }
    let parts = Vec::from_iter(texts.iter().map(|text| text.split_once('.').unwrap_or((text, ""))));
    let places = parts.iter().map(|(_, fraction)| fraction.len()).max().unwrap_or(0);
    let units =
        parts.iter().map(|(whole, fraction)| format!("{whole}{fraction:0<places$}").parse());
    let units: Result<_, _> = units.collect();
    Ok((
        units
            .map_err(|_| source::failure(file, "together the numbers need more than 38 digits"))?,
        places,
    ))
}

fn fixed_point(units: i128, places: usize) -> String {
    let digits = format!("{:0>1$}", units.unsigned_abs(), places + 1);
    let (whole, fraction) = digits.split_at(digits.len() - places);
    let sign = if units < 0 { "-" } else { "" };
    match fraction.trim_end_matches('0') {
        "" => format!("{sign}{whole}"),
        fraction => format!("{sign}{whole}.{fraction}"),
    }
}
