//! `index.html`: one page that needs no other file and no network. It opens with a card for each
//! experiment, and the detail follows.

mod card;
mod html;

use super::escape::markup;
use super::mark::MARK;
use super::reading::{in_order, setting};
use super::style::{Reference, Style};
use super::table::Table;
use super::{by_size, crossovers, findings, notes, plot, summary};
use crate::results::Measurement;

const STYLE: &str = include_str!("style.css");
const SCRIPT: &str = include_str!("script.js");
const GLOSSARY: &str = include_str!("glossary.html");

/// The rows of a table by size: about three printed pages.
const MOST_ROWS: usize = 200;

pub(super) fn html(all: &[Measurement], style: &Style) -> String {
    let (mut cards, mut sections) = (String::new(), String::new());
    for (place, measurement) in in_order(all).into_iter().enumerate() {
        let id = format!("e{place}");
        cards += &card::of(measurement, &id, style.reference);
        sections += &section(measurement, &id, style.reference);
    }
    let title = markup(style.title.as_deref().unwrap_or("How it scales"));
    format!(
        r#"<!DOCTYPE html>
<!-- {MARK} -->
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>{title} · recurve</title>
<style>
{STYLE}</style>
</head>
<body>
<h1>{title}</h1>
<div class="cards">
{cards}</div>
{sections}{GLOSSARY}<div id="tip" role="tooltip" hidden></div>
<script>
{SCRIPT}</script>
</body>
</html>
"#
    )
}

fn section(measurement: &Measurement, id: &str, reference: Reference) -> String {
    let mut columns = summary::on_paper(measurement);
    // The verdict comes second, where a phone still shows it.
    if let Some(rest @ [_, ..]) = columns.get_mut(1..) {
        rest.rotate_right(1);
    }
    let notes = [notes::of(measurement), notes::shapes(measurement)].concat();
    let crossovers = crossovers::table(measurement).map(|table| {
        let heading = format!("Crossovers ({})", table.rows());
        html::folded(&heading, &html::table(&table, "crossovers"), true)
    });
    let command = measurement.command.as_ref().map(|line| format!("<pre>{}</pre>\n", markup(line)));
    let parts = [
        format!("<section id=\"{id}\">\n<h2>{}</h2>\n", markup(&measurement.title())),
        html::list("warnings", &measurement.warnings),
        html::list("findings", &findings::of(measurement)),
        html::table(&Table { columns, notes }, "summary"),
        figures(measurement, reference),
        crossovers.unwrap_or_default(),
        sizes(measurement, reference),
        format!("<p class=\"setting\">{}</p>\n", markup(&setting(measurement).join(" · "))),
        command.unwrap_or_default(),
        "</section>\n".into(),
    ];
    parts.concat()
}

fn figures(measurement: &Measurement, reference: Reference) -> String {
    let figure = |plot::Plot { picture, caption, .. }: plot::Plot| {
        format!("<figure>\n{}<figcaption>{caption}</figcaption>\n</figure>\n", picture.svg())
    };
    // The page has the user's title already, and each plot says which of several it is.
    let plots = plot::all(measurement, &Style { title: None, reference });
    format!("<div class=\"plots\">\n{}</div>\n", plots.into_iter().map(figure).collect::<String>())
}

fn sizes(measurement: &Measurement, reference: Reference) -> String {
    let labelled = |(label, table): &(String, Table)| {
        format!("<div>\n<h3>{}</h3>\n{}</div>\n", markup(label), html::table(table, "by-size"))
    };
    let tables: String =
        by_size::tables(measurement, reference, MOST_ROWS).iter().map(labelled).collect();
    if tables.is_empty() {
        return tables;
    }
    let tables = format!("<div class=\"sizes\">\n{tables}</div>\n");
    html::folded("The table by size", &tables, by_size::is_default(measurement))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::report::{Layout, markdown};
    use crate::results::{Point, Series};
    use crate::seeded::Seeded;

    #[test]
    fn extreme_sizes_and_times_give_well_formed_plots_and_no_nonsense() {
        const SIZES: [u64; 8] = [0, 1, 2, 3, 1000, 1 << 40, u64::MAX - 1, u64::MAX];
        const TIMES: [f64; 6] = [0.0, 1e-30, 1e-9, 1.1e-9, 1.0, 1e30];
        let mut random = Seeded::new(1);
        for _ in 0..60 {
            let mut series = |variant: &str| {
                let sizes = Vec::from_iter(SIZES.into_iter().filter(|_| random.below(2) == 0));
                let point = |n: u64| Point {
                    n,
                    samples_s: vec![TIMES[random.below(6)]],
                    ..Point::default()
                };
                let points = sizes.into_iter().map(point).collect();
                let expected = ["n", "2^n", ""][random.below(3)].parse().ok();
                Series {
                    variant: variant.into(),
                    threads: 1,
                    points,
                    expected,
                    ..Series::default()
                }
            };
            let series = vec![series("a"), series("b")];
            let mut measurement = Measurement { series, ..Measurement::default() };
            crate::analysis::derive(&mut measurement);

            let page = html(std::slice::from_ref(&measurement), &Style::default());
            for (start, _) in page.match_indices("<svg ") {
                let svg = page[start..].split_inclusive("</svg>").next().unwrap();
                roxmltree::Document::parse(svg).unwrap();
            }
            let table = markdown::page(&measurement, Reference::Expected);
            let all = page + &table + &Layout::default().text(&measurement);
            let nonsense = all.lines().find(|line| line.contains("NaN") || line.contains("inf "));
            assert_eq!(nonsense, None);
        }
    }
}
