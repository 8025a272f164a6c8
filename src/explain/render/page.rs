//! A scene as one offline page that steps forward and back.
//!
//! Every step is drawn here. The script only shows, hides and zooms, so without it the page is the
//! finished drawing and a list of the steps.

use super::canvas::{Area, Canvas};
use super::drawing::Drawing;
use super::{key, rows};
use crate::explain::scene::{Row, Scene, Step};
use crate::report::escape::markup;

/// Around the rows of a panel.
const MARGIN: f64 = 4.0;

/// An offline page with a `title` of any text. The other parts are markup.
pub(crate) fn document(title: &str, style: &str, body: &str, script: &str) -> String {
    let script =
        if script.is_empty() { String::new() } else { format!("<script>\n{script}</script>\n") };
    format!(
        r#"<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="generator" content="recurve">
<link rel="icon" href="data:,">
<title>{}</title>
<style>
{style}</style>
{body}
{script}</html>
"#,
        markup(title)
    )
}

/// The whole page.
pub(crate) fn html(scene: &Scene) -> String {
    let scenes = [scene].into_iter().chain(scene.narrow.as_deref());
    let drawings = Vec::from_iter(scenes.map(|scene| Drawing::new(scene, true)));
    let steps = scene.steps.iter().enumerate().map(|(index, step)| item(index, step, &drawings));
    let body = format!(
        r#"<header><h1>{title}<span id="outcome">{outcome}</span></h1></header>
<nav hidden aria-label="Steps">
<button id="first" type="button" title="Home">First</button>
<button id="back" type="button" title="Left arrow">← Back</button>
<button id="next" type="button" title="Right arrow or Space">Next →</button>
<button id="last" type="button" title="End">Last</button>
<input id="slider" type="range" min="0" max="{count}" value="0" aria-label="Step">
<output id="counter" for="slider"></output>
</nav>
<main>
{drawings}</main>
<details id="about" open><summary>How to read this</summary>{captions}{key}{footnote}</details>
<div id="conclusions">{conclusions}</div>
<ol id="steps" aria-live="polite">
<li value="0"><p>Nothing has happened yet. Step with the buttons, the arrow keys or Space.</p>{start}</li>
{steps}</ol>"#,
        title = markup(&scene.title),
        outcome = markup(&scene.heading()[scene.title.len()..]),
        count = scene.steps.len(),
        drawings = String::from_iter(drawings.iter().map(Drawing::svg)),
        captions = paragraphs(&scene.captions),
        key = key::inline(&scene.key),
        footnote = paragraphs(&[scene.footnote.into()]),
        conclusions = paragraphs(&scene.conclusions),
        start = picture(&scene.start, "Before the first step"),
        steps = String::from_iter(steps),
    );
    document(&scene.title, include_str!("page.css"), &body, include_str!("stepper.js"))
}

pub(crate) fn paragraphs(texts: &[String]) -> String {
    let texts = texts.iter().filter(|text| !text.is_empty());
    texts.map(|text| format!("<p>{}</p>", markup(text))).collect()
}

/// A step, with its two areas in each of the `drawings`.
fn item(index: usize, step: &Step, drawings: &[Drawing<'_>]) -> String {
    let areas = drawings.iter().flat_map(|drawing| drawing.highlight(index)).map(|area| {
        let Area { left, top, width, height } = area;
        format!("{left:.1} {top:.1} {width:.1} {height:.1}")
    });
    let result = match &*step.result {
        "" => String::new(),
        result => format!(" <b>{}</b>", markup(result)),
    };
    format!(
        "<li value=\"{}\" data-focus=\"{}\"><p>{}{result}</p>{}</li>\n",
        index + 1,
        Vec::from_iter(areas).join(","),
        markup(&step.words),
        picture(&step.panel, &step.words)
    )
}

/// `rows` under each other, as a drawing of their own.
fn picture(rows: &[Row], title: &str) -> String {
    if rows.is_empty() {
        return String::new();
    }
    let (width, height) = rows::stacked(rows.iter().map(Row::size));
    let mut canvas = Canvas::new((width + 2.0 * MARGIN, height + MARGIN), title, false);
    let mut top = MARGIN;
    for row in rows {
        row.draw(&mut canvas, (MARGIN, top), false);
        top += row.size().1;
    }
    canvas.finish()
}
