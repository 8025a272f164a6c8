//! The columns of words that tell series apart, such as `order` with `sorted` and `random`.
//! Without them, the times of different things would be pooled.

use std::collections::HashMap;

use crate::import::collector::MAX_SERIES;
use crate::import::text::Outcome;
use crate::import::text::table::Layout;

/// The words of one column.
#[derive(Clone, Default)]
struct Words {
    /// For each word: the first size, and whether there is another.
    sizes: HashMap<String, (String, bool)>,
    last: String,
}

/// Those of the `candidates` with at least `least` words, most of which recur over the sizes. Before
/// the column `first_time`, a blank repeats the word above; after it, a column with blanks holds
/// remarks.
pub(super) fn among(
    candidates: Vec<usize>,
    (text, layout): (&str, &Layout),
    (size, first_time): (usize, usize),
    least: usize,
) -> Outcome<Vec<usize>> {
    if candidates.is_empty() {
        return Ok(candidates);
    }
    let mut all = vec![Words::default(); candidates.len()];
    layout.for_each_row(&mut text.as_bytes(), &mut |row| {
        for (Words { sizes, last }, &column) in all.iter_mut().zip(&candidates) {
            if !row.cell(column).is_empty() || column > first_time {
                row.cell(column).clone_into(last);
            }
            if let Some((first, varies)) = sizes.get_mut(last) {
                *varies |= first != row.cell(size);
            } else if sizes.len() <= MAX_SERIES {
                sizes.insert(last.clone(), (row.cell(size).into(), false));
            }
        }
        Ok(())
    })?;
    let is_key = |Words { sizes, .. }: &Words| {
        let series = sizes.values().filter(|(_, varies)| *varies).count();
        (least..=MAX_SERIES).contains(&sizes.len())
            && 2 * series >= sizes.len()
            && !sizes.contains_key("")
    };
    Ok(candidates
        .into_iter()
        .zip(&all)
        .filter(|(_, words)| is_key(words))
        .map(|(c, _)| c)
        .collect())
}
