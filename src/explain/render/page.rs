//! A scene as one offline page that steps forward and back.
//!
//! Every step is drawn here. The script only shows and hides, so without it the page is the
//! finished drawing and a list of the steps.

use super::canvas::{Area, Canvas, Point};
use super::drawing::Drawing;
use crate::explain::scene::{Row, Scene, Step};
use crate::report::escape::markup;

/// Around the rows of a panel.
const MARGIN: f64 = 4.0;

/// The whole page.
pub(crate) fn html(scene: &Scene) -> String {
    let drawing = Drawing::new(scene, true);
    let captions = scene.captions.iter().map(|caption| format!("<p>{}</p>", markup(caption)));
    let panel_height = scene.steps.iter().map(|step| size(&step.panel).1).fold(0.0, f64::max);
    let steps = scene.steps.iter().map(|step| item(step, drawing.area(step.focus)));
    format!(
        r#"<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="generator" content="recurve">
<link rel="icon" href="data:,">
<title>{title}</title>
<style>
:root {{ --width: {width}px; --height: {height}px; --panel: {panel_height}px; }}
{style}</style>
<header><h1>{title}</h1>{captions}</header>
<nav hidden aria-label="Steps">
<button id="first" type="button" title="Home">First</button>
<button id="back" type="button" title="Left arrow">← Back</button>
<button id="next" type="button" title="Right arrow">Next →</button>
<button id="last" type="button" title="End">Last</button>
<input id="slider" type="range" min="0" max="{count}" value="0" aria-label="Step">
<output id="counter" for="slider"></output>
</nav>
<main>
{svg}</main>
<ol id="steps" start="0" aria-live="polite">
<li><p>Nothing has happened yet. Step with the buttons or the arrow keys.</p></li>
{steps}</ol>
<script>
{script}</script>
</html>
"#,
        title = markup(&scene.title),
        width = drawing.size.0,
        height = drawing.size.1,
        style = include_str!("page.css"),
        captions = String::from_iter(captions),
        count = scene.steps.len(),
        svg = drawing.svg(),
        steps = String::from_iter(steps),
        script = include_str!("stepper.js"),
    )
}

fn item(step: &Step, Area { left, top, width, height }: Area) -> String {
    let aside = match &*step.aside {
        "" => String::new(),
        aside => format!(" <b>{}</b>", markup(aside)),
    };
    format!(
        "<li data-focus=\"{left:.1} {top:.1} {width:.1} {height:.1}\"><p>{}{aside}</p>{}</li>\n",
        markup(&step.words),
        panel(step)
    )
}

fn size(rows: &[Row]) -> Point {
    let (width, height) = (rows.iter().map(Row::size))
        .fold((0.0, 0.0), |all: Point, row| (all.0.max(row.0), all.1 + row.1));
    if rows.is_empty() { (0.0, 0.0) } else { (width + 2.0 * MARGIN, height + MARGIN) }
}

fn panel(step: &Step) -> String {
    if step.panel.is_empty() {
        return String::new();
    }
    let mut canvas = Canvas::new(size(&step.panel), &step.words, false);
    let mut top = MARGIN;
    for row in &step.panel {
        row.draw(&mut canvas, (MARGIN, top), false);
        top += row.size().1;
    }
    canvas.finish()
}
