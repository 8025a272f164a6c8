//! A stream of text, cut where no number is, so that the pieces can be read in parallel.

use std::io::{self, Read};

use super::scan::{MAX_NUMBER_BYTES, separates, too_long};
use crate::import::text::Error;
use crate::import::text::decode::{Decoder, count_lines};
use crate::tokens::Kind;

pub(super) struct Piece {
    pub(super) text: String,
    /// The line that it starts on.
    pub(super) line: u64,
    /// The whole piece is a part of one line.
    pub(super) unbroken: bool,
}

pub(super) struct Pieces<'a> {
    decoder: Decoder<'a>,
    /// Decoded, and not yet handed out.
    pending: String,
    line: u64,
}

impl<'a> Pieces<'a> {
    /// `start` is the text that was already taken from `decoder`, from `line` on.
    pub(super) fn new(start: String, line: u64, decoder: Decoder<'a>) -> Self {
        Self { decoder, pending: start, line }
    }

    /// Up to `count` more pieces; none at the end.
    pub(super) fn take(&mut self, count: usize) -> Result<Vec<Piece>, Error> {
        std::iter::from_fn(|| self.next().transpose()).take(count).collect()
    }

    fn next(&mut self) -> Result<Option<Piece>, Error> {
        let mut text = std::mem::take(&mut self.pending);
        match self.decoder.block()? {
            Some(block) => {
                text.try_reserve_exact(block.len())?;
                text += &block;
                let at = cut(&text).ok_or_else(|| too_long(self.line, &text))?;
                self.pending = text.split_off(at);
            }
            None if text.is_empty() => return Ok(None),
            None => {}
        }
        let (line, breaks) = (self.line, count_lines(&text));
        self.line += breaks;
        Ok(Some(Piece { text, line, unbroken: breaks == 0 }))
    }
}

/// Where `text` can be cut without changing how it reads.
fn cut(text: &str) -> Option<usize> {
    if let Some(at) = memchr::memrchr(b'\n', text.as_bytes()) {
        return Some(at + 1);
    }
    // An opening bracket or quote belongs to what follows it.
    let closes = |c: char| c.is_ascii() && separates(c) && !"[({\"".contains(c);
    if let Some(at) = text.rfind(closes) {
        return Some(at + 1);
    }
    // Far from both ends of a word, a comma leaves two parts that are too long to be one number.
    let Some(early) = text.len().checked_sub(4 * MAX_NUMBER_BYTES) else { return Some(0) };
    let early = &text[..text.floor_char_boundary(early + 2 * MAX_NUMBER_BYTES)];
    early.rfind(|c| Kind::of(c) != Kind::Word).filter(|&at| at > 0)
}

/// The same stream as plain bytes, for a reader of tables.
pub(super) struct Stream<'a> {
    decoder: Decoder<'a>,
    block: io::Cursor<String>,
}

impl<'a> Stream<'a> {
    pub(super) fn new(start: String, decoder: Decoder<'a>) -> Self {
        Self { decoder, block: io::Cursor::new(start) }
    }
}

impl Read for Stream<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.block.position() == self.block.get_ref().len() as u64 {
            match self.decoder.block().map_err(io::Error::other)? {
                Some(block) => self.block = io::Cursor::new(block),
                None => return Ok(0),
            }
        }
        self.block.read(buffer)
    }
}
