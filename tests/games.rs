//! Every search against the definition of minimax, and the games' commands as a user runs them.

use std::ops::RangeInclusive;

use recurve::fork::{Parallel, Sequential};
use recurve::minimax::{
    Game, Limit, Score, Table, TicTacToe, alpha_beta, alpha_beta_value, minimax, minimax_value,
    par_alpha_beta, par_tuned, tuned,
};

/// A seeded game on a few numbered states in each of several layers. A move goes one or two
/// layers down, so a state is met again and again, and at different depths.
#[derive(Clone, Copy, Debug)]
struct Maze {
    seed: u64,
    layer: u32,
    state: u64,
    width: u64,
    scores: &'static [Score],
    /// Whether the game gives the searches every hint, or none.
    hints: bool,
}

impl Maze {
    fn random(&self, salt: u64) -> u64 {
        let parts = [self.layer.into(), self.state, salt];
        parts.iter().fold(self.seed, |hash, part| {
            let mixed = (hash ^ part).wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
            mixed ^ mixed >> 29
        }) >> 8
    }
}

impl Game for Maze {
    type Move = u64;

    fn moves(&self) -> impl Iterator<Item = u64> {
        let over = self.layer == 0 || self.random(100).is_multiple_of(12);
        0..if over { 0 } else { 1 + self.random(101) % self.width }
    }

    fn play(&self, legal: u64) -> Self {
        let down = if self.random(1000 + legal).is_multiple_of(5) { 2 } else { 1 };
        Self {
            layer: self.layer.saturating_sub(down),
            state: self.random(2000 + legal) % 40,
            ..*self
        }
    }

    fn score(&self) -> Score {
        self.scores[self.random(102) as usize % self.scores.len()]
    }

    fn key(&self) -> Option<u64> {
        (self.hints || self.seed.is_multiple_of(2))
            .then_some(u64::from(self.layer) << 8 | self.state)
    }

    fn plies_left(&self) -> u32 {
        if self.hints { self.layer } else { u32::MAX }
    }

    fn bounds(&self) -> RangeInclusive<Score> {
        let most = self.scores.iter().map(|score| score.saturating_abs()).max().unwrap();
        if self.hints { -most..=most } else { Score::MIN..=Score::MAX }
    }

    fn finish(&self, _alpha: Score, _beta: Score) -> Option<(Score, u64)> {
        (self.hints && self.layer <= 2).then(|| (by_definition(self, u32::MAX), 1))
    }
}

fn by_definition(position: &impl Game, depth: u32) -> Score {
    let moves = position.moves().filter(|_| depth > 0);
    let best = moves.map(|legal| -by_definition(&position.play(legal), depth - 1)).max();
    best.unwrap_or(position.score().max(-Score::MAX))
}

fn assert_all_agree<G>(position: &G, depth: u32, table: &mut Table)
where
    G: Game + std::fmt::Debug,
    G::Move: PartialEq + std::fmt::Debug,
{
    let case = format!("{position:?} at depth {depth}");
    let plain = minimax(Sequential, position, depth);
    assert_eq!(plain.value, by_definition(position, depth), "{case}");
    assert_eq!(minimax_value(position, depth), plain.value, "{case}");
    assert_eq!(alpha_beta_value(position, depth, -Score::MAX, Score::MAX), plain.value, "{case}");
    assert_eq!(minimax(Parallel::with_grain(64), position, depth), plain, "{case}");
    for pruned in [alpha_beta(position, depth), par_alpha_beta(position, depth)] {
        assert_eq!((pruned.value, pruned.best), (plain.value, plain.best), "{case}");
    }
    for search in [par_tuned, tuned] {
        let found = search(position, Limit::depth(depth), table);
        let reached = found.best.map(|best| -alpha_beta(&position.play(best), depth - 1).value);
        assert_eq!(
            (found.value, reached),
            (plain.value, plain.best.map(|_| plain.value)),
            "{case}"
        );
        assert!(found.solved || depth < u32::MAX, "{case}");
        if found.solved {
            assert_eq!(found.value, alpha_beta(position, u32::MAX).value, "{case}");
        }
    }
}

fn on_pools(check: impl Fn(u64) + Sync) {
    for threads in [1, 2, 3, 8] {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| check(threads as u64));
    }
}

