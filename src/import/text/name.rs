//! Names, in the one form in which they are compared and shown.

use unicode_normalization::UnicodeNormalization;

/// `name` without a terminal's colour codes, with plain spaces for all others and for controls,
/// trimmed, and with each accent joined to its letter: macOS keeps the two apart.
pub(crate) fn printable(name: &str) -> String {
    let mut parts = name.split("\x1b[");
    let first = parts.next().into_iter();
    let rest = parts.map(|part| part.split_once(char::is_alphabetic).map_or("", |(_, text)| text));
    let chars = first.chain(rest).flat_map(str::chars);
    let spaced = chars.map(|c| if c.is_whitespace() || c.is_control() { ' ' } else { c });
    spaced.collect::<String>().trim().nfc().collect()
}
