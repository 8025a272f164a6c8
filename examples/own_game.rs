//! A game of your own: Domineering. One player lays dominoes upright and the other flat, and who
//! has no room left loses.
//!
//! `cargo run --release --example own_game`

use std::time::{Duration, Instant};

use recurve::minimax::{Game, Limit, Score, Table, alpha_beta, par_tuned, tuned};

const WIN: Score = 100;

#[derive(Clone, Copy)]
struct Domineering {
    /// The free cells, 8 bits to a row. The last column stays unused, so that rows do not touch.
    free: u64,
    upright: bool,
}

impl Domineering {
    fn square(side: u32) -> Self {
        let free = (0..side).map(|row| ((1 << side) - 1) << (8 * row)).sum();
        Self { free, upright: true }
    }

    /// The cells where a domino can start.
    fn room(&self, upright: bool) -> u64 {
        self.free & self.free >> if upright { 8 } else { 1 }
    }
}

impl Game for Domineering {
    /// The domino's top or left cell.
    type Move = u8;

    fn moves(&self) -> impl Iterator<Item = u8> {
        let room = self.room(self.upright);
        (0..64).filter(move |cell| room >> cell & 1 == 1)
    }

    fn play(&self, cell: u8) -> Self {
        let domino: u64 = if self.upright { 0x101 } else { 0b11 };
        Self { free: self.free & !(domino << cell), upright: !self.upright }
    }

    /// Until the game is over, more room than the opponent's is a good sign.
    fn score(&self) -> Score {
        let room = |upright| Score::from(self.room(upright).count_ones());
        if room(self.upright) == 0 { -WIN } else { room(self.upright) - room(!self.upright) }
    }

    /// Optional: lets the tuned searches recognise a position.
    fn key(&self) -> Option<u64> {
        Some(self.free << 1 | u64::from(self.upright))
    }
}

fn main() {
    let board = Domineering::square(5);
    let plain = alpha_beta(&board, u32::MAX);
    let fast = tuned(&board, Limit::NONE, &mut Table::new(16 << 20));
    assert_eq!(plain.value, fast.value);
    println!("On 5×5, who begins {}.", if fast.value == WIN { "wins" } else { "loses" });
    println!("alpha_beta visits {} positions to prove it, and tuned {}.", plain.nodes, fast.nodes);

    let limit = Limit::NONE.until(Instant::now() + Duration::from_millis(200));
    let found = par_tuned(&Domineering::square(7), limit, &mut Table::new(16 << 20));
    if let Some(cell) = found.best {
        let (row, column) = (cell / 8 + 1, cell % 8 + 1);
        println!("On 7×7, 200 ms reach depth {}: row {row}, column {column}.", found.depth);
    }
}
