//! Why a text is not a tree, a value or a window.

use std::fmt::{self, Display};

/// What is wrong with a text, and where.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParseError {
    place: Option<(usize, usize)>,
    cause: String,
}

impl ParseError {
    pub(super) fn new(cause: impl Display) -> Self {
        Self { place: None, cause: cause.to_string() }
    }

    /// Puts the cause at byte `offset` of `text`.
    pub(super) fn at(self, text: &str, offset: usize) -> Self {
        Self { place: Some(place(text, offset)), ..self }
    }
}

impl Display for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some((line, column)) = self.place {
            write!(f, "line {line}, column {column}: ")?;
        }
        f.write_str(&self.cause)
    }
}

impl std::error::Error for ParseError {}

/// The line and column of byte `offset`.
pub(super) fn place(text: &str, offset: usize) -> (usize, usize) {
    let before = &text[..offset];
    let line_start = before.rfind('\n').map_or(0, |end| end + 1);
    let line_ends = before.bytes().filter(|&byte| byte == b'\n').count();
    (line_ends + 1, before[line_start..].chars().count() + 1)
}
