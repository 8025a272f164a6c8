//! From nested lists to a tree, in one pass and without recursion.

use std::fmt::Display;
use std::ops::Range;
use std::str::FromStr;

use super::error::{ParseError, place};
use super::gaps::{Gaps, ListGaps};
use super::nodes::{Builder, Tree};
use crate::tokens::{Kind, Token, Tokens, is_comment, plain, quote};

/// Reads nested lists such as `[[3,12,8],[2,4,6]]`.
///
/// Brackets may be square, round or curly, and items are separated by commas, semicolons or white
/// space. Quotes, a trailing separator and comments (from `# ` or `//` on) are passed over. One
/// row or column of numbers without brackets is a root with those leaves.
///
/// It is an error if the text could mean two things, as `[1,5; 2,5]` does, or if the tree has more
/// than 1,000 levels or 4,000,000 nodes.
impl FromStr for Tree {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let mut parser = Parser { text, ..Parser::default() };
        let mut tokens = Tokens::new(text);
        while let Some(token) = tokens.next() {
            if is_comment(&text[token.at..]) {
                tokens.skip_line();
            } else {
                parser.token(token).map_err(|error| error.at(text, token.at))?;
            }
        }
        parser.finish()
    }
}

fn fail<T>(cause: impl Display) -> Result<T, ParseError> {
    Err(ParseError::new(cause))
}

/// A list that is still open, or what stands outside all brackets.
#[derive(Default)]
struct List {
    /// Where its opening bracket is.
    start: usize,
    /// The last item if that is a number, or else that item's closing bracket.
    last: Option<Range<usize>>,
    /// A comma or semicolon has come since.
    separated: bool,
    gaps: ListGaps,
}

#[derive(Default)]
struct Parser<'a> {
    text: &'a str,
    builder: Builder,
    nodes: usize,
    open: Vec<List>,
    outside: List,
    gaps: Gaps,
    bracketed: bool,
    /// Whether numbers without brackets have come side by side, and one below the other.
    row: bool,
    column: bool,
}

