//! Standard output and standard error, without the panics of `println!`.

use std::fmt::Display;
use std::io::{self, BufWriter, Write};

use serde::Serialize;

use super::failure::{Failure, Outcome};

/// Lets `write` fill a buffered standard output.
pub(super) fn stream(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Outcome {
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    write(&mut out).and_then(|()| out.flush()).map_err(Failure::output)
}

/// Prints `text` and a newline.
pub(super) fn line(text: impl Display) -> Outcome {
    stream(|out| writeln!(out, "{text}"))
}

/// Prints one JSON document.
pub(super) fn json(document: &impl Serialize) -> Outcome {
    stream(|out| {
        serde_json::to_writer(&mut *out, document)?;
        writeln!(out)
    })
}

/// Tells the user something beside the result. If standard error is closed, nobody is listening.
pub(super) fn note(text: impl Display) {
    let _ = writeln!(io::stderr(), "{text}");
}

pub(super) fn warn(text: impl Display) {
    note(format_args!("warning: {text}"));
}
