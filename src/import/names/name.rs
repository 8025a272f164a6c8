//! The numbers in a benchmark's name and parameters, one of which may be n.

use std::ops::Range;

use crate::import::text::table::size_with;
use crate::import::text::{Mark, printable};
use crate::import::values::{Role, has, role, words};

/// After these a number may tell a kind of thing, and not how much of it: `sha-256`, `u64`, `avx2`.
const KINDS: &str = "sha shake keccak md ripemd crc adler aes blake chacha salsa poly ed secp p \
    fnv xxh xxhash murmur siphash u i f int uint float fp utf base avx sse x v radix version";
/// A number before one of these words is never the size of an input.
const NO_AMOUNTS: &str = "bit bits way d ary ns us ms s";

/// The widest digest, word or vector, in bits.
pub(super) const MAX_WIDTH: u64 = 512;

const GAPS: [char; 5] = [' ', '_', '-', '=', ':'];

/// More than any benchmark has. It bounds the work of comparing each with each.
const MAX_FIELDS: usize = 32;

/// Where a field was found. The earlier kinds are the more likely to be the size.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::import) enum Source {
    /// What the benchmark says it handles in a call.
    Throughput,
    /// A parameter, or all of a part between slashes: `1000`, `n=1000`.
    Argument,
    /// Among letters: `sort_1000`, `Sum<1000>`.
    Inside,
}

#[derive(Clone, Debug)]
pub(in crate::import) struct Field {
    /// Empty if only its position names it.
    pub(in crate::import) key: String,
    pub(in crate::import) role: Role,
    pub(in crate::import) value: String,
    pub(in crate::import) number: Option<u64>,
    pub(in crate::import) source: Source,
    /// It ends the name, and a sign sets it off: `fib 20`.
    pub(in crate::import) is_suffix: bool,
    /// It follows a word such as `sha`.
    pub(in crate::import) may_be_a_kind: bool,
    span: Range<usize>,
}

/// A name such as `sort/random/n=1000/threads:2`.
#[derive(Clone, Debug, Default)]
pub(in crate::import) struct Name {
    pub(in crate::import) text: String,
    pub(in crate::import) fields: Vec<Field>,
}

impl Name {
    pub(in crate::import) fn new(path: &str) -> Self {
        let mut name = Self::default();
        name.push_path(path);
        name
    }

    /// A `text` that is only shown, and `parameters` that are taken as they are.
    pub(in crate::import) fn described(text: &str, parameters: &[(String, String)]) -> Self {
        let mut name = Self::default();
        parameters
            .iter()
            .for_each(|(key, value)| name.add(key, value.trim(), Source::Argument, 0..0));
        Self { text: text.into(), ..name }
    }

    pub(in crate::import) fn push_path(&mut self, path: &str) {
        for part in printable(path).split('/').filter(|part| !part.is_empty()) {
            let is_key = |key: &str| key.chars().all(|c| c.is_alphanumeric() || "_- ".contains(c));
            let keyed = part.split_once([':', '=']);
            match keyed.filter(|(key, value)| is_key(key) && !value.contains([':', '='])) {
                Some((key, value)) => self.push(part, key.trim(), value.trim_start()),
                None => self.push(part, "", part),
            }
        }
    }

    pub(in crate::import) fn push_parameter(&mut self, key: &str, value: &str) {
        let value = printable(value);
        self.push(&format!("{key}={value}"), key, &value);
    }

    pub(in crate::import) fn push_throughput(&mut self, amount: u64) {
        let end = self.text.len();
        self.add("throughput", &amount.to_string(), Source::Throughput, end..end);
    }

