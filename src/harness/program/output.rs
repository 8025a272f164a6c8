//! What a program prints, boiled down as it comes, so that any amount takes little memory.

use std::hash::{DefaultHasher, Hasher};
use std::io::{BufRead, BufReader, Read};
use std::time::Duration;

use crate::units;

/// What follows this, to the end of the line, is a program's own time.
pub(super) const MARK: &str = "recurve-time:";
/// A longer line is taken in pieces.
const PIECE: u64 = 1 << 16;
/// Enough for the end of a stack trace.
const TAIL: usize = 2000;

#[derive(Default)]
pub(super) struct Output {
    /// Of all but the reported times, whatever the line ends.
    pub(super) hash: u64,
    /// From the last marked line.
    pub(super) own_time: Option<Result<Duration, String>>,
    tail: Vec<u8>,
}

impl Output {
    pub(super) fn read(pipe: impl Read, hash: bool) -> Self {
        let mut output = Self::default();
        let mut hasher = DefaultHasher::new();
        let mut pipe = BufReader::with_capacity(PIECE as usize, pipe);
        let marked = memchr::memmem::Finder::new(MARK);
        let (mut lines, mut line_is_open) = (Vec::new(), false);
        // Whole lines, many at a time: a reader that dawdles would slow the program it reads.
        while let Ok(chunk @ [_, ..]) = pipe.fill_buf() {
            lines.clear();
            lines.extend_from_slice(chunk);
            pipe.consume(lines.len());
            if lines.last() != Some(&b'\n') {
                let _ = pipe.by_ref().take(PIECE).read_until(b'\n', &mut lines);
            }
            if hash || marked.find(&lines).is_some() {
                for line in lines.split_inclusive(|&byte| byte == b'\n') {
                    let mark = marked.find(line);
                    hash_line(&mut hasher, &line[..mark.unwrap_or(line.len())], &mut line_is_open);
                    if let Some(mark) = mark {
                        output.own_time = Some(parse_time(&line[mark + MARK.len()..]));
                    }
                }
            }
            output.tail.extend_from_slice(&lines[lines.len().saturating_sub(TAIL)..]);
            output.tail.drain(..output.tail.len().saturating_sub(TAIL));
        }
        hasher.write(if line_is_open { b"\n" } else { b"" });
        Self { hash: hasher.finish(), ..output }
    }

    /// The end of the text, indented.
    pub(super) fn tail(&self) -> String {
        let text = String::from_utf8_lossy(&self.tail);
        text.trim().lines().map(|line| format!("  {line}")).collect::<Vec<_>>().join("\n")
    }
}

fn hash_line(hasher: &mut DefaultHasher, line: &[u8], is_open: &mut bool) {
    *is_open = line.last().map_or(*is_open, |&last| last != b'\n');
    match line.strip_suffix(b"\r\n") {
        Some(text) => [text, b"\n"].into_iter().for_each(|part| hasher.write(part)),
        None => hasher.write(line),
    }
}

fn parse_time(text: &[u8]) -> Result<Duration, String> {
    let text = String::from_utf8_lossy(text);
    let text = text.trim();
    // A coarse clock reads zero for a small input, which is a time all the same.
    if text.trim_end_matches(char::is_alphabetic).trim().parse() == Ok(0.0) {
        return Ok(Duration::ZERO);
    }
    // A decimal comma, unless it could as well group thousands.
    let digits_after =
        |(_, rest): (&str, &str)| rest.chars().take_while(char::is_ascii_digit).count();
    if text.split_once(',').map(digits_after) == Some(3) && !text.starts_with("0,") {
        return Err(format!("printed `{MARK} {text}`, whose comma may mark decimals or thousands"));
    }
    units::parse_duration(&text.replacen(',', ".", 1))
        .map_err(|why| format!("printed `{MARK} {text}`: {why}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Output {
        // Two reads, with the cut inside a line.
        let (first, second) = text.as_bytes().split_at(text.len() / 2);
        Output::read(first.chain(second), true)
    }

    #[test]
    fn the_marked_line_is_a_time_and_no_part_of_the_output() {
        let timed = read("1\r\nrecurve-time: 12.5 ms\r\n2");
        assert_eq!(timed.own_time, Some(Ok(Duration::from_micros(12_500))));
        assert_eq!(timed.hash, read("1\n2\n").hash);
        assert_ne!(timed.hash, read("12\n").hash);
        assert_eq!(read("recurve-time: 0ns").own_time, Some(Ok(Duration::ZERO)));
        assert_eq!(read("recurve-time: 1,5").own_time, Some(Ok(Duration::from_millis(1500))));
        assert!(
            read("recurve-time: 1,500 ms").own_time.unwrap().unwrap_err().contains("thousands")
        );
        let unended = read("1\n2recurve-time: 1\n");
        assert_eq!(
            (unended.own_time, unended.hash),
            (Some(Ok(Duration::from_secs(1))), timed.hash)
        );
    }
}
