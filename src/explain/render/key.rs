//! The line under a drawing that says what its shapes mean.

use super::canvas::{Area, Canvas, Font, Point};
use crate::explain::scene::{Style, Symbol};

/// For a symbol, and the gaps on both sides of its meaning.
const SYMBOL_WIDTH: f64 = 48.0;

pub(super) fn width(key: &[(Symbol, &str)]) -> f64 {
    key.iter().map(|(_, meaning)| SYMBOL_WIDTH + Font::SMALL.width(meaning)).sum()
}

pub(super) fn draw(canvas: &mut Canvas, (mut x, y): Point, key: &[(Symbol, &str)]) {
    for &(symbol, meaning) in key {
        draw_symbol(canvas, (x, y), symbol);
        canvas.text((x + 35.0, y + 13.0), Font::SMALL, meaning);
        x += SYMBOL_WIDTH + Font::SMALL.width(meaning);
    }
}

/// The key as HTML, which wraps to the window.
pub(super) fn inline(key: &[(Symbol, &str)]) -> String {
    let entry = |&(symbol, meaning): &(Symbol, &str)| {
        let mut canvas = Canvas::new((32.0, 20.0), meaning, false);
        draw_symbol(&mut canvas, (1.0, 2.0), symbol);
        format!("<span>{}{meaning}</span>", canvas.finish())
    };
    key.iter().map(entry).collect()
}

fn draw_symbol(canvas: &mut Canvas, (x, y): Point, symbol: Symbol) {
    let area = Area::under((x + 18.0, y), (18.0, 16.0));
    let (from, to) = ((x, y + 8.0), (x + 28.0, y + 8.0));
    match symbol {
        Symbol::Triangle { points_up } => canvas.triangle(area, points_up, Style::Plain),
        Symbol::Square => canvas.square(area, Style::Plain),
        Symbol::Edge(style) => canvas.edge(from, to, style),
        Symbol::CutOff => {
            canvas.edge(from, to, Style::Pruned);
            canvas.cut_off(from, to, "key");
        }
    }
}
