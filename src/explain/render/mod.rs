//! The three forms of a scene: text, a drawing, and a page that steps through the drawing.

mod canvas;
mod drawing;
mod key;
mod layout;
mod page;
mod pegs;
mod rows;
mod sketch;
mod text;

pub(crate) use drawing::{bare_svg, svg};
pub(crate) use page::{document, html, paragraphs};
pub(crate) use text::text;
