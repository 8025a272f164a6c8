//! The `--sizes` flag: `100,2k,2^20`, `1k..1M`, `10..30+5`, `1k..1G*10`.

use std::fmt;
use std::str::FromStr;

use crate::harness::MAX_SIZES;
use crate::suite::Steps;
use crate::tokens::{Numeral, ascii, quote};

#[derive(Clone, Debug)]
pub(super) struct Sizes {
    items: Vec<Item>,
    text: String,
}

#[derive(Clone, Copy, Debug)]
struct Item {
    first: u64,
    last: u64,
    stride: Stride,
}

#[derive(Clone, Copy, Debug)]
enum Stride {
    /// The experiment's own.
    Usual,
    Plus(u64),
    Times(u64),
}

impl Sizes {
    /// The sizes in increasing order, where a plain range goes by `steps`.
    pub(super) fn expand(&self, steps: Steps) -> Result<Vec<u64>, String> {
        let mut sizes = Vec::new();
        for &Item { first, last, stride } in &self.items {
            let next = move |&n: &u64| match stride {
                Stride::Usual => steps.after(n),
                Stride::Plus(step) => n.checked_add(step),
                Stride::Times(factor) => n.checked_mul(factor).map(|n| n.max(1)),
            };
            let range = std::iter::successors(Some(first), next).take_while(|&n| n <= last);
            sizes.extend(range.take(MAX_SIZES + 1));
            if sizes.len() > MAX_SIZES {
                return Err(format!("--sizes {self} is more than the limit of {MAX_SIZES} sizes"));
            }
        }
        sizes.sort_unstable();
        sizes.dedup();
        Ok(sizes)
    }

    /// The largest size that was typed.
    pub(super) fn largest(&self) -> u64 {
        self.items.iter().map(|item| item.last).max().unwrap_or(0)
    }
}

impl fmt::Display for Sizes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

impl FromStr for Sizes {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let text = ascii(text).replace('…', "..");
        let items = text.trim().trim_end_matches(',').split(',').map(|text| item(text.trim()));
        Ok(Self { items: items.collect::<Result<_, _>>()?, text: text.replace(' ', "") })
    }
}

fn item(text: &str) -> Result<Item, String> {
    let Some((first, rest)) = text.split_once("..") else {
        return number(text).map(|n| Item { first: n, last: n, stride: Stride::Usual });
    };
    let rest = rest.trim_start_matches(['=', '.']);
    let (last, stride) = match (rest.split_once('+'), rest.split_once('*')) {
        (Some((last, step)), _) => (last, Stride::Plus(number(step)?)),
        (_, Some((last, factor))) => (last, Stride::Times(number(factor)?)),
        _ => (rest, Stride::Usual),
    };
    let (first, last) = (number(first)?, number(last)?);
    match stride {
        _ if first > last => Err(format!("{} runs backwards", quote(text))),
        Stride::Plus(0) | Stride::Times(0 | 1) => {
            Err(format!("{} has a step that gets nowhere", quote(text)))
        }
        _ => Ok(Item { first, last, stride }),
    }
}

fn number(text: &str) -> Result<u64, String> {
    let quoted = quote(text.trim());
    let plain = text.trim().replace('_', "");
    if plain.len() > 1 && plain.starts_with('0') && !plain.starts_with("0.") {
        return Err(format!(
            "{quoted} starts with 0: a comma separates sizes, so write 1000 or 1k"
        ));
    }
    match exact(&plain) {
        Some(Ok(n)) => Ok(n),
        Some(Err(why)) => Err(format!("{quoted} {why}")),
        None => Err(format!("{quoted} is no size: expected the like of 100, 2k, 1.5M or 2^20")),
    }
}

/// In whole numbers throughout: `1.1k` is 1100, which floats would miss.
fn exact(text: &str) -> Option<Result<u64, &'static str>> {
    const TOO_LARGE: &str = "is past the limit of 2^64 − 1";
    let fit = |n: Option<i128>| n.and_then(|n| u64::try_from(n).ok()).ok_or(TOO_LARGE);
    let numeral = |text| Numeral::read(text, '.').filter(|n| !n.is_grouped() && !n.negative);
    if let Some((base, power)) = text.split_once('^') {
        let (base, power) = (numeral(base)?.scaled(0)?, numeral(power)?.scaled(0)?);
        return Some(fit(base.checked_pow(power.try_into().unwrap_or(u32::MAX))));
    }
    let suffix =
        ["kK", "Mm", "Gg", "Tt", "P"].iter().zip((3..).step_by(3)).find_map(|(letters, zeros)| {
            Some((text.strip_suffix(|c| letters.contains(c))?.trim_end(), zeros))
        });
    let (digits, zeros) = suffix.unwrap_or((text, 0));
    let numeral = numeral(digits)?;
    Some(match numeral.significance() {
        _ if zeros == 0 && numeral.exponent.is_none() && numeral.fraction.len() == 3 => {
            Err("could be a fraction or thousands: write it without the point")
        }
        Some((count, power)) if power + zeros + 1 < count as i64 => Err("is no whole number"),
        _ => fit(numeral.scaled(zeros)),
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::seeded::Seeded;

    fn sizes(text: &str, steps: Steps) -> Result<Vec<u64>, String> {
        text.parse::<Sizes>()?.expand(steps)
    }

    #[test]
    fn lists_and_ranges() {
        let doubling = |text| sizes(text, Steps::Doubling).unwrap();
        assert_eq!(doubling("2^20, 100,2k,1.1k,1e3,1_500"), [100, 1000, 1100, 1500, 2000, 1 << 20]);
        assert_eq!(doubling("1k..8k"), [1000, 2000, 4000, 8000]);
        assert_eq!(doubling("0..=5"), [0, 1, 2, 4]);
        assert_eq!(doubling("10..30+10,1M..1G*100"), [10, 20, 30, 1_000_000, 100_000_000]);
        assert_eq!(sizes("3..6", Steps::ByOne).unwrap(), [3, 4, 5, 6]);
    }

    #[test]
    fn mistakes_are_named() {
        let cases = [
            ("1,000", "comma"),
            ("1.000", "thousands"),
            ("9..3", "backwards"),
            ("1..9+0", "step"),
            ("1.5", "whole"),
            ("2^64", "limit"),
            ("1..1T+1", "10000 sizes"),
            ("ten", "`ten`"),
            ("", "no size"),
            ("-4", "no size"),
        ];
        for (text, reason) in cases {
            assert!(sizes(text, Steps::Doubling).unwrap_err().contains(reason), "{text}");
        }
    }

    #[test]
    fn any_size_reads_back_and_noise_never_panics() {
        let mut random = Seeded::new(5);
        let pieces =
            ["1", "0", "99999999999", "..", "+", "*", "^", "k", "T", "e", ".", ",", "é", " "];
        for _ in 0..5000 {
            let n = random.next_u64() >> random.below(64);
            let round = n - n % 1000u64.pow(random.below(4) as u32);
            assert_eq!(sizes(&round.to_string(), Steps::ByOne), Ok(vec![round]));
            let noise: String = (0..6).map(|_| pieces[random.below(pieces.len())]).collect();
            if let Ok(found) = sizes(&noise, Steps::Doubling) {
                assert!(!found.is_empty() && found.is_sorted(), "{noise}");
            }
        }
    }
}