impl Parser<'_> {
    fn token(&mut self, Token { kind, at, text }: Token) -> Result<(), ParseError> {
        let span = at..at + text.len();
        match kind {
            Kind::Open => self.open(span),
            Kind::Close => self.close(span),
            Kind::Comma | Kind::Divider => self.separator(text),
            // The tree ended a sentence.
            _ if self.is_complete() && text.bytes().all(|byte| byte == b'.') => Ok(()),
            _ => self.leaf(at, text),
        }
    }

    fn bracket_at(&self, at: usize) -> char {
        self.text[at..].chars().next().map_or(' ', plain)
    }

    fn is_complete(&self) -> bool {
        self.bracketed && self.open.is_empty()
    }

    fn list(&mut self) -> &mut List {
        self.open.last_mut().unwrap_or(&mut self.outside)
    }

    fn open(&mut self, span: Range<usize>) -> Result<(), ParseError> {
        if self.open.is_empty() && self.outside.last.is_some() {
            return fail(
                "a list after the end of the tree: give one tree at a time, or put brackets \
                 around the whole if these are the root's children",
            );
        }
        if self.open.len() == Tree::MAX_DEPTH {
            return fail(format_args!(
                "nested deeper than the limit of {} levels",
                Tree::MAX_DEPTH
            ));
        }
        self.item(span.clone())?;
        self.open.push(List { start: span.start, ..List::default() });
        self.bracketed = true;
        self.builder.open();
        Ok(())
    }

    fn close(&mut self, span: Range<usize>) -> Result<(), ParseError> {
        let bracket = self.bracket_at(span.start);
        let Some(list) = self.open.pop() else {
            return fail(format_args!("`{bracket}` has no opening bracket"));
        };
        let opening = self.bracket_at(list.start);
        if !matches!((opening, bracket), ('[', ']') | ('(', ')') | ('{', '}')) {
            let (line, column) = place(self.text, list.start);
            return fail(format_args!(
                "`{bracket}` does not match the `{opening}` at line {line}, column {column}"
            ));
        }
        if list.last.is_none() {
            return fail("an empty list: a node needs at least one child");
        }
        self.gaps.close(list.gaps);
        self.list().last = Some(span);
        self.builder.close();
        Ok(())
    }

    fn separator(&mut self, text: &str) -> Result<(), ParseError> {
        // Spreadsheets fill their rows up with separators.
        if self.is_complete() {
            return Ok(());
        }
        let list = self.list();
        if std::mem::replace(&mut list.separated, true) || list.last.is_none() {
            return fail(format_args!("a value is missing before this `{text}`"));
        }
        Ok(())
    }

    fn leaf(&mut self, at: usize, word: &str) -> Result<(), ParseError> {
        if self.is_complete() {
            return fail(format_args!("{} comes after the end of the tree", quote(word)));
        }
        self.builder.leaf(word.parse()?);
        if let (true, Some(last)) = (self.open.is_empty(), &self.outside.last) {
            let new_line = self.text[last.end..at].contains('\n');
            *(if new_line { &mut self.column } else { &mut self.row }) = true;
            if self.row && self.column {
                return fail(
                    "rows of numbers without brackets are ambiguous: put brackets around each \
                     node's children, or give one column, with points for decimals",
                );
            }
        }
        self.item(at..at + word.len())
    }

    /// Adds a number or an opening bracket to the current list.
    fn item(&mut self, span: Range<usize>) -> Result<(), ParseError> {
        self.nodes += 1;
        if self.nodes > Tree::MAX_NODES {
            return fail(format_args!("more than the limit of {} nodes", Tree::MAX_NODES));
        }
        let list = self.open.last_mut().unwrap_or(&mut self.outside);
        list.separated = false;
        if let Some(last) = list.last.replace(span.clone()) {
            self.gaps.note(&mut list.gaps, self.text, (last, span));
        }
        Ok(())
    }

    fn finish(mut self) -> Result<Tree, ParseError> {
        if let Some(list) = self.open.last() {
            let bracket = self.bracket_at(list.start);
            let error = ParseError::new(format_args!("this `{bracket}` is never closed"));
            return Err(error.at(self.text, list.start));
        }
        if self.nodes == 0 {
            return fail("there is no tree: expected nested lists such as [[3,12,8],[2,4,6]]");
        }
        self.gaps.close(self.outside.gaps);
        self.gaps.check(self.text)?;
        if self.row || self.column {
            self.builder.close();
        }
        Ok(self.builder.finish())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::seeded::Seeded;

    fn read(text: &str) -> String {
        text.parse::<Tree>().map_or_else(|error| error.to_string(), |tree| tree.to_string())
    }

    #[test]
    fn notations_of_many_languages_give_the_same_tree() {
        for text in [
            "((3 12 -8) (2 4 6) 5)",
            "{{3, 12, -8}, {2, 4, 6}, 5};",
            "[[3;12;−8][2 4, 6] 5.0].",
            "[[3,12, -8], [2,4,6], 5]",
            "\u{feff}[\r\n  [3, 12, -8,],  # [left]\r\n\t[2, 4, 6], // right\r\n  +5,\r\n]",
            "\"[['3','12','-8'],[2,4,6],5]\",,",
        ] {
            assert_eq!(read(text), "[[3,12,-8],[2,4,6],5]", "{text}");
        }
        assert_eq!([read("7"), read("[7]"), read("1 2 3")], ["7", "[7]", "[1,2,3]"]);
        assert_eq!(read("1\n\n-2\n3.5\n"), "[1,-2,3.5]");
    }

    #[test]
    fn errors_are_named_with_their_place() {
        for (text, expected) in [
            ("", "there is no tree"),
            ("[[1,2],\n [3,4]", "line 1, column 1: this `[` is never closed"),
            ("[1,2]]", "line 1, column 6: `]` has no opening"),
            ("[1,\n(2]]", "line 2, column 3: `]` does not match the `(` at line 2, column 1"),
            ("[1,[]]", "line 1, column 5: an empty list"),
            ("[1,,2]", "line 1, column 4: a value is missing"),
            ("[,2]", "line 1, column 2: a value is missing"),
            ("[−1,x]", "line 1, column 5: `x` is not a number"),
            ("[1'000]", "line 1, column 2: `1'000` is not a number"),
            ("[1 - 2]", "line 1, column 4: `-` is not a number"),
            ("1\n#N/A\n2", "line 2, column 1: `#N/A` is not a number"),
            ("[1,2] 3", "line 1, column 7: `3` comes after the end"),
            ("[1,2]\n[3,4]", "line 2, column 1: a list after the end"),
            ("1,2\n3,4", "line 2, column 1: rows of numbers"),
        ] {
            assert!(read(text).starts_with(expected), "{text}: {}", read(text));
        }
    }

    #[test]
    fn decimal_commas_and_thousands_marks_are_never_guessed() {
        for text in [
            "[1,5; 2,5]",
            "[[1,5 2] [3 4]]",
            "[1,5, -2,25]",
            "[1,200, 7]",
            "[1,000]",
            "[1 200, 3 400]",
            "[1,200,300.5; 4]",
            "[\"1,5\",\"2,5\"]",
        ] {
            assert!(read(text).contains("ambiguous, one number or two"), "{text}: {}", read(text));
        }
        for (text, expected) in [
            ("[[1,5];[2,5]]", "[[1,5],[2,5]]"),
            ("[3,12, 8]", "[3,12,8]"),
            ("[[3,12;8] [14,5,2]]", "[[3,12,8],[14,5,2]]"),
            ("[100,200,300]", "[100,200,300]"),
            ("[[100 200], [300 400]]", "[[100,200],[300,400]]"),
        ] {
            assert_eq!(read(text), expected);
        }
    }

    #[test]
    fn limits_are_named() {
        let nested = |depth: usize| "[".repeat(depth) + "1" + &"]".repeat(depth);
        assert_eq!(read(&nested(Tree::MAX_DEPTH)), nested(Tree::MAX_DEPTH));
        for depth in [Tree::MAX_DEPTH + 1, 1_000_000] {
            assert!(
                read(&nested(depth)).ends_with("1001: nested deeper than the limit of 1000 levels")
            );
        }
        assert!(read(&"0\n".repeat(Tree::MAX_NODES + 1)).ends_with("limit of 4000000 nodes"));
    }

    #[test]
    fn any_text_is_refused_or_survives_a_round_trip() {
        let pieces: Vec<&str> =
            "[|[|]|]|(|)|,|,|;| |\n|1|20|300|-|−|.|e|∞|#|//|\"|é".split('|').collect();
        let (mut random, mut trees) = (Seeded::new(2), 0);
        for _ in 0..50_000 {
            let text: String =
                (0..random.below(9)).map(|_| pieces[random.below(pieces.len())]).collect();
            if let Ok(tree) = text.parse::<Tree>() {
                assert_eq!(tree.to_string().parse(), Ok(tree), "{text}");
                trees += 1;
            }
        }
        assert!(trees > 1000, "{trees}");
    }
}
