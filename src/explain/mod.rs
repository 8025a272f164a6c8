//! A recursion explained: as text, as a drawing, and as a page that steps through it.
//!
//! A narrator turns a recording (`families/`, `walkthrough`), a search (`game_tree/`) or a
//! recurrence into one [`Scene`](scene::Scene), and `render/` makes the three forms from that
//! alone. `exercise/` makes up questions, and has them solved by the same narrators. `check/` holds
//! a student's program to the right answers.
#![cfg_attr(
    not(feature = "cli"),
    allow(dead_code, unused_imports, reason = "the commands use more than a `Walkthrough` does")
)]

mod calls;
#[cfg(feature = "cli")]
pub(crate) mod check;
#[cfg(feature = "cli")]
pub(crate) mod examples;
#[cfg(feature = "cli")]
pub(crate) mod exercise;
#[cfg(feature = "cli")]
pub(crate) mod explained;
#[cfg(feature = "cli")]
pub(crate) mod families;
#[cfg(feature = "cli")]
pub(crate) mod game_tree;
#[cfg(feature = "cli")]
pub(crate) mod recurrence;
pub(crate) mod render;
pub(crate) mod scene;
mod walkthrough;

pub use walkthrough::Walkthrough;
