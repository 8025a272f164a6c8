//! Judging the output of a sort, and of a search for the maximum subarray.

use super::finding::Mistake;
use crate::algorithms::max_subarray;

/// The numbers of a text, or else the first line with something else on it, and its number.
/// Several may share a line, as when a list is printed whole.
pub(super) fn read(text: &str) -> Result<Vec<i64>, (usize, &str)> {
    let mut numbers = Vec::new();
    for (line, number) in text.lines().zip(1..) {
        let words = line.split(|c: char| c.is_whitespace() || "[],\u{feff}".contains(c));
        for word in words.filter(|word| !word.is_empty()) {
            numbers.push(whole(word).ok_or((number, line))?);
        }
    }
    Ok(numbers)
}

/// Languages whose numbers are all floating-point may print `14.0` or `4e+09`.
fn whole(word: &str) -> Option<i64> {
    let is_exact = |value: &f64| value.fract() == 0.0 && value.abs() < 2f64.powi(53);
    word.parse().ok().or_else(|| word.parse().ok().filter(is_exact).map(|value| value as i64))
}

pub(super) fn sorted(input: &[i64]) -> Vec<i64> {
    let mut sorted = input.to_vec();
    sorted.sort_unstable();
    sorted
}

pub(super) fn judge_sort(input: &[i64], output: &str) -> Option<Mistake> {
    let got = match read(output) {
        Ok(got) => got,
        Err((line, text)) => {
            return Some(Mistake::UnexpectedLine {
                line,
                text: text.into(),
                wanted: "a whole number",
            });
        }
    };
    let (expected, contents) = (sorted(input), sorted(&got));
    if contents == expected {
        let pair = got.windows(2).find(|pair| pair[0] > pair[1])?;
        return Some(Mistake::Order { first: pair[0], second: pair[1] });
    }
    let same = expected.iter().zip(&contents).take_while(|(a, b)| a == b).count();
    let number = *expected.get(same).into_iter().chain(contents.get(same)).min()?;
    let times = |numbers: &[i64]| numbers.iter().filter(|&&other| other == number).count() as u64;
    let [given, printed] = [input.len() as u64, got.len() as u64];
    Some(Mistake::Contents {
        given,
        printed,
        number,
        times_given: times(input),
        times_printed: times(&got),
    })
}

/// The best sum, and the places of its first and last number, counted from 1.
pub(super) fn best_range(input: &[i64]) -> (i128, usize, usize) {
    let best = max_subarray::find(input).expect("an empty input is never judged");
    (best.sum, best.range.start + 1, best.range.end)
}

pub(super) fn judge_subarray(input: &[i64], output: &str) -> Option<Mistake> {
    let pattern = regex_lite::Regex::new(r"-?\d+(\.\d+)?([eE][+-]?\d+)?").expect("it is valid");
    let Some(got) = pattern.find(output).map(|found| found.as_str()) else {
        return Some(Mistake::NoNumber);
    };
    let (sum, first, last) = best_range(input);
    let is_right = got.parse().ok().or(whole(got).map(i128::from)) == Some(sum);
    (!is_right).then(|| Mistake::Sum { got: got.into(), sum, first, last })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sort_must_print_the_same_numbers_in_order_and_nothing_else() {
        let said = |output| judge_sort(&[3, -1, 3], output).map(|mistake| mistake.to_string());
        for right in ["-1\n3\n3\n", "\u{feff}-1\r\n\r\n 3.0\r\n+3", "[-1, 3, 3]"] {
            assert_eq!(said(right), None, "{right}");
        }
        for (wrong, words) in [
            ("-1\n3\n", "3 occurs twice in the input, but once in"),
            ("-1\n0\n3\n3\n", "0 occurs nowhere in the input, but once in"),
            ("", "given 3 numbers and printed 0"),
            ("3\n-1\n3\n", "3 comes before -1"),
            ("-1\n3\n3\nDone\n", "Line 4 of its output, `Done`,"),
            ("-1\n3\n3.5\n", "Line 3"),
        ] {
            assert!(said(wrong).unwrap().contains(words), "{:?}", said(wrong));
        }
    }

    #[test]
    fn the_first_number_is_the_best_sum() {
        let is_right = |output| judge_subarray(&[-5, -2, -9], output).is_none();
        assert!(["-2", "The best sum is -2, from 1 to 2.", "(-2.0, 1)"].map(is_right) == [true; 3]);
        assert!(["0", "2", "-2.5", "-inf", "", "1 -2"].map(is_right) == [false; 6]);
        assert!(judge_subarray(&[2_000_000_000; 2], "4e+09").is_none());
    }
}
