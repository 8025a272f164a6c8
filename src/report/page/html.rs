//! Sentences, lists, tables and plots as HTML.

use crate::report::escape::markup;
use crate::report::plot::Chart;
use crate::report::table::{Column, Table};
use crate::report::words::powers;

/// A sentence or a cell, with its powers raised.
pub(super) fn text(text: &str) -> String {
    let piece = |(plain, power): (&str, &str)| match power {
        "" => markup(plain),
        _ => format!("{}<sup><i>^</i>{power}</sup>", markup(plain)),
    };
    powers(text).into_iter().map(piece).collect()
}

/// A table of a CSS `class`, with its notes. It is saved under the file name `name`.
pub(super) fn table(table: &Table, class: &str, name: &str) -> String {
    let all_figures = table.columns.iter().all(|column| column.numeric);
    let row = |tag: &str, words: &dyn Fn(&Column) -> &str| {
        let cell = |column: &Column| {
            let class = if column.numeric && !all_figures { " class=\"figure\"" } else { "" };
            format!("<{tag}{class}>{}</{tag}>", text(words(column)))
        };
        format!("<tr>{}</tr>\n", table.columns.iter().map(cell).collect::<String>())
    };
    let head = row("th", &|column| &column.title);
    let body: String =
        (0..table.rows()).map(|place| row("td", &|column| &column.cells[place])).collect();
    format!(
        "<div class=\"scroll\" tabindex=\"0\"><table class=\"{class}{}\" data-name=\"{}\">\n\
         <thead>{head}</thead>\n<tbody>\n{body}</tbody>\n</table></div>\n{}{}",
        if all_figures { " figure" } else { "" },
        markup(name),
        terms(&table.meanings()),
        list("notes", &table.notes)
    )
}

pub(super) fn list(class: &str, items: &[String]) -> String {
    let items: String = items.iter().map(|item| format!("<li>{}</li>\n", text(item))).collect();
    if items.is_empty() { items } else { format!("<ul class=\"{class}\">\n{items}</ul>\n") }
}

/// Names, each with the sentence that explains it.
pub(super) fn terms(terms: &[(&str, &str)]) -> String {
    let term =
        |&(name, meaning): &_| format!("<dt>{}</dt><dd>{}</dd>\n", text(name), text(meaning));
    let terms: String = terms.iter().map(term).collect();
    if terms.is_empty() { terms } else { format!("<dl>\n{terms}</dl>\n") }
}

/// A plot that is saved under the file name `name`. The script draws it again from the chart; `svg`
/// is what a reader without scripts sees.
pub(super) fn figure(name: &str, chart: &Chart, svg: &str, caption: Option<&str>) -> String {
    let caption = caption.map(|caption| format!("<figcaption>{}</figcaption>\n", text(caption)));
    format!(
        "<figure data-name=\"{}\">\n{svg}<script type=\"application/json\">{}</script>\n{}</figure>\n",
        markup(name),
        chart.json(),
        caption.unwrap_or_default()
    )
}

/// `parts` side by side as far as there is room, in a grid of a CSS `class`.
pub(super) fn grid(class: &str, parts: &[String]) -> String {
    match parts.concat() {
        parts if parts.is_empty() => parts,
        parts => format!("<div class=\"{class}\">\n{parts}</div>\n"),
    }
}

/// `content`, if there is any, folded away under a heading.
pub(super) fn folded(heading: &str, content: &str) -> String {
    match content {
        "" => String::new(),
        _ => format!("<details>\n<summary>{}</summary>\n{content}</details>\n", markup(heading)),
    }
}
