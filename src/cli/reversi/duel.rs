//! `recurve reversi match`.

use std::time::{Duration, Instant};

use serde::Serialize;

use super::limits;
use super::player::Player;
use crate::algorithms::minimax::reversi::{Move, Position};
use crate::algorithms::minimax::{Game, Table};
use crate::cli::engine::{self, Resources};
use crate::cli::failure::Outcome;
use crate::cli::output;
use crate::seeded::Seeded;
use crate::suite::board_game::Variant;
use crate::units;

const MAX_GAMES: u32 = 10_000;
/// Gives 8,200 openings, and is too short for a game to end or a corner to fall.
const OPENING_PLIES: usize = 6;

/// Play two variants against each other
///
/// Each seeded opening is played twice, so that both players get both colours. The minimax and
/// alpha-beta players count discs; the tuned ones use the positional evaluation and the solver.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  recurve reversi match tuned minimax --games 40 --time 50ms
  recurve reversi match alpha-beta-par alpha-beta --threads 2 --seed 7")]
pub(super) struct Args {
    /// One player
    #[arg(ignore_case = true)]
    a: Variant,
    /// The other
    #[arg(ignore_case = true)]
    b: Variant,
    /// Games to play
    #[arg(long, value_name = "N", default_value = "10")]
    #[arg(value_parser = engine::between(1, MAX_GAMES))]
    games: u32,
    /// The time for each move
    #[arg(long, default_value = "50ms", value_parser = units::parse_duration)]
    time: Duration,
    /// Chooses the openings
    #[arg(long, value_name = "N", default_value = "1")]
    seed: u64,
    #[command(flatten)]
    resources: Resources,
}

#[derive(Serialize)]
struct Answer {
    /// A, then B.
    players: [Record; 2],
    games: Vec<Played>,
    seed: u64,
    time_s: f64,
}

#[derive(Default, Serialize)]
struct Record {
    variant: &'static str,
    wins: u32,
    draws: u32,
    losses: u32,
    /// A point for a win, and half for a draw.
    score: f64,
    /// Of the searches that the clock ended; `None` if there were none.
    mean_depth: Option<f64>,
    slowest_s: f64,
    late_moves: u32,
    #[serde(skip)]
    depths: Vec<u32>,
}

#[derive(Serialize)]
struct Played {
    a_is_black: bool,
    /// A's discs minus B's.
    margin: i64,
    transcript: String,
}

pub(super) fn run(args: Args, json: bool) -> Outcome {
    let variants = [args.a, args.b];
    let answer = args.resources.run(&variants, || {
        let table = |variant| args.resources.table(variant, limits::table_for(args.time));
        let mut seats = [Seat::new(args.a, table(args.a)?), Seat::new(args.b, table(args.b)?)];
        let (mut random, mut moves, mut games) = (Seeded::new(args.seed), Vec::new(), Vec::new());
        if !json {
            output::line(format_args!(
                "game  A plays  margin  ({} is A, {} is B)",
                args.a, args.b
            ))?;
        }
        for number in 1..=args.games {
            let a_is_black = number % 2 == 1;
            if a_is_black {
                moves = opening(&mut random);
            }
            let game = play(&mut seats, a_is_black, &moves, args.time);
            if !json {
                let colour = if a_is_black { "Black" } else { "White" };
                output::line(format_args!("{number:>4}  {colour:>7}  {:>+6}", game.margin))?;
            }
            games.push(game);
        }
        let players = seats.map(|seat| seat.record);
        Ok(Answer { players, games, seed: args.seed, time_s: args.time.as_secs_f64() })
    })?;
    if json { output::json(&answer) } else { output::line(standings(&answer.players)) }
}

fn opening(random: &mut Seeded) -> Vec<Move> {
    let mut position = Position::START;
    let next = || {
        let chosen = position.moves().nth(random.below(position.moves().count()))?;
        position = position.play(chosen);
        Some(chosen)
    };
    std::iter::from_fn(next).take(OPENING_PLIES).collect()
}

struct Seat {
    player: Player,
    table: Table,
    record: Record,
}

impl Seat {
    fn new(variant: Variant, table: Table) -> Self {
        let record = Record { variant: variant.name, ..Record::default() };
        Self { player: Player::new(variant), table, record }
    }

    fn choose(&mut self, position: &Position, time: Duration) -> Option<Move> {
        if position.moves().count() < 2 {
            return position.moves().next();
        }
        let start = Instant::now();
        let found = self.player.think(position, limits::in_time(start, time), &mut self.table);
        let (taken, record) = (start.elapsed(), &mut self.record);
        record.slowest_s = record.slowest_s.max(taken.as_secs_f64());
        record.late_moves += u32::from(taken > time);
        record.depths.extend((!found.solved).then_some(found.depth));
        found.best
    }

    fn end_game(&mut self, margin: i64) {
        let record = &mut self.record;
        match margin {
            1.. => record.wins += 1,
            0 => record.draws += 1,
            _ => record.losses += 1,
        }
        record.score = f64::from(record.wins) + f64::from(record.draws) / 2.0;
        let (sum, searches) = (record.depths.iter().sum::<u32>(), record.depths.len());
        record.mean_depth = (searches > 0).then(|| f64::from(sum) / searches as f64);
        self.table.clear();
    }
}

fn play(seats: &mut [Seat; 2], a_is_black: bool, opening: &[Move], time: Duration) -> Played {
    let (mut position, mut transcript) = (Position::START, String::new());
    let mut opening = opening.iter().copied();
    let a_to_move = |position: &Position| position.black_to_move() == a_is_black;
    loop {
        let seat = &mut seats[usize::from(!a_to_move(&position))];
        let Some(chosen) = opening.next().or_else(|| seat.choose(&position, time)) else { break };
        if let Move::Place(square) = chosen {
            transcript += &square.to_string();
        }
        position = position.play(chosen);
    }
    let margin = if a_to_move(&position) { position.score() } else { -position.score() };
    seats[0].end_game(margin);
    seats[1].end_game(-margin);
    Played { a_is_black, margin, transcript }
}

fn standings(players: &[Record; 2]) -> String {
    let mut text =
        "\n   variant         wins  draws  losses   score  mean depth  slowest move  late"
            .to_owned();
    for (seat, record) in ['A', 'B'].iter().zip(players) {
        let Record { variant, wins, draws, losses, late_moves, .. } = record;
        let share = 100.0 * record.score / f64::from(wins + draws + losses);
        let depth = record.mean_depth.map_or("-".into(), |depth| format!("{depth:.1}"));
        let slowest = units::seconds(record.slowest_s);
        text += &format!(
            "\n{seat}  {variant:<14}  {wins:>4}  {draws:>5}  {losses:>6}  {share:>5.1}%  \
             {depth:>10}  {slowest:>12}  {late_moves:>4}"
        );
    }
    text
}
