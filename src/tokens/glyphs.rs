//! The characters that word processors and web pages put in place of ASCII.

use std::borrow::Cow;

/// Whether `c` is white space of any kind, or a mark that takes no room.
pub(crate) fn is_space(c: char) -> bool {
    // Zero-width spaces and direction marks; the byte-order mark, which `cat` leaves in the middle
    // of a file; and the end-of-file mark of DOS.
    c.is_whitespace()
        || matches!(c, '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}')
        || matches!(c, '\u{feff}' | '\u{1a}')
}

/// The ASCII character that `c` stands for, or else `c`: a typographic minus or dash is `-`, an odd
/// space is ` `, a curly quote is straight, and a full-width form is the narrow one.
#[inline]
pub(crate) fn plain(c: char) -> char {
    if c.is_ascii() { c } else { look_alike(c) }
}

fn look_alike(c: char) -> char {
    match c {
        '\u{2010}'..='\u{2014}' | '\u{2212}' | '\u{fe63}' => '-',
        '‘' | '’' => '\'',
        '“' | '”' | '„' => '"',
        '、' => ',',
        '\u{ff01}'..='\u{ff5e}' => char::from((u32::from(c) - 0xfee0) as u8),
        _ if is_space(c) => ' ',
        _ => c,
    }
}

/// `text` with every character made [`plain`].
#[inline]
pub(crate) fn ascii(text: &str) -> Cow<'_, str> {
    if text.is_ascii() { text.into() } else { text.chars().map(plain).collect() }
}

/// A piece of the user's text for a message: quoted, short, and harmless to a terminal.
pub(crate) fn quote(text: &str) -> String {
    const SHOWN: usize = 48;
    let mut quoted = String::from('`');
    for (index, c) in text.chars().enumerate() {
        match c {
            _ if index == SHOWN => return quoted + "…`",
            _ if c.is_control() => quoted.extend(c.escape_default()),
            _ => quoted.push(c),
        }
    }
    quoted + "`"
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn look_alikes_become_ascii_and_letters_stay() {
        let text = ascii("［−１２．５，\u{a0}–3］ “µé”");
        assert_eq!(text, "[-12.5, -3] \"µé\"");
    }
}
