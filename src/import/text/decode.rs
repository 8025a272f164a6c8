//! Bytes in any usual encoding, to UTF-8 whose lines end in `\n`.

use std::io::{self, Read};

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::Error;
use crate::units;

/// The bytes that are read at a time: few enough to stay in a core's own cache.
const BLOCK: usize = 1 << 18;

/// The first bytes of files that are often mistaken for text, and what to do about them.
const NOT_TEXT: [(&[u8], &str); 6] = [
    (b"PK\x03\x04", "this is a spreadsheet or a zip archive, not text: save the sheet as CSV"),
    (b"\xd0\xcf\x11\xe0", "this is an Office document, not text: save it as CSV"),
    (b"\x1f\x8b", "this is compressed with gzip: unpack it first"),
    (b"{\\rtf", "this is rich text: save it as plain text"),
    (b"\xff\xfe\0\0", "this is UTF-32: save it as UTF-8"),
    (b"\0\0\xfe\xff", "this is UTF-32: save it as UTF-8"),
];

/// Decodes a stream, block by block.
///
/// UTF-16 is known by its byte-order mark or its zero bytes. All else is UTF-8, in which a byte that
/// is not valid stands for its Windows-1252 character.
pub(crate) struct Decoder<R> {
    reader: R,
    /// Read, but not yet decoded.
    bytes: Vec<u8>,
    utf16: Option<encoding_rs::Decoder>,
    ended: bool,
    /// The last block ended in `\r`, so a leading `\n` belongs to that line end.
    after_return: bool,
    line: u64,
}

impl<R: Read> Decoder<R> {
    pub(crate) fn new(reader: R) -> Result<Self, Error> {
        let bytes = Vec::with_capacity(BLOCK);
        let mut this =
            Self { reader, bytes, utf16: None, ended: false, after_return: false, line: 1 };
        this.read_block()?;
        if let Some((_, why)) = NOT_TEXT.iter().find(|(magic, _)| this.bytes.starts_with(magic)) {
            return Err(Error::new(why));
        }
        let (encoding, mark) =
            Encoding::for_bom(&this.bytes).unwrap_or_else(|| (guess(&this.bytes), 0));
        this.bytes.drain(..mark);
        this.utf16 = (encoding != UTF_8).then(|| encoding.new_decoder_without_bom_handling());
        Ok(this)
    }

    /// The next block of text, or `None` at the end.
    pub(crate) fn block(&mut self) -> Result<Option<String>, Error> {
        self.read_block()?;
        if self.bytes.is_empty() {
            return Ok(None);
        }
        let mut text = self.decode()?;
        let ends_in_return = text.ends_with('\r');
        if std::mem::replace(&mut self.after_return, ends_in_return) && text.starts_with('\n') {
            text.remove(0);
        }
        if memchr::memchr(b'\r', text.as_bytes()).is_some() {
            text = unify_line_ends(&text);
        }
        if let Some(at) = memchr::memchr(0, text.as_bytes()) {
            let line = self.line + count_lines(&text[..at]);
            return Err(Error::at(line, "a NUL byte: this is binary data, not text"));
        }
        self.line += count_lines(&text);
        Ok(Some(text))
    }

    fn read_block(&mut self) -> io::Result<()> {
        if !self.ended {
            let wanted = BLOCK - self.bytes.len();
            self.bytes.try_reserve_exact(wanted)?;
            let mut block = self.reader.by_ref().take(wanted as u64);
            self.ended = block.read_to_end(&mut self.bytes)? < wanted;
        }
        Ok(())
    }

    fn decode(&mut self) -> Result<String, Error> {
        let mut text = String::new();
        if let Some(utf16) = &mut self.utf16 {
            text.try_reserve(utf16.max_utf8_buffer_length(self.bytes.len()).unwrap_or(usize::MAX))?;
            let (_, read, _) = utf16.decode_to_string(&self.bytes, &mut text, self.ended);
            self.bytes.drain(..read);
            return Ok(text);
        }
        // The last character may go on in the next block.
        let mut tail = self.bytes.iter().rev().take(3);
        let held = tail.position(|&byte| byte >= 0xc0).filter(|_| !self.ended).map_or(0, |i| i + 1);
        let rest = self.bytes.split_off(self.bytes.len() - held);
        String::from_utf8(std::mem::replace(&mut self.bytes, rest)).or_else(|invalid| {
            for chunk in invalid.as_bytes().utf8_chunks() {
                text += chunk.valid();
                text += &WINDOWS_1252.decode_without_bom_handling(chunk.invalid()).0;
            }
            Ok(text)
        })
    }
}

/// The whole stream as text, refused once that is longer than `limit` bytes.
pub(crate) fn read_all(reader: impl Read, limit: u64) -> Result<String, Error> {
    let mut decoder = Decoder::new(reader)?;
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

pub(super) fn count_lines(text: &str) -> u64 {
    memchr::memchr_iter(b'\n', text.as_bytes()).count() as u64
}

/// Numbers and their separators are ASCII, so in UTF-16 every other byte of them is zero.
fn guess(bytes: &[u8]) -> &'static Encoding {
    let (pairs, _) = bytes[..bytes.len().min(4096)].as_chunks::<2>();
    let mostly_ascii = |low: usize| {
        let ascii = pairs.iter().filter(|pair| pair[low] != 0 && pair[1 - low] == 0);
        2 * ascii.count() > pairs.len()
    };
    match (mostly_ascii(0), mostly_ascii(1)) {
        (true, _) => UTF_16LE,
        (_, true) => UTF_16BE,
        _ => UTF_8,
    }
}

fn unify_line_ends(text: &str) -> String {
    let mut unified = String::with_capacity(text.len());
    let mut start = 0;
    for at in memchr::memchr_iter(b'\r', text.as_bytes()) {
        unified += &text[start..at];
        if !text[at + 1..].starts_with('\n') {
            unified.push('\n');
        }
        start = at + 1;
    }
    unified + &text[start..]
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(bytes: &[u8]) -> Result<String, String> {
        read_all(bytes, 1 << 20).map_err(|error| error.to_string())
    }

    fn encodings(text: &str) -> Vec<Vec<u8>> {
        let mut all = vec![WINDOWS_1252.encode(text).0.into_owned()];
        for text in [text.to_owned(), format!("\u{feff}{text}")] {
            all.push(text.encode_utf16().flat_map(u16::to_le_bytes).collect());
            all.push(text.encode_utf16().flat_map(u16::to_be_bytes).collect());
            all.push(text.into_bytes());
        }
        all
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
        for padding in BLOCK - 8..=BLOCK {
            let text = "1".repeat(padding) + "\r\n€\r\nµ";
            for bytes in encodings(&text) {
                assert_eq!(read(&bytes).unwrap()[padding..], *"\n€\nµ", "{padding}");
            }
        }
    }

    #[test]
    fn what_is_not_text_or_never_ends_is_refused() {
        assert!(read(b"PK\x03\x04").unwrap_err().contains("CSV"));
        assert!(read(b"1\n2\n345\0").unwrap_err().starts_with("line 3: a NUL"));
        assert!(read_all(io::repeat(0), u64::MAX).is_err());
        let endless = read_all(io::repeat(b'1'), 1 << 20).unwrap_err();
        assert_eq!(endless.to_string(), "longer than the limit of 1.00 MiB");
    }
}
