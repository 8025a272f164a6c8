//! Where the evaluation's weights come from: least squares on games that it plays against itself.
//!
//! `cargo test --release --lib fit_weights -- --ignored --nocapture` prints new rows for
//! `weights.rs`.

use rayon::prelude::*;

use super::evaluation::{DISC, FEATURES, ONE, STAGE, features};
use super::kernel::{Kernel, Portable};
use super::weights::WEIGHTS;
use super::{Position, Positional, solve};
use crate::minimax::{Game, Limit, Table, tuned};
use crate::seeded::Seeded;

const GAMES: u64 = 30_000;
/// From this many empty squares on, the games are played perfectly.
const EXACT: u32 = 12;
const DEPTH: u32 = 3;

/// A position's stage and features, and the final score for its side to move.
type Sample = (usize, [f64; FEATURES], f64);

/// A game with stray moves up to a random point, since a search meets mostly lopsided positions,
/// and with good ones from there on. Only the second part gives samples.
fn samples(seed: u64, table: &mut Table) -> Vec<Sample> {
    let mut random = Seeded::new(seed);
    let (strays_until, stray_share) = (2 + random.below(54) as u32, 1 + random.below(3));
    let (mut position, mut line) = (Position::START, Vec::new());
    table.clear();
    loop {
        let chosen = if position.empties() > strays_until {
            if position.empties() > 54 || random.below(4) < stray_share {
                position.moves().nth(random.below(position.moves().count()))
            } else {
                tuned(&Positional(position), Limit::depth(1), table).best
            }
        } else {
            line.push(position);
            match position.empties() {
                ..=EXACT => solve(&position, table).best,
                _ => tuned(&Positional(position), Limit::depth(DEPTH), table).best,
            }
        };
        let Some(chosen) = chosen else { break };
        position = position.play(chosen);
    }
    let sample = |earlier: &Position| {
        let (discs, same_side) = (earlier.discs, earlier.black_to_move == position.black_to_move);
        let replies = Portable.moves(discs.other, discs.own);
        let features = features(discs, discs.moves(Portable), replies);
        (
            (earlier.empties() as usize / STAGE).min(WEIGHTS.len() - 1),
            features.map(|feature| f64::from(feature) / f64::from(ONE)),
            if same_side { position.score() } else { -position.score() } as f64,
        )
    };
    line.iter().take(8).map(sample).collect()
}

/// Solves the normal equations, with a ridge that keeps the weights of rare features small.
fn least_squares<'a>(samples: impl Iterator<Item = &'a Sample>) -> [f64; FEATURES] {
    let mut rows = [[0.0; FEATURES + 1]; FEATURES];
    for (_, features, score) in samples {
        for (row, factor) in rows.iter_mut().zip(features) {
            for (cell, term) in row.iter_mut().zip(features.iter().chain([score])) {
                *cell += factor * term;
            }
        }
    }
    for (i, row) in rows.iter_mut().enumerate() {
        row[i] += 20.0;
    }
    for i in 0..FEATURES {
        let pivot = rows[i].map(|cell| cell / rows[i][i]);
        rows = rows.map(|row| std::array::from_fn(|j| row[j] - row[i] * pivot[j]));
        rows[i] = pivot;
    }
    rows.map(|row| row[FEATURES])
}

#[test]
#[ignore = "plays 30,000 games"]
fn fit_weights() {
    let play = |table: &mut Table, seed| samples(seed, table);
    let all: Vec<Sample> =
        (0..GAMES).into_par_iter().map_init(|| Table::new(1 << 16), play).flatten().collect();
    for stage in 0..WEIGHTS.len() {
        let samples = || all.iter().filter(|sample| sample.0 == stage);
        let error = |weights: [f64; FEATURES]| {
            let miss = |(_, features, score): &Sample| {
                score - features.iter().zip(weights).map(|(f, w)| f * w).sum::<f64>()
            };
            (samples().map(|s| miss(s).powi(2)).sum::<f64>() / samples().count() as f64).sqrt()
        };
        let weights = least_squares(samples());
        assert!(error(weights) < error([0.0; FEATURES]));
        let row = weights.map(|weight| (weight * f64::from(DISC)).round() as i16);
        println!("    {row:5?}, // ±{:.1}", error(weights));
    }
}