    /// Appends a `part` that ends in `value`.
    fn push(&mut self, part: &str, key: &str, value: &str) {
        if !self.text.is_empty() {
            self.text.push('/');
        }
        let span = self.text.len()..self.text.len() + part.len();
        self.text += part;
        self.fields.iter_mut().for_each(|field| field.is_suffix = false);
        let is_number = size(value).is_some() || value.parse::<f64>().is_ok();
        let inside = if is_number { Vec::new() } else { numbers_inside(value) };
        if inside.is_empty() && (size(value).is_some() || !key.is_empty()) {
            self.add(key, value, Source::Argument, span.clone());
        }
        let offset = span.end - value.len();
        for (word, at) in inside {
            let key = if word.is_empty() { key } else { &word };
            let digits = value[at.clone()].trim_end_matches('t');
            self.add(key, digits, Source::Inside, offset + at.start..offset + at.end);
        }
    }

    fn add(&mut self, key: &str, value: &str, source: Source, span: Range<usize>) {
        let is_suffix = span.end == self.text.len() && self.text[..span.start].ends_with(GAPS);
        if self.fields.len() < MAX_FIELDS {
            let may_be_a_kind = source == Source::Inside && names_a_kind(&self.text[..span.start]);
            let (role, number) = (role(key), size(value));
            let (key, value) = (key.into(), value.into());
            self.fields.push(Field {
                key,
                role,
                value,
                number,
                source,
                is_suffix,
                may_be_a_kind,
                span,
            });
        }
    }

    /// The name without its numbers, which is the same for all the benchmarks of a group.
    pub(in crate::import) fn without_numbers(&self) -> String {
        let hole = |at: usize| {
            let Field { key, number, source, .. } = &self.fields[at];
            number.map(|_| format!("\0{key}{}", *source as u8))
        };
        self.replace(0..self.text.len() + 1, &hole)
    }

    /// The text within `range`, without the fields whose places are `dropped`.
    pub(in crate::import) fn without(&self, range: Range<usize>, dropped: &[usize]) -> String {
        let text = self.replace(range, &|at| dropped.contains(&at).then(|| "\0".into()));
        let is_filler = |c: char| "\0x× _-".contains(c);
        let parts =
            text.split('/').filter(|part| !part.contains('\0') || !part.chars().all(is_filler));
        let parts = parts.map(|part| match part.ends_with('\0') {
            true => part.trim_end_matches(|c| c == '\0' || GAPS.contains(&c)),
            false => part,
        });
        parts.collect::<Vec<_>>().join("/").trim_matches('/').replace('\0', "{n}")
    }

    fn replace(&self, range: Range<usize>, by: &dyn Fn(usize) -> Option<String>) -> String {
        let (mut text, mut done) = (String::new(), range.start);
        for (at, Field { span, .. }) in self.fields.iter().enumerate() {
            if let Some(new) = by(at).filter(|_| range.contains(&span.start)) {
                text.extend([&self.text[done..span.start], &new]);
                done = span.end;
            }
        }
        text + &self.text[done..range.end.min(self.text.len())]
    }
}

/// A size as a program spells it: `1000`, `1_000`, `1e6`, `10k`, `4KB`.
fn size(text: &str) -> Option<u64> {
    size_with(text, Mark::Point).filter(|_| !text.contains('('))
}

/// The size in a label such as `Size 25,000`, `Int32[16]` or `200x200`, and the rest of the label.
/// `None` unless it holds one size.
pub(in crate::import) fn size_in_label(label: &str) -> Option<(u64, String)> {
    if !label.contains(char::is_numeric) {
        return None;
    } else if let Some(n) = size(label.trim_matches('$')) {
        return Some((n, String::new()));
    }
    let name = Name::new(label);
    let is_amount = |field: &Field| {
        !matches!(field.role, Role::Threads | Role::Bookkeeping) && field.number.is_some()
    };
    let mut amounts: Vec<usize> =
        (0..name.fields.len()).filter(|&at| is_amount(&name.fields[at])).collect();
    amounts
        .retain(|&at| !name.fields[at].may_be_a_kind || name.fields[at].number > Some(MAX_WIDTH));
    let n = name.fields[*amounts.first()?].number;
    let is_shape = label.chars().all(|c| c.is_numeric() || "xX×*, ()".contains(c));
    if !is_shape && amounts.iter().any(|&at| name.fields[at].number != n) {
        return None;
    }
    let rest = name.without(0..name.text.len(), &amounts).replace("({n})", "").replace("{n}", "");
    let rest = rest.split_whitespace().collect::<Vec<_>>().join(" ");
    Some((n?, if is_shape { String::new() } else { rest.trim_matches(GAPS).into() }))
}

