//! Tables and lists as HTML.

use crate::report::escape::markup;
use crate::report::table::{Column, Table};

/// A table of a CSS `class`, with its notes.
pub(super) fn table(table: &Table, class: &str) -> String {
    let all_figures = table.columns.iter().all(|column| column.numeric);
    let row = |tag: &str, text: &dyn Fn(&Column) -> &str| {
        let cell = |column: &Column| {
            let class = if column.numeric && !all_figures { " class=\"figure\"" } else { "" };
            format!("<{tag}{class}>{}</{tag}>", markup(text(column)))
        };
        format!("<tr>{}</tr>\n", table.columns.iter().map(cell).collect::<String>())
    };
    let head = row("th", &|column| &column.title);
    let body: String =
        (0..table.rows()).map(|place| row("td", &|column| &column.cells[place])).collect();
    format!(
        "<div class=\"scroll\" tabindex=\"0\"><table class=\"{class}{}\">\n<thead>{head}</thead>\n\
         <tbody>\n{body}</tbody>\n</table></div>\n{}",
        if all_figures { " figure" } else { "" },
        list("notes", &table.notes)
    )
}

pub(super) fn list(class: &str, items: &[String]) -> String {
    let items: String = items.iter().map(|item| format!("<li>{}</li>\n", markup(item))).collect();
    if items.is_empty() { items } else { format!("<ul class=\"{class}\">\n{items}</ul>\n") }
}

/// `content` under a heading that folds it away.
pub(super) fn folded(heading: &str, content: &str, open: bool) -> String {
    let open = if open { " open" } else { "" };
    format!("<details{open}>\n<summary>{}</summary>\n{content}</details>\n", markup(heading))
}
