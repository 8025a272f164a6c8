//! Texts that pass for a table with a column of sizes, and are none.

use crate::import::pattern::ADVICE;
use crate::import::text::table::{Layout, Row, is_numeric, size_with};
use crate::import::text::{Error, Mark, Outcome, quote};
use crate::import::vocabulary::{Role, role};

/// `error`, or better advice if the text is a log: no flag for columns would help then.
pub(super) fn or_no_table(error: Error, layout: &Layout) -> Error {
    let is_label = |cell: &str| {
        !is_numeric(cell)
            && (cell.contains('=') || cell.trim_end().ends_with(':') || cell.contains(": "))
    };
    let is_labelled = |row: &&Row| row.cells().any(is_label);
    let rows = &layout.sample;
    let is_ragged = rows.iter().any(|row| row.cells().count() != layout.width);
    let is_heading =
        |cell: &str| matches!(role(cell), Role::Size(_) | Role::Time(_)) && !is_label(cell);
    if layout.header.iter().flat_map(Row::cells).any(is_heading) {
        error
    } else if 3 * rows.iter().filter(is_labelled).count() >= rows.len() {
        Error::new(format!("this is no table that can be read; {ADVICE}"))
    } else if layout.header.is_none() && is_ragged && !error.to_string().contains("--pattern") {
        Error::new(format!("{error}; {ADVICE}"))
    } else {
        error
    }
}

/// Refuses headings such as `merge 1000, merge 2000, merge 4000`, unless a column may hold n.
pub(super) fn sizes_in_headings(layout: &Layout) -> Outcome {
    let size = |column: usize| {
        let heading = layout.heading(column);
        largest_number(&heading).filter(|_| role(&heading) != Role::Repeat)
    };
    let (sized, others): (Vec<usize>, Vec<usize>) =
        layout.numeric.iter().partition(|&&column| size(column).is_some());
    let counts_rows = |&column: &usize| {
        let numbers = numbers(layout, &|row| size_with(row.cell(column), Mark::Point));
        numbers.first() <= Some(&1) && numbers.windows(2).all(|pair| pair[0] + 1 == pair[1])
    };
    // Smaller numbers are as often versions or threads.
    let are_sizes = sized.len() >= 3 && sized.iter().any(|&column| size(column) >= Some(100));
    if are_sizes && others.iter().all(counts_rows) {
        return Err(Error::new(format!(
            "the sizes seem to be in the headings, as in {}: give each timing a row \
             `variant,n,time`, or each variant a row under a header like `variant,1000,2000,4000`",
            layout.describe(sized[0])
        )));
    }
    Ok(())
}

/// Refuses to guess that `column` is n, if it does not rise while the numbers in the rows' names
/// do: it is then more likely a count of iterations.
pub(super) fn sizes_in_names(layout: &Layout, column: usize) -> Outcome {
    let rises = |numbers: Vec<u64>| numbers.len() > 1 && numbers[0] < numbers[1];
    let name = |row: &Row| {
        largest_number(row.cell(0)).filter(|_| row.cell(0).starts_with(char::is_alphabetic))
    };
    let guessed = numbers(layout, &|row| size_with(row.cell(column), Mark::Point));
    if column > 0 && rises(numbers(layout, &name)) && guessed.iter().max() == guessed.first() {
        return Err(Error::new(format!(
            "n may be in names such as {}, or in {}: give --size-column for the column; {ADVICE}",
            quote(layout.sample[0].cell(0)),
            layout.describe(column)
        )));
    }
    Ok(())
}

fn numbers(layout: &Layout, of: &dyn Fn(&Row) -> Option<u64>) -> Vec<u64> {
    layout.sample.iter().filter_map(of).collect()
}

fn largest_number(text: &str) -> Option<u64> {
    let words = text.split(|c: char| !c.is_alphanumeric());
    words
        .filter_map(|word| size_with(word.trim_start_matches(char::is_alphabetic), Mark::Point))
        .max()
}
