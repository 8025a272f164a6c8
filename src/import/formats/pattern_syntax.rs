//! How the text of a `--pattern` becomes a regular expression.

use std::str::FromStr;

use regex_lite::Regex;

use super::pattern::Pattern;
use crate::import::text::{failure, quote};
use crate::tokens::ascii;

const MAX_PATTERN_BYTES: usize = 1000;

/// Numbers are taken generously, so that one that cannot be read is an error and not half a number.
const SIZE: &str = r"(?P<n>\d(?:[\d.,_']*\d)?(?:[eE]\+?\d+|\^\d+)?(?:(?:[kKMG]|[KMG]iB?)\b)?)";
const TIME: &str =
    r"(?P<time>-?(?:\d+m)?[.,]?\d(?:[\d.,:_']*\d)?(?:[eE][-+]?\d+)?)(?:[ \t]*[nuµμm]?s\b)?";

/// At the start of a pattern nothing else tells a name from the numbers and signs before it.
const FIRST_OF_NAME: &str = r"[\d._-]*[A-Za-z\x{80}-\x{10FFFF}]";

impl FromStr for Pattern {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        if text.len() > MAX_PATTERN_BYTES {
            return Err(format!("a pattern has a limit of {MAX_PATTERN_BYTES} characters"));
        }
        let text = ascii(text).replace("\\n", " ").replace("\\t", " ");
        let pieces = pieces(text.trim())?;
        let count = |field: Piece| pieces.iter().filter(|&&piece| piece == field).count();
        if count(Piece::Size) != 1 || count(Piece::Time) != 1 || count(Piece::Variant) > 1 {
            return Err("write {n} and {time} once each, and {variant} at most once".into());
        }
        let is_field = |piece: &Piece| matches!(piece, Piece::Size | Piece::Time | Piece::Variant);
        let first = pieces.iter().position(is_field).unwrap_or(0);
        let after = &pieces[first + 1..];
        let rest = after.iter().position(|piece| *piece == Piece::Space || is_field(piece));
        let rest = rest.filter(|_| count(Piece::Variant) == 1 && pieces[first] != Piece::Time);
        let rest = rest.map(|at| &after[at + usize::from(after[at] == Piece::Space)..]);
        Ok(Self {
            whole: compile("", &pieces)?,
            // Only signs and white space may lie between, or this might be another kind of line.
            rest: rest.map(|rest| compile("^[^0-9A-Za-z]*?", rest)).transpose()?,
        })
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Piece {
    Literal(char),
    Space,
    Size,
    Time,
    Variant,
    Skip,
}

fn pieces(mut pattern: &str) -> Result<Vec<Piece>, String> {
    let mut pieces = Vec::new();
    while let Some(c) = pattern.chars().next() {
        let name = pattern.strip_prefix('{').and_then(|rest| Some(rest.split_once('}')?.0));
        let name = name.filter(|name| name.chars().all(char::is_alphabetic));
        pieces.push(match name {
            Some("n") => Piece::Size,
            Some("time") => Piece::Time,
            Some("variant") => Piece::Variant,
            Some("") => Piece::Skip,
            Some(other) => {
                let field = quote(&format!("{{{other}}}"));
                return Err(format!("{field} is none of {{n}}, {{time}}, {{variant}} and {{}}"));
            }
            None if c.is_whitespace() => Piece::Space,
            None => Piece::Literal(c),
        });
        pattern = &pattern[name.map_or(c.len_utf8(), |name| name.len() + 2)..];
    }
    pieces.dedup_by(|a, b| *a == Piece::Space && *b == Piece::Space);
    Ok(pieces)
}

fn compile(before: &str, pieces: &[Piece]) -> Result<Regex, String> {
    let is_word = |piece: &Piece| matches!(piece, Piece::Literal(c) if c.is_ascii_alphanumeric());
    let is_plain = |piece: &Piece| matches!(piece, Piece::Literal(_) | Piece::Space | Piece::Skip);
    let failure = format!(r"|(?P<failure>(?i:{}|{}))\b)", failure::TIMEOUTS, failure::ERRORS);
    // A match starts where a word does, as `O1` does in `BM_O1` and `Sort` in `BenchmarkSort`.
    let start = match pieces.first() {
        Some(Piece::Literal('A'..='Z')) => r"(?:\b|[_a-z])",
        Some(piece) if is_word(piece) || *piece == Piece::Size => r"(?:\b|_)",
        _ => "",
    };
    let (mut regex, mut ending) = (format!("{before}{start}(?P<all>"), "");
    for (at, piece) in pieces.iter().enumerate() {
        let (previous, later) = (at.checked_sub(1).map(|at| pieces[at]), &pieces[at + 1..]);
        regex += match (previous, piece) {
            // Numbers are often padded to a width.
            (Some(Piece::Literal(_)), Piece::Size | Piece::Time) => r"[ \t]*",
            _ => "",
        };
        regex += &match piece {
            Piece::Literal(c) => regex_lite::escape(&c.to_string()),
            Piece::Space
                if previous == Some(Piece::Time) && later.first().is_some_and(is_plain) =>
            {
                r"\s*".into()
            }
            Piece::Space => r"\s+".into(),
            Piece::Skip => r"\S+".into(),
            Piece::Size => SIZE.into(),
            // A word such as `timeout` stands for the time and for the unit after it.
            Piece::Time if later.iter().all(is_plain) => {
                ending = &failure;
                format!("(?:{TIME}")
            }
            Piece::Time => format!("(?:{TIME}{failure}"),
            Piece::Variant => {
                let first = if at == 0 { FIRST_OF_NAME } else { r"\S" };
                format!(r"(?P<variant>{first}[^\n]*{})", if later.is_empty() { "" } else { "?" })
            }
        };
    }
    let boundary = if pieces.last().is_some_and(is_word) { r"\b" } else { "" };
    Regex::new(&format!("{regex}{boundary}{ending})")).map_err(|error| error.to_string())
}
