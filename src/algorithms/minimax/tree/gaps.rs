//! Whether what stands between two numbers really separates them.
//!
//! `[1,5; 2,5]` may be four leaves or two, and so may `[1 200, 3 400]`. A comma or a space is in
//! doubt if it could be inside a number, and its list has another separator that would do the job.
//! One place where it cannot be inside a number, as in `14,5,2`, settles it for the whole text.

use std::ops::Range;

use super::error::ParseError;
use crate::tokens::{plain, quote};

/// The gaps that may also stand inside a number, with what to say if they do.
const AMBIGUOUS_SEPARATORS: [(&str, &str); 2] = [
    (",", "write decimals with a point and no thousands marks, or put a space after the comma"),
    (" ", "write numbers without thousands marks, or put a comma between the two"),
];
const COMMA: usize = 0;

/// What one list has shown of one of these separators.
#[derive(Default)]
struct Use {
    /// The first pair of numbers that could be one.
    pair: Option<Range<usize>>,
    /// There is a second such pair, or the first looks like thousands.
    likely: bool,
    /// Another separator in this list, with or without a comma in it.
    also_comma: bool,
    also_other: bool,
}

/// The gaps of one list.
#[derive(Default)]
pub(super) struct ListGaps {
    uses: [Use; 2],
    /// The last gap could be a decimal comma, so the next cannot be inside the same number.
    in_fraction: bool,
}

/// The gaps of a whole text.
#[derive(Default)]
pub(super) struct Gaps {
    doubts: [Option<Range<usize>>; 2],
    settled: [bool; 2],
}

impl Gaps {
    /// Notes the gap between two neighbours in a list. Each is a number, or the bracket that faces
    /// the other.
    pub(super) fn note(
        &mut self,
        list: &mut ListGaps,
        text: &str,
        (left, right): (Range<usize>, Range<usize>),
    ) {
        let (gap, pair) = (&text[left.end..right.start], left.start..right.end);
        let (left, right) =
            (text[left].trim_start_matches(|c| matches!(plain(c), '+' | '-')), &text[right]);
        let digits = |text: &str| text.bytes().take_while(u8::is_ascii_digit).count();
        let numbers = !left.starts_with([']', ')', '}']) && !right.starts_with(['[', '(', '{']);
        let whole = !std::mem::take(&mut list.in_fraction) && digits(left) == left.len();
        let thousands = whole && left.len() <= 3 && digits(right) == 3;
        let decimals = whole && digits(right) > 0 && !right.contains('.');

        for (separator, used) in list.uses.iter_mut().enumerate() {
            if gap != AMBIGUOUS_SEPARATORS[separator].0 {
                *(if gap.contains(',') { &mut used.also_comma } else { &mut used.also_other }) =
                    true;
            } else if thousands || (separator == COMMA && decimals) {
                list.in_fraction = !thousands;
                used.likely |= thousands || used.pair.is_some();
                used.pair.get_or_insert(pair.clone());
                // Nobody writes 000 or 05 for a leaf of its own.
                if right.starts_with('0') && digits(right) > 1 {
                    self.doubts[separator].get_or_insert(pair.clone());
                }
            } else {
                self.settled[separator] |= numbers;
            }
        }
    }

    pub(super) fn close(&mut self, list: ListGaps) {
        for (doubt, used) in self.doubts.iter_mut().zip(list.uses) {
            // `[3,12, 8]` is only uneven typing, so it is not ambiguous.
            if doubt.is_none() && (used.also_other || (used.also_comma && used.likely)) {
                *doubt = used.pair;
            }
        }
    }

    /// Fails if some separator could still be part of a number.
    pub(super) fn check(self, text: &str) -> Result<(), ParseError> {
        for ((doubt, settled), (_, advice)) in
            self.doubts.into_iter().zip(self.settled).zip(AMBIGUOUS_SEPARATORS)
        {
            if let (Some(pair), false) = (doubt, settled) {
                let (start, pair) = (pair.start, quote(&text[pair]));
                let cause = format!("{pair} is ambiguous, one number or two: {advice}");
                return Err(ParseError::new(cause).at(text, start));
            }
        }
        Ok(())
    }
}
