//! What a program prints, summarised as it comes, so that any amount takes little memory.

use std::hash::{DefaultHasher, Hasher};
use std::io::{self, ErrorKind, PipeWriter, Read, Write};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use memchr::memmem;

use super::process_tree;
use crate::units;

/// What follows this, to the end of the line, is a program's own time.
pub(super) const MARK: &str = "recurve-time:";
/// Written into the pipe once the command has exited. The pipe's own end may never come, since a
/// detached child can hold it open. No text has these bytes, and no other line end may be in them.
const END: &[u8] = b"\xff\x00\x9d\xe1recurve\x07\xfe\xb4\x00\xc9\n";
/// A longer line is taken in pieces.
const PIECE: usize = 1 << 16;
/// Enough for the end of a stack trace.
const TAIL: usize = 2000;

/// A pipe, and the thread that reads it.
pub(super) struct Listener {
    pipe: PipeWriter,
    reader: JoinHandle<Output>,
}

/// What to keep of an output, besides its end and the times that it reports.
#[derive(Clone, Copy, Default)]
pub(super) struct Keep {
    pub(super) hash: bool,
    /// How many bytes of its start.
    pub(super) text: usize,
}

#[derive(Default)]
pub(super) struct Output {
    /// Of all but the reported times, whatever the line ends.
    pub(super) hash: u64,
    /// From the last marked line.
    pub(super) own_time: Option<Result<Duration, String>>,
    /// The number of marked lines.
    pub(super) own_times: usize,
    head: Vec<u8>,
    tail: Vec<u8>,
}

impl Listener {
    pub(super) fn start(keep: Keep) -> io::Result<Self> {
        let (from, pipe) = io::pipe()?;
        Ok(Self { pipe, reader: thread::Builder::new().spawn(move || Output::read(from, keep))? })
    }

    /// The end for a program to write to.
    pub(super) fn pipe(&self) -> io::Result<PipeWriter> {
        self.pipe.try_clone()
    }

    /// All that has been written by now.
    pub(super) fn finish(mut self) -> io::Result<Output> {
        // A write this short to a pipe is atomic. It may need another try, because Node.js leaves a
        // pipe non-blocking.
        while let Err(error) = self.pipe.write_all(END) {
            match error.kind() {
                ErrorKind::WouldBlock => thread::yield_now(),
                _ => return Err(error),
            }
        }
        self.reader.join().map_err(|_| io::Error::other("its output could not be read"))
    }
}

impl Output {
    fn read(mut pipe: impl Read, keep: Keep) -> Self {
        let mut output = Self::default();
        let (mut hasher, mut line_is_open) = (DefaultHasher::new(), false);
        let (marked, ended) = (memmem::Finder::new(MARK), memmem::Finder::new(END));
        let (mut buffer, mut held) = (vec![0; 2 * PIECE], 0);
        // Whole lines, many at a time: a slow reader would slow the program it reads.
        loop {
            let fresh = match pipe.read(&mut buffer[held..]) {
                Err(error) if error.kind() == ErrorKind::Interrupted => continue,
                fresh => fresh.unwrap_or(0),
            };
            let (from, filled) = (held.saturating_sub(END.len()), held + fresh);
            let end = ended.find(&buffer[from..filled]).map(|place| from + place);
            let end = end.or((fresh == 0).then_some(filled));
            let whole_lines = memchr::memrchr(b'\n', &buffer[held..filled]).map(|at| held + at + 1);
            // Of a long line, the last piece waits: a mark or the end may be about to show in it.
            let cut = end.or(whole_lines).unwrap_or(if filled < buffer.len() { 0 } else { PIECE });
            let lines = &buffer[..cut];
            if keep.hash || marked.find(lines).is_some() {
                for line in lines.split_inclusive(|&byte| byte == b'\n') {
                    let mark = marked.find(line);
                    hash_line(&mut hasher, &line[..mark.unwrap_or(line.len())], &mut line_is_open);
                    if let Some(mark) = mark {
                        output.own_time = Some(parse_time(&line[mark + MARK.len()..]));
                        output.own_times += 1;
                    }
                }
            }
            output.head.extend_from_slice(&lines[..cut.min(keep.text - output.head.len())]);
            output.tail.extend_from_slice(&lines[lines.len().saturating_sub(TAIL)..]);
            output.tail.drain(..output.tail.len().saturating_sub(TAIL));
            if end.is_some() {
                hasher.write(if line_is_open { b"\n" } else { b"" });
                return Self { hash: hasher.finish(), ..output };
            }
            buffer.copy_within(cut..filled, 0);
            held = filled - cut;
        }
    }

    /// As much of the text as was to be kept, without the reported times and the carriage returns.
    pub(super) fn text(&self) -> String {
        let mut text = String::with_capacity(self.head.len());
        for line in String::from_utf8_lossy(&self.head).lines() {
            match line.split_once(MARK) {
                Some(("", _)) => {}
                Some((before, _)) => text.extend([before, "\n"]),
                None => text.extend([line, "\n"]),
            }
        }
        text
    }

    /// The end of the text, indented, without the lines that report a time.
    pub(super) fn tail(&self) -> String {
        let text = String::from_utf8_lossy(&self.tail);
        let lines = text.trim().lines().filter(|line| !line.contains(MARK));
        lines.map(|line| format!("  {line}")).collect::<Vec<_>>().join("\n")
    }

    /// Whether the shell said that it could not run a part of the command.
    pub(super) fn has_complaint(&self) -> bool {
        self.tail.split(|&byte| byte == b'\n').any(process_tree::is_complaint)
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
        Output::read(first.chain(second), Keep { hash: true, text: 40 })
    }

    #[test]
    fn the_marked_line_is_a_time_and_no_part_of_the_output() {
        let timed = read("1\r\nrecurve-time: 12.5 ms\r\n2");
        assert_eq!(timed.own_time, Some(Ok(Duration::from_micros(12_500))));
        assert_eq!(timed.hash, read("1\n2\n").hash);
        assert_eq!((timed.text().as_str(), timed.own_times), ("1\n2\n", 1));
        assert_eq!(read(&"x".repeat(99)).text().len(), 41);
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

    #[test]
    fn the_end_is_found_after_any_line_however_the_reads_fall() {
        for length in [0, 1, PIECE - 3, PIECE, 2 * PIECE - 5, 2 * PIECE, 5 * PIECE + 1] {
            let line = "x".repeat(length) + "recurve-time: 2";
            let all = [line.as_bytes(), END, b"what a daemon adds"].concat();
            for cut in (0..END.len() + 15).map(|into| length + into) {
                let output = Output::read((&all[..cut]).chain(&all[cut..]), Keep::default());
                assert_eq!(output.own_time, Some(Ok(Duration::from_secs(2))), "{length}, {cut}");
                assert!(output.tail.ends_with(b"time: 2"), "{length}, {cut}");
            }
        }
    }
}
