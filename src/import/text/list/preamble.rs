//! What stands before the first number of a list, and what its first lines give away.

use crate::import::text::{Error, Mark, Number, is_missing};
use crate::tokens::{self, is_space, plain, quote, words};

/// The text above a list.
#[derive(Default)]
pub(super) struct Preamble {
    pub(super) bytes: usize,
    /// Its lines of words, with their numbers.
    pub(super) headings: Vec<(u64, String)>,
    /// The words before the numbers on their first line.
    label: Option<String>,
}

impl Preamble {
    /// Passes over comments, one line of words in each paragraph, the `a = ` of source code and a
    /// label such as `Array:`.
    pub(super) fn of(head: &str) -> Self {
        let mut this = Self::default();
        let mut after_heading = false;
        for (number, whole_line) in (1..).zip(head.split_inclusive('\n')) {
            let line = whole_line.trim_matches(is_space);
            if words(line).next().is_none() {
                after_heading = false;
            } else if let Some(code) = code_before_list(whole_line) {
                this.bytes += code;
                break;
            } else if is_comment(line) {
            } else if let Some(label) = label_before_list(whole_line) {
                this.bytes += label.len();
                this.label = Some(format!("{} is taken for a label", quote(label.trim())));
                break;
            } else if !after_heading && words(line).all(is_name) {
                this.headings.push((number, line.into()));
                after_heading = true;
            } else {
                break;
            }
            this.bytes += whole_line.len();
        }
        this
    }

    pub(super) fn notes(&self) -> impl Iterator<Item = String> {
        let note = |(line, text): &(u64, String)| {
            format!("line {line}, {}, is taken for a header", quote(text))
        };
        self.headings.iter().take(3).map(note).chain(self.label.clone())
    }
}

/// Refuses what R prints, where each line starts with an index that would be read as data.
pub(super) fn refuse_indices(list: &str, line: u64) -> Result<(), Error> {
    let rest = list.trim_start_matches(' ').strip_prefix("[1] ").map(str::trim_start);
    if rest.is_some_and(|rest| rest.starts_with(|c: char| c == '-' || c.is_ascii_digit())) {
        let why = "`[1]` may be an index, as R prints it: remove it, or give --split if it is data";
        return Err(Error::at(line, why));
    }
    Ok(())
}

/// A note if `list` has the shape of a table, which the user may not want read row by row.
pub(super) fn note_on_shape(list: &str) -> Option<String> {
    let rows = list.lines().filter(|line| !line.trim().is_empty());
    let mut widths =
        rows.map(|line| if line.contains(['[', '{']) { 0 } else { words(line).count() });
    let width = widths.next().filter(|&width| width > 1 && widths.next() == Some(width))?;
    widths.all(|other| other == width).then(|| {
        format!(
            "the rows of {width} numbers are read as one list: give --column to pick one of them"
        )
    })
}

/// A note if each line of `list` may be one integer, as among `750`, `1.000` and `2 500`.
pub(super) fn note_on_thousands(list: &str) -> Option<String> {
    let lines = || list.lines().map(str::trim).filter(|line| !line.is_empty());
    let marked = lines().find(|line| line.contains(['.', ' ']))?;
    let is_whole = |line| matches!(Number::parse(line, Mark::Comma), Ok(Number::Whole(_)));
    (lines().all(is_whole) && !lines().all(|line| line.contains(['.', ' ']))).then(|| {
        let read = if marked.contains(' ') { "several numbers" } else { "a decimal" };
        format!("{} is read as {read}: if it has thousands marks, remove them", quote(marked))
    })
}

fn is_comment(line: &str) -> bool {
    tokens::is_comment(line) || (line.starts_with("```") && words(line).all(is_name))
}

/// Whether `word` is surely no damaged or missing number.
fn is_name(word: &str) -> bool {
    let has_digit = word.contains(|c| plain(c).is_ascii_digit());
    (word.starts_with(char::is_alphabetic) || !has_digit) && !is_missing(word)
}

/// The length of `int[] a = new int[] `, `np.array` or `vec!` before an opening bracket.
fn code_before_list(line: &str) -> Option<usize> {
    let is_identifier = |c: char| c.is_alphanumeric() || "_.!:".contains(c);
    if !line.trim_start().starts_with(char::is_alphabetic) {
        return None;
    }
    let value = line.split_once('=').map_or(line, |(_, value)| value).trim_start();
    let is_call = value.starts_with(char::is_alphabetic);
    let is_type = |text: &str| text.contains(['[', '<']) && text.contains(char::is_alphabetic);
    let list = match value.find('{') {
        Some(at) if is_type(&value[..at]) && !value[..at].contains(',') => &value[at..],
        _ if is_call => value.trim_start_matches(is_identifier),
        _ => value,
    };
    let inside = list.strip_prefix(['[', '(', '{'])?;
    let named = inside.trim_start().starts_with(|c: char| c.is_alphabetic() || "%$€£".contains(c));
    (!named).then_some(line.len() - list.len())
}

/// The `Array:` or `gains =` before several numbers. Before one, as in `n = 5`, it may be no label,
/// but a statement about the list below.
fn label_before_list(line: &str) -> Option<&str> {
    let (label, list) = line.split_at(line.find([':', '='])? + 1);
    let is_number = |word: &str| Number::parse(word, Mark::Point).is_ok();
    let is_list = list.trim_start().starts_with('[') || words(list).nth(1).is_some();
    let is_named = label.trim_start().starts_with(char::is_alphabetic);
    (is_named && is_list && words(list).next().is_none_or(is_number)).then_some(label)
}
