//! The tables in a Markdown document, each with the headings above it.

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use super::blocks::MAX_TABLES;
use super::delimited;
use crate::import::collector::Collector;
use crate::import::table::{Column, Table};
use crate::import::text::table::is_numeric;
use crate::import::text::{Error, Outcome, count_lines, printable, seconds_in, split_figure};

/// The parser holds the whole document as a tree, at about 40 times its size. A longer file is
/// read as a table with bars.
const MAX_BYTES: usize = 16 << 20;

/// The tables with figures in them. There are none unless `text` has a table in Markdown's form.
pub(super) fn tables(text: &str, collector: &mut Collector) -> Outcome<Vec<Table>> {
    let is_rule = |line: &str| {
        line.contains('|') && line.contains('-') && line.chars().all(|c| "|-: \t".contains(c))
    };
    if text.len() > MAX_BYTES || !text.lines().any(is_rule) {
        return Ok(Vec::new());
    }
    let (mut tables, mut headings, mut captions) = (Vec::<Table>::new(), Vec::new(), Vec::new());
    let (mut words, mut cells, mut header) = (String::new(), Vec::<String>::new(), Vec::new());
    let (mut counted, mut line) = (0, 1);
    for (event, bytes) in Parser::new_ext(text, Options::ENABLE_TABLES).into_offset_iter() {
        if bytes.start > counted {
            line += count_lines(&text[counted..bytes.start]);
            counted = bytes.start;
        }
        let start =
            |headings: &[(usize, String)], captions: &[(usize, String)], header: &[Column]| {
                let mut table = Table::default();
                table.titles = headings.iter().map(|(_, title)| title.clone()).collect();
                table.captions = captions.iter().map(|(_, caption)| caption.clone()).collect();
                table.columns = header.to_vec();
                table
            };
        match event {
            Event::Text(text) | Event::Code(text) => words += &text,
            Event::InlineHtml(tag) if tag.starts_with("<sup") => words.push('^'),
            Event::InlineHtml(tag) if tag.starts_with("<br") => words.push(' '),
            Event::SoftBreak | Event::HardBreak => words.push(' '),
            Event::Start(Tag::Heading { .. } | Tag::TableCell | Tag::Item) => words.clear(),
            Event::End(TagEnd::Heading(level)) => {
                // What was said under a higher heading still holds.
                captions.retain(|&(above, _)| above < level as usize);
                headings.retain(|&(above, _)| above < level as usize);
                headings.push((level as usize, printable(&words)));
            }
            // A table that is set as code, or whose rule does not fit its header.
            Event::Start(Tag::Paragraph | Tag::CodeBlock(_)) => {
                words.clear();
                if delimited::has_header(&text[bytes.clone()]) {
                    for mut table in delimited::tables(&text[bytes], line, collector)? {
                        let above = start(&headings, &captions, &[]);
                        table.titles.splice(..0, above.titles);
                        table.captions.splice(..0, above.captions);
                        tables.push(table);
                    }
                }
            }
            Event::End(TagEnd::Paragraph | TagEnd::Item)
                if !words.contains('|') && !words.is_empty() =>
            {
                captions.drain(..captions.len().saturating_sub(8));
                let level = headings.last().map_or(0, |heading| heading.0);
                captions.push((level, printable(&std::mem::take(&mut words))));
            }
            // A table whose cells state their own units cancels any unit that the text above it
            // gave.
            Event::End(TagEnd::Table) if seconds_in(split_figure(&words).1).is_some() => {
                captions.clear()
            }
            Event::End(TagEnd::TableCell) => cells.push(printable(&words)),
            Event::End(TagEnd::TableHead) => {
                header = cells.drain(..).map(|cell| Column::new(&cell)).collect();
                tables.push(start(&headings, &captions, &header));
            }
            Event::End(TagEnd::TableRow) => {
                let filled =
                    cells.iter().filter(|cell| !cell.trim_matches(['-', ':']).is_empty()).count();
                // A row with one word heads the rows below it.
                if filled == 1
                    && cells.len() > 2
                    && cells[1..].iter().all(String::is_empty)
                    && !cells[0].contains(char::is_numeric)
                {
                    tables
                        .push_mut(start(&headings, &captions, &header))
                        .titles
                        .push(cells[0].clone());
                } else if let Some(table) = tables.last_mut().filter(|_| filled > 0) {
                    table.add_row(line)?;
                    cells.iter().enumerate().for_each(|(column, cell)| table.set(column, cell));
                }
                cells.clear();
            }
            _ => {}
        }
        if tables.len() > MAX_TABLES {
            return Err(Error::at(line, format!("more than the limit of {MAX_TABLES} tables")));
        }
    }
    tables.retain(|table| (0..table.columns.len()).any(|at| table.cells(at).any(is_numeric)));
    Ok(tables)
}
