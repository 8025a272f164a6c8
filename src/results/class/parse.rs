//! Classes as people type them.

use std::str::FromStr;

use super::Class;

/// The text is not a growth class.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "`{text}` is not a growth class: write n^k log^p n or b^n, such as 1, log n, sqrt n, n, \
     n log n, n^1.585, n^2, 2^n or n!"
)]
pub struct ParseClassError {
    text: String,
}

impl FromStr for Class {
    type Err = ParseClassError;

    /// Reads a class as it is printed, or as people type it: `O(n log n)`, `nlogn`, `n²`, `linear`.
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        const LONGEST: usize = 80;
        let class = if text.len() <= LONGEST { read(&plain(text)) } else { None };
        class.ok_or_else(|| ParseClassError { text: text.chars().take(LONGEST).collect() })
    }
}

/// `text` in lower case, without spaces, product signs or `O(…)`, with one spelling for each thing.
fn plain(text: &str) -> String {
    const SPELLINGS: [(&str, &str); 13] = [
        ("**", "^"),
        ("²", "^2"),
        ("³", "^3"),
        ("⁴", "^4"),
        ("ⁿ", "^n"),
        ("√", "sqrt"),
        ("{", "("),
        ("}", ")"),
        ("lg", "log"),
        ("log₂", "log"),
        ("log_2", "log"),
        ("log2", "log"),
        ("(n)", "n"),
    ];
    let mut text = text.to_lowercase();
    // The space in `n^2 2^n` is all that separates two numbers.
    let words: Vec<&str> = text.split([' ', '*', '·', '⋅', '×']).collect();
    let is_base = |word: &&&str| word.starts_with(char::is_numeric) && word.contains("^n");
    if let Some(word) = words[1..].iter().find(is_base) {
        text = text.replacen(*word, &format!("|{word}"), 1);
    }
    text.retain(|c| !c.is_whitespace() && c != '\\');
    let inside = |name| text.strip_prefix(name)?.strip_prefix('(')?.strip_suffix(')');
    let inner = ["o", "θ", "theta"].into_iter().find_map(inside).unwrap_or(&text);
    let spelled =
        SPELLINGS.iter().fold(inner.to_owned(), |text, (from, to)| text.replace(from, to));
    spelled.replace(['*', '·', '⋅', '×'], "")
}

fn read(text: &str) -> Option<Class> {
    match text {
        "" => return None,
        "1" | "constant" => return Some(Class::CONSTANT),
        "logarithmic" => return Some(Class::LOG_N),
        "linear" => return Some(Class::N),
        "linearithmic" => return Some(Class::N_LOG_N),
        "quadratic" => return Some(Class::N_SQUARED),
        "cubic" => return Some(Class::N_CUBED),
        "factorial" => return read("n!"),
        "e^n" => return Class::exponential(std::f64::consts::E),
        _ => {}
    }
    let [mut factorials, mut base, mut power, mut logs, mut log_logs] = [0.0, 1.0, 0.0, 0.0, 0.0];
    let mut rest = text;
    while !rest.is_empty() {
        if eat(&mut rest, "n!") || eat(&mut rest, "(n!)") {
            factorials += exponent(&mut rest)?;
        } else if eat(&mut rest, "n") {
            power += exponent(&mut rest)?;
        } else if eat(&mut rest, "sqrtn") {
            power += 0.5;
        } else if eat(&mut rest, "(loglogn)") {
            log_logs += exponent(&mut rest)?;
        } else if ["loglogn", "log(logn)", "lnlnn"].iter().any(|name| eat(&mut rest, name)) {
            log_logs += 1.0;
        } else if eat(&mut rest, "(logn)") {
            logs += exponent(&mut rest)?;
        } else if eat(&mut rest, "log") || eat(&mut rest, "ln") {
            logs += exponent(&mut rest)?;
            // `log n^2` may mean either of two classes.
            (eat(&mut rest, "n") && !rest.starts_with('^')).then_some(())?;
        } else {
            let (number, after) = rest.trim_start_matches('|').split_once("^n")?;
            base *= number.parse().ok().filter(|&base: &f64| base != 1.0)?;
            rest = after;
        }
    }
    Class::product([factorials, base, power, logs, log_logs])
}

fn eat(rest: &mut &str, prefix: &str) -> bool {
    rest.strip_prefix(prefix).map(|after| *rest = after).is_some()
}

/// Takes `^2`, `^(1.5)` or `^(3/2)` off the front; 1 if there is no `^`.
fn exponent(rest: &mut &str) -> Option<f64> {
    if !eat(rest, "^") {
        return Some(1.0);
    }
    if eat(rest, "(") {
        let (inside, after) = rest.split_once(')')?;
        *rest = after;
        let (above, below) = inside.split_once('/').unwrap_or((inside, "1"));
        return Some(above.parse::<f64>().ok()? / below.parse::<f64>().ok()?);
    }
    let end = rest.find(|c| !matches!(c, '0'..='9' | '.' | '-')).unwrap_or(rest.len());
    let (number, after) = rest.split_at(end);
    *rest = after;
    number.parse().ok()
}
