//! Running other programs: shell commands with placeholders such as `{n}` in them.
//!
//! [`Commands`] are timed against each other, and a [`Program`] is asked for single answers. Both
//! fill in a `template` and make a `call`, which runs a `process_tree` and reads its `output`.

mod call;
mod commands;
mod fault;
mod input;
mod instructions;
mod output;
mod pipeline;
mod process_tree;
mod same_output;
mod single;
mod template;

pub(crate) use self::commands::{Commands, Judge};
pub(crate) use self::fault::Fault;
pub(crate) use self::input::Input;
pub(crate) use self::single::{Program, Reply};
pub(crate) use self::template::{Values, check_placeholders, quote};

/// What a command that is timed or checked may have in braces.
pub(crate) const PLACEHOLDERS: [&str; 4] = ["n", "seed", "threads", "input"];
