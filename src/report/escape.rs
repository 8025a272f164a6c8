//! Users' text stays text, in every format.

/// Without the characters that steer a terminal, or that XML forbids.
pub(crate) fn printable(text: &str) -> String {
    let shown = |c: char| match c {
        '\n' | '\r' | '\t' => ' ',
        '\u{fffe}' | '\u{ffff}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => '\u{fffd}',
        _ if c.is_control() => '\u{fffd}',
        _ => c,
    };
    text.chars().map(shown).collect()
}

/// For the content or a quoted attribute of HTML and SVG.
#[cfg(feature = "plots")]
pub(crate) fn markup(text: &str) -> String {
    let entities = [('&', "&amp;"), ('<', "&lt;"), ('>', "&gt;"), ('"', "&quot;"), ('\'', "&#39;")];
    entities.into_iter().fold(printable(text), |text, (c, entity)| text.replace(c, entity))
}

/// For a line or a table cell of Markdown.
pub(super) fn markdown(text: &str) -> String {
    let escaped = |c: char| match c {
        '&' => "&amp;".into(),
        '<' => "&lt;".into(),
        '>' => "&gt;".into(),
        '\\' | '`' | '*' | '_' | '[' | ']' | '|' | '#' | '~' | '$' => format!("\\{c}"),
        _ => c.to_string(),
    };
    printable(text).chars().map(escaped).collect()
}

/// For a CSV cell: a spreadsheet would run text that starts like a formula.
pub(crate) fn cell(text: &str) -> String {
    let text = printable(text);
    if text.trim_start().starts_with(['=', '+', '-', '@']) { format!("'{text}") } else { text }
}

/// At most `length` characters, with the middle left out: commands differ at either end.
#[cfg(feature = "plots")]
pub(crate) fn shorten(text: &str, length: usize) -> String {
    let chars: Vec<char> = printable(text).chars().collect();
    if chars.len() <= length {
        return chars.into_iter().collect();
    }
    let (head, tail) = (&chars[..length / 2], &chars[chars.len() - (length - 1) / 2..]);
    head.iter().chain(&['…']).chain(tail).collect()
}