#[test]
fn all_searches_agree_on_seeded_games_full_of_ties_and_extreme_scores() {
    const SCORES: [&[Score]; 5] = [
        &[-1, 0, 1],
        &[Score::MIN, Score::MAX],
        &[Score::MIN, -Score::MAX + 1, 0, Score::MAX - 1, Score::MAX],
        &[-(1 << 31) - 1, -(1 << 31), -1, (1 << 31) - 1, 1 << 31],
        &[-900, -300, -254, -40, -3, -2, 0, 1, 2, 7, 50, 253, 600],
    ];
    on_pools(|threads| {
        for i in 0..90 {
            let (layer, width) = [(10, 5), (14, 3), (4, 30)][i % 3];
            let (seed, scores, hints) = (1000 * threads + i as u64, SCORES[i % 5], i % 4 < 2);
            let maze = Maze { seed, layer, state: 0, width, scores, hints };
            // The table is kept from depth to depth, and some are far too small.
            let table = &mut Table::new(if i % 7 == 0 { 64 } else { 1 << 16 });
            for depth in [layer - 1, 0, 3, u32::MAX, 1, layer - 2] {
                assert_all_agree(&maze, depth, table);
            }
        }
    });
}

#[test]
fn all_searches_agree_on_tic_tac_toe() {
    on_pools(|threads| {
        let table = &mut Table::new(1 << 16);
        for (mut board, turn) in [(TicTacToe::FOUR_BY_FOUR, 7), (TicTacToe::THREE_BY_THREE, 4)] {
            while board.plies_left() > 0 {
                let moves: Vec<_> = board.moves().collect();
                board = board.play(moves[turn * threads as usize % moves.len()]);
                assert_all_agree(&board, 4, table);
                if board.plies_left() <= 8 {
                    assert_all_agree(&board, u32::MAX, table);
                }
            }
        }
    });
}

/// Longer than the depths, and wider than the moves, that the table can number.
#[test]
fn very_long_and_very_wide_games_are_searched_exactly() {
    let scores = &[-5, -1, 0, 2, 9];
    for seed in 0..20 {
        let wide = Maze { seed, layer: 3, state: 0, width: 400, scores, hints: false };
        let found = tuned(&wide, Limit::NONE, &mut Table::new(1 << 16));
        assert_eq!(found.value, alpha_beta(&wide, u32::MAX).value);
    }

    struct Matches(u32);
    impl Game for Matches {
        type Move = u32;
        fn moves(&self) -> impl Iterator<Item = u32> {
            1..=self.0.min(if self.0 < 12 { 3 } else { 1 })
        }
        fn play(&self, taken: u32) -> Self {
            Self(self.0 - taken)
        }
        fn score(&self) -> Score {
            -Score::from(self.0 == 0)
        }
        fn key(&self) -> Option<u64> {
            Some(self.0.into())
        }
    }
    let found = tuned(&Matches(300), Limit::NONE, &mut Table::new(1 << 16));
    assert_eq!((found.value, found.solved), (by_definition(&Matches(300), u32::MAX), true));
}

/// Test threads have the 2 MiB stacks that rayon's have.
#[test]
fn a_game_of_a_thousand_plies_fits_the_stack() {
    /// One move goes on, and the other gives up.
    #[derive(Debug)]
    struct Corridor(u32);
    impl Game for Corridor {
        type Move = u32;
        fn moves(&self) -> impl Iterator<Item = u32> {
            [0, self.0.saturating_sub(1)].into_iter().filter(|_| self.0 > 0)
        }
        fn play(&self, left: u32) -> Self {
            Self(left)
        }
        fn score(&self) -> Score {
            Score::from(self.0 == 0)
        }
    }
    let pool = rayon::ThreadPoolBuilder::new().num_threads(2).build().unwrap();
    pool.install(|| assert_all_agree(&Corridor(1000), u32::MAX, &mut Table::new(64)));
}

#[cfg(feature = "cli")]
mod commands {
    use std::io::Write;
    use std::process::{Command, Stdio};

    use recurve::minimax::reversi::Position;
    use serde_json::{Value, json};

    use super::*;

    const VARIANTS: [&str; 6] =
        ["minimax", "minimax-par", "alpha-beta", "alpha-beta-par", "tuned", "tuned-par"];

    /// The exit status, the JSON document if there is one, and standard error.
    fn recurve(arguments: &str, input: &str) -> (i32, Value, String) {
        let mut command = Command::new(env!("CARGO_BIN_EXE_recurve"));
        command.args(arguments.split(' ')).arg("--json");
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn().unwrap();
        child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
        let output = child.wait_with_output().unwrap();
        let document = serde_json::from_slice(&output.stdout).unwrap_or_default();
        (output.status.code().unwrap(), document, String::from_utf8(output.stderr).unwrap())
    }

