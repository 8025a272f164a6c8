//! Every notation, as people write it and mangled.

use crate::algorithms::minimax::Game;
use crate::algorithms::minimax::reversi::Position;
use crate::algorithms::minimax::reversi::tests::{mangle, random_game};
use crate::seeded::Seeded;

fn error(text: &str) -> String {
    text.parse::<Position>().unwrap_err().to_string()
}

fn moves_of(game: &[Position]) -> Vec<String> {
    let between = |pair: &[Position]| pair[0].moves().find(|&m| pair[0].play(m) == pair[1]);
    game.windows(2).map(|pair| between(pair).unwrap().to_string()).collect()
}

#[test]
fn games_come_back_from_their_transcripts_and_boards() {
    let mut passes = 0;
    for game in (0..100).map(random_game) {
        let (moves, end) = (moves_of(&game), Ok(game[game.len() - 1]));
        passes += moves.iter().filter(|&name| name == "pass").count();
        assert_eq!(moves.join(", ").to_uppercase().parse(), end);
        assert_eq!(moves.concat().replace("pass", "").parse(), end);
        for position in game {
            assert_eq!(position.to_string().parse(), Ok(position));
            assert_eq!(
                position.to_string().to_lowercase().replace('-', ". ").parse(),
                Ok(position)
            );
        }
    }
    assert!(passes > 10);
}

#[test]
fn transcripts_are_read_as_people_write_them() {
    let clean: Position = "f5d6c3".parse().unwrap();
    for text in ["F5 D6 C3\r\n", "1. f5 d6 2. c3", "1.f5 2.d6 3.c3", "f5-d6-c3", "f 5;d 6;c 3"] {
        assert_eq!(text.parse(), Ok(clean), "{text}");
    }
    assert_eq!(" ".parse(), Ok(Position::START));
}

fn ggf(moves: &str) -> String {
    let start = Position::START.to_string().replace('X', "*");
    format!("(;GM[Othello]PB[a #1]TY[8]BO[8 {start}]{moves};)")
}

#[test]
fn a_board_with_moves_and_ggf_give_the_position_of_the_transcript() {
    let (start, clean) = (Position::START, "e6f4".parse::<Position>().unwrap());
    for text in [
        format!("{start} E6F4"),
        format!("{}\nBlack 1. e6 f4", &start.to_string()[..64]),
        format!("[8 {clean}]"),
        format!("BO[8 {clean}]"),
        format!("8 {clean}"),
        ggf("B[E6]W[F4]"),
        format!("1 {}\r\n", ggf("\nB[e6//0.01] W[f4/-1.50/2]")),
    ] {
        assert_eq!(text.parse(), Ok(clean), "{text}");
    }
    for game in (0..30).map(random_game) {
        let turns = moves_of(&game).into_iter().zip(["B", "W"].iter().cycle());
        let moves: String = turns.map(|(name, side)| format!("{side}[{name}]")).collect();
        for moves in
            [moves.replace("pass", "PA"), moves.replace("B[pass]", "").replace("W[pass]", "")]
        {
            assert_eq!(ggf(&moves).parse(), Ok(game[game.len() - 1]));
        }
    }
}

#[test]
fn what_cannot_be_played_is_refused_by_its_name() {
    for (text, message) in [
        (ggf("B[E6]B[F4]"), "GGF game: move 2, f4, is Black's on White's turn"),
        (ggf("B[A1]"), "GGF game: move 1, a1, is illegal"),
        (ggf("").repeat(2), "more than one GGF game"),
        (ggf("").replace(";)", ""), "cut off"),
        (ggf("").replace("TY[8]", "TY[8a]"), "anti-Othello"),
        (ggf("").replace("BO[8", "BO[10"), "GGS board has the size \"10\""),
        (ggf("").replace("Othello", "Chess"), "the game is \"Chess\""),
        ("(;GM[2]SZ[8];B[fe])".into(), "SGF"),
        (format!("{} e6 a1", Position::START), "after the board, move 2, a1, is illegal"),
    ] {
        assert!(error(&text).contains(message), "{text}: {}", error(&text));
    }
}

#[test]
fn errors_name_the_place() {
    assert_eq!(error("f5 a1"), "move 2, a1, is illegal: White can play f4, d6, f6");
    assert!(error("f5 pass").starts_with("move 2, pass, is illegal"));
    assert!(error("f5d6z9").starts_with("move 3 is \"z9\""));
    assert!(error("e6f4e3f6g5d6e7f5c5a1").ends_with("the game is over"));
    let start = Position::START.to_string();
    assert!(error(&start[..64]).ends_with("found 64 symbols in all"));
    assert!(error(&format!("-{start}")).ends_with("found 66 symbols in all"));
    assert!(error(&start.replace(" X", " Z")).starts_with("the side to move is \"Z\""));
    assert!(error(&start.replacen('O', "?", 1)).starts_with("square d4 is '?'"));
    assert!(error(&start.replacen('O', "-", 1)).contains("d4 is empty"));
    assert!(error(&start.replacen('-', "X", 1)).contains("a1 is cut off"));
}

#[test]
fn mangled_text_is_refused_or_read_as_a_position_that_reads_back() {
    let (mut random, game) = (Seeded::new(3), random_game(3));
    for text in [moves_of(&game)[..9].join(" "), game[30].to_string(), ggf("B[E6]W[F4]")]
        .iter()
        .cycle()
        .take(6000)
    {
        match mangle(text, &mut random).parse::<Position>() {
            Ok(position) => assert_eq!(position.to_string().parse(), Ok(position)),
            Err(error) => assert!((10..200).contains(&error.to_string().len()), "{error}"),
        }
    }
}
