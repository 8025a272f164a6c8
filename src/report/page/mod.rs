//! `index.html`: one page that needs no other file and no network.

use super::escape::markup;
use super::mark::MARK;
use super::table::{self, Column, Table};
use super::{findings, plot};
use crate::results::{Measurement, Results};

const STYLE: &str = include_str!("style.css");
const SCRIPT: &str = include_str!("tips.js");
const GLOSSARY: &str = include_str!("glossary.html");

pub(crate) fn html(results: &Results) -> Result<String, String> {
    let mut summaries = String::new();
    let mut sections = String::new();
    for (place, measurement) in results.experiments.iter().enumerate() {
        let title = markup(&measurement.title());
        let findings = list("", &findings::of(measurement));
        summaries += &format!(
            "<article>\n<h3><a href=\"#e{place}\">{title}</a></h3>\n{findings}</article>\n"
        );
        sections += &format!(
            "<section id=\"e{place}\">\n<h2>{title}</h2>\n{}</section>\n",
            section(measurement)?
        );
    }
    Ok(format!(
        r#"<!DOCTYPE html>
<!-- {MARK} -->
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>How it scales · recurve</title>
<style>
{STYLE}</style>
</head>
<body>
<h1>How it scales</h1>
<h2>Findings</h2>
<div class="findings">
{summaries}</div>
{sections}{GLOSSARY}<div id="tip" role="tooltip" hidden></div>
<script>
{SCRIPT}</script>
</body>
</html>
"#
    ))
}

fn section(measurement: &Measurement) -> Result<String, String> {
    let figure = |plot: plot::Plot| {
        format!(
            "<figure>\n{}<figcaption>{}</figcaption>\n</figure>\n",
            plot.picture.svg(),
            plot.caption
        )
    };
    let figures: String = plot::all(measurement).into_iter().map(figure).collect();
    let mut table = Table::of(measurement);
    // The verdict comes second, where a phone still shows it.
    if let Some(rest @ [_, ..]) = table.columns.get_mut(1..) {
        rest.rotate_right(1);
    }
    let command =
        measurement.command.as_ref().map(|command| format!("<pre>{}</pre>\n", markup(command)));
    Ok(format!(
        "{}<div class=\"plots\">\n{figures}</div>\n{}{}<p class=\"setting\">{}</p>\n{}",
        list("warnings", &measurement.warnings),
        grid(&table),
        list("notes", &table.notes),
        markup(&table::setting(measurement).join(" · ")),
        command.unwrap_or_default(),
    ))
}

fn grid(table: &Table) -> String {
    let row = |tag: &str, text: &dyn Fn(&Column) -> &str| {
        let cell = |column: &Column| {
            let class = if column.numeric { " class=\"figure\"" } else { "" };
            format!("<{tag}{class}>{}</{tag}>", markup(text(column)))
        };
        format!("<tr>{}</tr>\n", table.columns.iter().map(cell).collect::<String>())
    };
    let head = row("th", &|column| column.title);
    let body: String =
        (0..table.rows()).map(|place| row("td", &|column| &column.cells[place])).collect();
    format!(
        "<div class=\"scroll\" tabindex=\"0\"><table>\n<thead>{head}</thead>\n<tbody>\n{body}</tbody>\n</table></div>\n"
    )
}

fn list(class: &str, items: &[String]) -> String {
    let items: String = items.iter().map(|item| format!("<li>{}</li>\n", markup(item))).collect();
    if items.is_empty() { items } else { format!("<ul class=\"{class}\">\n{items}</ul>\n") }
}
