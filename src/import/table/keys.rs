//! The columns that tell series apart, such as `order` with `sorted` and `random`, or `cutoff` with
//! 8 and 64. Without them, the times of different things would be pooled.

use std::collections::HashMap;

use crate::import::collector::MAX_SERIES;
use crate::import::text::Outcome;
use crate::import::text::table::Layout;

/// The values of one column.
#[derive(Clone, Default)]
struct Values {
    seen: HashMap<String, Seen>,
    last: String,
}

#[derive(Clone)]
struct Seen {
    first_size: String,
    at_other_sizes: bool,
    rows: usize,
}

/// Those of the `candidates` with at least `least` values, most of which recur over the sizes.
/// Before the column `first_time`, a blank repeats the value above; after it, a column with blanks
/// holds remarks.
pub(super) fn among(
    mut candidates: Vec<usize>,
    (text, layout): (&str, &Layout),
    (size, first_time): (usize, usize),
    least: usize,
) -> Outcome<Vec<usize>> {
    if candidates.is_empty() {
        return Ok(candidates);
    }
    let mut all = vec![Values::default(); candidates.len()];
    layout.for_each_row(&mut text.as_bytes(), &mut |row| {
        for (Values { seen, last }, &column) in all.iter_mut().zip(&candidates) {
            if !row.cell(column).is_empty() || column > first_time {
                row.cell(column).clone_into(last);
            }
            if let Some(value) = seen.get_mut(last) {
                value.at_other_sizes |= value.first_size != row.cell(size);
                value.rows += 1;
            } else if seen.len() <= MAX_SERIES {
                let first_size = row.cell(size).into();
                seen.insert(last.clone(), Seen { first_size, at_other_sizes: false, rows: 1 });
            }
        }
        Ok(())
    })?;
    let mut all = all.iter();
    candidates.retain(|column| {
        let is_numeric = layout.numeric.contains(column);
        all.next()
            .is_some_and(|values| values.recur(least) && (!is_numeric || values.are_settings()))
    });
    Ok(candidates)
}

impl Values {
    fn recur(&self, least: usize) -> bool {
        let series = self.seen.values().filter(|value| value.at_other_sizes).count();
        (least..=MAX_SERIES).contains(&self.seen.len())
            && 2 * series >= self.seen.len()
            && !self.seen.contains_key("")
    }

    /// Whether these numbers were chosen, and not measured or counted off: each is tried from the
    /// same size on and about as often, and they are not 1, 2, 3.
    fn are_settings(&self) -> bool {
        let Some(most) = self.seen.values().max_by_key(|value| value.rows) else { return false };
        let is_alike =
            |value: &Seen| value.first_size == most.first_size && 2 * value.rows >= most.rows;
        let is_ordinal = |text: &String| text.parse().is_ok_and(|i: usize| i <= self.seen.len());
        self.seen.len() > 1 && self.seen.values().all(is_alike) && !self.seen.keys().all(is_ordinal)
    }
}
