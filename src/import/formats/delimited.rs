//! Tables whose cells are separated by commas, tabs, semicolons, bars or spaces. A file may hold
//! several, each under its own title.

use super::blocks::{Block, blocks, is_row};
use super::sections::title;
use crate::import::collector::Collector;
use crate::import::table::{Column, Table};
use crate::import::text::table::{Delimiter, Hints, Layout, Row, head, likeness, size_with};
use crate::import::text::{Error, Mark, Outcome, Setting, failure, quote};
use crate::import::values::{Role, has, role};
use crate::results::Reason;

/// A longer line above a table is a sentence about it, and not its name.
const LONGEST_TITLE: usize = 60;

/// The tables in `text`, which starts on `first_line` of its file.
pub(super) fn tables(
    text: &str,
    first_line: u64,
    collector: &mut Collector,
) -> Outcome<Vec<Table>> {
    let mut tables: Vec<Table> = Vec::new();
    for Block { bytes, first_line: offset, is_set_off } in blocks(text)? {
        let (text, first_line) = (&text[bytes], first_line + offset);
        let layout = layout(
            text,
            collector.options.size_column.peek(),
            collector.options.decimal_mark.peek(),
        );
        // What a program prints between its rows, or after them, may tell why it stopped.
        let header =
            layout.as_ref().map(|layout| layout.header.as_ref().unwrap_or(&layout.sample[0]).line);
        let above = (1..header.unwrap_or(u64::MAX)).zip(text.lines());
        for (line, words) in
            above.filter(|(_, words)| !tables.is_empty() && words.len() <= 2 * LONGEST_TITLE)
        {
            if let Some(reason) = failure::mentioned(words) {
                collector.add_file_gap(
                    reason,
                    &format_args!("line {} ({})", first_line + line - 1, quote(words)),
                );
            }
        }
        if let Some(layout) = layout {
            let mut table = read(text, first_line, &layout, tables.last(), collector)?;
            // A remark among rising sizes is no title.
            if let Some(previous) = tables.last().filter(|_| !is_set_off && layout.header.is_none())
                && let (at, Some(last)) = (layout.numeric[0], previous.rows().checked_sub(1))
                && at < previous.columns.len()
                && size_with(layout.sample[0].cell(at), Mark::Point)
                    > size_with(previous.cell(last, at), Mark::Point)
            {
                table.titles.clone_from(&previous.titles);
            }
            tables.extend(Some(table).filter(|table| table.rows() > 0 || table.fault.is_some()));
        } else if let Some(row) = text.lines().position(is_row).filter(|_| !tables.is_empty()) {
            collector.add_file_gap(
                Reason::Unreadable,
                &format_args!("line {}", first_line + row as u64),
            );
        }
    }
    Ok(tables)
}

/// Whether a header that names n or a time stands over rows that it fits.
pub(super) fn has_header(text: &str) -> bool {
    let is_headed = |layout: Layout| {
        let is_known = |cell: &str| {
            matches!(role(cell), Role::Size(_) | Role::Time) && !cell.contains([':', '='])
        };
        let fits = |row: &Row| {
            row.width() >= layout.width.min(2)
                && !row.cells().any(|cell| cell.ends_with([':', '=']))
        };
        layout.header.iter().flat_map(Row::cells).any(is_known)
            && layout.sample.len() > 1
            && layout.sample.iter().take(2).all(fits)
    };
    let blocks = blocks(text).unwrap_or_default();
    blocks
        .into_iter()
        .take(20)
        .filter_map(|block| layout(&text[block.bytes], None, None))
        .any(is_headed)
}

fn layout(text: &str, size_column: Option<&String>, mark: Option<&Mark>) -> Option<Layout> {
    let is_heading = |cell: &str| {
        size_column.is_some_and(|name| likeness(cell, name).is_some())
            || !cell.contains(char::is_numeric) && matches!(role(cell), Role::Size(..=3))
    };
    Layout::detect(
        head(text),
        &Hints { single_column: false, mark: mark.copied(), is_heading: &is_heading },
    )
}

