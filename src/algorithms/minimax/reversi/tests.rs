//! Tests across the modules, and the seeded games that they all use.

use super::{Move, Position, Positional, solve_until};
use crate::algorithms::fork::{Parallel, Sequential};
use crate::algorithms::minimax::{Analysis, Game, Limit, Table, alpha_beta, minimax, tuned};
use crate::seeded::Seeded;

/// Every position of a game of random moves.
pub(crate) fn random_game(seed: u64) -> Vec<Position> {
    let mut random = Seeded::new(seed);
    let next = |position: &Position| {
        let chosen = position.moves().nth(random.below(position.moves().count()))?;
        Some(position.play(chosen))
    };
    std::iter::successors(Some(Position::START), next).collect()
}

pub(super) fn solve(position: &Position, table: &mut Table) -> Analysis<Move> {
    solve_until(position, table, None, false).unwrap()
}

fn with_empties(seed: u64, empties: u32) -> Position {
    let game = random_game(seed);
    *game.iter().find(|position| position.empties() == empties).unwrap_or(&game[game.len() - 1])
}

/// `text` with a few symbols dropped, added or replaced.
pub(super) fn mangle(text: &str, random: &mut Seeded) -> String {
    let foreign: Vec<char> = "XO-ah18 9.;:%+\n\rpé−●\0".chars().collect();
    let mut symbols: Vec<char> = text.chars().collect();
    for _ in 0..=random.below(3) {
        let (at, symbol) = (random.below(symbols.len()), foreign[random.below(foreign.len())]);
        symbols.splice(at..at + random.below(2), vec![symbol; random.below(2)]);
    }
    symbols.into_iter().collect()
}

#[test]
fn perft_matches_the_published_counts() {
    let counts = [1, 4, 12, 56, 244, 1396, 8200, 55_092, 390_216, 3_005_288, 24_571_284];
    for (depth, leaves) in (0..).zip(counts) {
        assert_eq!(Position::START.perft(Parallel::with_grain(6), depth), leaves);
    }
    assert_eq!(minimax(Sequential, &Position::START, 7).leaves, counts[7]);
}

#[test]
fn perft_counts_passes_and_finished_games_as_minimax_does() {
    for position in (0..40).map(|seed| with_empties(seed, 6)) {
        for depth in [5, 6, 7, 12] {
            let leaves = minimax(Sequential, &position, depth).leaves;
            assert_eq!(position.perft(Sequential, depth), leaves);
            assert_eq!(position.perft(Parallel::with_grain(0), depth), leaves);
        }
    }
}

#[test]
fn the_solver_agrees_with_alpha_beta_and_its_move_reaches_the_score() {
    let (mut table, mut passes) = (Table::new(1 << 14), 0);
    for seed in 0..390 {
        let position = with_empties(seed, seed as u32 % 13);
        let found = solve(&position, &mut table);
        assert_eq!(found.value, alpha_beta(&position, u32::MAX).value, "{position}");
        assert_eq!(found.best.is_some(), position.moves().next().is_some());
        if let Some(best) = found.best {
            assert!(position.moves().any(|legal| legal == best));
            assert_eq!(-alpha_beta(&position.play(best), u32::MAX).value, found.value);
            passes += u32::from(best == Move::Pass);
        }
    }
    assert!(passes > 0);
}

#[test]
fn the_parallel_solver_agrees_at_any_number_of_threads() {
    for (seed, threads) in (0..).zip([2, 3, 8].repeat(3)) {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let position = with_empties(seed, 16);
        let found =
            pool.install(|| solve_until(&position, &mut Table::new(1 << 16), None, true).unwrap());
        let mut table = Table::new(1 << 20);
        assert_eq!(found.value, solve(&position, &mut table).value, "{position}");
        assert_eq!(found.value, -solve(&position.play(found.best.unwrap()), &mut table).value);
    }
}

#[test]
fn tuned_gives_the_value_of_alpha_beta_under_both_evaluations() {
    let table = &mut Table::new(1 << 16);
    for seed in 0..20 {
        for (empties, depth) in [(50, 4), (25, 5), (9, 8), (9, 10), (9, 17), (9, 18)] {
            let (plain, limit) = (with_empties(seed, empties), Limit::depth(depth));
            assert_eq!(tuned(&plain, limit, table).value, alpha_beta(&plain, depth).value);
            let wise = Positional(plain);
            assert_eq!(tuned(&wise, limit, table).value, alpha_beta(&wise, depth).value);
        }
    }
}

#[test]
fn the_fast_finish_is_exact_inside_any_window_and_a_bound_outside() {
    let mut random = Seeded::new(2);
    for position in (0..400).map(|seed| Positional(with_empties(seed, 1 + seed as u32 % 6))) {
        let exact = alpha_beta(&position, u32::MAX).value;
        let alpha = exact + 50 * random.below(13) as i64 - 400;
        let beta = alpha + [1, 100, 350, 20_000][random.below(4)];
        let Some((value, _)) = position.finish(alpha, beta) else { continue };
        assert_eq!(value.clamp(alpha, beta), exact.clamp(alpha, beta), "{position:?}");
        assert!(if value <= alpha { exact <= value } else { exact >= value }, "{position:?}");
    }
}
