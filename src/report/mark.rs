//! How a reader, or a later run, can tell that recurve drew a file.

/// Stands within the first lines of every drawn file that has room for a comment.
pub(super) const MARK: &str = "Drawn by recurve from its results; a later run replaces this file.";
