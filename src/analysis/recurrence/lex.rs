//! From text, whether typed, pasted or LaTeX, to tokens.

use std::ops::Range;

use super::error::SolveError;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Kind {
    Number(f64),
    /// The variable, whatever its letter.
    Size,
    /// The function that the recurrence defines, whatever its name.
    Call,
    /// A positive constant of unknown value, such as the c of `cn`.
    Constant,
    /// Such a constant, while a value is tried for it.
    Value(f64),
    /// A logarithm to this base, unless another follows.
    Log(f64),
    Sqrt,
    /// `floor` or `ceil`.
    Round,
    Fraction,
    BigO,
    Theta,
    Plus,
    Minus,
    Times,
    Over,
    Caret,
    Factorial,
    Subscript,
    Open,
    Close,
    Equals,
    AtMost,
    Above,
    Comma,
    /// A word that starts a remark: `for`, `if`, `where`.
    Remark,
    /// Something that has no place in the equation itself, with the reason.
    Invalid(&'static str),
}

#[derive(Clone, Debug)]
pub(super) struct Token {
    pub(super) kind: Kind,
    /// The characters before it.
    pub(super) at: usize,
    pub(super) text: String,
}

const UNKNOWN: Kind = Kind::Invalid("is not understood");
const OTHER_LETTER: Kind = Kind::Invalid(
    "is neither the size nor a constant (a, b, c, d, k): write out what it stands for",
);
const LOWER_BOUND: Kind = Kind::Invalid("gives only a lower bound: write = and Θ for an exact one");
const SUM: Kind = Kind::Invalid("ranges over many calls: only a fixed list of calls can be solved");
const CHOICE: Kind = Kind::Invalid("chooses between cases: write the case that you mean");

/// Spellings in lower case. `None` is typesetting, which means nothing.
const WORDS: &[(&str, Option<Kind>)] = &[
    ("log|lg", Some(Kind::Log(2.0))),
    ("ln", Some(Kind::Log(std::f64::consts::E))),
    ("sqrt|√", Some(Kind::Sqrt)),
    ("floor|ceil|ceiling", Some(Kind::Round)),
    ("frac|dfrac|tfrac", Some(Kind::Fraction)),
    ("o|ο|𝒪", Some(Kind::BigO)),
    ("theta|θ|ϴ|ɵ|ө", Some(Kind::Theta)),
    ("e", Some(Kind::Number(std::f64::consts::E))),
    ("½", Some(Kind::Number(0.5))),
    ("+", Some(Kind::Plus)),
    ("-|−|–", Some(Kind::Minus)),
    ("*|·|⋅|∙|×|∗|x|cdot|times", Some(Kind::Times)),
    ("/|//|÷|∕|⁄", Some(Kind::Over)),
    ("^|**", Some(Kind::Caret)),
    ("_", Some(Kind::Subscript)),
    ("(|[|{|⌊|⌈|lfloor|lceil", Some(Kind::Open)),
    (")|]|}|⌋|⌉|rfloor|rceil", Some(Kind::Close)),
    ("=|==|:=", Some(Kind::Equals)),
    ("<=|<|≤|⩽|le|leq", Some(Kind::AtMost)),
    (">=|>|≥|ge|geq", Some(Kind::Above)),
    (",|;|\n|.|and|with", Some(Kind::Comma)),
    ("for|if|when|where|otherwise", Some(Kind::Remark)),
    ("omega|ω", Some(LOWER_BOUND)),
    ("sum|σ|∑|...|…", Some(SUM)),
    ("max|min", Some(CHOICE)),
    ("!", Some(Kind::Factorial)),
    ("alpha|α|beta|β|epsilon|varepsilon|ε|ϵ", Some(Kind::Constant)),
    ("left|right|quad|\\,|\\;|\\|$|\u{feff}|\u{200b}|\u{2061}", None),
];

/// What the text calls its function and its variable.
struct Names {
    function: String,
    size: char,
}

impl Names {
    /// Those of the first `name(…)` or `name_…` that looks like a call; otherwise T and n.
    fn of(text: &str) -> Self {
        let call = |(open, _): (usize, &str)| {
            let before = text[..open].trim_end().trim_end_matches("\\left");
            let name = &before[before.trim_end_matches(char::is_alphabetic).len()..];
            let inside = text[open..].split([')', ']', '=']).next()?;
            let mut words = inside.split(|c: char| !c.is_ascii_alphabetic());
            let letter = words.find(|word| word.len() == 1)?.chars().next()?;
            // Without a left side, the brackets in `cT(n/2)` and `n(n-1)` do not tell the
            // function's name.
            let defined = text[open..].contains(['=', '≤', '<']) || text[open..].contains("\\le");
            let known = WORDS.iter().any(|(words, _)| words.split('|').any(|word| word == name));
            let named = !name.is_empty() && name.is_ascii() && !known;
            let size = if defined { letter.to_ascii_lowercase() } else { 'n' };
            let plain = name.len() == 1 && !name.eq_ignore_ascii_case("n") && name != "O";
            (named && (defined || plain && !text.contains("T(")))
                .then(|| Self { function: name.into(), size })
        };
        let found = text.match_indices(['(', '[', '_']).find_map(call);
        found.unwrap_or(Self { function: "T".into(), size: 'n' })
    }

    /// The token at the start of `rest`, and its length.
    fn token(&self, rest: &[char]) -> (Option<Kind>, usize) {
        let starts = |word: &str| {
            let mut letters = rest.iter().flat_map(|c| c.to_lowercase());
            word.chars().all(|c| letters.next() == Some(c)).then(|| word.chars().count())
        };
        let digits = |from: usize| rest[from..].iter().take_while(|c| c.is_ascii_digit()).count();
        let opens = |from: usize| rest[from..].iter().find(|c| !c.is_whitespace());
        let word = WORDS
            .iter()
            .flat_map(|&(words, kind)| words.split('|').map(move |word| (kind, word)))
            .filter_map(|(kind, word)| Some((kind, starts(word)?)))
            .max_by_key(|&(_, length)| length);
        // The C of `C(n) = 2C(n/2) + c(n-1)` is not its c, but people do mix T and t.
        let name = starts(&self.function.to_lowercase()).filter(|&length| {
            let exact = rest[..length].iter().copied().eq(self.function.chars());
            (exact || self.function.eq_ignore_ascii_case("t"))
                && matches!(opens(length), Some('(' | '[' | '_' | '\\'))
        });
        let whole = digits(0);
        let decimals = if rest.get(whole) == Some(&'.') { digits(whole + 1) } else { 0 };
        match (rest[0], name, word) {
            _ if whole + decimals > 0 => {
                let length = whole + decimals + usize::from(decimals > 0);
                let number = String::from_iter(&rest[..length]).parse();
                (Some(number.map_or(UNKNOWN, Kind::Number)), length)
            }
            (_, Some(length), _) => (Some(Kind::Call), length),
            // α(n) is the inverse of Ackermann's function, and no multiple of n.
            (_, _, Some((Some(Kind::Constant), length)))
                if rest[length..].starts_with(&['(', 'n', ')']) =>
            {
                (Some(UNKNOWN), length)
            }
            (_, _, Some(word)) if word.1 > 1 => word,
            (c, ..) if c.to_ascii_lowercase() == self.size => (Some(Kind::Size), 1),
            (_, _, Some(word)) => word,
            (c @ ('a'..='d' | 'k' | 'C' | 'K'), ..) if c == 'c' || opens(1) != Some(&'(') => {
                let mark = 1 + usize::from(rest.get(1) == Some(&'_'));
                let lowered = rest[1..].iter().take_while(|c| matches!(c, '₀'..='₉')).count();
                (Some(Kind::Constant), mark + digits(mark) + lowered)
            }
            (c, ..) if c.is_whitespace() => (None, 1),
            (c, ..) if c.is_ascii_alphabetic() => {
                (Some(OTHER_LETTER), rest.iter().take_while(|c| c.is_ascii_alphabetic()).count())
            }
            _ => (Some(UNKNOWN), 1),
        }
    }
}

/// Raised and lowered characters, with the sign that they imply.
const SCRIPTS: [(&str, Kind); 2] =
    [("⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ⁿ", Kind::Caret), ("₀₁₂₃₄₅₆₇₈₉₊₋ₙ", Kind::Subscript)];

/// The run of raised or lowered characters that starts `rest`, on the line, with its sign.
fn script(rest: &[char]) -> Option<(Kind, Vec<char>)> {
    SCRIPTS.into_iter().find_map(|(script, sign)| {
        let level = |c: &char| script.chars().zip("0123456789+-n".chars()).find(|p| p.0 == *c);
        let run: Vec<char> = rest.iter().map_while(level).map(|pair| pair.1).collect();
        (!run.is_empty()).then_some((sign, run))
    })
}

pub(super) fn tokens(text: &str) -> Result<Vec<Token>, SolveError> {
    let names = Names::of(text);
    let chars: Vec<char> = text.chars().collect();
    let mut tokens = Vec::new();
    scan(&names, &chars, 0, &mut tokens);
    let words: Vec<_> = tokens.iter().filter_map(|token| unknown_word(token, &chars)).collect();
    for token in &mut tokens {
        if let Some(word) = words.iter().find(|word| word.contains(&token.at)) {
            *token = Token {
                kind: UNKNOWN,
                at: word.start,
                text: String::from_iter(&chars[word.clone()]),
            };
        }
    }
    if tokens.is_empty() {
        return Err(SolveError::new(
            "the recurrence is empty: write one such as T(n) = 2T(n/2) + n",
        ));
    }
    Ok(tokens)
}

/// The whole word around a token that is not understood. Its first letters may have passed for
/// something, as the `d` and `e` of `\delta` do.
fn unknown_word(token: &Token, chars: &[char]) -> Option<Range<usize>> {
    let is_letter = |c: &&char| c.is_ascii_alphabetic();
    if ![UNKNOWN, OTHER_LETTER].contains(&token.kind) || !chars[token.at].is_ascii_alphabetic() {
        return None;
    }
    let mut start = token.at - chars[..token.at].iter().rev().take_while(is_letter).count();
    let end = token.at + chars[token.at..].iter().take_while(is_letter).count();
    start -= usize::from(chars[..start].ends_with(&['\\']));
    (end - start > 2).then_some(start..end)
}

fn scan(names: &Names, mut rest: &[char], mut at: usize, tokens: &mut Vec<Token>) {
    while !rest.is_empty() {
        let token = |kind, length| Token { kind, at, text: String::from_iter(&rest[..length]) };
        let length = if let Some((sign, run)) = script(rest) {
            tokens.extend([token(sign, 1), token(Kind::Open, 1)]);
            scan(names, &run, at, tokens);
            tokens.push(token(Kind::Close, 1));
            run.len()
        } else {
            let (kind, length) = names.token(rest);
            tokens.extend(kind.map(|kind| token(kind, length)));
            length
        };
        (rest, at) = (&rest[length..], at + length);
    }
}
