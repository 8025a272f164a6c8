//! The tokeniser of pasted numbers, which lists, tables and trees share.
//!
//! It needs no feature, since a tree can be parsed without any.

mod glyphs;
mod numeral;

pub(crate) use glyphs::{ascii, is_space, plain, quote};
pub(crate) use numeral::Numeral;

/// What a character does in a text of numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Open,
    Close,
    /// It separates two numbers, or is inside one.
    Comma,
    /// A semicolon or a bar.
    Divider,
    /// White space or a quotation mark.
    Blank,
    Word,
}

impl Kind {
    #[inline]
    pub(crate) fn of(c: char) -> Self {
        match plain(c) {
            '[' | '(' | '{' => Self::Open,
            ']' | ')' | '}' => Self::Close,
            ',' => Self::Comma,
            ';' | '|' => Self::Divider,
            ' ' | '\t'..='\r' | '\x1a' | '"' | '`' => Self::Blank,
            _ => Self::Word,
        }
    }
}

/// A word, a bracket or a separator.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Token<'a> {
    pub(crate) kind: Kind,
    /// The bytes before it.
    pub(crate) at: usize,
    pub(crate) text: &'a str,
}

/// The tokens of a text, without its blanks.
pub(crate) struct Tokens<'a> {
    text: &'a str,
    at: usize,
}

impl<'a> Tokens<'a> {
    pub(crate) fn new(text: &'a str) -> Self {
        Self { text, at: 0 }
    }

    /// Passes over the rest of the line.
    pub(crate) fn skip_line(&mut self) {
        self.at = self.text[self.at..].find('\n').map_or(self.text.len(), |end| self.at + end);
    }
}

impl<'a> Iterator for Tokens<'a> {
    type Item = Token<'a>;

    fn next(&mut self) -> Option<Token<'a>> {
        // An apostrophe quotes a word from outside, and sets off thousands inside.
        let is_apostrophe = |c: char| plain(c) == '\'';
        let rest = self.text[self.at..]
            .trim_start_matches(|c| Kind::of(c) == Kind::Blank || is_apostrophe(c));
        let first = rest.chars().next()?;
        let (kind, at) = (Kind::of(first), self.text.len() - rest.len());
        let length = match kind {
            Kind::Word => rest.find(|c| Kind::of(c) != Kind::Word).unwrap_or(rest.len()),
            _ => first.len_utf8(),
        };
        self.at = at + length;
        Some(Token { kind, at, text: rest[..length].trim_end_matches(is_apostrophe) })
    }
}

/// The words of `text`, without the separators between them.
#[cfg(feature = "cli")]
pub(crate) fn words(text: &str) -> impl Iterator<Item = &str> {
    Tokens::new(text).filter(|token| token.kind == Kind::Word).map(|token| token.text)
}

/// Whether a comment starts `text`. A spreadsheet's `#N/A` is none, but a value that is missing.
pub(crate) fn is_comment(text: &str) -> bool {
    let after_hashes = text.strip_prefix('#').map(|rest| rest.trim_start_matches('#'));
    text.starts_with("//")
        || after_hashes.is_some_and(|rest| rest.chars().next().is_none_or(is_space))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quotes_and_blanks_fall_away_and_places_hold() {
        let text = "［'1'000',\u{a0}\"−2\"; x]";
        let tokens: Vec<Token> = Tokens::new(text).collect();
        let texts: Vec<&str> = tokens.iter().map(|token| token.text).collect();
        assert_eq!(texts, ["［", "1'000", ",", "−2", ";", "x", "]"]);
        assert_eq!([tokens[0].kind, tokens[4].kind], [Kind::Open, Kind::Divider]);
        assert!(tokens.iter().all(|token| text[token.at..].starts_with(token.text)));
    }
}
