//! The three forms of a scene: text, a drawing, and a page that steps through the drawing.

mod canvas;
mod drawing;
mod key;
mod layout;
mod page;
mod rows;
mod text;

pub(crate) use drawing::svg;
pub(crate) use page::html;
pub(crate) use text::text;
