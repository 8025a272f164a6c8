//! A Reversi match: the openings, the games, and each player's record.

use std::time::Duration;

use serde::Serialize;

use super::player::{Player, Turn};
use crate::algorithms::minimax::Game;
use crate::algorithms::minimax::reversi::{Move, Position};
use crate::error::Error;
use crate::seeded::Seeded;

/// Gives 8,200 openings, and is too short for a game to end or a corner to fall.
const OPENING_PLIES: usize = 6;
/// A forfeited game is lost by every disc.
const FORFEIT_MARGIN: i64 = 64;

pub(crate) struct Match {
    /// A, then B.
    players: [Player; 2],
    pub(crate) records: [Record; 2],
    pub(crate) games: Vec<Played>,
    time: Duration,
    random: Seeded,
    opening: Vec<Move>,
}

#[derive(Default, Serialize)]
pub(crate) struct Record {
    pub(crate) variant: String,
    pub(crate) wins: u32,
    pub(crate) draws: u32,
    /// Forfeits included.
    pub(crate) losses: u32,
    pub(crate) forfeits: u32,
    /// A point for a win, and half for a draw.
    pub(crate) score: f64,
    /// Of the searches that the clock ended; `None` if there were none.
    pub(crate) mean_depth: Option<f64>,
    pub(crate) slowest_s: f64,
    pub(crate) late_moves: u32,
    #[serde(skip)]
    depths: Vec<u32>,
}

#[derive(Serialize)]
pub(crate) struct Played {
    pub(crate) a_is_black: bool,
    /// A's discs minus B's.
    pub(crate) margin: i64,
    transcript: String,
    pub(crate) forfeit: Option<Forfeit>,
}

#[derive(Serialize)]
pub(crate) struct Forfeit {
    /// `A` or `B`.
    pub(crate) player: char,
    pub(crate) why: String,
    /// The position that the player was given.
    pub(crate) board: String,
}

impl Match {
    /// `time` is for each move, and `seed` chooses the openings.
    pub(crate) fn new(players: [Player; 2], names: [String; 2], time: Duration, seed: u64) -> Self {
        let records = names.map(|variant| Record { variant, ..Record::default() });
        let (games, random, opening) = (Vec::new(), Seeded::new(seed), Vec::new());
        Self { players, records, games, time, random, opening }
    }

    /// Plays the next game. Each opening is played twice, so that both players get both colours.
    pub(crate) fn play_game(&mut self) -> Result<&Played, Error> {
        let a_is_black = self.games.len().is_multiple_of(2);
        if a_is_black {
            self.opening = opening(&mut self.random);
        }
        let (mut position, mut transcript) = (Position::START, String::new());
        let mut opening = self.opening.iter().copied();
        let (margin, forfeit) = loop {
            let side = usize::from(position.black_to_move() != a_is_black);
            let for_a = |margin: i64| if side == 0 { margin } else { -margin };
            let chosen = match (opening.next(), position.moves().next()) {
                (_, None) => break (for_a(position.score()), None),
                (Some(forced), _) | (_, Some(forced @ Move::Pass)) => Ok(forced),
                _ => {
                    let turn = self.players[side].choose(&position, self.time)?;
                    self.records[side].add_turn(&turn, self.time);
                    turn.chosen
                }
            };
            match chosen {
                Ok(Move::Pass) => position = position.play(Move::Pass),
                Ok(chosen) => {
                    transcript += &chosen.to_string();
                    position = position.play(chosen);
                }
                Err(foul) => {
                    self.records[side].forfeits += 1;
                    let (player, why, board) =
                        (['A', 'B'][side], foul.to_string(), position.to_string());
                    break (for_a(-FORFEIT_MARGIN), Some(Forfeit { player, why, board }));
                }
            }
        };
        self.records[0].add_game(margin);
        self.records[1].add_game(-margin);
        self.players.iter_mut().for_each(Player::forget_game);
        Ok(self.games.push_mut(Played { a_is_black, margin, transcript, forfeit }))
    }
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

impl Record {
    fn add_turn(&mut self, turn: &Turn, time: Duration) {
        self.slowest_s = self.slowest_s.max(turn.taken.as_secs_f64());
        self.late_moves += u32::from(turn.taken > time);
        self.depths.extend(turn.depth);
    }

    fn add_game(&mut self, margin: i64) {
        match margin {
            1.. => self.wins += 1,
            0 => self.draws += 1,
            _ => self.losses += 1,
        }
        self.score = f64::from(self.wins) + f64::from(self.draws) / 2.0;
        let (sum, searches) = (self.depths.iter().sum::<u32>(), self.depths.len());
        self.mean_depth = (searches > 0).then(|| f64::from(sum) / searches as f64);
    }
}
