//! Reading positions: transcripts, and boards of 64 squares.

use std::str::FromStr;

use super::discs::{CENTRE, Discs, around};
use super::position::{Move, Position};
use crate::minimax::board::{ParseError, Square, is_layout};
use crate::minimax::game::Game;

const BLACK: &str = "XxBb*●";
const WHITE: &str = "OoWw○";
const EMPTY: &str = "-._·–−";

impl FromStr for Position {
    type Err = ParseError;

    /// Case and spacing do not matter. A transcript may number its moves and leave its passes
    /// out. A board may be followed by `;` and anything else, as in an `.obf` file.
    fn from_str(text: &str) -> Result<Self, ParseError> {
        let head = text.split(';').next().unwrap_or(text);
        let symbols = || head.chars().filter(|&symbol| !is_layout(symbol));
        // Only a transcript has rows, and its first one comes early.
        let early = || symbols().take(8);
        let is_board = early().any(is_square) && !early().any(|s| matches!(s, '1'..='9'));
        if is_board { board(symbols()) } else { transcript(text) }.map_err(ParseError)
    }
}

fn is_square(symbol: char) -> bool {
    [BLACK, WHITE, EMPTY].iter().any(|symbols| symbols.contains(symbol))
}

fn colour(black: bool) -> &'static str {
    if black { "Black" } else { "White" }
}

fn board(mut symbols: impl Iterator<Item = char>) -> Result<Position, String> {
    let wrong_length = |found: usize| {
        format!("expected 64 squares and the side to move (X or O), found {found} symbols in all")
    };
    let (mut black, mut white) = (0, 0);
    for square in (0..64).map(Square) {
        match symbols.next().ok_or_else(|| wrong_length(square.index()))? {
            symbol if BLACK.contains(symbol) => black |= square.bit(),
            symbol if WHITE.contains(symbol) => white |= square.bit(),
            symbol if EMPTY.contains(symbol) => {}
            symbol => return Err(format!("square {square} is {symbol:?}: expected X, O or -")),
        }
    }
    let side: String = symbols.collect();
    let is = |symbols: &str, name: &str| {
        side.eq_ignore_ascii_case(name) || side.parse().is_ok_and(|s: char| symbols.contains(s))
    };
    let discs = match (is(BLACK, "black"), is(WHITE, "white")) {
        (true, _) => Discs { own: black, other: white },
        (_, true) => Discs { own: white, other: black },
        _ if side.chars().count() != 1 && side.chars().all(is_square) => {
            return Err(wrong_length(64 + side.chars().count()));
        }
        _ => return Err(format!("the side to move is {}: expected X or O", quote(&side))),
    };
    check(black | white).map_err(|reason| format!("impossible board: {reason}"))?;
    Ok(Position { discs, black_to_move: discs.own == black })
}

/// Every game starts in the centre, and every disc is placed next to another.
fn check(discs: u64) -> Result<(), String> {
    if CENTRE & !discs != 0 {
        return Err(format!("{} is empty, but it starts filled", Square::first(CENTRE & !discs)));
    }
    let connected = (0..60).fold(CENTRE, |reached, _| reached | around(reached) & discs);
    match discs & !connected {
        0 => Ok(()),
        apart => Err(format!("the disc on {} is cut off from the centre", Square::first(apart))),
    }
}

fn transcript(text: &str) -> Result<Position, String> {
    let is_gap = |symbol: char| is_layout(symbol) || ".;:-–()".contains(symbol);
    let (mut position, mut rest) = (Position::START, text);
    for number in 1.. {
        rest = rest.trim_start_matches(is_gap);
        let after_digits = rest.trim_start_matches(|symbol: char| symbol.is_ascii_digit());
        if after_digits.starts_with(['.', ')', ':']) {
            rest = after_digits.trim_start_matches(is_gap);
        }
        if rest.is_empty() {
            break;
        }
        let Some((written, after)) = read_move(rest) else {
            return Err(format!("move {number} is {}: expected a1 to h8, or pass", quote(rest)));
        };
        if written != Move::Pass && position.moves().eq([Move::Pass]) {
            position = position.play(Move::Pass);
        }
        check_move(&position, written).map_err(|reason| format!("move {number}, {reason}"))?;
        (position, rest) = (position.play(written), after);
    }
    Ok(position)
}

/// The move at the start of `text`, and what follows it.
pub(super) fn read_move(text: &str) -> Option<(Move, &str)> {
    for pass in ["pass", "pa", "ps"] {
        if text.get(..pass.len()).is_some_and(|start| start.eq_ignore_ascii_case(pass)) {
            return Some((Move::Pass, &text[pass.len()..]));
        }
    }
    let column = text.bytes().next()?.to_ascii_lowercase().checked_sub(b'a').filter(|&c| c < 8)?;
    let rest = text[1..].trim_start();
    let row = rest.bytes().next()?.checked_sub(b'1').filter(|&row| row < 8)?;
    Some((Move::Place(Square(8 * row + column)), &rest[1..]))
}

/// Says what could be played instead, if `written` is illegal.
pub(super) fn check_move(position: &Position, written: Move) -> Result<(), String> {
    if position.moves().any(|legal| legal == written) {
        return Ok(());
    }
    let legal: Vec<String> = position.moves().map(|legal| legal.to_string()).collect();
    Err(match colour(position.black_to_move) {
        _ if legal.is_empty() => format!("{written}, is illegal: the game is over"),
        mover => format!("{written}, is illegal: {mover} can play {}", legal.join(", ")),
    })
}

/// The start of `text`, fit for a message.
pub(super) fn quote(text: &str) -> String {
    let word = text.split_whitespace().next().unwrap_or_default();
    format!("{:?}", word.chars().take(12).collect::<String>())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::minimax::reversi::tests::{mangle, random_game};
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
        for text in ["F5 D6 C3\r\n", "1. f5 d6 2. c3", "1.f5 2.d6 3.c3", "f5-d6-c3", "f 5;d 6;c 3"]
        {
            assert_eq!(text.parse(), Ok(clean), "{text}");
        }
        assert_eq!(" ".parse(), Ok(Position::START));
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
        for text in [moves_of(&game)[..9].join(" "), game[30].to_string()].iter().cycle().take(6000)
        {
            match mangle(text, &mut random).parse::<Position>() {
                Ok(position) => assert_eq!(position.to_string().parse(), Ok(position)),
                Err(error) => assert!((10..200).contains(&error.to_string().len()), "{error}"),
            }
        }
    }
}
