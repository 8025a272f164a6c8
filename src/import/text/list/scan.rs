//! The numbers in one piece of a list.

use super::Options;
use super::store::Store;
use crate::import::text::number::Flaw;
use crate::import::text::table::is_torn;
use crate::import::text::{Error, Mark, Number};
use crate::tokens::{Kind, ascii, plain, quote};

/// No number is longer; `%f` prints the largest `f64` in 316 characters.
pub(super) const MAX_NUMBER_BYTES: usize = 1024;

/// What the commas between digits looked like. One piece cannot tell whether `1,5` is one number or
/// two, but the whole list can.
#[derive(Debug, Default)]
pub(super) struct Commas {
    /// Those that can only separate, as in `1,2,3`.
    separating: usize,
    /// Those that could be inside a number, and were taken to separate.
    doubtful: usize,
    first_doubt: Option<Error>,
}

impl Commas {
    pub(super) fn add(&mut self, later: Self) {
        self.separating += later.separating;
        self.doubtful += later.doubtful;
        self.first_doubt = self.first_doubt.take().or(later.first_doubt);
    }

    pub(super) fn verdict(self) -> Result<(), Error> {
        self.first_doubt.filter(|_| self.doubtful >= self.separating).map_or(Ok(()), Err)
    }
}

/// Reads `text`, which starts on `line`, and neither starts nor ends inside a number.
pub(super) fn scan(text: &str, line: u64, options: &Options) -> Result<(Store, Commas), Error> {
    let mut scan = Scan { text, line, options, store: Store::new(), commas: Commas::default() };
    let bytes = text.as_bytes();
    let mut at = 0;
    while let Some(&byte) = bytes.get(at) {
        if matches!(byte, b' ' | b'\n' | b'\t') {
            scan.line += u64::from(byte == b'\n');
            at += 1;
        } else if let Some((value, end)) = bare_integer(bytes, at) {
            scan.store.push_integer(value, scan.line)?;
            at = end;
        } else {
            at = scan.word(at)?;
        }
    }
    Ok((scan.store, scan.commas))
}

/// The integer at `at` and its end, if it is the usual case that needs no second look: up to 18
/// digits with no zero in front, and then white space, with or without a comma.
#[inline]
fn bare_integer(bytes: &[u8], at: usize) -> Option<(i64, usize)> {
    let negative = bytes[at] == b'-';
    let start = at + usize::from(negative);
    let (mut value, mut end) = (0, start);
    for _ in 0..2 {
        let (digits, count) = leading_digits(*bytes.get(end..)?.first_chunk()?);
        value = value * POWERS_OF_TEN[count] + digits;
        end += count;
        if count < 8 {
            break;
        }
    }
    while let Some(digit @ b'0'..=b'9') = bytes.get(end).filter(|_| end - start < 18) {
        value = value * 10 + i64::from(digit - b'0');
        end += 1;
    }
    if end == start || (bytes[start] == b'0' && end - start > 1) {
        return None;
    }
    end += usize::from(*bytes.get(end)? == b',');
    matches!(bytes.get(end)?, b' ' | b'\n' | b'\t')
        .then_some((if negative { -value } else { value }, end))
}

const POWERS_OF_TEN: [i64; 9] =
    [1, 10, 100, 1000, 10_000, 100_000, 1_000_000, 10_000_000, 100_000_000];

/// The value and count of the digits that start `bytes`, without a branch on their count.
#[inline]
fn leading_digits(bytes: [u8; 8]) -> (i64, usize) {
    const EACH: u64 = 0x0101_0101_0101_0101;
    let values = u64::from_le_bytes(bytes) ^ (EACH * u64::from(b'0'));
    // Adding 0x76 sets the top bit of a byte above 9. A carry only spoils bytes after the first
    // such.
    let others = (values.wrapping_add(EACH * 0x76) | values) & (EACH * 0x80);
    let count = others.trailing_zeros() / 8;
    let digits = values.unbounded_shl(64 - 8 * count);
    let pairs = (digits * 10 + (digits >> 8)) & 0x00ff_00ff_00ff_00ff;
    let fours = (pairs * 100 + (pairs >> 16)) & 0x0000_ffff_0000_ffff;
    ((fours.wrapping_mul(10_000) + (fours >> 32)) as u32 as i64, count as usize)
}

/// Whether `c` ends a word. A comma does not, since it may be a part of a number.
#[inline]
pub(super) fn separates(c: char) -> bool {
    !c.is_ascii_digit() && !matches!(Kind::of(c), Kind::Word | Kind::Comma)
}

struct Scan<'a> {
    text: &'a str,
    line: u64,
    options: &'a Options,
    store: Store,
    commas: Commas,
}