    fn answer(arguments: &str) -> Value {
        let (status, document, errors) = recurve(arguments, "");
        assert_eq!(status, 0, "{arguments}: {errors}");
        document
    }

    /// The game in which both sides always take their first move.
    fn dull_game() -> impl Iterator<Item = Position> {
        std::iter::successors(Some(Position::START), |p| Some(p.play(p.moves().next()?)))
    }

    #[test]
    fn tictactoe_gives_the_known_values() {
        assert_eq!(answer("tictactoe")["value"], 0);
        assert_eq!(answer("tictactoe --------- --variant minimax")["nodes"], 549_946);
        let full = answer("tictactoe ooxxoxoooxxoxoxx");
        assert_eq!([&full["value"], &full["best"]], [&json!(2), &Value::Null]);
        for variant in VARIANTS {
            let found = answer(&format!("tictactoe xx. .o. .xo --variant {variant} --depth 1"));
            assert_eq!([&found["value"], &found["to_move"]], [&json!(0), &json!("o")]);
        }
    }

    #[test]
    fn best_moves_passes_and_ends() {
        let value = |variant| {
            let flags = format!("--depth 4 --eval discs --variant {variant} --threads 2");
            answer(&format!("reversi best F5 d6C3 {flags}"))["value"].clone()
        };
        let expected = by_definition(&"f5d6c3".parse::<Position>().unwrap(), 4);
        assert_eq!(VARIANTS.map(value), [0; 6].map(|_| json!(expected)));

        let hurried = answer(&format!("reversi best {} --time 1ms", Position::START));
        assert!(["d3", "c4", "f5", "e6"].contains(&hurried["best"].as_str().unwrap()));
        let stuck = dull_game().find(|p| p.moves().any(|legal| legal.to_string() == "pass"));
        assert_eq!(answer(&format!("reversi best {} --time 1ms", stuck.unwrap()))["best"], "pass");
        let over = answer("reversi best e6f4e3f6g5d6e7f5c5");
        assert_eq!([&over["value"], &over["game_over"]], [&json!(-64), &json!(true)]);
        assert_eq!(answer("reversi perft 9 --threads 2")["leaves"], 3_005_288);
    }

    #[test]
    fn solve_checks_the_answers_of_a_file() {
        let position = dull_game().find(|position| position.empties() == 9).unwrap();
        let exact = alpha_beta(&position, u32::MAX);
        let file =
            |value: Score| format!("% one\n{position}; {}:{value:+};\n", exact.best.unwrap());
        for variant in VARIANTS {
            let command = format!("reversi solve --variant {variant}");
            let (status, found, _) = recurve(&command, &file(exact.value));
            assert_eq!((status, &found["positions"][0]["value"]), (0, &json!(exact.value)));
        }
        let (status, found, errors) = recurve("reversi solve", &file(exact.value - 2));
        assert_eq!((status, &found["positions"][0]["correct"]), (1, &json!(false)));
        assert!(errors.contains("line 2"), "{errors}");
    }

    #[test]
    fn a_position_may_be_in_a_file_in_any_notation() {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("position.txt");
        let best = |text: &str| {
            std::fs::write(&file, text).unwrap();
            let mut command = Command::new(env!("CARGO_BIN_EXE_recurve"));
            let output = command
                .args(["reversi", "best", "--depth", "3", "--json"])
                .arg(&file)
                .output()
                .unwrap();
            let found: Value = serde_json::from_slice(&output.stdout).unwrap_or_default();
            (found["estimate"].clone(), String::from_utf8(output.stderr).unwrap())
        };
        let expected = (answer("reversi best e6f4 --depth 3")["estimate"].clone(), String::new());
        let start = Position::START;
        for text in [
            "e6\nf4\n".into(),
            format!("{start} E6F4\r\n"),
            format!("(;GM[Othello]\nBO[8 {start}]\nB[E6]W[F4];)"),
        ] {
            assert_eq!(best(&text), expected, "{text}");
        }
        assert!(best(&format!("{start};\n{start};")).1.contains("2 positions"));
    }

    #[test]
    fn a_match_plays_whole_games_from_one_opening_with_both_colours() {
        let played = answer("reversi match tuned minimax --games 2 --time 1ms");
        let [first, second] = [0, 1].map(|i| played["games"][i]["transcript"].as_str().unwrap());
        assert_eq!(first[..12], second[..12]);
        for (i, (transcript, a_is_black)) in [(first, true), (second, false)].iter().enumerate() {
            let end: Position = transcript.parse().unwrap();
            let margin =
                if end.black_to_move() == *a_is_black { end.score() } else { -end.score() };
            assert_eq!((end.moves().count(), &played["games"][i]["margin"]), (0, &json!(margin)));
        }
        assert_eq!(played["players"][0]["wins"], played["players"][1]["losses"]);
    }