/// The numbers in `text` that may be amounts, each with the word beside it that says of what.
fn numbers_inside(text: &str) -> Vec<(String, Range<usize>)> {
    let is_known = |word: &String| matches!(role(word), Role::Size(_) | Role::Threads);
    let (mut found, mut end) = (Vec::new(), 0);
    while let Some(start) = text[end..].find(|c: char| c.is_ascii_digit()).map(|at| end + at)
        && found.len() < MAX_FIELDS
    {
        end = start + numeral_length(&text[start..]);
        let rest = text[end..].trim_start_matches(GAPS);
        let (letters, next) =
            rest.split_at(rest.find(|c: char| !c.is_alphabetic()).unwrap_or(rest.len()));
        let is_glued = rest.len() == text.len() - end;
        let with_letters = end + if is_glued { letters.len() } else { 0 };
        // In `sort_1000_threads_4`, the word belongs to the next number.
        let is_ours = is_glued || !next.trim_start_matches(GAPS).starts_with(char::is_numeric);
        let after = words(letters).into_iter().next().filter(|_| is_ours);
        let before = words(last_word(&text[..start])).pop();
        let before =
            before.filter(|_| !text[..start].trim_end_matches(GAPS).ends_with(char::is_numeric));
        if is_glued && letters == "t" {
            found.push(("threads".into(), start..with_letters));
        } else if let Some(end) =
            [with_letters, end].into_iter().find(|&to| size(&text[start..to]).is_some())
            && !after.as_ref().is_some_and(|word| is_glued && has(NO_AMOUNTS, word))
        {
            let before = before.filter(|word| is_known(word) || role(word) == Role::Bookkeeping);
            found.push((after.filter(is_known).or(before).unwrap_or_default(), start..end));
        }
    }
    found
}

/// The last run of letters and digits in `text`, if only a gap follows it.
fn last_word(text: &str) -> &str {
    text.trim_end_matches(GAPS).rsplit(|c: char| !c.is_alphanumeric()).next().unwrap_or("")
}

/// Whether a number after `text` may be a width or a version.
fn names_a_kind(text: &str) -> bool {
    let last = last_word(text);
    // `sha3` and `blake2b` still lack their width, but `sha256` has it, and `8x` is a factor.
    let is_complete = last.matches(char::is_numeric).count() > 1;
    let stem = last.split(char::is_numeric).next().filter(|_| !is_complete).unwrap_or("");
    // `f64` is a type, and `f_64` a function with its size.
    let word = words(stem).pop().filter(|word| word.len() > 1 || !text.ends_with(GAPS));
    word.is_some_and(|word| has(KINDS, &word) || word.ends_with("sha"))
}

/// The length of the `1000`, `1_000`, `1,000`, `1e6`, `2^20` or `0.5` that starts `text`.
fn numeral_length(text: &str) -> usize {
    let digits = |from: usize| text[from..].bytes().take_while(u8::is_ascii_digit).count();
    let mut length = digits(0);
    loop {
        let more = match text.as_bytes().get(length) {
            Some(b'.' | b'e' | b'^') => digits(length + 1),
            // `64_128` is two numbers, and `64_000` one.
            Some(b'_' | b',') if digits(length + 1) == 3 && text[length + 1..].starts_with('0') => {
                3
            }
            Some(b',')
                if digits(length + 1) == 3
                    && digits(0) <= 3
                    && !text[length + 4..].starts_with(['x', '>']) =>
            {
                3
            }
            _ => 0,
        };
        if more == 0 {
            return length;
        }
        length += 1 + more;
    }
}