/// A table without a header or a title goes on from the `previous` one.
fn read(
    text: &str,
    first_line: u64,
    layout: &Layout,
    previous: Option<&Table>,
    collector: &mut Collector,
) -> Outcome<Table> {
    let mut table = Table::default();
    let lines = |row: &Row| Vec::from_iter(row.filled()).join(" ");
    let spaced =
        layout.titles.last().filter(|_| layout.header.is_none() && layout.delimiter.is_blank());
    let spaced =
        spaced.and_then(|row| Some((row.line, spaced_headings(&lines(row), layout.width)?)));
    let top = spaced
        .as_ref()
        .map_or(layout.header.as_ref().unwrap_or(&layout.sample[0]).line, |(line, _)| *line);
    let above = text
        .lines()
        .take(top as usize - 1)
        .map(title)
        .filter(|line| !line.is_empty() && failure::mentioned(line).is_none());
    let above: Vec<String> = above.collect();
    let (titles, captions): (Vec<String>, _) = above[above.len().saturating_sub(8)..]
        .iter()
        .cloned()
        .partition(|line| line.len() <= LONGEST_TITLE);
    // Fewer titles than before replace the innermost ones.
    table.titles = previous.map_or_else(Vec::new, |previous| previous.titles.clone());
    table.titles.truncate(table.titles.len().saturating_sub(titles.len()));
    table.titles.extend(titles);
    table.captions = if captions.is_empty() {
        previous.map_or_else(Vec::new, |p| p.captions.clone())
    } else {
        captions
    };
    table.points_may_group = layout.delimiter.lets_points_group();

    let first = &layout.sample[0];
    let names_sizes = starts_with_sizes(layout);
    let inherited = previous
        .filter(|p| layout.header.is_none() && !p.lacks_header && p.columns.len() == layout.width);
    let heading = |at: usize| match inherited {
        _ if names_sizes => first.cell(at).into(),
        _ if let Some((_, headings)) = &spaced => headings[at].clone(),
        Some(previous) => previous.columns[at].heading.clone(),
        None => layout.heading(at),
    };
    table.columns = (0..layout.width).map(|at| Column::new(&heading(at))).collect();
    table.lacks_header =
        layout.header.is_none() && inherited.is_none() && !names_sizes && spaced.is_none();

    let has_commas = layout.delimiter == Delimiter::Comma;
    let torn = torn_time(layout).filter(|_| has_commas);
    let mark = torn.and_then(|_| collector.options.decimal_mark.get());
    let mut layout = layout.clone();
    let width = layout.width;
    if let Some(at) = torn {
        let (row, name) = (quote(&lines(first)), layout.describe(at));
        layout.width += usize::from(first.width() > width);
        if mark.is_none() {
            let why = format!(
                "in {row}, the digits after {name} may be its decimals, behind a comma without quotes"
            );
            table.fault = Some(
                Error::at(first_line + first.line - 1, why)
                    .offering(vec![Setting::Mark(Mark::Comma), Setting::Mark(Mark::Point)]),
            );
        } else if mark == Some(&Mark::Point) {
            layout.width = width;
        }
    }
    let read = layout.for_each_row(&mut text.as_bytes(), &mut |row| {
        if names_sizes && row.line == first.line {
            return Ok(());
        }
        table.add_row(first_line + row.line - 1)?;
        let joins = torn.filter(|&at| mark == Some(&Mark::Comma) && !row.cell(at + 1).is_empty());
        for at in 0..width {
            match joins {
                Some(torn) if at == torn => {
                    table.set(at, &format!("{},{}", row.cell(at), row.cell(at + 1)))
                }
                Some(torn) if at > torn => table.set(at, row.cell(at + 1)),
                _ => table.set(at, row.cell(at)),
            }
        }
        Ok(())
    });
    match read {
        Ok(notes) => notes.iter().filter(|_| first_line == 1).for_each(|note| collector.warn(note)),
        Err(error) => _ = table.fault.get_or_insert(error.moved_down(first_line - 1)),
    }
    Ok(table)
}

/// Whether the first row is one such as `algorithm, 1000, 2000, 4000`.
fn starts_with_sizes(layout: &Layout) -> bool {
    let (first, below) = (&layout.sample[0], &layout.sample[1..]);
    let is_named =
        |corner: &str| corner.is_empty() || matches!(role(corner), Role::Size(_) | Role::Variant);
    let sizes = Vec::from_iter(first.cells().skip(1).map(|cell| size_with(cell, Mark::Point)));
    let is_round = |size: &Option<u64>| size.is_some_and(|n| n.is_power_of_two() || n % 10 == 0);
    let is_unlike = |row: &Row| row.cell(0) != first.cell(0) && row.cell(1) != first.cell(1);
    let look_chosen = sizes.is_sorted_by(|a, b| a < b)
        && sizes.iter().all(is_round)
        && !below.is_empty()
        && below.iter().all(is_unlike);
    layout.header.is_none()
        && layout.numeric.len() >= 3
        && layout.numeric[0] == 1
        && (first.cell(0).split(['/', '\\']).any(is_named) || look_chosen)
}

/// The `width` headings in a line such as `Array Size Merge Sort Quick Sort`, where some have
/// spaces of their own. `None` unless there are exactly that many and one of them names n.
fn spaced_headings(line: &str, width: usize) -> Option<Vec<String>> {
    let mut headings: Vec<String> = Vec::new();
    for word in line.split(' ') {
        let goes_on = has("sort search size length time case", &word.to_lowercase())
            || word.starts_with(['(', '['])
            || word.trim_start_matches('v').parse::<u8>().is_ok();
        match headings.last_mut().filter(|_| goes_on) {
            Some(last) => last.extend([" ", word]),
            None => headings.push(word.into()),
        }
    }
    let names_n = headings.iter().any(|heading| matches!(role(heading), Role::Size(_)));
    (headings.len() == width && names_n).then_some(headings)
}

/// The column of times whose decimals seem to stand in the next cell, as in `1000,6,459`.
fn torn_time(layout: &Layout) -> Option<usize> {
    let is_digits = |cell: &str| !cell.is_empty() && cell.bytes().all(|byte| byte.is_ascii_digit());
    (0..layout.width).find(|&at| {
        let next =
            || layout.sample.iter().map(|row| row.cell(at + 1)).filter(|cell| !cell.is_empty());
        let is_remark = ["", "note", "notes", "comment", "comments"]
            .contains(&&*layout.heading(at + 1).to_lowercase());
        let is_padded = next().any(|cell| cell.len() > 1 && cell.starts_with('0'));
        role(&layout.heading(at)) == Role::Time
            && layout.sample.iter().all(|row| is_digits(row.cell(at)))
            && next().count() > 0
            && next().all(is_digits)
            && (is_remark || is_padded)
    })
}
