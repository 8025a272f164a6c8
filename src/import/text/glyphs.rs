//! The characters that word processors and web pages put in place of ASCII.

/// Whether `c` is white space of any kind, or a mark that takes no room.
pub(crate) fn is_space(c: char) -> bool {
    // Zero-width spaces and direction marks; the byte-order mark, which `cat` leaves in the middle
    // of a file; and the end-of-file mark of DOS.
    c.is_whitespace()
        || matches!(c, '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}')
        || matches!(c, '\u{feff}' | '\u{1a}')
}

/// The ASCII character that `c` stands for, or else `c`: a typographic minus or dash is `-`, an odd
/// space is ` `, a curly quote is straight, and a full-width form is its narrow twin.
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

/// A name without a terminal's colour codes, with plain spaces for all others and for controls, and
/// trimmed.
pub(crate) fn printable(name: &str) -> String {
    let mut parts = name.split("\x1b[");
    let first = parts.next().into_iter();
    let rest = parts.map(|part| part.split_once(char::is_alphabetic).map_or("", |(_, text)| text));
    let chars = first.chain(rest).flat_map(str::chars);
    let spaced = chars.map(|c| if c.is_whitespace() || c.is_control() { ' ' } else { c });
    spaced.collect::<String>().trim().into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn look_alikes_become_ascii_and_letters_stay() {
        let text: String = "［−１２．５，\u{a0}–3］ “µé”".chars().map(plain).collect();
        assert_eq!(text, "[-12.5, -3] \"µé\"");
    }
}