impl Scan<'_> {
    /// Reads the word or separator at `start`, and returns its end.
    fn word(&mut self, start: usize) -> Result<usize, Error> {
        let (before, rest) = self.text.split_at(start);
        let mut chars = rest.char_indices();
        let end = chars.find(|&(at, c)| separates(c) && !is_thousands_space(rest, at, c));
        let (raw, after) = rest.split_at(end.map_or(rest.len(), |(at, _)| at));
        if raw.is_empty() {
            return Ok(start + end.map_or(0, |(_, c)| c.len_utf8()));
        }
        let word = ascii(raw);
        let word = word.trim_matches([',', '\'']);
        let around = (before.chars().next_back().map(plain), after.chars().next().map(plain));

        if !self.options.split {
            self.check_neighbours(word, before, around)?;
        }
        if word.bytes().any(|byte| matches!(byte, b',' | b' ')) {
            self.compound(word, raw, around)?;
        } else if !word.is_empty() {
            self.number(word)?;
        }
        Ok(start + raw.len())
    }

    /// Refuses a number whose surroundings may change its value.
    fn check_neighbours(&self, word: &str, before: &str, around: Around) -> Result<(), Error> {
        if around == (Some('('), Some(')')) && Number::parse(word, self.mark()).is_ok() {
            let word = quote(&format!("({word})"));
            let why =
                "may be negative, as in accounts: write a minus, or give --split if it is not";
            return Err(Error::at(self.line, format!("{word} {why}")));
        }
        if word.starts_with('0')
            && let Some(left) = before.strip_suffix(' ').and_then(|b| b.rsplit(separates).next())
            && is_torn(left, word)
        {
            let both = quote(&format!("{left} {word}"));
            let why = "is ambiguous: remove the space if it is one number, or give --split if two";
            return Err(Error::at(self.line, format!("{both} {why}")));
        }
        Ok(())
    }

    /// Reads a word with commas or no-break spaces in it, as one number or as several.
    fn compound(&mut self, word: &str, raw: &str, around: Around) -> Result<(), Error> {
        let is_one = |mark| word.len() <= MAX_NUMBER_BYTES && Number::parse(word, mark).is_ok();
        let commas = word.bytes().filter(|&byte| byte == b',').count();
        let bracketed = matches!(around, (Some('['), Some(']')) | (Some('{'), Some('}')));
        match self.options.decimal_mark {
            _ if self.options.split => {}
            Some(mark) if is_one(mark) || (mark == Mark::Comma && commas > 0) => {
                return self.number(word);
            }
            Some(_) => {}
            None if !is_one(Mark::Point) && !is_one(Mark::Comma) => {
                self.commas.separating += commas
            }
            // Nobody separates numbers with a thin space, but web pages do with a no-break space.
            None if commas == 0 && !raw.contains('\u{a0}') => return self.number(word),
            None if bracketed && !word.contains(' ') && !word.contains(",00") => {}
            None if word.contains(' ') || word.contains(",00") || around.0 == Some('"') => {
                return Err(self.ambiguous(word));
            }
            None => {
                self.commas.doubtful += commas;
                if self.commas.first_doubt.is_none() {
                    self.commas.first_doubt = Some(self.ambiguous(word));
                }
            }
        }
        let parts = word.split([',', ' ']).map(|part| part.trim_matches('\''));
        parts.filter(|part| !part.is_empty()).try_for_each(|part| self.number(part))
    }

    fn number(&mut self, text: &str) -> Result<(), Error> {
        if text.len() > MAX_NUMBER_BYTES {
            return Err(too_long(self.line, text));
        }
        if let Ok(value) = text.parse() {
            return self.store.push_integer(value, self.line);
        }
        match Number::parse(text, self.mark()) {
            Ok(number) => self.store.push(number, self.line),
            Err(Flaw::NoNumber) if Number::parse(text, Mark::Comma).is_ok() => {
                let why = "is a number only with --decimal-mark comma";
                Err(Error::at(self.line, format!("{} {why}", quote(text))))
            }
            Err(flaw) => Err(Error::at(self.line, flaw.explain(text))),
        }
    }

    fn mark(&self) -> Mark {
        self.options.decimal_mark.unwrap_or(Mark::Point)
    }

    fn ambiguous(&self, word: &str) -> Error {
        let mut why = format!("{} is ambiguous: give ", quote(word));
        for (mark, name) in [(Mark::Point, "point"), (Mark::Comma, "comma")] {
            if let Ok(number) = Number::parse(word, mark) {
                why += &format!("--decimal-mark {name} to read {}, ", number.to_f64());
            }
        }
        Error::at(self.line, why + "--split to read separate numbers, or --column for a table")
    }
}

/// The characters before and after a word.
type Around = (Option<char>, Option<char>);

/// Whether the `c` at `at` is a no-break or thin space between a digit and a group of three.
fn is_thousands_space(text: &str, at: usize, c: char) -> bool {
    matches!(c, '\u{a0}' | '\u{2007}' | '\u{2009}' | '\u{202f}')
        && text[..at].ends_with(|c: char| c.is_ascii_digit())
        && text[at + c.len_utf8()..].bytes().take(4).take_while(u8::is_ascii_digit).count() == 3
}

pub(super) fn too_long(line: u64, word: &str) -> Error {
    let why = format!("is longer than the limit of {MAX_NUMBER_BYTES} characters for a number");
    Error::at(line, format!("{} {why}", quote(word)))
}
