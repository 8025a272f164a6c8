//! A stream as blocks of text whose lines end in `\n`.

use std::io::{BufRead, BufReader, Read};

use encoding_rs::UTF_8;
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::error::{Error, Outcome};
use crate::units;

/// The bytes that are read at a time: few enough to stay in a core's own cache.
const BLOCK: u64 = 1 << 18;

/// Reads UTF-8, or UTF-16 that has a byte-order mark. Bytes that are neither become U+FFFD.
pub(super) struct Decoder<'a> {
    utf8: Box<dyn BufRead + Send + 'a>,
    line: u64,
}

impl<'a> Decoder<'a> {
    pub(super) fn new(source: impl Read + Send + 'a) -> Self {
        let source: Box<dyn Read + Send + 'a> = Box::new(source);
        let utf8 = DecodeReaderBytesBuilder::new()
            .encoding(Some(UTF_8))
            .bom_override(true)
            .build_with_buffer(source, vec![0; BLOCK as usize / 4])
            .expect("the buffer holds a character");
        Self { utf8: Box::new(BufReader::new(utf8)), line: 1 }
    }

    /// The next block of text, or `None` at the end.
    pub(super) fn block(&mut self) -> Outcome<Option<String>> {
        let mut bytes = Vec::new();
        bytes.try_reserve_exact(BLOCK as usize + 4)?;
        self.utf8.by_ref().take(BLOCK).read_to_end(&mut bytes)?;
        // A character stays in one block, and so does `\r\n`.
        while let Some(&next) = self.utf8.fill_buf()?.first()
            && (next & 0xc0 == 0x80 || (next == b'\n' && bytes.ends_with(b"\r")))
        {
            bytes.push(next);
            self.utf8.consume(1);
        }
        let mut text = String::from_utf8(bytes).map_err(Error::new)?;
        if memchr::memchr(b'\r', text.as_bytes()).is_some() {
            text = with_newlines(&text);
        }
        if let Some(at) = memchr::memchr(0, text.as_bytes()) {
            let why = "a NUL byte: this is binary data, such as a spreadsheet or an archive: save \
                       it as CSV or plain text, in UTF-8";
            return Err(Error::at(self.line + count_lines(&text[..at]), why));
        }
        self.line += count_lines(&text);
        Ok(Some(text).filter(|text| !text.is_empty()))
    }
}

/// The whole stream as text, refused once that is longer than `limit` bytes.
pub(crate) fn read_all(source: impl Read + Send, limit: u64) -> Outcome<String> {
    let mut decoder = Decoder::new(source);
    let mut text = String::new();
    while let Some(block) = decoder.block()? {
        if (text.len() + block.len()) as u64 > limit {
            return Err(Error::new(format!("longer than the limit of {}", units::bytes(limit))));
        }
        text.try_reserve(block.len())?;
        text += &block;
    }
    Ok(text)
}

/// `text` with `\n` for every `\r\n` and `\r`, in one pass.
fn with_newlines(text: &str) -> String {
    let (mut unified, mut start) = (String::with_capacity(text.len()), 0);
    for at in memchr::memchr_iter(b'\r', text.as_bytes()) {
        unified += &text[start..at];
        start = at + 1;
        if !text[start..].starts_with('\n') {
            unified.push('\n');
        }
    }
    unified + &text[start..]
}

pub(crate) fn count_lines(text: &str) -> u64 {
    memchr::memchr_iter(b'\n', text.as_bytes()).count() as u64
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(bytes: &[u8]) -> Result<String, String> {
        read_all(bytes, 1 << 20).map_err(|error| error.to_string())
    }

    fn encodings(text: &str) -> [Vec<u8>; 4] {
        let marked = format!("\u{feff}{text}");
        let utf16 = |bytes: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(bytes).collect();
        [text.into(), marked.clone().into(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)]
    }

    #[test]
    fn every_encoding_and_line_end_gives_the_same_text() {
        let text = "Größe;Zeit [µs]\n1;–2\n\n3 €";
        for end in ["\n", "\r\n", "\r"] {
            for bytes in encodings(&text.replace('\n', end)) {
                assert_eq!(read(&bytes).as_deref(), Ok(text), "{bytes:?}");
            }
        }
    }

    #[test]
    fn characters_and_line_ends_may_straddle_blocks() {
        for padding in BLOCK as usize - 5..=BLOCK as usize {
            let text = "1".repeat(padding) + "\r\n€\r\nµ";
            assert_eq!(read(text.as_bytes()).unwrap()[padding..], *"\n€\nµ", "{padding}");
        }
    }

    #[test]
    fn what_is_not_text_or_never_ends_is_refused() {
        assert!(read(b"PK\x03\x04\x14\0").unwrap_err().contains("CSV"));
        assert!(read(b"1\n2\n345\0").unwrap_err().starts_with("line 3: a NUL"));
        let endless = read_all(std::io::repeat(b'1'), 1 << 20).unwrap_err();
        assert_eq!(endless.to_string(), "longer than the limit of 1.00 MiB");
    }
}
