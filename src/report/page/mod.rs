//! `index.html`: one page that needs no other file and no network. It opens with a card for each
//! experiment, and the detail follows.

mod card;
mod html;
mod section;

use super::escape::markup;
use super::mark::MARK;
use super::reading::in_order;
use super::style::Style;
use crate::results::Measurement;

const STYLE: &str = include_str!("style.css");
const SCRIPT: &str = concat!(
    include_str!("script/axis.js"),
    include_str!("script/draw.js"),
    include_str!("script/pointing.js"),
    include_str!("script/saving.js"),
    include_str!("script/page.js"),
);

pub(super) fn html(all: &[Measurement], style: &Style) -> String {
    let (mut links, mut cards, mut sections) = (String::new(), String::new(), String::new());
    for (place, measurement) in in_order(all).into_iter().enumerate() {
        let id = format!("e{place}");
        let is_alone = all.iter().filter(|other| other.name == measurement.name).count() == 1;
        let name = if is_alone { measurement.name.clone() } else { measurement.title() };
        links += &format!("<a href=\"#{id}\">{}</a>\n", markup(&name));
        cards += &card::of(measurement, &id, style.reference);
        sections += &section::of(measurement, &id, style.reference);
    }
    let title = markup(style.title.as_deref().unwrap_or("How the time grows with n"));
    format!(
        r##"<!DOCTYPE html>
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
<nav>
<a href="#overview">Overview</a>
{links}</nav>
<h1 id="overview">{title}</h1>
<div class="cards">
{cards}</div>
{sections}<div id="tip" role="status" hidden></div>
<script>
{SCRIPT}</script>
</body>
</html>
"##
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::report::{Layout, markdown, style::Reference};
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
