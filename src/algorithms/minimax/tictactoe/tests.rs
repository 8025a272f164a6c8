//! The rules against their statement and the known counts, and the notation against the rules.

use std::collections::HashSet;

use super::TicTacToe;
use crate::algorithms::fork::Sequential;
use crate::algorithms::minimax::{Game, Score, minimax};
use crate::seeded::Seeded;

/// Points as the rules state them, from the board's text.
fn points(cells: &[u8], player: u8) -> Score {
    let n = cells.len().isqrt();
    let rows = (0..n).map(|i| (i * n, 1));
    let lines = rows.chain((0..n).map(|i| (i, n))).chain([(0, n + 1), (n - 1, n - 1)]);
    let stones = |(start, step)| (0..n).filter(|i| cells[start + i * step] == player).count();
    lines.map(stones).map(|count| if count == n { 100 } else { Score::from(count == 3) }).sum()
}

#[test]
fn three_by_three_has_the_known_games_and_nodes() {
    let all = minimax(Sequential, &TicTacToe::THREE_BY_THREE, u32::MAX);
    assert_eq!((all.value, all.leaves, all.nodes), (0, 255_168, 549_946));
}

#[test]
fn four_by_four_has_the_known_positions() {
    fn visit(board: TicTacToe, code: usize, seen: &mut [u64]) {
        seen[code / 64] |= 1 << (code % 64);
        let stone = if board.x_to_move() { 1 } else { 2 };
        for square in board.moves() {
            let code = code + stone * 3usize.pow((4 * square.row() + square.column()) as u32);
            if seen[code / 64] >> (code % 64) & 1 == 0 {
                visit(board.play(square), code, seen);
            }
        }
    }
    let mut seen = vec![0; 3usize.pow(16).div_ceil(64)];
    visit(TicTacToe::FOUR_BY_FOUR, 0, &mut seen);
    assert_eq!(seen.iter().map(|word| word.count_ones()).sum::<u32>(), 9_722_011);
}

#[test]
fn scores_follow_the_rules_and_stay_within_all_earlier_bounds() {
    let mut random = Seeded::new(4);
    for empty in [TicTacToe::THREE_BY_THREE, TicTacToe::FOUR_BY_FOUR].repeat(2000) {
        let (mut board, mut lower, mut upper) = (empty, Score::MIN + 1, Score::MAX);
        loop {
            let text = board.to_string();
            let for_x = points(text.as_bytes(), b'x') - points(text.as_bytes(), b'o');
            assert_eq!(board.score(), if board.x_to_move() { for_x } else { -for_x }, "{text}");
            assert_eq!(text.parse(), Ok(board));
            lower = lower.max(*board.bounds().start());
            upper = upper.min(*board.bounds().end());
            assert!((lower..=upper).contains(&board.score()), "{text}");
            let Some(square) = board.moves().nth(random.below(board.moves().count())) else {
                break;
            };
            (board, lower, upper) = (board.play(square), -upper, -lower);
        }
    }
}

#[test]
fn boards_share_a_key_exactly_if_they_are_images_of_each_other() {
    let mut boards = vec![TicTacToe::FOUR_BY_FOUR];
    // The orbits of the square's symmetries, by Burnside's lemma.
    for orbits in [3, 33, 219] {
        let children = |&board: &TicTacToe| Vec::from_iter(board.moves().map(|m| board.play(m)));
        boards = boards.iter().flat_map(children).collect();
        assert_eq!(boards.iter().map(Game::key).collect::<HashSet<_>>().len(), orbits);
    }
}

#[test]
fn exactly_the_reachable_boards_are_read() {
    let (mut reachable, mut open) = (HashSet::new(), vec![TicTacToe::THREE_BY_THREE]);
    while let Some(board) = open.pop() {
        if reachable.insert(board) {
            open.extend(board.moves().map(|square| board.play(square)));
        }
    }
    let text = |code: usize| -> String {
        (0..9).map(|cell| ['.', 'x', 'o'][code / 3usize.pow(cell) % 3]).collect()
    };
    let read: HashSet<TicTacToe> = (0..19_683).filter_map(|i| text(i).parse().ok()).collect();
    assert_eq!((read.len(), read), (5478, reachable));
}

#[test]
fn errors_name_the_place() {
    for (text, message) in [
        ("xo.?.....", "cell 4 is '?'"),
        ("xo.", "found 3"),
        ("oo.......", "0 x and 2 o"),
        ("xxxoo.o..", "o moved after x had won from a1 to c1"),
        ("xxxx ooo. xxxx oooo", "x moved after o had won from a4 to d4"),
    ] {
        let error = text.parse::<TicTacToe>().unwrap_err().to_string();
        assert!(error.contains(message), "{text}: {error}");
    }
    assert_eq!("X-O / _x. |...".parse(), "x.o.x....".parse::<TicTacToe>());
}
