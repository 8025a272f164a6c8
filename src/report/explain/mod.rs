//! A recursion explained: as text, as a drawing, and as a page that steps through it.
//!
//! Whoever explains a recursion builds one [`Scene`]. The three forms are made from that alone.
#![cfg_attr(
    not(feature = "cli"),
    allow(dead_code, unused_imports, reason = "the commands use more than a `Walkthrough` does")
)]

mod calls;
mod canvas;
mod drawing;
mod key;
mod layout;
mod page;
mod rows;
mod scene;
mod text;
mod walkthrough;

pub(crate) use calls::{Visit, choose_depth};
pub(crate) use drawing::svg;
pub(crate) use page::html;
pub(crate) use scene::{Band, Cell, Focus, Row, Scene, Shape, Step, Style, Symbol, Tone, counted};
pub(crate) use text::text;
pub use walkthrough::Walkthrough;
