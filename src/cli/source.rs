//! The FILE argument: a path, or standard input.

use std::io::Read;
use std::path::Path;

use super::failure::{Failure, Outcome};

/// What to call the source in a message.
pub(super) fn name(file: Option<&Path>) -> String {
    match file {
        Some(path) if path != Path::new("-") => path.display().to_string(),
        _ => "standard input".into(),
    }
}

/// The whole source as text, refused if it is longer than `limit` bytes.
pub(super) fn read_text(file: Option<&Path>, limit: u64) -> Outcome<String> {
    let fail = |error: &dyn std::fmt::Display| Failure::usage(format!("{}: {error}", name(file)));
    let reader: Box<dyn Read> = match file {
        Some(path) if path != Path::new("-") => {
            Box::new(std::fs::File::open(path).map_err(|error| fail(&error))?)
        }
        _ => Box::new(std::io::stdin()),
    };
    let mut text = String::new();
    reader.take(limit + 1).read_to_string(&mut text).map_err(|error| fail(&error))?;
    if text.len() as u64 > limit {
        return Err(fail(&format!("longer than the limit of {}", crate::units::bytes(limit))));
    }
    Ok(text)
}