    /// Runs the words of `line`, then `more` as they are, and gives standard output.
    fn printed(line: &str, more: &[&str], typed: &str) -> String {
        let mut command = Command::new(env!("CARGO_BIN_EXE_recurve"));
        command.args(line.split(' ')).args(more).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut child = command.spawn().unwrap();
        child.stdin.take().unwrap().write_all(typed.as_bytes()).unwrap();
        let output = child.wait_with_output().unwrap();
        assert!(output.status.success(), "{line}");
        String::from_utf8(output.stdout).unwrap()
    }

    #[test]
    #[cfg(unix)]
    fn a_command_plays_whole_games_and_is_told_why_it_forfeits() {
        let against_itself = |time: &str, command: &str| -> Value {
            let (line, player) =
                (format!("reversi match --json --games 1 --time {time}"), format!("cmd:{command}"));
            serde_json::from_str(&printed(&line, &[&player, &player], "")).unwrap()
        };
        let recurve = env!("CARGO_BIN_EXE_recurve");
        let fair = format!(
            "echo {{time}}; '{recurve}' reversi best {{board}} --depth 1 | sed -n 's/^best *//p'"
        );
        let game = &against_itself("1min", &fair)["games"][0];
        let end: Position = game["transcript"].as_str().unwrap().parse().unwrap();
        assert_eq!((end.moves().count(), &game["forfeit"]), (0, &Value::Null));

        for (time, command, why) in [
            ("1min", "echo A1", "played a1, which is illegal"),
            ("1min", "echo pass", "played pass, which is illegal"),
            ("1min", "echo {time}", "`60000`, is not a move"),
            ("1min", "true", "printed no move"),
            ("1min", "echo oops >&2; exit 3", "exit status 3, after writing `oops`"),
            ("30ms", "sleep 600", "longer than the time limit"),
        ] {
            let played = against_itself(time, command);
            let game = &played["games"][0];
            assert!(game["forfeit"]["why"].as_str().unwrap().contains(why), "{played}");
            assert_eq!(
                [&game["margin"], &played["players"][0]["forfeits"]],
                [&json!(-64), &json!(1)]
            );
        }
    }

    #[test]
    fn a_person_plays_in_the_terminal() {
        let said = printed("tictactoe --play xx./oo./...", &[], "a1\nhint\nundo\n C1\r\n");
        for words in
            ["`a1` is not a legal move", "would play c1", "no move to take back", "You win"]
        {
            assert!(said.contains(words), "{said}");
        }
        assert!(
            printed("tictactoe --play --second xx./oo./...", &[], "").contains("The computer wins")
        );
        let said = printed("reversi play --time 1ms", &[], "f5\nundo\n");
        assert_eq!(said.matches("can play d3 c4 f5 e6:").count(), 2, "{said}");
        assert!(said.ends_with("unfinished.\n"));
        let said = printed("reversi play e6f4e3f6g5d6e7f5", &[], "c5\n");
        assert!(said.ends_with("You win by 64 discs.\n"), "{said}");
    }

    #[test]
    fn bad_and_absurd_requests_name_the_place_or_the_limit() {
        for (arguments, input, message) in [
            ("tictactoe xxx......", "", "3 x and 0 o"),
            ("tictactoe --variant minimax", "", "the limit is 10G"),
            ("tictactoe --deep 3", "", "no option `--deep`"),
            ("reversi best f5f5", "", "move 2, f5, is illegal"),
            ("reversi best --depth 60", "", "limit here is 36"),
            ("reversi best --depth 99999999999", "", "to 120, which is the limit"),
            ("reversi best --table 1T", "", "16.0 GiB"),
            ("reversi perft 40", "", "to 16, which is the limit"),
            ("reversi match tuned tuned --games 1000000", "", "to 10000, which is the limit"),
            ("reversi solve", "\nf5\n", "line 2: 59 empty squares, and the limit for tuned is 36"),
            ("reversi match cmd:{bord} tuned", "", "{board}, {time}"),
            ("reversi match me tuned", "", "or cmd:COMMAND"),
            ("reversi solve", "% nothing\n", "no positions"),
        ] {
            let (status, _, errors) = recurve(arguments, input);
            assert!(status == 2 && errors.contains(message), "{arguments}: {errors}");
        }
    }
}
